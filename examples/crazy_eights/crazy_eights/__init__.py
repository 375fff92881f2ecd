"""Crazy Eights, as a game for Boomtable."""
