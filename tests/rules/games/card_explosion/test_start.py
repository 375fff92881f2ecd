import pytest

from boomtable.rules.refusal import BadSetup
from tests.rules.table import A, B, C, D, Table, cards, moves, preset


def dealt(*hands, leftovers="", seats=4):
    return Table("card_explosion", seats, preset_deals=(preset(*hands, stock=leftovers),)).deal()


def test_the_pack_is_two_to_jack_with_one_king_two_aces_and_two_jokers():
    table = Table("card_explosion", 3).deal()
    pack = [rank + suit for rank in "23456789TJ" for suit in "CDHS"] + ["KS", "AS", "AH", "X1", "X2"]
    assert sorted(cards(" ".join(map(table.hand, (A, B, C))))) == sorted(pack)


@pytest.mark.parametrize(("seats", "each", "left_over"), [(2, 22, 1), (3, 15, 0), (8, 5, 5), (12, 3, 9), (15, 3, 0)])
def test_everyone_gets_as_many_cards_as_go_round_and_the_rest_lie_face_down(seats, each, left_over):
    table = Table("card_explosion", seats).deal()
    assert [seat.card_count for seat in table.view.seats] == [each] * seats
    assert (table.shows.stack_count, table.shows.top_card, table.shows.rank_to_match) == (left_over, None, None)


def test_the_seat_with_both_jokers_picks_the_starter():
    table = dealt("", "X1 X2")
    assert (table.shows.phase, table.legal(B)) == ("choosing", moves("picks A, picks B, picks C, picks D"))


def test_the_seat_with_one_joker_picks_when_the_other_is_left_over():
    assert dealt("", "", "X2", leftovers="X1").turn == C


def test_the_dealer_picks_when_both_jokers_are_left_over():
    assert dealt(leftovers="X1 X2", seats=6).turn == 5


@pytest.mark.parametrize(("pick", "starter"), [("B", B), ("D", D)])
def test_play_starts_clockwise_from_the_seat_picked(pick, starter):
    table = dealt("", "X1 X2").play(f"B picks {pick}")
    assert (table.shows.phase, table.shows.direction, table.turn) == ("playing", "clockwise", starter)


def test_jokers_in_two_hands_call_for_a_throw():
    table = dealt("X1", "", "X2")
    assert (table.shows.phase, table.game.to_act) == ("throwing", (A, C))
    assert table.legal(A) == table.legal(C) == moves("rock, paper, scissors")


@pytest.mark.parametrize(("better", "worse"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")])
def test_the_better_sign_picks_whoever_throws_first(better, worse):
    assert dealt("X1", "", "X2").play(f"A {better}, C {worse}").turn == A
    assert dealt("X1", "", "X2").play(f"A {worse}, C {better}").turn == C
    assert dealt("X1", "", "X2").play(f"C {better}, A {worse}").turn == C


def test_a_tie_is_shown_and_thrown_again():
    table = dealt("X1", "", "X2").play("C rock, A rock")
    assert table.events("throws_revealed")[0]["signs"] == ["rock", "rock"]
    assert table.play("A paper, C rock").turn == A


@pytest.mark.parametrize(
    ("before", "move", "code"),
    [
        ("A rock", "A paper", "not_your_turn"),
        ("A rock", "B paper", "not_your_turn"),
        ("A rock", "C picks A", "wrong_phase"),
        ("A rock, C paper", "C rock", "wrong_phase"),
        ("A rock, C paper", "C X2", "wrong_phase"),
        ("A rock, C paper", "A picks A", "not_your_turn"),
        ("A rock, C paper", "C picks E", "invalid_target"),
        ("A rock, C paper, C picks C", "C picks A", "wrong_phase"),
    ],
)
def test_the_start_takes_each_step_in_order(before, move, code):
    assert dealt("X1", "", "X2").play(before).refusal(move) == code


@pytest.mark.parametrize(
    ("options", "pace_ms"), [({}, 1000), ({"min_pace_ms": 50}, 1000), ({"min_pace_ms": 1500}, 1500)]
)
def test_the_usual_pace_is_a_second_unless_that_would_be_a_slur(options, pace_ms):
    assert Table("card_explosion", 2, options).view.options.pace_ms == pace_ms


def test_a_usual_pace_that_is_a_slur_is_refused():
    with pytest.raises(BadSetup, match="min_pace_ms"):
        Table("card_explosion", 2, {"pace_ms": 499})
