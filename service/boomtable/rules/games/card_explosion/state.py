"""A game of Card Explosion at one moment, and the part of it that everyone can see."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from boomtable.rules.cards import Card, Cards, Hands
from boomtable.rules.moves import Sign
from boomtable.rules.ruleset import Outcome
from boomtable.rules.seating import CLOCKWISE

Phase: TypeAlias = Literal["undealt", "throwing", "choosing", "playing", "countdown", "exploded", "over"]


@dataclass(frozen=True)
class Options:
    fouls: str
    countdown: str
    pace_ms: int
    min_pace_ms: int
    after_jack: str


@dataclass(frozen=True)
class Bomb:
    """A live bomb or nuke. A nuke has no pace."""

    card: Card
    thrower: int
    target: int
    missile: bool
    pace_ms: int | None


@dataclass(frozen=True)
class State:
    options: Options
    hands: Hands
    owes_skip: tuple[bool, ...]
    warned: tuple[bool, ...]
    expelled: tuple[bool, ...]
    phase: Phase = "undealt"
    turn: int = 0
    direction: int = CLOCKWISE
    buried: Cards = ()
    """The face-down bottom of the stack: the leftovers, and expelled hands."""
    face_up: Cards = ()
    rank_to_match: str | None = None
    bomb: Bomb | None = None
    throwers: tuple[int, ...] = ()
    first_throw: tuple[int, Sign] | None = None
    passed: tuple[int, ...] = ()
    stalled: bool = False
    """Whether everyone has already passed once since a card last moved."""
    outcome: Outcome | None = None

    @property
    def in_game(self) -> list[int]:
        return [seat for seat, expelled in enumerate(self.expelled) if not expelled]

    @property
    def top_card(self) -> Card | None:
        return self.face_up[-1] if self.face_up else None

    @property
    def direction_name(self) -> str:
        return "clockwise" if self.direction == CLOCKWISE else "counterclockwise"

    def is_bombed(self, seat: int) -> bool:
        return self.bomb is not None and self.bomb.target == seat


@dataclass(frozen=True)
class Table:
    phase: Phase
    direction: str
    stack_count: int
    top_card: Card | None
    rank_to_match: str | None
    bomb: Bomb | None
    owes_skip: tuple[bool, ...]
    warned: tuple[bool, ...]
    throwers: tuple[int, ...]
    passed: tuple[int, ...]
    stalled: bool
