"""What a game can say of a field beyond its type, as in `Annotated[int, "The stake.", Between(1, 10)]`.

Plain text is the field's description in the spec.
"""

from dataclasses import dataclass
from typing import Annotated, TypeAlias


@dataclass(frozen=True)
class Between:
    """The range of a whole number in a move, ends included."""

    minimum: int
    maximum: int


@dataclass(frozen=True)
class SchemaName:
    """The spec's name for a `Literal`, in place of one that begins with the game's."""

    name: str


class IsCard:
    """Marks text as a card, which is then read as people type it."""


SeatNumber: TypeAlias = Annotated[int, Between(0, 2**31 - 1)]
