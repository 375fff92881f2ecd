"""An invite code is one game's, and is given up with it."""

import pytest

from boomtable.referee import credentials
from boomtable.referee.access import NOBODY, Caller
from boomtable.referee.games import lifecycle, lobby
from boomtable.referee.repository import Repository
from boomtable.rules.seating import Seat
from boomtable.store import games, migrate, scheduling
from boomtable.store.database import Database
from tests.support.postgres import sql

CLAIMED = "SELECT code, game_id FROM invites"


@pytest.fixture
def repository(database_url):
    migrate.migrate(database_url)
    repository = Repository(Database(database_url))
    yield repository
    repository.database.close()


def new_game(repository):
    return lifecycle.create(repository, NOBODY, lifecycle.NewGame("go_boom", [Seat("open"), Seat("open")]))


def test_a_code_that_is_in_use_is_drawn_again_for_a_new_game_and_for_a_replacement(repository, monkeypatch):
    drawn = iter(["AAA-AAA-AAA", "AAA-AAA-AAA", "BBB-BBB-BBB", "AAA-AAA-AAA", "CCC-CCC-CCC"])
    monkeypatch.setattr(credentials, "new_invite_code", lambda: next(drawn))
    first, second = new_game(repository), new_game(repository)
    first_id, second_id = first.view.snapshot.id, second.view.snapshot.id
    assert second.view.snapshot.hosting.invite_code == "BBB-BBB-BBB"

    host = Caller(credentials.hashed(second.host_token))
    assert lobby.replace_invite(repository, second_id, host) == "CCC-CCC-CCC"

    assert dict(sql(repository.database.url, CLAIMED)) == {"AAA-AAA-AAA": first_id, "CCC-CCC-CCC": second_id}
    assert lobby.look_up(repository, "CCC-CCC-CCC").snapshot.id == second_id


def test_a_game_that_is_erased_or_purged_gives_its_code_up(repository):
    kept, erased, purged = (new_game(repository).view.snapshot for _ in range(3))
    sql(repository.database.url, "UPDATE games SET status = 'aborted' WHERE id = %s", [purged.id])

    repository.erase(erased.id)
    assert scheduling.purge_ended(repository.database, 2**48, owned=False, most=9) == 1

    assert sql(repository.database.url, CLAIMED) == [(kept.hosting.invite_code, kept.id)]


def test_a_game_that_an_older_server_made_is_found_although_its_code_is_unclaimed(repository):
    made = new_game(repository).view.snapshot
    sql(repository.database.url, "DELETE FROM invites")

    assert games.find_by_invite(repository.database, made.hosting.invite_code).id == made.id
