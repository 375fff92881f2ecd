"""A game or record is opened only by rules that would play it the same."""

import pytest

import boomtable
from boomtable import codec
from boomtable.games.go_boom import GoBoom
from tests.audit.records import plain_game, record_of
from tests.rules.table import Table, refused


@pytest.fixture
def earlier(monkeypatch):
    table = plain_game()
    monkeypatch.setattr(GoBoom, "rules_version", 2)
    return table


def reopened(game):
    return codec.read_game(game.setup, codec.game_to_json(game))


def test_a_new_game_notes_its_own_rulesets_version(earlier):
    assert [Table(name, 2).game.setup.rules_version for name in ("go_boom", "boink")] == [2, 1]


def test_another_version_is_refused(earlier):
    with refused("ruleset_unavailable"):
        reopened(earlier.game)
    with pytest.raises(boomtable.Unreadable, match="rules version 1, not 2"):
        boomtable.verify(record_of(earlier))


def test_an_older_version_that_still_plays_the_same_is_opened(earlier, monkeypatch):
    monkeypatch.setattr(GoBoom, "older_rules_versions", (1,))

    assert reopened(earlier.game) == earlier.game
    assert boomtable.verify(record_of(earlier)).winners == earlier.game.winners
