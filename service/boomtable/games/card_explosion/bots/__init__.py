"""Tactics for Card Explosion."""

from boomtable.games.card_explosion.bots.tactics import aimless, casual, expert

__all__ = ["aimless", "casual", "expert"]
