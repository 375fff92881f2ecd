"""Seeded, unskilled play that also fouls, slurs, dawdles and adds entropy."""

import random

from boomtable.rules.actions import Deal, MakeMove
from boomtable.rules.moves import Play


def random_steps(table, seed):
    """Play to the end, pausing before each action."""
    chance = random.Random(seed)
    while not table.game.is_over:
        yield
        game = table.game
        if game.deadline and chance.random() < 0.1:
            table.wait(game.deadline.at_ms - table.now_ms)
        else:
            table.now_ms += chance.randrange(20)
            table.do(_action(game, chance))


def play_out(table, seed=0):
    for _ in random_steps(table, seed):
        pass
    return table


def _action(game, chance):
    seats = [seat for seat in range(len(game.seats)) if not game.is_out(seat)]
    if game.status == "ready":
        return Deal(chance.choice(seats), f"luck {chance.random()}" if chance.random() < 0.5 else None)
    if game.setup.options.get("fouls") == "penalize" and game.state.phase in ("playing", "countdown"):
        seat = chance.choice(seats)
        if chance.random() < 0.04:
            return MakeMove(seat, Play(chance.choice(game.state.hands[seat]), pace_ms=1))
    return chance.choice([MakeMove(seat, move) for seat in seats for move in game.legal_moves(seat)])
