from dataclasses import replace

import pytest

from boomtable.rules.actions import AddEntropy, Deal, Join, Leave, Timeout
from boomtable.rules.game import BotTurn, Deadline
from tests.rules.table import BOT, EXPERT, OPEN, PERSON, A, B, C, Table, boink, card_explosion, go_boom, preset, refused

CLOCK = {"turn_timeout_ms": 30_000}


def throwing(**setup):
    return Table("card_explosion", 3, preset_deals=(preset("X1", "X2"),), **setup).deal()


def bombing_a_bot(bomb, bot_delay_ms):
    table = card_explosion("3C TC 2C", "2D", setup={"bot_delay_ms": bot_delay_ms})
    return table.do(Leave(B)).play(f"A {bomb}")


def test_without_a_turn_clock_a_game_waits_for_ever():
    table = go_boom("6S 2H", "2C")
    assert (table.game.deadline, table.wait(10**9).game.version) == (None, 1)


def test_each_turn_gets_the_whole_clock():
    assert go_boom("6S 2H", "2C", setup=CLOCK).wait(10_000).play("A 6S").game.deadline == Deadline("turn", 40_000)


def test_a_seat_out_of_time_has_a_legal_move_made_for_it_and_marked():
    table = go_boom("6S 2H", "2S 2C", setup=CLOCK).play("A 6S")
    assert table.wait(29_999).hand(B) == "2C 2S"
    assert table.wait(1).hand(B) == "2C"
    assert [played.get("timed_out") for played in table.events("card_played")] == [None, True]


def test_the_clock_spends_no_card_in_card_explosion():
    table = card_explosion("2C", "X1 2D", "KS", setup=CLOCK).wait(30_000).play("B X1").wait(30_000)
    assert (table.hand(A), table.hand(C)) == ("2C", "KS X1")


def test_the_clock_withholds_no_card_in_boink():
    table = boink("7C 2C", "2D 3D 4D 5D 7D", forced_play="challenge", setup=CLOCK).play("A 7C").wait(30_000)
    assert table.shows.last_card == "7D"


def test_the_clock_starts_when_the_table_is_full_and_makes_the_deal():
    table = Table("boink", [PERSON, OPEN], **CLOCK).wait(10**6).do(Join())
    assert table.wait(29_999).game.status == "ready"
    assert table.wait(1).game.status == "playing"


def test_after_downtime_a_game_gets_one_timeout_and_a_fresh_clock():
    table = Table("boink", 3, **CLOCK).deal().wait(10**7)
    assert (len(table.events("turn_timed_out")), table.game.deadline.at_ms) == (1, 10**7 + 30_000)


def test_a_countdown_takes_the_place_of_the_turn_clock_which_starts_again_at_the_explosion():
    table = card_explosion("TC 2C", "2D", setup={"turn_timeout_ms": 5000}).play("A TC")
    assert table.game.deadline == Deadline("countdown", 9000)
    assert (table.wait(10**6).shows.phase, table.game.deadline) == ("exploded", Deadline("turn", 10**6 + 5000))


def test_leaving_does_not_restart_a_countdown():
    assert card_explosion("5C 2C", "2D").play("A 5C").wait(1000).do(Leave(B)).game.deadline.at_ms == 4000


def test_nobody_gains_time_from_what_others_do():
    others_acted = [
        throwing(**CLOCK).wait(9000).play("A rock"),
        card_explosion("2C", "2D", fouls="penalize", setup=CLOCK).wait(9000).play("B 2D"),
        Table("boink", 2, **CLOCK).wait(9000).do(AddEntropy(A, "luck")),
        Table("boink", 2, **CLOCK).deal().wait(9000).do(Leave(B)),
    ]
    assert [table.game.deadline.at_ms for table in others_acted] == [30_000] * 4


def test_two_throwers_run_out_of_the_same_clock():
    table = throwing(**CLOCK).wait(30_000)
    assert [timed_out["seat"] for timed_out in table.events("turn_timed_out")] == [A, B]


