"""Tactics for Go Boom."""

from boomtable.bots.go_boom.tactics import casual, expert

__all__ = ["casual", "expert"]
