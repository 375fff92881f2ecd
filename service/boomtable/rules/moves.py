"""What a seat can do on, or out of, its turn."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from boomtable.rules.cards import Card

Sign: TypeAlias = Literal["rock", "paper", "scissors"]

SLOWEST_PACE_MS = 10_000


@dataclass(frozen=True)
class Play:
    card: Card
    pace_ms: int | None = None
    type: Literal["play"] = "play"


@dataclass(frozen=True)
class Draw:
    type: Literal["draw"] = "draw"


@dataclass(frozen=True)
class Pass:
    type: Literal["pass"] = "pass"


@dataclass(frozen=True)
class Take:
    type: Literal["take"] = "take"


@dataclass(frozen=True)
class Missile:
    ace: Card
    card: Card
    target: int
    pace_ms: int | None = None
    type: Literal["missile"] = "missile"


@dataclass(frozen=True)
class Throw:
    sign: Sign
    type: Literal["throw"] = "throw"


@dataclass(frozen=True)
class ChooseStarter:
    seat: int
    type: Literal["choose_starter"] = "choose_starter"


@dataclass(frozen=True)
class Challenge:
    seat: int
    type: Literal["challenge"] = "challenge"


Move: TypeAlias = Play | Draw | Pass | Take | Missile | Throw | ChooseStarter | Challenge

MOVES: dict[str, type[Move]] = {
    move.type: move for move in (Play, Draw, Pass, Take, Missile, Throw, ChooseStarter, Challenge)
}
