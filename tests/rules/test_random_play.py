"""What holds in every game, at every size of table, under every option."""

import json
import random
from collections import Counter
from itertools import chain, cycle, product

import pytest

from boomtable import codec
from boomtable.games.boink.moves import Challenge
from boomtable.games.card_explosion.moves import ChooseStarter, Missile, Take, Throw
from boomtable.rules import engine
from boomtable.rules.actions import MakeMove
from boomtable.rules.moves import Draw, Pass, Play
from boomtable.rules.refusal import Refusal
from boomtable.rules.registry import RULESETS
from tests.rules.random_play import random_steps
from tests.rules.table import Table

OPTIONS = {
    "go_boom": {
        "scoring": ["none", "winner_collects", "lowest_wins"],
        "ace_high": [True, False],
        "packs": [None, 2],
        "hand_size": [2, 7],
        "ace_points": [11],
        "target_score": [40],
    },
    "card_explosion": {
        "fouls": ["refuse", "penalize"],
        "countdown": ["timed", "untimed"],
        "after_jack": ["any", "card_beneath"],
        "pace_ms": [300],
        "min_pace_ms": [200],
    },
    "boink": {"forced_play": ["enforced", "challenge"], "lives": [1, 3], "life_value": [0, 7]},
}


def tables():
    """Every seat count and every mix of options, each at least once."""
    for name, ruleset in RULESETS.items():
        mixes = [dict(zip(OPTIONS[name], values, strict=True)) for values in product(*OPTIONS[name].values())]
        seat_counts = range(ruleset.min_seats, ruleset.max_seats + 1)
        for seed, seats, options in zip(range(max(len(mixes), len(seat_counts))), cycle(seat_counts), cycle(mixes)):
            yield pytest.param(name, seats, options, seed, id=f"{name}-{seats}-seats-{seed}")


def test_the_suite_sets_every_option_of_every_game():
    offered = {name: {option.name for option in ruleset.options} for name, ruleset in RULESETS.items()}
    assert {name: set(options) for name, options in OPTIONS.items()} == offered


@pytest.mark.parametrize(("ruleset", "seats", "options", "seed"), list(tables()))
def test_random_play_keeps_the_rules_and_replays(ruleset, seats, options, seed):
    table = Table(ruleset, seats, options, secret=f"{seed:064x}", turn_timeout_ms=60_000 if seed % 2 else None)
    chance = random.Random(seed)
    for step, _ in enumerate(random_steps(table, seed)):
        # Games run to thousands of moves, and the opening is where the phases differ most.
        if step < 25 or chance.random() < 25 / step:
            check_conserved(table)
            check_moves(table, chance)
            assert codec.read_game(table.game.setup, codec.game_to_json(table.game)) == table.game
    check_conserved(table)
    assert table.game.status == "finished"
    assert table.game.winners
    assert codec.read_game(table.game.setup, codec.game_to_json(table.game)) == table.game
    check_replay(table)


def check_conserved(table):
    game, state = table.game, table.game.state
    if not game.deal:
        return
    events = [event for change in table.log[game.dealt_at_version - 1 :] for event in change.events]
    assert [Counter(hand) for hand in state.hands] == hands_told_by(events, len(game.seats))
    laid = [event.facts["card"] for event in events if event.facts["type"] == "card_played"]
    held = Counter(chain(*state.hands))
    if game.setup.ruleset == "go_boom":
        assert held + Counter(state.stock) + Counter(laid) == Counter(game.ruleset.pack(state))
    elif game.setup.ruleset == "card_explosion":
        assert held + Counter(state.buried + state.face_up) == Counter(game.ruleset.pack(state))
    else:
        assert max((held + Counter(laid)).values()) == 1
        check_chips(table)


def hands_told_by(events, seat_count):
    """The hands, as each seat would work its own out from its events alone."""
    hands = [Counter() for _ in range(seat_count)]
    for event in events:
        facts = event.seen_by(event.facts.get("seat"))
        if facts.get("destination") == "hand":
            hands[facts["seat"]].update(facts["cards"])
        if facts.get("source") == "hand":
            hands[facts["seat"]].subtract(facts["cards"] if "cards" in facts else [facts["card"]])
    return hands


def check_chips(table):
    shows, options = table.shows, table.view.options
    paying_lives = [0 if seat == shows.honour.seat else lives for seat, lives in enumerate(shows.lives)]
    assert shows.pot == sum(options.lives - lives for lives in paying_lives) * options.life_value
    assert sum(shows.net_chips) == (0 if table.game.winners else -shows.pot)


def check_moves(table, chance):
    game = table.game
    for seat in {*game.to_act, chance.randrange(len(game.seats))}:
        listed = game.legal_moves(seat)
        assert len(set(listed)) == len(listed)
        assert listed or seat not in game.to_act
        for move in {*listed, *conceivable_moves(game, seat, chance)}:
            assert is_accepted_without_penalty(table, seat, move) == (move in listed), (seat, move)


def conceivable_moves(game, seat, chance):
    cards = [*game.state.hands[seat], chance.choice(game.ruleset.pack(game.state))]
    target = chance.randrange(-1, len(game.seats) + 1)
    missiles = [Missile(ace, chance.choice(cards), target) for ace in ("AS", "AH", chance.choice(cards))]
    return [
        *map(Play, cards),
        *missiles,
        Draw(),
        Pass(),
        Take(),
        Throw("rock"),
        ChooseStarter(target),
        Challenge(target),
    ]


def is_accepted_without_penalty(table, seat, move):
    try:
        _, change = engine.advance(table.game, MakeMove(seat, move), table.now_ms)
    except Refusal:
        return False
    return all(event.facts["type"] not in ("foul", "count_slurred") for event in change.events)


def check_replay(table):
    game = engine.start(table.game.setup)
    for change in table.log:
        game, replayed = engine.advance(game, codec.read_action(json.loads(codec.to_json(change.action))), change.at_ms)
        assert replayed == change
        assert codec.read_events(codec.to_json(change.events)) == change.events
    assert game == table.game
