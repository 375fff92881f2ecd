"""Boomtable: a card-game referee as a service."""

__version__ = "1.0.0"
