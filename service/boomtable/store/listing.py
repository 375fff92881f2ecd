"""Finding many games, newest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from sqlalchemy import literal, or_, select, tuple_

from boomtable.store.database import Database
from boomtable.store.snapshot import COLUMNS, Snapshot, read_snapshot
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
    """The key's own games, or without a key the public ones."""
    query = select(*COLUMNS).where(games.c.key_id == key_id if key_id else games.c.visibility == "public")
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
    if search.before:
        query = query.where(tuple_(games.c.created_at_ms, games.c.id) < tuple_(*map(literal, search.before)))
    newest_first = query.order_by(games.c.created_at_ms.desc(), games.c.id.desc()).limit(search.limit)
    return [read_snapshot(row) for row in database.run(newest_first)]
