"""For the tests of programs that use Boomtable, and of games that are added to it."""

from boomtable.testing.random_play import check_random_play
from boomtable.testing.server import boomtable_server, boomtable_settings
from boomtable.testing.twin_games import check_twin_games

__all__ = ["boomtable_server", "boomtable_settings", "check_random_play", "check_twin_games"]
