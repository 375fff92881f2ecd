"""A game of Card Explosion at one moment, and the part of it that everyone can see."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, TypeAlias

from boomtable.games.card_explosion.moves import Sign
from boomtable.rules.annotations import SchemaName
from boomtable.rules.cards import Card, Cards, Hands
from boomtable.rules.ruleset import Outcome
from boomtable.rules.seating import CLOCKWISE

Phase: TypeAlias = Literal["undealt", "throwing", "choosing", "playing", "countdown", "exploded", "over"]
Direction: TypeAlias = Literal["clockwise", "counterclockwise"]


@dataclass(frozen=True)
class Options:
    fouls: str
    countdown: str
    pace_ms: int
    min_pace_ms: int
    after_jack: str


@dataclass(frozen=True)
class Bomb:
    """A bomb or nuke that is counting down, or has exploded and awaits its target's answer."""

    schema_name: ClassVar[str] = "Bomb"

    card: Card
    thrower: int
    target: int
    missile: Annotated[bool, "It was aimed with an ace."]
    pace_ms: Annotated[int | None, "The time between counts. A nuke has none."]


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
    def direction_name(self) -> Direction:
        return "clockwise" if self.direction == CLOCKWISE else "counterclockwise"

    def is_bombed(self, seat: int) -> bool:
        return self.bomb is not None and self.bomb.target == seat


@dataclass(frozen=True)
class Table:
    """What lies on the table in Card Explosion."""

    phase: Annotated[Phase, "What the game is waiting for."]
    direction: Annotated[Direction, "Clockwise is towards higher seats.", SchemaName("Direction")]
    stack_count: Annotated[int, "Face-down cards included."]
    top_card: Annotated[Card | None, "Null when none is face up."]
    rank_to_match: Annotated[str | None, "`2` to `9` or `T`. Null when any number will do."]
    bomb: Bomb | None
    owes_skip: Annotated[tuple[bool, ...], "In seat order: whether the seat will miss its next turn."]
    warned: Annotated[tuple[bool, ...], "In seat order: whether the seat has slurred a count."]
    throwers: Annotated[tuple[int, ...], "The two seats that are playing rock-paper-scissors, while they are."]
    passed: Annotated[tuple[int, ...], "The seats that have passed in this round of passes."]
    stalled: Annotated[bool, "Everyone has passed once. If they all pass again, the game is blocked."]
