"""A game of Card Explosion that is kept going for as long as is wanted."""

import random

from boomtable.rules import engine
from boomtable.rules.actions import MakeMove
from boomtable.rules.game import Game

SETUP = {"ruleset": "card_explosion", "seats": [{}] * 4, "options": {"countdown": "untimed"}, "seed": "long"}
_FEW_CARDS = 5
_TAKEN_BACK = 200


def moves(game: Game, count: int) -> list[MakeMove]:
    """A seat with few cards lays none unless it must. If the game ends anyway, its last moves are taken back."""
    chance, games, made = random.Random(0), [game], []
    while len(made) < count:
        game = games[-1]
        seat = game.to_act[0]
        legal, is_short = game.legal_moves(seat), len(game.state.hands[seat]) <= _FEW_CARDS
        suitable = [move for move in legal if (move.type in ("pass", "take")) == is_short]
        made.append(MakeMove(seat, chance.choice(suitable or legal)))
        games.append(engine.advance(game, made[-1], game.changed_at_ms)[0])
        if games[-1].is_over:
            del made[-_TAKEN_BACK:]
            del games[len(made) + 1 :]
    return made
