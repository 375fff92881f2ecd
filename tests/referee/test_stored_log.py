"""The log is the truth, and the stored state is only a snapshot of it."""

import random
from contextlib import closing

import pytest

from boomtable.referee.repository import Repository
from boomtable.rules import engine
from boomtable.store import changes as change_log
from boomtable.store.database import Database
from tests.support.client import ok


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [
        ("go_boom", {"scoring": "lowest_wins", "hand_size": 2}),
        ("card_explosion", {"countdown": "untimed"}),
        ("boink", {"lives": 2}),
    ],
)
def test_replaying_the_stored_log_gives_the_stored_state_and_events(api, other_api, servers, ruleset, options):
    seats = [{}, {"kind": "bot", "level": "random"}, {"kind": "open"}, {"kind": "open"}]
    table, chance = api.create(ruleset, seats, options=options, bot_delay_ms=0, seed="replay"), random.Random(0)
    table.join(name="Zoë")
    ok(api.delete(f"{table.path}/seats/3", table.host))
    for step in range(20):
        table.through((api, other_api)[step % 2]).step(chance)
    api.post(f"{table.path}/abort", table.host)

    with closing(Database(servers[0].database_url)) as database:
        stored = Repository(database).read(table.id).game
        changes = change_log.between(database, table.id, 0, stored.version)
    game = engine.start(stored.setup)
    for change in changes:
        game, replayed = engine.advance(game, change.action, change.at_ms)
        assert replayed == change

    assert game == stored
    assert game.move_count > 10
