"""The chances of cards that cannot be seen."""

from math import comb


def chance_of_holding(wanted: int, hand_size: int, pool: int) -> float:
    """The chance that a hand dealt from `pool` cards has at least one of the `wanted` among them."""
    hand_size = min(hand_size, pool)
    return 1 - comb(pool - wanted, hand_size) / comb(pool, hand_size)
