import pytest

from tests.rules.table import A, B, C, card_explosion, moves

FOULS = [
    ("C 2H", "not_your_turn"),
    ("C AH+3H>A", "not_your_turn"),
    ("B 9D", "not_within_one"),
    ("B KS", "shield_needs_bomb"),
    ("B AS", "lone_ace"),
]


def strict(a="5C 3C 2C", b="9D 6D JD", c="2H 4H"):
    return card_explosion(a, b, c, leftovers="8S", fouls="penalize")


def after_a_two(fouls):
    return card_explosion("2C 4C", "9D KS AS 5D", "2H AH 3H", fouls=fouls).play("A 2C")


@pytest.mark.parametrize(("move", "code"), [*FOULS, ("B 5D@499", "slurred_count")])
def test_by_default_a_foul_or_slur_is_refused(move, code):
    assert after_a_two("refuse").refusal(move) == code


@pytest.mark.parametrize(("move", "code"), FOULS)
def test_a_strict_table_punishes_what_another_refuses(move, code):
    table = after_a_two("penalize").play(move)
    assert [foul["reason"] for foul in table.events("foul")] == [code]


def test_a_foul_on_your_turn_costs_the_stack_this_turn_and_the_next():
    table = strict().play("A 2C, B 9D")
    assert (table.hand(B), table.shows.stack_count, table.shows.rank_to_match) == ("2C 6D 8S 9D JD", 0, None)
    assert table.play("C pass, A pass").turn == C


def test_a_foul_out_of_turn_costs_the_stack_and_the_next_turn_and_leaves_the_turn_alone():
    table = strict().play("A 2C, C 2H")
    assert (table.hand(C), table.turn) == ("2C 2H 4H 8S", B)
    assert table.play("B pass").turn == A


def test_a_wrong_answer_to_a_bomb_is_a_foul_and_play_goes_on_from_the_target():
    table = strict().play("A 5C, B JD")
    assert (table.turn, table.shows.bomb, table.shows.owes_skip) == (C, None, (False, True, False))


def test_when_a_missiles_target_fouls_play_goes_on_from_the_thrower():
    assert strict("AS 5C 2C").play("A AS+5C>C, C 2H").turn == B


@pytest.mark.parametrize("waited_ms", [0, 4000])
def test_another_seats_foul_clears_the_bomb_and_the_target_plays_an_ordinary_turn(waited_ms):
    table = strict().play("A 5C").wait(waited_ms).play("C 2H")
    assert (table.hand(B), table.legal(B), table.game.deadline) == ("6D 9D JD", moves("6D, 9D, JD, pass"), None)


def test_a_target_freed_by_a_foul_keeps_the_skip_it_owes():
    table = strict("AS 5C 2C").standing(owes_skip=(False, False, True)).play("A AS+5C>C, B 9D")
    assert (table.turn, table.shows.owes_skip) == (C, (False, True, True))


def test_a_foul_never_wins():
    assert strict(c="2H").play("C 2H").game.status == "playing"


def test_picking_up_the_stack_starts_the_round_of_passes_again():
    table = strict().play("A pass, B pass, C pass, A pass, B pass, A 2C, C pass")
    assert table.game.status == "playing"


@pytest.mark.parametrize("fouls", ["refuse", "penalize"])
@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("B 7D", "card_not_in_hand"),
        ("B AH+5D>A", "card_not_in_hand"),
        ("B AS+9D>A", "invalid_missile"),
        ("B KS+5D>A", "invalid_missile"),
        ("B AS+5D>B", "invalid_target"),
        ("B AS+5D>D", "invalid_target"),
        ("B 5D@0", "invalid_request"),
        ("B 5D@10001", "invalid_request"),
        ("C pass", "not_your_turn"),
        ("C take", "not_your_turn"),
        ("B take", "not_bombed"),
        ("B draw", "move_not_in_game"),
    ],
)
def test_some_mistakes_are_never_fouls(move, code, fouls):
    assert after_a_two(fouls).refusal(move) == code


def test_no_card_is_a_foul_before_the_starter_is_chosen():
    assert strict().standing(phase="choosing").refusal("B 9D") == "wrong_phase"


def test_a_first_slur_earns_a_warning_and_leaves_a_dud_to_match():
    table = strict().play("A 5C@499")
    assert (table.shows.warned, table.shows.bomb, table.game.deadline) == ((True, False, False), None, None)
    assert table.legal(B) == moves("6D, pass")


def test_the_tables_least_pace_is_no_slur():
    assert strict().play("A 5C@500").shows.phase == "countdown"


def test_a_slur_is_a_slur_in_an_untimed_game_too():
    assert card_explosion("5C 2C", "2D", countdown="untimed").refusal("A 5C@1") == "slurred_count"


@pytest.mark.parametrize("card", ["2C", "X1"])
def test_a_pace_means_nothing_on_a_card_that_is_not_counted(card):
    assert strict("2C X1").play(f"A {card}@1").shows.warned == (False,) * 3


def test_a_dud_still_answers_a_bomb():
    table = strict(b="3D 9D").play("A 5C, B 3D@1")
    assert (table.hand(B), table.turn, table.shows.phase, table.shows.rank_to_match) == ("9D", C, "playing", "3")


def test_a_dud_missile_spends_its_ace_and_ignores_its_target():
    table = strict("AS 5C 2C").play("A AS+5C@1>C")
    assert (table.hand(A), table.turn, table.shows.bomb) == ("2C", B, None)


def test_a_dud_bars_jacks_even_after_everyone_has_passed():
    table = strict().play("A 5C@1, B pass, C pass, A pass")
    assert table.legal(B) == moves("6D, 9D, pass")


def expelled(a="5C 3C 2C", b="9D AS TD"):
    return strict(a, b).play("A 5C@1, B pass, C pass, A 3C@1")


def test_a_second_slur_expels_and_the_hand_goes_face_down_under_the_stack():
    table = expelled()
    assert (table.view.seats[A].out, table.hand(A), table.turn) == (True, "", B)
    assert (table.shows.stack_count, table.shows.top_card, table.shows.rank_to_match) == (4, "3C", "3")
    assert "cards" not in table.events("seat_out", B)[0]
    assert table.play("B TD, C take").hand(C) == "2C 2H 3C 4H 5C 8S TD"


def test_an_expelled_seat_cannot_move_or_be_aimed_at_and_play_passes_it_by():
    table = expelled()
    assert (table.refusal("A pass"), table.refusal("B AS+TD>A")) == ("seat_out", "invalid_target")
    assert table.play("B pass, C pass").turn == B


def test_an_expelled_seat_does_not_win_a_blocked_game():
    assert expelled().play("B pass, C pass, B pass, C pass").result == ("finished", "blocked", (C,))


def test_a_last_card_wins_with_a_first_slur_but_not_with_the_slur_that_expels():
    assert strict("5C").play("A 5C@1").game.winners == (A,)
    assert expelled("5C 3C").game.status == "playing"


def test_the_last_seat_left_wins():
    table = card_explosion("5C 3C", "9D", fouls="penalize").play("A 5C@1, B pass, A 3C@1")
    assert table.result == ("finished", "last_seat_left", (B,))
