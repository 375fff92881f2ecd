"""Finding the games that need attention although nobody has asked."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, bindparam, func, select, true, update

from boomtable.rules.registry import RULESETS
from boomtable.store.database import Database
from boomtable.store.games import erase_where
from boomtable.store.locking import unless_locked
from boomtable.store.outbox import GAME_AWAITS_RATING
from boomtable.store.snapshot import DAY_MS
from boomtable.store.tables import NOW_MS, games

_EVER_MS = 2**48
_NOW = select(NOW_MS.label("now_ms")).subquery()
# Games from before clients were stored are their key's, or nobody's.
_CLIENT = func.coalesce(games.c.client, games.c.key_id, "")


class Deadline(NamedTuple):
    version: int
    client: str
    length_ms: int


def _in_turn(at_ms: ColumnElement[int]) -> tuple[ColumnElement[int], ...]:
    """An order with every client's first game before any client's second, so that a limit cuts off only a backlog."""
    return func.row_number().over(partition_by=_CLIENT, order_by=at_ms), at_ms


@lru_cache(maxsize=2)
def _deadlines(among: ColumnElement[bool]) -> Executable:
    at_ms = games.c.deadline_ms
    length_ms = at_ms + games.c.clock_skew_ms - games.c.changed_at_ms
    soon = (
        select(games.c.id, at_ms, games.c.version, _CLIENT.label("client"), length_ms.label("length_ms"))
        .where(at_ms.between(NOW_MS - bindparam("back_ms"), NOW_MS + bindparam("within_ms")), among)
        .order_by(*_in_turn(at_ms))
        .limit(bindparam("most"))
        .subquery()
    )
    # The outer join gives the time even when nothing is due, which keeps the clock's estimate fresh.
    return select(_NOW, soon).select_from(_NOW.outerjoin(soon, true()))


def deadlines(
    database: Database, within_ms: int, most: int, back_ms: int | None = None
) -> dict[tuple[str, int], Deadline]:
    """Those that are near or past, by game and time. With `back_ms`, none that passed longer ago than that."""
    limits = {"within_ms": within_ms, "most": most, "back_ms": _EVER_MS if back_ms is None else back_ms}
    rows = database.run(_deadlines(database.quarantine.excluded()), limits)
    database.clock.hear(rows[0].now_ms)
    return {(game_id, at_ms): Deadline(*rest) for _, game_id, at_ms, *rest in rows if game_id}


def claim_stranded_bots(database: Database, lease_ms: int, most: int) -> list[str]:
    """Games whose bot is late, probably because its server died. No other worker claims them during the lease."""
    is_late = games.c.bot_overdue_ms <= NOW_MS
    playable = games.c.ruleset.in_(list(RULESETS)) & database.quarantine.excluded()
    in_turn = _in_turn(games.c.bot_overdue_ms)
    late = database.run(select(games.c.id).where(is_late, playable).order_by(*in_turn).limit(most))
    if not late:
        return []
    claim = update(games).where(unless_locked(games), is_late).values(bot_overdue_ms=NOW_MS + lease_ms)
    return [row.id for row in late if database.run(claim.returning(games.c.id), {"its_id": row.id})]


def idle(database: Database, since_ms: int, *, owned: bool, most: int) -> list[str]:
    # A game with a clock running is left to its clock.
    unchanged = _unchanged(since_ms, ("waiting", "ready", "playing"), owned) & games.c.deadline_ms.is_(None)
    return [
        row.id for row in database.run(select(games.c.id).where(unchanged, database.quarantine.excluded()).limit(most))
    ]


def purge_ended(database: Database, before_ms: int, *, owned: bool, most: int) -> int:
    is_old = _unchanged(before_ms, ("finished", "aborted"), owned) & ~GAME_AWAITS_RATING
    old = database.run(select(games.c.id).where(is_old).limit(most))
    return sum(erase_where(database, unless_locked(games) & is_old, {"its_id": row.id}) for row in old)


def _unchanged(since_ms: int, statuses: Sequence[str], owned: bool) -> ColumnElement[bool]:
    return (
        (games.c.key_id.is_(None) == (not owned))
        & games.c.status.in_(statuses)
        & (games.c.changed_day <= since_ms // DAY_MS)
        & (games.c.changed_at_ms < since_ms)
    )
