"""Each game's rules core alone: listing a seat's legal moves and applying one, with no server."""

import random
import time

from benchmarks import rig
from boomtable.rules import engine
from boomtable.rules.actions import MakeMove
from boomtable.rules.game import Setup
from boomtable.rules.registry import RULESETS
from boomtable.rules.seating import Seat
from boomtable.rules.shuffle import secret_from_seed

GAMES = 500


def run(_: str) -> None:
    rig.print_head("rules", "moves/s", "µs a move")
    for name, ruleset in RULESETS.items():
        began = time.process_time()
        moves = sum(_play(name, seed) for seed in range(GAMES))
        took_s = time.process_time() - began
        rig.print_row(ruleset.title, round(moves / took_s), round(took_s / moves * 1e6))


def _play(ruleset: str, seed: int) -> int:
    chance = random.Random(seed)
    game = engine.start(Setup(ruleset, (Seat(),) * 4, secret_from_seed(str(seed)), auto_deal=True))
    while not (game := engine.settle(game, 0)[0]).is_over:
        seat = game.to_act[0]
        game, _ = engine.advance(game, MakeMove(seat, chance.choice(game.legal_moves(seat))), 0)
    return game.move_count
