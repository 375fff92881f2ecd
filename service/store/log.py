"""Reading games' logs."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
from sqlalchemy import bindparam, select, text

from service import codec
from service.rules.actions import Change
from service.store.database import Database
from service.store.snapshot import COLUMNS, Snapshot, read_snapshot
from service.store.tables import changes

_BETWEEN = (
    select(*changes.c["version", "at_ms", "action", "events"])
    .where(changes.c.game_id == bindparam("id"))
    .where(changes.c.version > bindparam("after"), changes.c.version <= bindparam("until"))
    .order_by(changes.c.version)
)

_NEWS = text(f"""
    SELECT known.id AS game_id, {", ".join(map(str, COLUMNS))}, (
        SELECT json_agg(json_build_array(version, at_ms, action, events) ORDER BY version) FROM changes
        WHERE game_id = games.id AND version > greatest(known.version, games.version - :most)
    ) AS log
    FROM unnest(:ids, :versions) AS known (id, version) LEFT JOIN games ON games.id = known.id
    WHERE games.id IS NULL OR games.version > known.version
""")


@dataclass(frozen=True)
class News:
    """A game's latest state, which is None if it has been erased, and the last changes that led there."""

    game_id: str
    snapshot: Snapshot | None
    changes: tuple[Change, ...] = ()


def between(database: Database, game_id: str, after: int, until: int) -> list[Change]:
    if after >= until:
        return []
    rows = database.run(_BETWEEN, {"id": game_id, "after": after, "until": until})
    return [_change(row.version, row.at_ms, row.action, row.events) for row in rows]


def news_since(database: Database, versions: Mapping[str, int], most_changes: int) -> list[News]:
    """News of each game that has moved on from the version given for it."""
    rows = database.run(_NEWS, {"ids": list(versions), "versions": list(versions.values()), "most": most_changes})
    return [
        News(row.game_id, read_snapshot(row) if row.id else None, tuple(_change(*entry) for entry in row.log or ()))
        for row in rows
    ]


def _change(version: int, at_ms: int, action: str, events: str) -> Change:
    return Change(version, at_ms, codec.read_action(msgspec.json.decode(action)), codec.read_events(events))
