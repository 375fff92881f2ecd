"""Whether a player's games cost more among more players and games. Each pair is measured turn and turn about."""

import hashlib
import random
from statistics import median

from benchmarks import rig
from boomtable.store import tables
from tests.support.postgres import sql
from tests.support.server import Server

SAMPLES = 300
FEW, MANY = (100, 100), (100_000, 1_000_000)
"""Players and games."""
GAMES_A_PLAYER = 20

# How many games each must list.
REQUESTS = {"/games": 20, "/games?status=finished&limit=10": 10, "/games?my_turn=true": 1, "": 0}

_SECRET = "0" * 48
_PLAYERS = f"""
    INSERT INTO players (id, name, secret, created_at_ms)
    SELECT md5(number::text), 'Player ' || number, '', 0 FROM generate_series(0, %(players)s - 1) AS number;
    INSERT INTO player_tokens (player_id, hash, created_at_ms)
    SELECT id, left(encode(sha256(('bt_player_' || id || '{_SECRET}')::bytea), 'hex'), 48), 0 FROM players;
"""
# Copies of two real games of two seats, with no logs, which a listing never reads. A tenth are being played.
_PAIR = "ARRAY[md5((number %% %(active)s)::text), md5(((number + 1) %% %(active)s)::text)]"
_OWN = {
    "id": "md5('game' || number)",
    "invite_code": "number",
    "created_at_ms": "created_at_ms + number",
    "seat_players": _PAIR,
    "awaited_players": f"CASE WHEN status = 'playing' THEN ({_PAIR})[2:] ELSE '{{}}' END",
}
_COLUMNS = [column.name for column in tables.games.c]
_GAMES = f"""
    WITH originals AS MATERIALIZED (SELECT * FROM games)
    INSERT INTO games ({", ".join(_COLUMNS)}) SELECT {", ".join(_OWN.get(name, name) for name in _COLUMNS)}
    FROM generate_series(0, %(games)s - 1) AS number
    JOIN originals ON id = CASE WHEN number < %(active)s THEN %(playing)s ELSE %(finished)s END;
    INSERT INTO seats (game_id, seat, since_version, player_id, ruleset, created_at_ms, status, won)
    SELECT id, seat, 0, seat_players[seat + 1], ruleset, created_at_ms, status, status = 'finished' AND seat = 0
    FROM games, generate_series(0, 1) AS seat WHERE seat_players IS NOT NULL;
"""


def run(cluster_url: str) -> None:
    sizes = (f"{players:,} players and {games:,} games, median ms" for players, games in (FEW, MANY))
    rig.print_head("request", *sizes, "ratio")
    with rig.boomtable(cluster_url) as small, rig.boomtable(cluster_url) as large:
        active = [_load(small, *FEW), _load(large, *MANY)]
        sites, chance = list(zip(map(rig.Client, (small, large)), active, strict=True)), random.Random(0)
        for path, listed in REQUESTS.items():
            pairs = [
                [_took_ms(client, chance.randrange(count), path, listed) for client, count in sites]
                for _ in range(SAMPLES)
            ]
            small_ms, large_ms = map(median, zip(*pairs, strict=True))
            rig.print_row(f"`/players/me{path}`", small_ms, large_ms, large_ms / small_ms)


def _load(server: Server, players: int, games: int) -> int:
    """How many of the players have games. Each of those has as many, so that both sides list pages of one size."""
    client, values = rig.Client(server), {"players": players, "games": games, "active": 2 * games // GAMES_A_PLAYER}
    playing, finished = (
        client.ask("/v1/games", body={"ruleset": "go_boom", "seats": [{}, {}], "auto_deal": True}) for _ in range(2)
    )
    client.ask(f"/v1/games/{finished['game']['id']}/seats/1/resign", finished["seat_tokens"][1]["token"], {})
    # Its background jobs would scan the growing table, of which Postgres has no statistics yet.
    server.stop()
    sql(server.database_url, _PLAYERS, values)
    sql(server.database_url, _GAMES, values | {"playing": playing["game"]["id"], "finished": finished["game"]["id"]})
    sql(server.database_url, "VACUUM ANALYZE")
    server.start()
    return values["active"]


def _took_ms(client: rig.Client, player: int, path: str, listed: int) -> float:
    token = f"bt_player_{hashlib.md5(str(player).encode(), usedforsecurity=False).hexdigest()}{_SECRET}"
    if len(client.ask(f"/v1/players/me{path}", token).get("games", ())) != listed:
        raise SystemExit(f"{path} did not list {listed} games.")
    return client.took_ms
