"""Choosing a move in Card Explosion. A bot names no pace, so it never slurs."""

from random import Random

from boomtable.games.card_explosion.bots.memory import recall
from boomtable.games.card_explosion.bots.weighing import weigh
from boomtable.games.card_explosion.moves import ChooseStarter, Missile
from boomtable.games.card_explosion.pack import SHIELD, is_explosive, is_jack
from boomtable.games.card_explosion.state import Table
from boomtable.rules.moves import Move, Pass, Play
from boomtable.rules.views import Sight

PATIENCE_CHANGES = 1000
CASUAL_LAPSES = 0.2
# Experts could hand the same cards back and forth for ever, so their whims grow with the length of the game.
WHIM_PER_CHANGE = 0.02


def aimless(sight: Sight, luck: Random) -> Move:
    """Any legal move, until the game drags: two seats that play at random can outlast the limit on changes."""
    return luck.choice(sight.you.legal_moves) if sight.game.version < PATIENCE_CHANGES else casual(sight, luck)


def casual(sight: Sight, luck: Random) -> Move:
    """Get rid of a card whenever it can, the awkward ones first. Now and then, do not think."""
    if luck.random() < CASUAL_LAPSES:
        return luck.choice(sight.you.legal_moves)
    return _opening(sight, luck) or max(sight.you.legal_moves, key=lambda move: (_appeal(move, sight), luck.random()))


def expert(sight: Sight, luck: Random) -> Move:
    """Weigh each move, knowing who has picked up what."""
    if opening := _opening(sight, luck):
        return opening
    moves = sight.you.legal_moves
    if _a_pass_blocks_the_game(sight):
        if all(view.out or view.card_count >= len(sight.you.hand) for view in sight.game.seats):
            return Pass()
        moves = tuple(move for move in moves if move != Pass())
    memory, whim = recall(sight), WHIM_PER_CHANGE * sight.game.version
    return max(moves, key=lambda move: weigh(move, sight, memory) + whim * luck.random())


def _opening(sight: Sight, luck: Random) -> Move | None:
    phase = sight.game.table.phase
    if phase == "throwing":
        return luck.choice(sight.you.legal_moves)
    return ChooseStarter(sight.you.seat) if phase == "choosing" else None


def _appeal(move: Move, sight: Sight) -> float:
    """The king, then a number, a jack, a missile at the shortest hand, and last a bomb."""
    match move:
        case Missile(target=target):
            return 1 + 1 / sight.game.seats[target].card_count
        case Play(card):
            return 5 if card == SHIELD else 1 if is_explosive(card) else 3 if is_jack(card) else 4
    return 0


def _a_pass_blocks_the_game(sight: Sight) -> bool:
    table: Table = sight.game.table
    yet_to_pass = [view.seat for view in sight.game.seats if not view.out and view.seat not in table.passed]
    return table.stalled and yet_to_pass == [sight.you.seat]
