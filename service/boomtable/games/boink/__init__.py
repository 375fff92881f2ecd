"""Boink: match the rank just laid to cost the previous player lives, and be the last with a life left."""

from boomtable.games.boink.ruleset import Boink

__all__ = ["Boink"]
