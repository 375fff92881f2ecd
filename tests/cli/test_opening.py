"""A command that cannot open its database says why in one line. `migrate` stands for all that need one."""

import pytest
from sqlalchemy import make_url

from boomtable.store.migrate import latest_revision
from tests.support.command import invoke
from tests.support.postgres import sql, with_options


def complaint(database_url, **settings):
    done = invoke("migrate", database_url=database_url, **settings)
    (line,) = done.output.splitlines()
    assert done.exit_code == 1
    return line


@pytest.mark.parametrize("scheme", ["postgresql", "postgres", "postgresql+psycopg2", "postgresql+psycopg"])
def test_migrate_runs_alone_and_again_whatever_the_url_calls_postgres(database_url, scheme):
    url = database_url.replace("postgresql", scheme, 1)

    outputs = [invoke("migrate", database_url=url).output for _ in range(2)]

    assert outputs == [f"The database is at revision {latest_revision()}.\n"] * 2
    assert sql(database_url, "SELECT count(*) FROM games") == [(0,)]


def test_a_missing_database_is_named(cluster_url):
    url = make_url(cluster_url).set(database="nowhere", password="hunter2").render_as_string(hide_password=False)

    line = complaint(url)

    assert 'database "nowhere" does not exist' in line
    assert "hunter2" not in line


def test_a_postgres_that_is_not_running_is_named(tmp_path):
    assert complaint(f"postgresql:///games?host={tmp_path}").startswith("Error: Cannot use the database: ")


@pytest.mark.parametrize(
    "url",
    [
        "localhost",
        "sqlite:///games.db",
        "postgresql://me:hunter2@localhost:port/games",
        "postgresql://me:hunter2@/games?port=many",
    ],
)
def test_a_bad_url_is_shown_a_good_one(url):
    line = complaint(url)

    assert "postgresql://user:password@host:5432/name" in line
    assert "hunter2" not in line


def test_an_unknown_option_in_the_url_is_named(database_url):
    assert "colour" in complaint(with_options(database_url, colour="red"))


def test_a_database_from_a_newer_release_is_refused(database_url):
    invoke("migrate", database_url=database_url)
    sql(database_url, "UPDATE boomtable_version SET version_num = '9999'")

    assert "9999, newer than this server knows" in complaint(database_url)


@pytest.mark.own_postgres
def test_a_database_that_cannot_hold_every_name_is_refused(cluster_url):
    sql(cluster_url, "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")

    assert "LATIN1" in complaint(cluster_url.replace("/boomtable?", "/latin?"))


@pytest.mark.empty_database
def test_a_database_that_already_has_a_table_of_that_name_is_left_as_it_was(database_url):
    sql(database_url, "CREATE TABLE games (title text)")

    assert '"games" already exists' in complaint(database_url)
    assert sql(database_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("games",)]


def test_a_bad_or_misspelt_setting_is_named_before_the_database_is_touched():
    assert "BOOMTABLE_POOL_SIZE must be" in complaint("unused", pool_size="lots")
    assert "Did you mean BOOMTABLE_POOL_SIZE?" in complaint("unused", poolsize="4")


def test_a_variable_that_is_like_no_setting_is_named_and_ignored(database_url):
    done = invoke("migrate", database_url=database_url, colour="red")

    assert (done.exit_code, done.stderr) == (0, "Warning: BOOMTABLE_COLOUR is not a setting, and is ignored.\n")
