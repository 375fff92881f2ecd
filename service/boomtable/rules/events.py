"""What happened, told so that each viewer learns only what its seat may know."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from boomtable.rules.cards import Card, Cards

Facts: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Event:
    """`facts` are public. `secrets` are for the seat that the facts name, and for nobody else."""

    facts: Facts
    secrets: Facts | None = None

    def seen_by(self, seat: int | None) -> Facts:
        return self.facts | self.secrets if self.secrets and self.confides_in(seat) else self.facts

    def confides_in(self, seat: int | None) -> bool:
        return self.secrets is not None and self.facts["seat"] == seat


def event(kind: str, /, **facts: object) -> Event:
    """A wholly public event. Facts that are None are left out."""
    return Event({"type": kind} | {name: value for name, value in facts.items() if value is not None})


def card_played(seat: int, card: Card, destination: str) -> Event:
    return event("card_played", seat=seat, card=card, source="hand", destination=destination)


def face_down(kind: str, seat: int, cards: Cards, source: str, destination: str, reason: str | None = None) -> Event:
    """Cards going into or out of a hand: that seat sees which, and everyone else how many."""
    public = event(kind, seat=seat, count=len(cards), source=source, destination=destination, reason=reason)
    return Event(public.facts, {"cards": list(cards)})
