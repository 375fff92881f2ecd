"""From what a seat has seen to the move that it makes."""

from service.rules.game import Game
from service.rules.moves import Move
from service.rules.seating import Level
from service.rules.shuffle import Chance, derive
from service.rules.views import Sight

# A bounded memory keeps the cost of a move from growing with the game.
MEMORY_CHANGES = 300


def recalls_after(game: Game) -> int:
    """The version after which come the changes that a bot is reminded of."""
    return max(game.dealt_at_version - 1, game.version - MEMORY_CHANGES, 0)


def bot_key(game: Game, seat: int) -> str:
    """A bot's private luck for one move: repeatable under a seed, and no clue to the shuffle."""
    return derive(game.shuffle_key, f"bot:{seat}:{game.move_count}")


def choose(level: Level, sight: Sight, key: str) -> Move:
    return Chance(key, "choice").pick(sight.you.legal_moves)
