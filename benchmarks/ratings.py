"""How many games ratings need to put the three bot levels in order: the share of careers in which they have."""

import random
from collections.abc import Sequence
from itertools import permutations

from benchmarks import rig
from boomtable.bots.arena import Match, play_out
from boomtable.referee.ratings import skill
from boomtable.rules.standings import standings

LEVELS = ("random", "casual", "expert")
SEATINGS = list(permutations(LEVELS))
GAMES_PLAYED = {"go_boom": 420, "card_explosion": 420, "boink": 1800}
CAREERS = 100
AFTER_GAMES = (10, 30, 100, 300, 1000)


def run(_cluster_url: str) -> None:
    rig.print_head("game", "mean places", *(f"after {games:,}" for games in AFTER_GAMES))
    for ruleset, games in GAMES_PLAYED.items():
        results = play(ruleset, games)
        means = ", ".join(f"{sum(places) / games:.2f}" for places in zip(*results, strict=True))
        rig.print_row(ruleset, means, *(f"{share:.0%}" for share in shares_in_order(results, AFTER_GAMES, CAREERS)))


def play(ruleset: str, games: int) -> list[list[int]]:
    """The place of each level in each game, at a table of three that takes every seating in turn."""
    results = []
    for number in range(games):
        seating = SEATINGS[number % len(SEATINGS)]
        *_, (game, _, _) = play_out(Match(ruleset, seating, seed=f"ratings {number}").start(0))
        places = {seating[each.seat]: each.place for each in standings(game) or ()}
        results.append([places[level] for level in LEVELS])
    return results


def shares_in_order(results: Sequence[Sequence[int]], after_games: Sequence[int], careers: int) -> list[float]:
    """A career starts three newcomers, and rates them on games drawn at random from those played."""
    chance, in_order = random.Random("ratings"), dict.fromkeys(after_games, 0)
    for _ in range(careers):
        skills = [skill.NEWCOMER] * len(LEVELS)
        for games, places in enumerate(chance.choices(results, k=max(after_games)), 1):
            skills = skill.after_game(skills, places)
            if games in in_order:
                in_order[games] += skills[0].rating < skills[1].rating < skills[2].rating
    return [count / careers for count in in_order.values()]
