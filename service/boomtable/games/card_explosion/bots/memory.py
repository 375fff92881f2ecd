"""Following the face-up cards into the stack, and out of it into hands."""

from dataclasses import dataclass

from boomtable.bots.odds import chance_of_holding
from boomtable.games.card_explosion.pack import PACK
from boomtable.rules.cards import Card, rank
from boomtable.rules.views import Sight


@dataclass(frozen=True)
class Memory:
    """The ranks known to be in the stack and in each hand, and those that could be anywhere else."""

    stack: list[str]
    held: list[list[str]]
    unseen: list[str]
    card_counts: list[int]

    def holds_any(self, seat: int, ranks: frozenset[str]) -> float:
        """The chance that another seat has a card of one of these ranks."""
        if ranks.intersection(self.held[seat]):
            return 1.0
        hidden = self.card_counts[seat] - len(self.held[seat])
        return chance_of_holding(sum(map(self.unseen.count, ranks)), hidden, len(self.unseen))


def recall(sight: Sight) -> Memory:
    holders: dict[Card, int | None] = {}  # None is the stack.
    for event in sight.events:
        match event:
            case {"type": "card_played", "card": card}:
                holders[card] = None
            case {"type": "stack_taken", "seat": seat}:
                holders = {card: seat if holder is None else holder for card, holder in holders.items()}
            case {"type": "seat_out", "seat": seat}:
                holders = {card: None if holder == seat else holder for card, holder in holders.items()}
    holders |= dict.fromkeys(sight.you.hand, sight.you.seat)

    def ranks_with(wanted: int | None) -> list[str]:
        return [rank(card) for card, holder in holders.items() if holder == wanted]

    return Memory(
        stack=ranks_with(None),
        held=[ranks_with(view.seat) for view in sight.game.seats],
        unseen=[rank(card) for card in PACK if card not in holders],
        card_counts=[view.card_count for view in sight.game.seats],
    )
