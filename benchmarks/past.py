"""The server's CPU time for one past version of a long game."""

from contextlib import closing
from functools import partial

from benchmarks import long_game, rig
from boomtable.referee.games.past import CHECKPOINT_EVERY
from boomtable.referee.repository import Draft, Repository
from boomtable.rules.actions import MakeMove
from boomtable.store import checkpoints
from boomtable.store.database import Database

LENGTH = 19_100
VERSIONS = (99, 999, 18_950, 18_999, 19_000)
SAMPLES = 40


def run(cluster_url: str) -> None:
    with rig.boomtable(cluster_url) as server, closing(Database(server.database_url)) as database:
        client, repository = rig.Client(server), Repository(database)
        game_id = rig.Table(client, **long_game.SETUP).game["id"]
        moves = long_game.moves(repository.read(game_id).game, LENGTH - 1)
        # The deal was version 1.
        for version in range(CHECKPOINT_EVERY, LENGTH + 1, CHECKPOINT_EVERY):
            repository.change(game_id, partial(_make, moves[max(version - CHECKPOINT_EVERY - 1, 0) : version - 1]))
            checkpoints.copy_current(database, game_id)
        rig.print_head("version", "CPU ms", "answer ms")
        for version in VERSIONS:
            before_ms, took_ms = rig.cpu_ms(server.process.pid), 0.0
            for _ in range(SAMPLES):
                client.ask(f"/v1/games/{game_id}?version={version}")
                took_ms += client.took_ms
            rig.print_row(f"{version:,}", (rig.cpu_ms(server.process.pid) - before_ms) / SAMPLES, took_ms / SAMPLES)


def _make(moves: list[MakeMove], draft: Draft) -> None:
    for move in moves:
        draft.do(move)
