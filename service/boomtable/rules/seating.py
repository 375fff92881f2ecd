"""Who sits at the table, and how to go round it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar

T = TypeVar("T")

SeatKind: TypeAlias = Literal["player", "open", "bot"]
Level: TypeAlias = Literal["random", "casual", "expert"]

CLOCKWISE = 1


@dataclass(frozen=True)
class Seat:
    kind: SeatKind = "player"
    name: str | None = None
    level: Level | None = None
    host_controlled: bool = False


OPEN_SEAT = Seat("open")


def round_from(seat: int, seat_count: int, direction: int = CLOCKWISE) -> Iterator[int]:
    """Every seat once, starting with the one after `seat` and ending with `seat` itself."""
    return ((seat + step * direction) % seat_count for step in range(1, seat_count + 1))


def put(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """Per-seat values with one seat's value changed."""
    return (*values[:seat], value, *values[seat + 1 :])
