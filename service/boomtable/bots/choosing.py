"""From what a seat has seen to the move that it makes."""

from random import Random

from boomtable.rules.game import Game
from boomtable.rules.moves import Move
from boomtable.rules.registry import RULESETS
from boomtable.rules.seating import Level
from boomtable.rules.shuffle import derive
from boomtable.rules.views import Sight

# A bounded memory keeps the cost of a move from growing with the game.
MEMORY_CHANGES = 300


def recalls_after(game: Game) -> int:
    """The version after which come the changes that a bot is reminded of."""
    return max(game.dealt_at_version - 1, game.version - MEMORY_CHANGES, 0)


def bot_key(game: Game, seat: int) -> str:
    """A bot's private luck for one move: repeatable under a seed, and no clue to the shuffle."""
    return derive(game.shuffle_key, f"bot:{seat}:{game.move_count}")


def choose(level: Level, sight: Sight, key: str) -> Move:
    """One of the seat's legal moves. The same sight and key give the same move, in any process."""
    moves = sight.you.legal_moves
    if len(moves) == 1:
        return moves[0]
    tactic = RULESETS[sight.game.ruleset].bots.get(level, _at_random)
    return tactic(sight, Random(key))


def _at_random(sight: Sight, luck: Random) -> Move:
    return luck.choice(sight.you.legal_moves)
