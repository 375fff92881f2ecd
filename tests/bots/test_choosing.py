import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from boomtable.bots import bot_key, choose
from boomtable.bots.arena import Match, play_out
from boomtable.games.card_explosion.moves import ChooseStarter
from boomtable.rules.actions import MakeMove, Timeout
from boomtable.rules.engine import MAX_CHANGES, advance
from boomtable.rules.moves import Play
from boomtable.rules.refusal import Refusal
from boomtable.rules.registry import RULESETS
from boomtable.rules.views import sight
from tests.bots.tables import Table

LEVELS = ("expert", "casual", "random")
SEAT_COUNTS = [(name, count) for name, game in RULESETS.items() for count in range(game.min_seats, game.max_seats + 1)]
OPTIONS = [
    ("go_boom", {"scoring": "winner_collects", "target_score": 30, "ace_points": 20, "hand_size": 4}),
    ("go_boom", {"scoring": "lowest_wins", "target_score": 30, "ace_high": False, "hand_size": 4}),
    ("go_boom", {"packs": 2, "hand_size": 13}),
    ("go_boom", {"hand_size": 1}),
    ("card_explosion", {"fouls": "penalize", "pace_ms": 50, "min_pace_ms": 50}),
    ("card_explosion", {"countdown": "untimed", "after_jack": "card_beneath", "min_pace_ms": 10_000}),
    ("boink", {"forced_play": "challenge", "lives": 10}),
    ("boink", {"lives": 1, "life_value": 0}),
]


def assert_plays_legally_to_the_end(match):
    before = match.start(0)
    for game, change, _ in play_out(before):
        if isinstance(change.action, MakeMove):
            assert change.action.move in before.legal_moves(change.action.seat)
        before = game
    assert game.status == "finished"


@pytest.mark.parametrize(("ruleset", "seat_count"), SEAT_COUNTS)
def test_every_level_plays_legally_to_the_end_at_every_table_size(ruleset, seat_count):
    for levels in [LEVELS + ("casual", "random") * seat_count] if seat_count > 2 else [LEVELS, LEVELS[1:]]:
        assert_plays_legally_to_the_end(Match(ruleset, levels[:seat_count]))


@pytest.mark.parametrize(("ruleset", "options"), OPTIONS)
def test_every_level_plays_legally_to_the_end_under_every_option(ruleset, options):
    assert_plays_legally_to_the_end(Match(ruleset, LEVELS, options))


def test_no_option_is_left_untried():
    tried = {(ruleset, name) for ruleset, options in OPTIONS for name in options}
    assert tried == {(name, option.name) for name, game in RULESETS.items() for option in game.options}


@pytest.mark.parametrize("level", LEVELS)
def test_two_like_bots_finish_card_explosion_far_from_the_limit(level):
    match = Match("card_explosion", (level, level))
    assert max(match.play(number).changes for number in range(5)) < MAX_CHANGES / 10


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("ruleset", "hands", "opening"),
    [
        ("go_boom", ["5H", "2H 9H KH 5C 7D 8D JS", "", ""], ["5H"]),
        ("boink", ["5H", "2H 9H KH 7D JS", "", ""], ["5H"]),
        ("card_explosion", ["X1 X2 7H", "2H 6H 8H 3C 5C TC JC AH 9D 4D 8S", "", ""], [ChooseStarter(0), "7H"]),
    ],
)
def test_twin_games_that_differ_only_in_hidden_cards_give_the_same_choice(level, ruleset, hands, opening):
    twins = [Table(ruleset, hands, seed=seed).play(*opening) for seed in ("one", "other")]
    assert twins[0].game.state.hands[2] != twins[1].game.state.hands[2]
    assert len(twins[0].game.legal_moves(1)) > 2
    for key in "abc":
        assert choose(level, twins[0].sight(1), key) == choose(level, twins[1].sight(1), key)


def test_choices_do_not_depend_on_the_process():
    script = f"""
from boomtable.bots.arena import Match, play_out
for ruleset in {list(RULESETS)}:
    print([change.action for _, change, _ in play_out(Match(ruleset, {LEVELS}).start(0))])
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}, text=True)
        for seed in "12"
    )
    assert first.count("MakeMove") > 50
    assert first == second


def test_each_seat_and_move_has_luck_of_its_own():
    table = Table("boink", ["5H", ""])
    keys = {bot_key(table.game, 0), bot_key(table.game, 1), bot_key(table.play("5H").game, 0)}
    assert len(keys) == 3


def test_a_game_without_tactics_is_played_at_random(monkeypatch):
    monkeypatch.setattr(type(RULESETS["boink"]), "bots", {})
    table = Table("boink", ["5H 5C 5D 9S 2C", ""])
    assert {choose("expert", table.sight(0), str(key)) for key in range(50)} == set(table.game.legal_moves(0))


def unruly_action(game, luck):
    """What a careless person might do: a legal move at any pace, any card at any moment, or nothing in time."""
    seat = luck.choice(game.to_act)
    if luck.random() > 0.2:
        move = luck.choice(game.legal_moves(seat))
        return MakeMove(seat, replace(move, pace_ms=luck.choice([1, None])) if isinstance(move, Play) else move)
    if game.deadline:
        return Timeout()
    seat = luck.choice([seat, luck.choice([other for other, hand in enumerate(game.state.hands) if hand])])
    return MakeMove(seat, Play(luck.choice(game.state.hands[seat])))


@pytest.mark.parametrize(
    ("ruleset", "options", "deals", "mishaps"),
    [
        ("go_boom", {"packs": 2, "hand_size": 5}, 1, {"cards_drawn"}),
        ("go_boom", {"hand_size": 10}, 1, {"passed"}),
        ("boink", {"forced_play": "challenge"}, 30, {"challenge_upheld"}),
        ("card_explosion", {"fouls": "penalize"}, 6, {"foul", "count_slurred", "seat_out", "bomb_exploded"}),
    ],
)
def test_an_expert_advises_unruly_people_from_any_part_of_the_story(ruleset, options, deals, mishaps):
    luck, happened = Random(1), set()
    for seed in range(deals):
        table = Table(ruleset, [""] * 5, seed=str(seed), **options)
        game, log = table.game, table.log
        while game.to_act and game.version < 200:
            seen = sight(game, luck.choice(game.to_act), log[luck.randrange(len(log)) :])
            assert choose("expert", seen, "hint") in seen.you.legal_moves
            action = unruly_action(game, luck)
            try:
                game, change = advance(game, action, game.deadline.at_ms if action == Timeout() else 0)
            except Refusal:
                continue
            log.append(change)
            happened |= {event.facts["type"] for event in change.events}
    assert mishaps <= happened


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_can_choose_with_no_events(ruleset, level):
    table = Table(ruleset, ["X1 X2", ""] if ruleset == "card_explosion" else ["", ""])
    table.play(table.game.legal_moves(0)[0])
    seen = replace(table.sight(table.game.to_act[0]), events=())
    assert choose(level, seen, "key") in seen.you.legal_moves
