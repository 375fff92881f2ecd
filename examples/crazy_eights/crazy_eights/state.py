"""What the game holds, what everyone sees of it, and its one move of its own. The spec is made from these."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from boomtable import Card, Cards, Hands, Outcome

Suit: TypeAlias = Literal["clubs", "diamonds", "hearts", "spades"]
SUITS: dict[str, Suit] = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


@dataclass(frozen=True)
class Options:
    hand_size: int


@dataclass(frozen=True)
class State:
    options: Options
    hands: Hands
    stock: Cards = ()
    discards: Cards = ()
    suit: Suit | None = None
    turn: int | None = None
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Table:
    """What lies on the table in Crazy Eights."""

    top_card: Annotated[Card | None, "Null before the deal."]
    suit: Annotated[Suit | None, "The suit to follow."]
    stock_count: int


@dataclass(frozen=True)
class Play:
    """Lay one card. An eight, and only an eight, names the suit to follow."""

    card: Card
    suit: Annotated[Suit | None, "The suit to follow."] = None
    type: Literal["play"] = "play"
