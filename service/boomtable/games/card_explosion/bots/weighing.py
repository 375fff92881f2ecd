"""What a move is worth: the hand that it leaves, and what it does to the seats on either side.

The weights share one arbitrary unit. They were fitted together, so change one only with the arena at hand.
"""

from math import inf, log

from boomtable.games.card_explosion.bots.memory import Memory
from boomtable.games.card_explosion.moves import Missile, Take
from boomtable.games.card_explosion.pack import is_explosive, is_jack
from boomtable.games.card_explosion.state import Table
from boomtable.rules.cards import number, rank
from boomtable.rules.moves import Move, Pass, Play
from boomtable.rules.seating import CLOCKWISE, round_from
from boomtable.rules.views import Sight

NUMBERS = frozenset("246789")
EXPLOSIVES = frozenset("35TX")
FITTING = {top: frozenset(each for each in NUMBERS if abs(number(each) - number(top)) <= 1) for top in "23456789T"}
ANSWERS = {bomb: EXPLOSIVES | FITTING[bomb] | {"K"} for bomb in "35T"} | {"X": frozenset("K")}

# A number is a burden, less so if it defuses a bomb. Bombs, the king and aces are weapons.
RANK_WORTH = {"2": -8.0, "4": -4.8, "6": -6.5, "7": -8.1, "8": -8.2, "9": -6.5, "J": -3.3}
RANK_WORTH |= {"3": 2.8, "5": 1.5, "T": -0.1, "X": 5.5, "K": 4.6, "A": 6.2}
FACE_DOWN_RANK = "7"  # A card never seen is feared to be a plain number.
EACH_DISTINCT_NUMBER = 2.5
EACH_ACE_WITHOUT_A_BOMB = -11.8
FEW_CARDS = 21.3
FEW_AWKWARD_CARDS = 46.8
FALLING_BEHIND = -12.2

DEFENCELESS = -5.1
ARMING_A_RIVAL = -4.7
SETTING_A_RIVAL_BACK = 35.8
FEEDING_A_RIVAL = -32.8
PASSING = -4.5


def weigh(move: Move, sight: Sight, memory: Memory) -> float:
    hand = _hand_after(move, sight, memory)
    if not hand:
        return inf
    me, table = sight.you.seat, sight.game.table
    direction = CLOCKWISE if table.direction == "clockwise" else -CLOCKWISE
    if isinstance(move, Play) and is_jack(move.card):
        direction = -direction
    unanswerable = frozenset(bomb for bomb, answers in ANSWERS.items() if answers.isdisjoint(hand))
    fewest = min(view.card_count for view in sight.game.seats if view.seat != me and not view.out)
    return (
        _hand_worth(hand)
        + FALLING_BEHIND * log(len(hand)) / fewest
        + DEFENCELESS * memory.holds_any(_neighbour(sight, -direction), unanswerable)
        + _effect(move, move.target if isinstance(move, Missile) else _neighbour(sight, direction), sight, memory)
        + PASSING * isinstance(move, Pass)
    )


def _hand_after(move: Move, sight: Sight, memory: Memory) -> list[str]:
    hand = [rank(card) for card in sight.you.hand]
    if isinstance(move, Take):
        return hand + memory.stack + [FACE_DOWN_RANK] * (sight.game.table.stack_count - len(memory.stack))
    if isinstance(move, Missile):
        hand.remove(rank(move.ace))
    if isinstance(move, Play | Missile):
        hand.remove(rank(move.card))
    return hand


def _hand_worth(hand: list[str]) -> float:
    bombs, aces = sum(each in EXPLOSIVES for each in hand), hand.count("A")
    missiles = min(bombs, aces)
    awkward = len(hand) - bombs - missiles
    return (
        sum(RANK_WORTH[each] for each in hand)
        + EACH_DISTINCT_NUMBER * len(NUMBERS.intersection(hand))
        + EACH_ACE_WITHOUT_A_BOMB * (aces - missiles)
        + FEW_CARDS / (1 + len(hand))
        + FEW_AWKWARD_CARDS / (1 + awkward)
    )


def _effect(move: Move, rival: int, sight: Sight, memory: Memory) -> float:
    """What the move does to the seat that must answer it, which matters more as that seat nears the end."""
    cards = memory.card_counts[rival]
    if isinstance(move, Play | Missile) and is_explosive(move.card):
        explodes = 1 - memory.holds_any(rival, ANSWERS[rank(move.card)])
        return explodes * (SETTING_A_RIVAL_BACK / cards + ARMING_A_RIVAL)
    return FEEDING_A_RIVAL * memory.holds_any(rival, _numbers_that_fit_after(move, sight)) / cards


def _numbers_that_fit_after(move: Move, sight: Sight) -> frozenset[str]:
    match move:
        case Play(card) if not is_jack(card) or sight.game.options.after_jack == "any":
            return FITTING.get(rank(card), NUMBERS)
        case Take():
            return NUMBERS
    return FITTING.get(sight.game.table.rank_to_match, NUMBERS)


def _neighbour(sight: Sight, direction: int) -> int:
    """The nearest seat that way round that is in the game and, if there is one, owes no skip."""
    table: Table = sight.game.table
    seats, me = sight.game.seats, sight.you.seat
    rivals = [seat for seat in round_from(me, len(seats), direction) if seat != me and not seats[seat].out]
    return next((seat for seat in rivals if not table.owes_skip[seat]), rivals[0])
