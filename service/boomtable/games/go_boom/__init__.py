"""Go Boom: follow the lead by suit or rank, draw until you can, and be first to empty your hand."""

from boomtable.games.go_boom.ruleset import GoBoom

__all__ = ["GoBoom"]
