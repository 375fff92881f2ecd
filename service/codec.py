"""The rules core's values to and from JSON, for the database and for records.

Field names in `service.rules` are part of the stored format. A new field needs a default, so that old rows still read.
"""

from dataclasses import fields
from typing import Any

import msgspec

from service.rules.actions import ACTIONS, Action
from service.rules.events import Event
from service.rules.game import Game, Setup
from service.rules.games import RULESETS
from service.rules.moves import MOVES

_CHANGING_FIELDS = [field.name for field in fields(Game) if field.name != "setup"]


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def game_to_json(game: Game) -> str:
    """Everything but the set-up, which is written once and kept apart."""
    return to_json({name: getattr(game, name) for name in _CHANGING_FIELDS})


def read_game(setup: Setup, text: str) -> Game:
    data = msgspec.json.decode(text)
    state = msgspec.convert(data["state"], RULESETS[setup.ruleset].state_type)
    return msgspec.convert(data | {"setup": setup, "state": state}, Game)


def read_action(data: dict[str, Any]) -> Action:
    if "move" in data:
        data = data | {"move": msgspec.convert(data["move"], MOVES[data["move"]["type"]])}
    action: Action = msgspec.convert(data, ACTIONS[data["type"]])
    return action


def read_events(text: str) -> tuple[Event, ...]:
    return msgspec.json.decode(text, type=tuple[Event, ...])
