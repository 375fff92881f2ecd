"""Reading games' logs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from boomtable import codec
from boomtable.rules.actions import Change
from boomtable.store.database import Database
from boomtable.store.snapshot import Snapshot, read_snapshot

_BETWEEN = """
    SELECT version, at_ms, action, events FROM changes
    WHERE game_id = %(id)s AND version > %(after)s AND version <= %(until)s ORDER BY version
"""
_NEWS = "SELECT * FROM game_news(%(ids)s, %(versions)s, %(most)s)"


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
    return [_change(*row) for row in rows]


def news_since(database: Database, versions: Mapping[str, int], most_changes: int) -> list[News]:
    """News of each game that has moved on from the version given for it."""
    rows = database.run(_NEWS, {"ids": list(versions), "versions": list(versions.values()), "most": most_changes})
    return [_news(row) if row.state else News(row.id, None) for row in rows]


def _news(row: Any) -> News:
    return News(row.id, read_snapshot(row), tuple(_change(*entry) for entry in msgspec.json.decode(row.log)))


def _change(version: int, at_ms: int, action: str, events: str) -> Change:
    return Change(version, at_ms, codec.read_action(msgspec.json.decode(action)), codec.read_events(events))
