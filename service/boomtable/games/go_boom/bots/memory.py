"""What a seat can work out about the hidden cards, and guesses at them that fit."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from boomtable.games.go_boom.play import follows
from boomtable.games.go_boom.state import Table
from boomtable.rules.cards import PACK, Card
from boomtable.rules.views import Sight

Barred: TypeAlias = frozenset[Card]
"""The cards that one hidden card cannot be."""

FOLLOWERS = {lead: frozenset(card for card in PACK if follows(card, lead)) for lead in PACK}


@dataclass(frozen=True)
class Memory:
    sight: Sight
    unseen: list[Card]
    clues: list[tuple[int, Barred]]
    """A seat, and what is barred, for each hidden card of which something is known. The tightest come first."""

    def guess(self, luck: Random) -> tuple[list[list[Card]], list[Card]]:
        """Every hand and the stock, as they might be."""
        pool = sorted(self.unseen, key=lambda _: luck.random())
        hands: list[list[Card]] = [[] for _ in self.sight.game.seats]
        hands[self.sight.you.seat] += self.sight.you.hand
        for seat, barred in self.clues:
            if card := next((card for card in pool if card not in barred), None):
                pool.remove(card)
                hands[seat].append(card)
        if self.clues:
            # The cards that were passed over have gathered at the front.
            pool.sort(key=lambda _: luck.random())
        for hand, view in zip(hands, self.sight.game.seats, strict=True):
            hand.extend(pool.pop() for _ in range(view.card_count - len(hand)))
        return hands, pool[: self.sight.game.table.stock_count]


def recall(sight: Sight) -> Memory:
    table: Table = sight.game.table
    played: Counter[Card] = Counter(event["card"] for event in sight.events if event["type"] == "card_played")
    on_view = Counter(laid.card for laid in table.last_trick + table.trick)
    packs: int = sight.game.options.packs
    unseen = Counter(PACK * packs) - (played | on_view) - Counter(sight.you.hand)
    clues = [
        (seat, barred)
        for seat, hand in enumerate(_barred_cards(sight))
        for barred in hand
        if barred and seat != sight.you.seat
    ]
    return Memory(sight, list(unseen.elements()), sorted(clues, key=lambda clue: -len(clue[1])))


def _barred_cards(sight: Sight) -> list[list[Barred]]:
    """For each card in each hand, oldest first, what it cannot be: whoever draws or passes could not follow."""
    hands: list[list[Barred]] = [[frozenset()] * count for count in _first_counts(sight)]
    following: Barred = frozenset()
    leading = False  # The events may begin in the middle of a trick.
    for event in sight.events:
        match event:
            case {"type": "deal_started" | "trick_won"}:
                leading = True
            case {"type": "card_played", "seat": seat, "card": card}:
                if leading:
                    following, leading = FOLLOWERS[card], False
                # Striking out the oldest card that fits never claims more than is known.
                hands[seat].remove(next(barred for barred in hands[seat] if card not in barred))
            case {"type": "cards_drawn", "seat": seat, "count": count}:
                hands[seat] = [barred | following for barred in hands[seat]] + [following] * (count - 1) + [frozenset()]
            case {"type": "passed", "seat": seat}:
                hands[seat] = [barred | following for barred in hands[seat]]
    return hands


def _first_counts(sight: Sight) -> list[int]:
    """How many cards each seat held before the first move that is remembered."""
    counts = [view.card_count for view in sight.game.seats]
    for event in sight.events:
        if event["type"] == "card_played":
            counts[event["seat"]] += 1
        elif event["type"] == "cards_drawn":
            counts[event["seat"]] -= event["count"]
    return counts
