"""Tactics for Boink. Holding a match back never pays: every card is laid in the end, so the cheat is caught."""

from collections import Counter
from random import Random

from boomtable.bots.odds import chance_of_holding
from boomtable.games.boink.moves import Challenge
from boomtable.games.boink.state import Table
from boomtable.rules.cards import PACK, rank
from boomtable.rules.moves import Move, Play
from boomtable.rules.seating import round_from
from boomtable.rules.views import Sight

CASUAL_LAPSES = 0.3
CASUAL_MEMORY_CARDS = 4


def casual(sight: Sight, luck: Random) -> Move:
    """Lay the rank that it has noticed most of, in its hand and the last few cards. Now and then, do not think."""
    moves = _honest_plays(sight)
    if not moves or luck.random() < CASUAL_LAPSES:
        return luck.choice(moves or sight.you.legal_moves)
    recent = [laid.card for laid in sight.game.table.exposed[-CASUAL_MEMORY_CARDS:]]
    noticed = Counter(map(rank, [*sight.you.hand, *recent]))
    return _challenge(sight) or max(moves, key=lambda move: noticed[rank(move.card)])


def expert(sight: Sight, luck: Random) -> Move:
    """Challenge any cheat. Otherwise lay the rank that the next seat is least likely to hold."""
    if challenge := _challenge(sight):
        return challenge
    passed_up = _passed_up(sight)
    # A person may have held a rank back from this seat, and to lay it is to be caught.
    innocent = [Play(card) for card in sight.you.hand if rank(card) not in passed_up[sight.you.seat]]
    honest = _honest_plays(sight)
    moves = [move for move in honest if move in innocent] or innocent or honest
    risks = _risks(sight, passed_up)
    return min(moves, key=lambda move: (risks[rank(move.card)], luck.random()))


def _challenge(sight: Sight) -> Challenge | None:
    return next((move for move in sight.you.legal_moves if isinstance(move, Challenge)), None)


def _honest_plays(sight: Sight) -> list[Play]:
    last = sight.game.table.last_card
    plays = [move for move in sight.you.legal_moves if isinstance(move, Play)]
    return [move for move in plays if last and rank(move.card) == rank(last)] or plays


def _passed_up(sight: Sight) -> list[set[str]]:
    """For each seat, the ranks that it was left to boink and did not."""
    passed_up: list[set[str]] = [set() for _ in sight.game.seats]
    last_seat, running = None, None
    for event in sight.events:
        if event["type"] == "card_played":
            if running and running != rank(event["card"]):
                passed_up[event["seat"]].add(running)
            last_seat, running = event["seat"], rank(event["card"])
        elif event["type"] == "challenge_upheld" and event["target"] == last_seat:
            running = None
    return passed_up


def _risks(sight: Sight, passed_up: list[set[str]]) -> dict[str, float]:
    """For each rank in hand, the chance of being boinked, shared among its copies: one card tests for them all."""
    table: Table = sight.game.table
    seats = sight.game.seats
    follower = next(seats[seat] for seat in round_from(sight.you.seat, len(seats)) if seats[seat].card_count)
    seen = {*sight.you.hand, *(laid.card for laid in table.exposed)}
    possible = [rank(card) for card in PACK if card not in seen and rank(card) not in passed_up[follower.seat]]
    return {
        held: chance_of_holding(possible.count(held), follower.card_count, len(possible)) / copies
        for held, copies in Counter(map(rank, sight.you.hand)).items()
    }
