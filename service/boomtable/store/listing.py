"""Finding many games, newest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Select, literal, or_, select, true, tuple_

from boomtable.rules.registry import RULESETS
from boomtable.store.database import Database
from boomtable.store.snapshot import COLUMNS, Snapshot, readable
from boomtable.store.tables import games

_MOST_COLONS = 8


@dataclass(frozen=True)
class Search:
    limit: int
    ruleset: str | None = None
    status: str | None = None
    open_seats: int = 0
    labels: Sequence[str] = ()
    """Metadata to match, each written `name:value`."""
    before: tuple[int, str] | None = None
    """The creation time and id of the last game on the page before."""


def find(database: Database, key_id: str | None, search: Search) -> list[Snapshot]:
    """The key's own games, or without a key the public ones. Those that cannot be read are passed over."""
    query, before = _matching(key_id, search).where(games.c.ruleset.in_(list(RULESETS))), search.before
    found: list[Snapshot] = []
    among: ColumnElement[bool] = true()
    while wanted := search.limit - len(found):
        earlier = tuple_(games.c.created_at_ms, games.c.id) < tuple_(*map(literal, before)) if before else true()
        rows = database.run(query.where(among, earlier).limit(wanted))
        found += readable(database, rows)
        if len(rows) < wanted:
            break
        # However many are known to be unreadable, they cost a page one more statement.
        before, among = (rows[-1].created_at_ms, rows[-1].id), database.quarantine.excluded()
    return found


def _matching(key_id: str | None, search: Search) -> Select[Any]:
    query = select(*COLUMNS, games.c.created_at_ms).where(
        games.c.key_id == key_id if key_id else games.c.visibility == "public"
    )
    if search.ruleset:
        query = query.where(games.c.ruleset == search.ruleset)
    if search.status:
        query = query.where(games.c.status == search.status)
    if search.open_seats:
        query = query.where(games.c.status == "waiting", games.c.open_seats >= search.open_seats)
    for label in search.labels:
        # A name may itself hold a colon, so every way of splitting the label counts.
        readings = ({label[:at]: label[at + 1 :]} for at, letter in enumerate(label) if letter == ":")
        query = query.where(or_(*map(games.c.metadata.contains, islice(readings, _MOST_COLONS))))
    return query.order_by(games.c.created_at_ms.desc(), games.c.id.desc())
