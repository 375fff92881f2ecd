"""Databases for tests, on a Postgres that the test run has started or was given."""

import secrets
from contextlib import closing

import psycopg2
from sqlalchemy import make_url

GIVEN = {}
"""By URL, the clusters that this run did not start. See `given_cluster`."""


def sql(url, statement, values=None):
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute(statement, values)
        return None if cursor.description is None else cursor.fetchall()


def new_database(cluster_url, *, empty=False):
    """The URL of a new database. It has no tables, except on Citus: there they are distributed, unless `empty`."""
    if cluster_url in GIVEN:
        return GIVEN[cluster_url].new_database(empty)
    name = f"test_{secrets.token_hex(6)}"
    sql(cluster_url, f"CREATE DATABASE {name}")
    return beside(cluster_url, name)


def beside(url, name):
    """The URL of another database on the same Postgres."""
    return make_url(url).set(database=name).render_as_string(hide_password=False)


def with_options(url, **options):
    return make_url(url).update_query_dict(options).render_as_string(hide_password=False)


_SERVERS_SESSIONS = "pg_stat_activity WHERE datname = current_database() AND application_name = 'boomtable'"


def connection_count(url):
    """How many connections the servers have to this database."""
    return sql(url, f"SELECT count(*) FROM {_SERVERS_SESSIONS}")[0][0]


def drop_connections(url):
    sql(url, f"SELECT pg_terminate_backend(pid) FROM {_SERVERS_SESSIONS}")
