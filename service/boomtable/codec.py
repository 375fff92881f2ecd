"""The rules core's values to and from JSON, for the database and for records.

Field names in `boomtable.rules` are part of the stored format. A new field needs a default, for old rows.
"""

from dataclasses import MISSING, fields
from functools import cache
from typing import Any, TypeVar, get_type_hints

import msgspec

from boomtable.rules.actions import ACTIONS, Action, MakeMove
from boomtable.rules.events import Event
from boomtable.rules.game import Game, Setup
from boomtable.rules.games import RULESETS
from boomtable.rules.moves import MOVES

T = TypeVar("T")

_CHANGING_FIELDS = [field.name for field in fields(Game) if field.name != "setup"]


class _Typed(msgspec.Struct):
    type: str


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def game_to_json(game: Game) -> str:
    """Everything but the set-up, which is written once and kept apart."""
    return to_json({name: getattr(game, name) for name in _CHANGING_FIELDS})


def read_game(setup: Setup, text: str) -> Game:
    return Game(setup, **msgspec.structs.asdict(_game_decoder(setup.ruleset).decode(text)))


@cache
def _game_decoder(ruleset: str) -> msgspec.json.Decoder[Any]:
    """For Game's changing fields, with the state of this ruleset's own type."""
    types = get_type_hints(Game) | {"state": RULESETS[ruleset].state_type}
    members = [
        (each.name, types[each.name], msgspec.NODEFAULT if each.default is MISSING else each.default)
        for each in fields(Game)
        if each.name in _CHANGING_FIELDS
    ]
    return msgspec.json.Decoder(msgspec.defstruct("StoredGame", members))


def read_action(data: dict[str, Any]) -> Action:
    """Raises msgspec.ValidationError for anything that is no action."""
    if data.get("type") == MakeMove.type:
        return MakeMove(msgspec.convert(data.get("seat"), int), _read_one_of(MOVES, data.get("move")))
    return _read_one_of(ACTIONS, data)


def read_events(text: str) -> tuple[Event, ...]:
    return msgspec.json.decode(text, type=tuple[Event, ...])


def _read_one_of(kinds: dict[str, type[T]], data: object) -> T:
    """msgspec cannot tell the dataclasses of a union apart, so their `type` does."""
    name = msgspec.convert(data, _Typed).type
    if name not in kinds:
        raise msgspec.ValidationError(f"Unknown type {name!r}")
    return msgspec.convert(data, kinds[name])
