"""Bots against bots, through the engine alone, to see how strong they are."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from time import process_time
from typing import TypeAlias

from boomtable.bots.choosing import bot_key, choose, recalls_after
from boomtable.rules import engine
from boomtable.rules.actions import Action, Change, Deal, MakeMove
from boomtable.rules.game import Game, Setup
from boomtable.rules.moves import Move
from boomtable.rules.options import Value
from boomtable.rules.seating import Level, Seat
from boomtable.rules.shuffle import secret_from_seed
from boomtable.rules.views import sight

CONFIDENCE = 0.95

Outsider: TypeAlias = Callable[[Game, int, Sequence[Change]], Move]
"""Moves for a seat in its bot's place, given the game, the seat and the log."""


@dataclass(frozen=True)
class Result:
    """One game. `moves` and `thinking_ms` are each seat's totals."""

    winners: tuple[int, ...]
    changes: int
    moves: list[int]
    thinking_ms: list[float]


@dataclass(frozen=True)
class Standing:
    """One seat over all the games. A shared win is split among its winners."""

    seat: int
    level: Level
    wins: float
    win_rate: float
    interval: tuple[float, float]
    mean_thinking_ms: float


@dataclass(frozen=True)
class Match:
    ruleset: str
    levels: tuple[Level, ...]
    options: dict[str, Value] = field(default_factory=dict)
    seed: str = "arena"
    outsiders: Mapping[int, Outsider] = field(default_factory=dict)

    def start(self, number: int) -> Game:
        """The game of this number, undealt. Raises BadSetup if the table cannot be laid."""
        seats = tuple(Seat("bot", level=level) for level in self.levels)
        secret = secret_from_seed(f"{self.seed}:{number}")
        return engine.start(Setup(self.ruleset, seats, secret, self.options, "seed", dealer=number % len(seats)))

    def play(self, number: int) -> Result:
        moves, thinking_ms = [0] * len(self.levels), [0.0] * len(self.levels)
        for game, change, spent_ms in play_out(self.start(number), self.outsiders):
            if isinstance(change.action, MakeMove):
                moves[change.action.seat] += 1
                thinking_ms[change.action.seat] += spent_ms
            winners = game.winners
        return Result(winners, change.version, moves, thinking_ms)

    def standings(self, results: Sequence[Result]) -> list[Standing]:
        standings = []
        for seat, level in enumerate(self.levels):
            wins = sum(1 / len(result.winners) for result in results if seat in result.winners)
            moves = sum(result.moves[seat] for result in results)
            mean_ms = sum(result.thinking_ms[seat] for result in results) / max(moves, 1)
            rate = wins / len(results)
            standings.append(Standing(seat, level, wins, rate, wilson_interval(rate, len(results)), mean_ms))
        return standings


def play_out(game: Game, outsiders: Mapping[int, Outsider] | None = None) -> Iterator[tuple[Game, Change, float]]:
    """Play a new table of bots to its end: each version, its change, and the milliseconds of thought behind it."""
    log: list[Change] = []
    while turn := game.bot_turn:
        began = process_time()
        if outsiders and turn.seat is not None and turn.seat in outsiders:
            action: Action = MakeMove(turn.seat, outsiders[turn.seat](game, turn.seat, log))
        else:
            action = bot_action(game, log)
        spent_ms = (process_time() - began) * 1000
        game, change = engine.advance(game, action, turn.at_ms)
        log.append(change)
        yield game, change, spent_ms


def bot_action(game: Game, log: Sequence[Change]) -> Action:
    """What the bots do at `game.bot_turn`, given the game's whole log."""
    assert game.bot_turn is not None
    seat = game.bot_turn.seat
    if seat is None:
        return Deal()
    level = game.seats[seat].level
    assert level is not None
    seen = sight(game, seat, log[recalls_after(game) :] if level == "expert" else ())
    return MakeMove(seat, choose(level, seen, bot_key(game, seat)))


def wilson_interval(rate: float, games: int) -> tuple[float, float]:
    """Wilson's score interval, which holds up for few games and for rates near 0 or 1."""
    spread = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / games
    centre = (rate + spread / 2) / (1 + spread)
    margin = sqrt(spread * (rate * (1 - rate) + spread / 4)) / (1 + spread)
    return max(centre - margin, 0.0), min(centre + margin, 1.0)
