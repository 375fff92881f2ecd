"""A Postgres or a Citus coordinator that a run was given by URL. The run makes databases there, and drops them."""

import secrets
from contextlib import contextmanager
from functools import cached_property

from sqlalchemy import make_url

from tests.support import citus
from tests.support.postgres import GIVEN, beside, sql

_DISCONNECT = "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = %s"


@contextmanager
def given_cluster(url):
    cluster = GIVEN[url] = GivenCluster(url)
    try:
        yield url
    finally:
        del GIVEN[url]
        for name in list(cluster.made):
            cluster.drop(beside(url, name))


class GivenCluster:
    def __init__(self, url):
        self.made = set()
        self._url, self._is_citus = url, citus.has_citus(url)
        self._nodes = citus.node_urls(url) if self._is_citus else [url]

    def new_database(self, empty):
        if not self._is_citus:
            return beside(self._url, self._create())
        return beside(self._url, self._create(self._joined if empty else self._distributed))

    def drop(self, url):
        name = make_url(url).database
        for node in self._nodes:
            sql(node, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        self.made.discard(name)

    # Copying these two is far quicker than making each database anew.

    @cached_property
    def _joined(self):
        name = self._create()
        citus.form_cluster([beside(node, name) for node in self._nodes])
        return name

    @cached_property
    def _distributed(self):
        name = self._create(self._joined)
        citus.distribute(beside(self._url, name))
        return name

    def _create(self, template=None):
        name = f"test_{secrets.token_hex(6)}"
        self.made.add(name)
        for node in self._nodes:
            # Citus keeps a process of its own in each database, and one that is in use cannot be copied.
            sql(node, _DISCONNECT, [template])
            sql(node, f"CREATE DATABASE {name} TEMPLATE {template or 'template0'}")
        return name
