"""A game as its row holds it: the rules' own state, and who may reach it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import msgspec

from boomtable import codec
from boomtable.rules.game import Game, Setup
from boomtable.rules.views import public_view
from boomtable.store.database import Database
from boomtable.store.quarantine import BROKEN_GAME
from boomtable.store.tables import FORMAT, games

Visibility: TypeAlias = Literal["unlisted", "public", "private"]

DAY_MS = 86_400_000
# The worker that made a change has this long, past the bot's time, to make the bot's move before any other may.
BOT_GRACE_MS = 1500

COLUMNS = (
    *games.c["id", "format", "visibility", "invite_code", "key_id", "host_hash", "metadata"],
    *games.c["setup", "seat_hashes", "state", "clock_skew_ms"],
)


class UnknownFormat(Exception):
    """A row was written by a later release, and this one would misread it."""


@dataclass(frozen=True)
class Hosting:
    """What is fixed at creation and is no business of the rules."""

    visibility: Visibility
    invite_code: str
    key_id: str | None
    host_hash: str
    metadata: dict[str, str]


@dataclass(frozen=True, eq=False)
class Snapshot:
    id: str
    hosting: Hosting
    seat_hashes: tuple[str | None, ...]
    game: Game
    clock_skew_ms: int = 0
    """How far the game's times are ahead of the database's clock. See `store.skew`."""


def require_known_format(stored_format: int) -> None:
    if stored_format != FORMAT:
        raise UnknownFormat(f"This game is stored in format {stored_format}, and this release reads only {FORMAT}.")


def read_snapshot(row: Any) -> Snapshot:
    require_known_format(row.format)
    hosting = Hosting(row.visibility, row.invite_code, row.key_id, row.host_hash, row.metadata)
    game = codec.read_game(msgspec.json.decode(row.setup, type=Setup), row.state)
    return Snapshot(row.id, hosting, tuple(msgspec.json.decode(row.seat_hashes)), game, row.clock_skew_ms)


def readable(database: Database, rows: Iterable[Any]) -> Iterator[Snapshot]:
    """For a list of games. One that cannot be read or shown is set aside and left out, and does not fail the rest."""
    for row in rows:
        snapshot = None
        with suppress(*BROKEN_GAME), database.quarantine.watching(row.id):
            public_view((read := read_snapshot(row)).game)
            snapshot = read
        if snapshot:
            yield snapshot


def fixed_columns(snapshot: Snapshot) -> dict[str, Any]:
    setup = snapshot.game.setup
    return vars(snapshot.hosting) | {
        "ruleset": setup.ruleset,
        "created_at_ms": setup.created_at_ms,
        "setup": codec.to_json(setup),
    }


def changing_columns(snapshot: Snapshot) -> dict[str, Any]:
    game, skew_ms = snapshot.game, snapshot.clock_skew_ms
    return {
        "id": snapshot.id,
        "format": FORMAT,
        "version": game.version,
        "status": game.status,
        "open_seats": len(game.open_seats),
        "changed_at_ms": game.changed_at_ms,
        "changed_day": game.changed_at_ms // DAY_MS,
        "deadline_ms": game.deadline.at_ms - skew_ms if game.deadline else None,
        "bot_overdue_ms": game.bot_turn.at_ms - skew_ms + BOT_GRACE_MS if game.bot_turn else None,
        "clock_skew_ms": skew_ms,
        "seat_hashes": codec.to_json(snapshot.seat_hashes),
        "state": codec.game_to_json(game),
    }
