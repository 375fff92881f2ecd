"""The 45 cards, and the part that each plays."""

from boomtable.rules import cards
from boomtable.rules.cards import JOKERS, Card, Cards, rank

SHIELD: Card = "KS"
ACES: Cards = ("AH", "AS")
PACK: Cards = (*(card for card in cards.PACK if rank(card) not in "QKA" or card in (SHIELD, *ACES)), *JOKERS)


def is_bomb(card: Card) -> bool:
    return rank(card) in "35T"


def is_nuke(card: Card) -> bool:
    return card in JOKERS


def is_explosive(card: Card) -> bool:
    return is_bomb(card) or is_nuke(card)


def is_jack(card: Card) -> bool:
    return rank(card) == "J"
