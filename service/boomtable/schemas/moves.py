"""Moves. The same schemas read a move and write a legal one, so that it goes back as it came."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, get_args

from marshmallow import Schema

from boomtable.rules import moves
from boomtable.schemas.base import RequestSchema, Union, named, tag_field
from boomtable.schemas.fields import LARGEST_INTEGER, CardCode, Integer, Word

SEAT = (0, LARGEST_INTEGER)


class AnyMove(RequestSchema):
    def load(self, data: Any, **options: Any) -> Any:
        """Tables make the same few moves over and over, so each that has passed its checks is remembered."""
        if all(isinstance(value, str) and len(value) < 20 for value in data.values()):
            return _load_words(self, tuple(data.items()))
        return super().load(data)

    def build(self, values: dict[str, Any]) -> moves.Move:
        return moves.MOVES[values["type"]](**values)

    def dump(self, obj: Any, **options: Any) -> Any:
        return super().dump({name: value for name, value in vars(obj).items() if value is not None})


@lru_cache(maxsize=1024)
def _load_words(schema: AnyMove, words: tuple[tuple[str, str], ...]) -> Any:
    return RequestSchema.load(schema, dict(words))


def _pace() -> Integer:
    return Integer(
        "The time between counts. It matters only on a bomb that has a countdown.", (1, moves.SLOWEST_PACE_MS)
    )


class PlayMove(AnyMove):
    """Lay one card."""

    type = tag_field("play")
    card = CardCode(required=True)
    pace_ms = _pace()


class DrawMove(AnyMove):
    """Draw from the stock until a card can be played."""

    type = tag_field("draw")


class PassMove(AnyMove):
    """Lay nothing this turn."""

    type = tag_field("pass")


class TakeMove(AnyMove):
    """Pick up the stack, when bombed."""

    type = tag_field("take")


class MissileMove(AnyMove):
    """Lay an ace with a bomb or a joker, aimed at another seat."""

    type = tag_field("missile")
    ace = CardCode(required=True)
    card = CardCode("The bomb or joker.", required=True)
    target = Integer("The seat aimed at.", SEAT, required=True)
    pace_ms = _pace()


class ThrowMove(AnyMove):
    """Throw rock, paper or scissors. It stays secret until both are in."""

    type = tag_field("throw")
    sign = Word(get_args(moves.Sign), "What a seat throws.", component="Sign", required=True)


class ChooseStarterMove(AnyMove):
    """Pick who plays first."""

    type = tag_field("choose_starter")
    seat = Integer("The seat that starts.", SEAT, required=True)


class ChallengeMove(AnyMove):
    """Accuse a seat of having held back a rank that it has since laid."""

    type = tag_field("challenge")
    seat = Integer("The accused seat.", SEAT, required=True)


_BY_TYPE: dict[str, Schema] = {
    "play": PlayMove(),
    "draw": DrawMove(),
    "pass": PassMove(),
    "take": TakeMove(),
    "missile": MissileMove(),
    "throw": ThrowMove(),
    "choose_starter": ChooseStarterMove(),
    "challenge": ChallengeMove(),
}


def move_union(name: str, description: str, types: Iterable[str]) -> type[Schema]:
    return named(name, Union, description, tag="type", variants={each: _BY_TYPE[each] for each in types})


Move = move_union("Move", "A move in any of the games.", _BY_TYPE)
