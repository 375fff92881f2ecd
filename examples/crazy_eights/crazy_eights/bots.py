"""A bot is a function from what its seat can see to one of its legal moves."""

from collections import Counter
from random import Random

from boomtable import Move, Sight, rank, suit
from crazy_eights.state import SUITS, Play


def thrifty(sight: Sight, luck: Random) -> Move:
    """Keep the eights for last, and steer play to the suit that it holds most of."""
    held = Counter(SUITS[suit(card)] for card in sight.you.hand if rank(card) != "8")
    plays = [move for move in sight.you.legal_moves if isinstance(move, Play)]
    return max(plays, key=lambda play: (not play.suit, held[play.suit or SUITS[suit(play.card)]], luck.random()))
