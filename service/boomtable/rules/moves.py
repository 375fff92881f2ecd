"""What a move is, and the three that most card games have. A game may define any of them its own way instead."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Protocol, TypeAlias

from boomtable.rules.annotations import Between
from boomtable.rules.cards import Card

SLOWEST_PACE_MS = 10_000

Pace: TypeAlias = Annotated[
    int, "The time between counts. It matters only on a bomb that has a countdown.", Between(1, SLOWEST_PACE_MS)
]


class Move(Protocol):
    """A frozen dataclass whose `type` field has the move's name as its default."""

    @property
    def type(self) -> str: ...

    def __hash__(self) -> int: ...


MoveClass: TypeAlias = type[Any]


@dataclass(frozen=True)
class Play:
    """Lay one card."""

    schema_name: ClassVar[str] = "PlayMove"

    card: Card
    pace_ms: Pace | None = None
    type: Literal["play"] = "play"


@dataclass(frozen=True)
class Draw:
    """Draw from the stock until a card can be played."""

    schema_name: ClassVar[str] = "DrawMove"

    type: Literal["draw"] = "draw"


@dataclass(frozen=True)
class Pass:
    """Lay nothing this turn."""

    schema_name: ClassVar[str] = "PassMove"

    type: Literal["pass"] = "pass"


class UnreadMove(ABC):
    """A move of a type that games define differently. The engine reads it, once it knows the game."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self.type: str = data["type"]

    @abstractmethod
    def read_as(self, kind: MoveClass) -> Move: ...
