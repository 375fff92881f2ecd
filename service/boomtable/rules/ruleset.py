"""The one small interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from boomtable.rules.cards import Card, Cards, Hands
from boomtable.rules.dealing import Layout
from boomtable.rules.events import Event
from boomtable.rules.moves import Move
from boomtable.rules.options import Option


@dataclass(frozen=True)
class Outcome:
    winners: tuple[int, ...]
    reason: str


@dataclass(frozen=True)
class Laid:
    """A card face up on the table, and who laid it."""

    seat: int
    card: Card


class AnyState(Protocol):
    """What every game's state has. The rest is that game's own business."""

    @property
    def options(self) -> object: ...
    @property
    def hands(self) -> Hands: ...
    @property
    def outcome(self) -> Outcome | None: ...


S = TypeVar("S", bound=AnyState)


@dataclass(frozen=True)
class Step(Generic[S]):
    """A new state and its story. A `blind` step gives the other seats nothing new to decide on."""

    state: S
    events: Sequence[Event] = ()
    blind: bool = False


class Ruleset(ABC, Generic[S]):
    name: ClassVar[str]
    title: ClassVar[str]
    how_to_play: ClassVar[str]
    min_seats: ClassVar[int] = 2
    max_seats: ClassVar[int]
    options: ClassVar[tuple[Option, ...]]
    move_types: ClassVar[tuple[str, ...]]
    move_types_between_deals: ClassVar[tuple[str, ...]] = ()
    state_type: type[S]

    @abstractmethod
    def start(self, seat_count: int, options: dict[str, Any]) -> S:
        """The table before the first deal. Each option is within its own range; raise BadSetup if they clash."""

    @abstractmethod
    def pack(self, state: S) -> Cards:
        """The cards to shuffle, in the order that docs/fair-play.md gives."""

    @abstractmethod
    def hand_size(self, state: S) -> int: ...

    @abstractmethod
    def deal(self, state: S, dealer: int, layout: Layout) -> Step[S]: ...

    @abstractmethod
    def to_act(self, state: S) -> tuple[int, ...]:
        """The seats that play waits for. There are none between deals and at the end."""

    @abstractmethod
    def legal_moves(self, state: S, seat: int) -> list[Move]:
        """Each move that `apply` would accept from this seat without penalty, once."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: Move) -> Step[S]:
        """Hear a move of one of `move_types` from any seat in the game, in or out of turn, or raise a Refusal."""

    @abstractmethod
    def table(self, state: S) -> object:
        """What everyone can see, built up from public facts."""

    def is_out(self, state: S, seat: int) -> bool:
        return False

    def countdown_ms(self, state: S) -> int | None:
        """The length of the countdown that the move just made has started, if it has."""
        return None

    def count_out(self, state: S) -> Step[S]:
        """End the countdown, unanswered. Only a game that starts one needs this."""
        raise NotImplementedError

    def absent_moves(self, state: S, seat: int) -> list[Move]:
        """The moves among which the clock picks for a seat that has run out of time."""
        return self.legal_moves(state, seat)
