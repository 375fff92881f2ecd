"""The moves that only Card Explosion has."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, TypeAlias

from boomtable.rules.annotations import SchemaName, SeatNumber
from boomtable.rules.cards import Card
from boomtable.rules.moves import Pace

Sign: TypeAlias = Literal["rock", "paper", "scissors"]


@dataclass(frozen=True)
class Take:
    """Pick up the stack, when bombed."""

    schema_name: ClassVar[str] = "TakeMove"

    type: Literal["take"] = "take"


@dataclass(frozen=True)
class Missile:
    """Lay an ace with a bomb or a joker, aimed at another seat."""

    schema_name: ClassVar[str] = "MissileMove"

    ace: Card
    card: Annotated[Card, "The bomb or joker."]
    target: Annotated[SeatNumber, "The seat aimed at."]
    pace_ms: Pace | None = None
    type: Literal["missile"] = "missile"


@dataclass(frozen=True)
class Throw:
    """Throw rock, paper or scissors. It stays secret until both are in."""

    schema_name: ClassVar[str] = "ThrowMove"

    sign: Annotated[Sign, "What a seat throws.", SchemaName("Sign")]
    type: Literal["throw"] = "throw"


@dataclass(frozen=True)
class ChooseStarter:
    """Pick who plays first."""

    schema_name: ClassVar[str] = "ChooseStarterMove"

    seat: Annotated[SeatNumber, "The seat that starts."]
    type: Literal["choose_starter"] = "choose_starter"
