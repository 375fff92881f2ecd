"""Sharing a shuffled pack out into hands and a stock, around any preset cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat
from sys import intern

from boomtable.rules.cards import Card, Cards, Hands, without
from boomtable.rules.refusal import BadSetup


@dataclass(frozen=True)
class Layout:
    """Where the cards lie after a deal. A preset may give just some of them."""

    hands: Hands = ()
    stock: Cards = ()

    def __post_init__(self) -> None:
        # Fifty presets name thousands of cards, and each would otherwise be a string of its own in memory.
        object.__setattr__(self, "hands", tuple(tuple(map(intern, hand)) for hand in self.hands))
        object.__setattr__(self, "stock", tuple(map(intern, self.stock)))


def share_out(pack: Sequence[Card], hand_sizes: Sequence[int], preset: Layout) -> Layout:
    """Fill each hand in seat order from the front of the pack; what is left is the stock."""
    # A seat that is out has a hand size of 0, and its preset cards stay in the pack.
    begun = [hand[:size] for hand, size in zip(chain(preset.hands, repeat(())), hand_sizes, strict=False)]
    rest = iter(without(tuple(pack), chain(*begun, preset.stock)))
    hands = tuple((*hand, *islice(rest, size - len(hand))) for hand, size in zip(begun, hand_sizes, strict=True))
    return Layout(hands, (*preset.stock, *rest))


def check_preset(pack: Cards, hand_sizes: Sequence[int], preset: Layout, field: str) -> None:
    if len(preset.hands) > len(hand_sizes):
        raise BadSetup(f"{field}.hands", f"There are {len(preset.hands)} hands for {len(hand_sizes)} seats.")
    for seat, hand in enumerate(preset.hands):
        if len(hand) > hand_sizes[seat]:
            raise BadSetup(f"{field}.hands.{seat}", f"A hand is {hand_sizes[seat]} cards, not {len(hand)}.")
    left_over = len(pack) - sum(hand_sizes)
    if len(preset.stock) > left_over:
        raise BadSetup(f"{field}.stock", f"The deal leaves {left_over} cards over, not {len(preset.stock)}.")
    for card in Counter(chain(*preset.hands, preset.stock)) - Counter(pack):
        fault = "is used more often than the pack holds it" if card in pack else "is not in this game's pack"
        raise BadSetup(field, f"{card} {fault}.")
