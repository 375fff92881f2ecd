from collections import Counter
from itertools import permutations

from boomtable.rules.cards import PACK
from boomtable.rules.shuffle import Chance
from tests.rules.table import SECRET


def chi_squared(counts, cells):
    expected = counts.total() / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def test_every_card_is_equally_likely_in_every_position():
    counts = Counter()
    for deal in range(5200):
        counts.update(enumerate(Chance(SECRET, f"deal:{deal}").shuffled(PACK)))
    # Counts from whole permutations give 52/51 of a chi-squared with 51 * 51 degrees of freedom, whose
    # 0.1% and 99.9% points these are.
    assert 2384 < chi_squared(counts, [(place, card) for place in range(52) for card in PACK]) * 51 / 52 < 2830


def test_every_order_of_four_cards_is_equally_likely():
    counts = Counter(tuple(Chance(SECRET, f"deal:{deal}").shuffled("abcd")) for deal in range(4800))
    assert chi_squared(counts, list(permutations("abcd"))) < 49.7  # The 99.9% point, for 23 degrees of freedom.


def test_words_that_would_favour_small_results_are_thrown_away():
    # Plain remainders would put half of these in the lowest third.
    chance = Chance(SECRET, "bias")
    assert 900 < sum(chance.below(3 * 2**30) < 2**30 for _ in range(3000)) < 1100
