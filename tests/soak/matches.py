"""Players who seek each other again and again, and play the rated games that they are given."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from tests.soak.tables import Played, Witness
from tests.support.postgres import sql
from tests.support.waiting import wait_until

PLAYERS = 4
# The clock is too slow to move for anybody, whatever the fault.
SEEK = {"ruleset": "go_boom", "seats": 2, "turn_timeout_ms": 600_000}


@dataclass
class Accounts:
    """Each player's games: as its seeks told it, as the seats are stored, and as its rating has counted them."""

    told: dict
    seated: dict
    rated: dict

    @property
    def games(self):
        return len({game_id for games in self.told.values() for game_id in games})


class Matches:
    def __init__(self, tables):
        self._tables, self._tokens = tables, {}
        with tables.wire("players") as wire:
            for number in range(PLAYERS):
                created = wire.post("/v1/players", {"name": f"Player {number}"}).json(201)
                self._tokens[created["player"]["id"]] = created["token"]
        self._told = {player: [] for player in self._tokens}

    def keep_playing(self):
        """All seek at once in each round, so that none is left without an opponent at the close."""
        with ThreadPoolExecutor(PLAYERS) as people:
            for number in count():
                if self._tables.closing:
                    return
                names = [f"match {number} {at}" for at in range(PLAYERS)]
                seats = list(people.map(self._seek, names, self._tokens))
                for path in {path for path, _ in seats}:
                    self._tables.games.append(Played(path, [witness for at, witness in seats if at == path]))
                list(people.map(self._tables.sit, names, *zip(*seats, strict=True)))

    def accounts(self, database_url):
        with suppress(TimeoutError):
            wait_until(lambda: not sql(database_url, "SELECT 1 FROM outbox"))
        seated = dict(sql(database_url, "SELECT player_id, array_agg(game_id) FROM seats GROUP BY player_id"))
        with self._tables.wire("audit") as wire:
            entries = wire.get("/v1/leaderboards/go_boom").json(200)["entries"]
        return Accounts(self._told, seated, {each["player"]["id"]: each["games"] for each in entries})

    def _seek(self, name, player):
        """A seek can expire while Postgres is away, and is then made again."""
        token, seek = self._tokens[player], {"status": "expired"}
        with self._tables.wire(name, token) as wire:
            while seek["status"] != "matched":
                if seek["status"] == "expired":
                    seek = wire.post("/v1/players/me/seeks", SEEK).json(201)
                seek = wire.get(f"/v1/players/me/seeks/{seek['id']}?wait=10").json(200)
            self._told[player].append(seek["game_id"])
            path = f"/v1/games/{seek['game_id']}"
            return path, Witness(wire.get(path).json(200)["you"]["seat"], token)


def faults_in(accounts):
    if not accounts.games:
        yield "No game was matched."
    for player, told in accounts.told.items():
        if Counter(accounts.seated.get(player, ())) != Counter(set(told)) or len(set(told)) != len(told):
            yield f"Player {player} was not seated exactly once for each seek."
        if (rated := accounts.rated.get(player, 0)) != len(told):
            yield f"Player {player} played {len(told)} rated games, but its rating counts {rated}."
