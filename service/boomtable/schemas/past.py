"""Asking for a game as it was."""

from boomtable.schemas.fields import LARGEST_INTEGER, QueryBoolean, QueryInteger
from boomtable.schemas.requests import ViewerQuery


class GameQuery(ViewerQuery):
    version = QueryInteger("Show the game as it was at this version. By default, as it is.", (0, LARGEST_INTEGER))
    reveal = QueryBoolean("Once the game is over: add `hands`.")
