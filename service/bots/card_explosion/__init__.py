"""Tactics for Card Explosion."""

from service.bots.card_explosion.tactics import aimless, casual, expert

__all__ = ["aimless", "casual", "expert"]
