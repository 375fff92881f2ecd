"""Finding a player's games."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, and_, any_, func, literal, select, tuple_

from boomtable.store.database import Database
from boomtable.store.listing import newest_first
from boomtable.store.snapshot import COLUMNS, Snapshot, readable
from boomtable.store.tables import games, seats

UNFINISHED = ("waiting", "ready", "playing")

_IS_CURRENT = seats.c.until_version.is_(None)
_IS_AWAITED = seats.c.player_id == any_(games.c.awaited_players)
_WITH_GAMES = seats.join(games, games.c.id == seats.c.game_id)


@dataclass(frozen=True)
class Search:
    limit: int
    ruleset: str | None = None
    statuses: Sequence[str] = ()
    my_turn: bool = False
    before: tuple[int, str] | None = None
    """The creation time and id of the last game on the page before."""


@dataclass(frozen=True)
class Tally:
    ruleset: str
    games: int
    wins: int


@dataclass(frozen=True)
class Sitting:
    """One stay of a player in a seat."""

    game_id: str
    seat: int
    since_version: int
    until_version: int | None

    def covers(self, version: int) -> bool:
        return self.since_version <= version and (self.until_version is None or version <= self.until_version)


def find(database: Database, player_id: str, search: Search) -> list[Snapshot]:
    """Newest first."""
    query = select(*COLUMNS).select_from(_WITH_GAMES).where(seats.c.player_id == player_id, _IS_CURRENT)
    if search.ruleset:
        query = query.where(seats.c.ruleset == search.ruleset)
    if search.statuses:
        query = query.where(seats.c.status.in_(search.statuses))
    if search.my_turn:
        query = query.where(seats.c.status == "playing", _IS_AWAITED)
    return newest_first(database, query, (seats.c.created_at_ms, seats.c.game_id), search.before, search.limit)


def read(database: Database, game_ids: Collection[str]) -> dict[str, Snapshot]:
    """Those that exist and can be read."""
    rows = database.run(select(*COLUMNS).where(games.c.id.in_(game_ids)))
    return {snapshot.id: snapshot for snapshot in readable(database, rows)}


def unfinished(database: Database, player_ids: Collection[str]) -> Sequence[Any]:
    """Rows of `player_id`, `game_id`, `version`, `status` and `is_awaited`, the oldest game first."""
    query = select(seats.c.player_id, seats.c.game_id, games.c.version, games.c.status, _IS_AWAITED.label("is_awaited"))
    return database.run(
        query.select_from(_WITH_GAMES).where(_are_unfinished(player_ids)).order_by(seats.c.created_at_ms)
    )


def count_unfinished(database: Database, player_id: str) -> int:
    count: int = database.run(select(func.count()).where(_are_unfinished([player_id])))[0][0]
    return count


def tallies(database: Database, player_id: str) -> list[Tally]:
    """The finished games that are still kept."""
    query = select(seats.c.ruleset, func.count(), func.count().filter(seats.c.won))
    finished = query.where(seats.c.player_id == player_id, seats.c.status == "finished", _IS_CURRENT)
    return [Tally(*row) for row in database.run(finished.group_by(seats.c.ruleset))]


def games_ever_sat_at(database: Database, player_id: str, after: tuple[int, str], most: int) -> list[tuple[int, str]]:
    """The creation time and id of each, oldest first."""
    order = seats.c.created_at_ms, seats.c.game_id
    query = select(*order).where(seats.c.player_id == player_id, tuple_(*order) > tuple_(*map(literal, after)))
    return [tuple(row) for row in database.run(query.distinct().order_by(*order).limit(most))]


def games_hosted(database: Database, player_id: str, after_id: str, most: int) -> list[str]:
    query = select(games.c.id).where(games.c.host_player_id == player_id, games.c.id > after_id)
    return [row.id for row in database.run(query.order_by(games.c.id).limit(most))]


def sittings(database: Database, game_id: str, player_id: str) -> list[Sitting]:
    query = select(*seats.c["game_id", "seat", "since_version", "until_version"])
    rows = database.run(query.filter_by(game_id=game_id, player_id=player_id).order_by(seats.c.since_version))
    return [Sitting(*row) for row in rows]


def _are_unfinished(player_ids: Collection[str]) -> ColumnElement[bool]:
    return and_(seats.c.player_id.in_(player_ids), seats.c.status.in_(UNFINISHED), _IS_CURRENT)
