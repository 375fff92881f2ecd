"""What holds in every game, at every size of table, under every option."""

from collections import Counter
from itertools import chain, cycle, product

import pytest

from boomtable.rules.registry import RULESETS
from boomtable.testing import check_random_play, check_twin_games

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
    invariant = INVARIANTS[ruleset]
    check_random_play(ruleset, seats=seats, options=options, games=1, seed=seed, invariant=invariant)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_viewer_learns_a_hidden_card(ruleset):
    check_twin_games(ruleset, telling_moves=["draw"])


def go_boom_keeps_its_cards(state, events):
    laid = [event["card"] for event in events if event["type"] == "card_played"]
    assert Counter(chain(*state.hands, state.stock, laid)) == Counter(RULESETS["go_boom"].pack(state))


def card_explosion_keeps_its_cards(state, events):
    assert Counter(chain(*state.hands, state.buried, state.face_up)) == Counter(RULESETS["card_explosion"].pack(state))


def boink_keeps_its_cards_and_chips(state, events):
    assert max(Counter(chain(*state.hands, (laid.card for laid in state.exposed))).values()) == 1
    shows, options = RULESETS["boink"].table(state), state.options
    paying_lives = [0 if seat == shows.honour.seat else lives for seat, lives in enumerate(shows.lives)]
    assert shows.pot == sum(options.lives - lives for lives in paying_lives) * options.life_value
    assert sum(shows.net_chips) == (0 if state.outcome else -shows.pot)


INVARIANTS = {
    "go_boom": go_boom_keeps_its_cards,
    "card_explosion": card_explosion_keeps_its_cards,
    "boink": boink_keeps_its_cards_and_chips,
}
