"""The server's CPU time for one past version of a long game: Card Explosion for 15, which has the largest state."""

import random
from contextlib import closing

from benchmarks import rig
from boomtable.referee.repository import Draft, Repository
from boomtable.rules import engine
from boomtable.rules.actions import MakeMove
from boomtable.store import checkpoints
from boomtable.store.database import Database

VERSIONS = (99, 999, 18_950, 18_999, 19_000)
SAMPLES = 40


def run(cluster_url: str) -> None:
    with rig.boomtable(cluster_url) as server, closing(Database(server.database_url)) as database:
        client = rig.Client(server)
        game_id = rig.Table(client, ruleset="card_explosion", seats=[{}] * 15, options={"countdown": "untimed"}).game[
            "id"
        ]
        repository, chance = Repository(database), random.Random(0)
        while repository.change(game_id, lambda draft: _play_a_hundred(draft, chance)).snapshot.game.version <= 19_000:
            checkpoints.copy_current(database, game_id)
        rig.print_head("version", "CPU ms", "answer ms")
        for version in VERSIONS:
            before_ms, took_ms = rig.cpu_ms(server.process.pid), 0.0
            for _ in range(SAMPLES):
                client.ask(f"/v1/games/{game_id}?version={version}")
                took_ms += client.took_ms
            rig.print_row(f"{version:,}", (rig.cpu_ms(server.process.pid) - before_ms) / SAMPLES, took_ms / SAMPLES)


def _play_a_hundred(draft: Draft, chance: random.Random) -> None:
    """Up to the next round hundred, with any move that does not end the game."""
    until = draft.game.version // 100 * 100 + 100
    while (game := draft.game).version < until:
        actions = [MakeMove(game.to_act[0], move) for move in game.legal_moves(game.to_act[0])]
        chance.shuffle(actions)
        draft.do(next(each for each in actions if not engine.advance(game, each, draft.now_ms)[0].is_over))
