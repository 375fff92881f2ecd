"""A game of Go Boom at one moment, and the part of it that everyone can see."""

from dataclasses import dataclass
from typing import Annotated

from boomtable.rules.cards import Cards, Hands
from boomtable.rules.ruleset import Laid, Outcome


@dataclass(frozen=True)
class Options:
    scoring: str
    target_score: int | None
    ace_high: bool
    ace_points: int
    hand_size: int
    packs: int


@dataclass(frozen=True)
class State:
    options: Options
    hands: Hands
    scores: tuple[int, ...]
    stock: Cards = ()
    turn: int | None = None
    trick: tuple[Laid, ...] = ()
    last_trick: tuple[Laid, ...] = ()
    last_trick_winner: int | None = None
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Table:
    """What lies on the table in Go Boom."""

    trick: Annotated[tuple[Laid, ...], "The trick being played, with the lead first."]
    last_trick: Annotated[tuple[Laid, ...], "The trick before, in this deal."]
    last_trick_winner: int | None
    stock_count: int
    scores: Annotated[tuple[int, ...], "In seat order."]
