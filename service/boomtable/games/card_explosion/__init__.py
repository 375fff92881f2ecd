"""Card Explosion, invented by Nic Giacchino: shed your hand, and bomb the others into picking up the stack."""

from boomtable.games.card_explosion.ruleset import CardExplosion

__all__ = ["CardExplosion"]
