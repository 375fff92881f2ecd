"""What a move adds to the database, with its share of its game's row, and of every index."""

from uuid import uuid4

from benchmarks import rig
from tests.support.postgres import sql

GAMES = 60
WAYS = {"plain": ({}, False), "turn clock, keys": ({"turn_timeout_ms": 600_000}, True)}

_SIZE = "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables"


def run(cluster_url: str) -> None:
    rig.print_head("way", "moves", "bytes a move")
    for way, (setup, keyed) in WAYS.items():
        with rig.boomtable(cluster_url) as server:
            client, moves = rig.Client(server), 0
            [(before,)] = sql(server.database_url, _SIZE)
            for _ in range(GAMES):
                table = rig.Table(client, **setup)
                while table.game["status"] == "playing":
                    client.headers = {"Idempotency-Key": str(uuid4())} if keyed else {}
                    table.move_first_legal()
                    moves += 1
                client.headers = {}
            # Nothing is vacuumed, so the space of dead rows counts.
            [(after,)] = sql(server.database_url, _SIZE)
        rig.print_row(way, moves, (after - before) // moves)
