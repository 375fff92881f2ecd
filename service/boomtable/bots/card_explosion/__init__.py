"""Tactics for Card Explosion."""

from boomtable.bots.card_explosion.tactics import aimless, casual, expert

__all__ = ["aimless", "casual", "expert"]
