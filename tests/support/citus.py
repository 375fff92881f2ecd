"""Databases on a Citus cluster. Citus wants each one made on every node, and told of the others."""

from sqlalchemy import make_url

from boomtable.store import distribution, migrate
from tests.support.postgres import sql

SHARDS = 4

_NODES = "SELECT nodename, nodeport FROM pg_dist_node WHERE isactive AND noderole = 'primary' ORDER BY groupid"


def has_citus(url):
    return sql(url, distribution.HAS_CITUS.text)[0][0]


def node_urls(url):
    """The same database on each node, the coordinator first. The nodes must take the same user and password."""
    return [at_node(url, host, port) for host, port in sql(url, _NODES)]


def at_node(url, host, port):
    return make_url(url).set(host=host, port=int(port)).render_as_string(hide_password=False)


def form_cluster(urls):
    """Join empty databases of one name, the coordinator's first."""
    for url in urls:
        sql(url, "CREATE EXTENSION citus")
    coordinator, *workers = map(make_url, urls)
    sql(urls[0], "SELECT citus_set_coordinator_host(%s, %s)", [coordinator.host, coordinator.port])
    for worker in workers:
        sql(urls[0], "SELECT citus_add_node(%s, %s)", [worker.host, worker.port])


def distribute(url):
    """Nothing happens on plain Postgres."""
    if has_citus(url):
        migrate.migrate(url)
        with migrate.altering(url) as connection:
            distribution.distribute(connection, SHARDS)
