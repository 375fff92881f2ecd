"""Tactics for Go Boom."""

from service.bots.go_boom.tactics import casual, expert

__all__ = ["casual", "expert"]
