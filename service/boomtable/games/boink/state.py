"""A game of Boink at one moment, and the part of it that everyone can see."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, TypeAlias

from boomtable.rules.annotations import SchemaName
from boomtable.rules.cards import Card, Hands
from boomtable.rules.ruleset import Laid, Outcome

HonourStatus: TypeAlias = Literal["available", "claimed", "lapsed"]


@dataclass(frozen=True)
class Options:
    lives: int
    life_value: int
    forced_play: str


@dataclass(frozen=True)
class Honour:
    """The one free life, for the first seat to lose its last."""

    schema_name: ClassVar[str] = "Honour"

    status: Annotated[HonourStatus, "What has become of the honour.", SchemaName("HonourStatus")] = "available"
    seat: Annotated[int | None, "The seat that claimed it."] = None


@dataclass(frozen=True)
class State:
    options: Options
    hands: Hands
    lives: tuple[int, ...]
    paid: tuple[int, ...]
    honour: Honour
    turn: int | None = None
    exposed: tuple[Laid, ...] = ()
    run_length: int = 0
    withheld: tuple[tuple[int, str], ...] = ()
    """Each seat and rank held back in this deal. Nobody may learn of it until that rank is laid."""
    caught: tuple[int, ...] = ()
    outcome: Outcome | None = None
    gone_out: tuple[int, ...] = ()
    """The seats that are out, in the order that they went. Release 1.0.0 did not note them."""


@dataclass(frozen=True)
class Table:
    """What lies on the table in Boink."""

    last_card: Annotated[Card | None, "The card whose rank must be matched. Null when any card will do."]
    run_length: Annotated[int, "How many cards of that rank have been laid in a row."]
    exposed: Annotated[tuple[Laid, ...], "This deal's cards, in the order laid."]
    lives: Annotated[tuple[int, ...], "In seat order. The honour counts as one."]
    honour: Honour
    pot: Annotated[int, "In chips."]
    net_chips: Annotated[tuple[int, ...], "In seat order: minus what the seat paid, plus the pot for the winner."]
