"""The games on offer."""

from typing import Any

from boomtable.api.auth import Who
from boomtable.api.blueprint import Routes
from boomtable.referee.errors import no_such_ruleset
from boomtable.rules.registry import RULESETS, read_ruleset_name
from boomtable.schemas.rulesets import Ruleset, RulesetList

routes = Routes("rulesets", __name__, url_prefix="/v1", description="The games that can be played, and their options.")


@routes.get("/rulesets")
@routes.allow(Who.ANYONE)
@routes.response(200, RulesetList)
def list_rulesets() -> Any:
    """List the rulesets

    Each has its seat limits, a short how-to-play, and every option's type, range and default.
    """
    return {"rulesets": RULESETS.values()}


@routes.get("/rulesets/<ruleset>")
@routes.allow(Who.ANYONE)
@routes.response(200, Ruleset)
def get_ruleset(ruleset: str) -> Any:
    """Get a ruleset

    It holds enough to draw a set-up form for the game.
    """
    if found := RULESETS.get(read_ruleset_name(ruleset)):
        return found
    raise no_such_ruleset()
