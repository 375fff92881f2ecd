"""For load balancers and orchestrators."""

from boomtable.api.context import referee
from boomtable.api.operation import Routes, Who
from boomtable.api.problems import HttpProblem
from boomtable.schemas.responses import Health
from boomtable.serializers import Json
from boomtable.store import migrate

routes = Routes("health", __name__, description="Whether this server can take requests.")


@routes.operation("GET", "/healthz", who=Who.ANYONE, answer=Health)
def check_alive() -> Json:
    """Check that the process is alive

    This does not touch the database.
    """
    return {"status": "ok"}


@routes.operation("GET", "/readyz", who=Who.ANYONE, answer=Health, errors=(503,))
def check_ready() -> Json:
    """Check that the server is ready

    It is when the database answers and is at this release's revision.
    """
    if not migrate.is_current(referee().database):
        raise HttpProblem(503, "database_not_migrated", "The database is not at this release's revision.", 5)
    return {"status": "ok"}