def test_a_table_where_only_the_clock_moves_for_four_rounds_is_abandoned():
    table = Table("go_boom", 2, {"hand_size": 13}, **CLOCK).deal()
    for _ in range(8):
        assert table.wait(30_000).game.status == "playing"
    assert (table.wait(30_000).result, table.game.deadline) == (("aborted", "abandoned", ()), None)


def test_one_person_who_still_plays_keeps_the_table_alive():
    table = card_explosion("2C 2D 2H 2S JC JD JH JS 4C 4D 4H", "9D", setup=CLOCK)
    for card in ["2C", "2D", "2H", "2S", "JC", "4C", "JD", "4D", "JH", "4H"]:
        table.play(f"A {card}").wait(30_000)
    assert (len(table.events("turn_timed_out")), table.game.status) == (10, "playing")


def test_no_timeout_comes_early_and_no_move_comes_late():
    table = card_explosion("5C 2C", "6D").play("A 5C")
    with refused("wrong_status"):
        table.do(Timeout())
    table.now_ms = 4000
    assert table.refusal("B 6D") == "too_late"


def test_a_clock_that_is_stepped_back_does_not_put_the_log_out_of_order():
    table = go_boom("6S 2H", "2S 2C").wait(500).play("A 6S").wait(-100).play("B 2S")
    assert [change.at_ms for change in table.log] == [0, 500, 500]


def test_a_bot_moves_after_its_delay_and_has_no_turn_clock():
    table = Table("boink", [BOT, PERSON], bot_delay_ms=700, **CLOCK).wait(100).deal()
    assert (table.game.bot_turn, table.game.deadline) == (BotTurn(A, 800), None)


@pytest.mark.parametrize(("bomb", "at_ms"), [("TC", 1500), ("3C", 1000)])
def test_a_bombed_bot_takes_its_delay_or_half_the_countdown_if_that_is_less(bomb, at_ms):
    assert bombing_a_bot(bomb, bot_delay_ms=1500).game.bot_turn == BotTurn(B, at_ms)


def test_only_a_table_of_bots_deals_for_itself():
    assert Table("boink", [BOT, BOT], bot_delay_ms=5).game.bot_turn == BotTurn(None, 5)
    assert Table("boink", [BOT, PERSON]).game.bot_turn is None


@pytest.mark.parametrize(("bot", "next_to_move"), [(EXPERT, C), (BOT, None)])
def test_only_an_expert_challenges_out_of_turn(bot, next_to_move):
    table = Table("boink", [PERSON, PERSON, bot], {"forced_play": "challenge"}).deal()
    table.arrange("7C 2C 3C", "9D 7D 8D", "4H 5H 6H").play("A 7C, B 9D, C 4H, A 2C, B 7D, C 5H")
    assert (table.game.bot_turn and table.game.bot_turn.seat) == next_to_move


@pytest.mark.parametrize("ruleset", ["go_boom", "card_explosion", "boink"])
@pytest.mark.parametrize("seats", [2, 4])
def test_nobody_wins_a_game_that_only_the_clock_has_played(ruleset, seats):
    table = Table(ruleset, seats, **CLOCK).deal()
    while not table.game.is_over:
        table.wait(30_000)
    assert table.result == ("aborted", "abandoned", ())


def test_a_deal_by_the_host_shows_that_somebody_is_there():
    table = Table("go_boom", 2, **CLOCK)
    table.game = replace(table.game, timeouts_in_a_row=3)
    assert table.do(Deal()).game.timeouts_in_a_row == 0


def test_bots_play_on_when_every_person_is_out():
    table = Table("boink", 3, **CLOCK).deal().do(Leave(B)).do(Leave(C))
    knocked_out = replace(table.game.state, lives=(0, 4, 4), hands=((), (), ()), turn=None)
    table.game = replace(table.game, state=knocked_out, timeouts_in_a_row=99, deadline=Deadline("turn", 1))
    assert table.wait(1).game.status == "playing"
