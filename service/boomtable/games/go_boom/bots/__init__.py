"""Tactics for Go Boom."""

from boomtable.games.go_boom.bots.tactics import casual, expert

__all__ = ["casual", "expert"]
