import pytest

from tests.rules.table import A, B, C, D, card_explosion, moves

NO_SKIPS = (False,) * 4


def four(a="5C 2C", b="2D", c="2H", d="2S", **options):
    return card_explosion(a, b, c, d, **options)


def owing(table, *seats):
    return table.standing(owes_skip=tuple(seat in seats for seat in range(4)))


@pytest.mark.parametrize("bomb", ["3D", "5D", "TD"])
@pytest.mark.parametrize("beneath", ["4C", "7C", "9C"])
def test_a_bomb_goes_on_anything_and_is_a_bomb_even_where_it_fits_as_a_number(bomb, beneath):
    table = four(f"{beneath} 2C", f"{bomb} 2D").play(f"A {beneath}, B {bomb}")
    assert (table.shows.phase, table.shows.bomb.target, table.shows.rank_to_match) == ("countdown", C, bomb[0])


def test_a_bomb_follows_the_direction_of_play():
    assert four("JC 2C", d="5S 2S").play("A JC, D 5S").shows.bomb.target == C


def test_a_bombed_seat_may_defuse_block_counter_or_give_in():
    table = four(b="2D 4D 6D 7D JD KS TD X1").play("A 5C")
    assert table.legal(B) == moves("4D, 6D, KS, TD, X1, take")


def test_a_bombed_seat_cannot_pass():
    assert four().play("A 5C").refusal("B pass") == "cannot_pass_when_bombed"


def test_jack_cannot_answer_a_bomb():
    assert four("TC 2C", "JD 2D").play("A TC").refusal("B JD") == "jack_on_bomb"


@pytest.mark.parametrize(("answer", "to_match"), [("6D", "6"), ("KS", None)])
def test_after_a_bomb_is_defused_or_blocked_play_goes_on_from_the_target(answer, to_match):
    table = four(b="6D KS").play(f"A 5C, B {answer}")
    assert (table.shows.phase, table.shows.bomb, table.game.deadline) == ("playing", None, None)
    assert (table.turn, table.shows.rank_to_match) == (C, to_match)


def test_a_counter_is_live_on_the_next_player_with_a_count_of_its_own():
    table = four(b="3D 2D").play("A 5C").wait(1500).play("B 3D")
    assert (table.shows.bomb.target, table.game.deadline.at_ms) == (C, 3500)


@pytest.mark.parametrize(("bomb", "lasts_ms"), [("3C", 2000), ("5C", 4000), ("TC", 9000), ("5C@600", 2400)])
def test_a_bomb_explodes_when_the_count_reaches_one(bomb, lasts_ms):
    table = four("3C 5C TC").play(f"A {bomb}")
    assert table.wait(lasts_ms - 1).shows.phase == "countdown"
    assert table.wait(1).shows.phase == "exploded"
    assert len(table.events("bomb_exploded")) == 1


def test_a_bomb_that_names_no_pace_takes_the_tables():
    assert four(pace_ms=700).play("A 5C").game.deadline.at_ms == 2800


def test_an_untimed_count_never_runs_out():
    assert four(b="6D 2D", countdown="untimed").play("A 5C").wait(10**9).play("B 6D").turn == C


def test_a_nuke_goes_on_anything_and_explodes_at_once_even_when_untimed():
    table = four(b="X1 2D", countdown="untimed").play("A 5C, B X1")
    assert (table.shows.phase, table.turn, table.game.deadline) == ("exploded", C, None)


@pytest.mark.parametrize(("hand", "legal"), [("6D 3D", "take"), ("6D KS", "KS, take")])
def test_after_the_explosion_the_game_waits_for_the_target_with_or_without_the_king(hand, legal):
    assert four(b=hand).play("A 5C").wait(10**6).legal(B) == moves(legal)


@pytest.mark.parametrize("attack", ["5C", "X1", "AS+5C>B", "AS+X1>B"])
def test_the_king_blocks_anything_even_after_it_has_gone_off(attack):
    table = four("5C X1 AS", "KS 2D").play(f"A {attack}").wait(4000).play("B KS")
    assert (table.hand(B), table.turn, table.shows.rank_to_match) == ("2D", C, None)


@pytest.mark.parametrize("fouls", ["refuse", "penalize"])
@pytest.mark.parametrize("late", ["6D", "9D", "3D", "X1", "AS", "AS+3D>C"])
def test_any_other_card_after_the_explosion_is_too_late_and_never_a_foul(late, fouls):
    assert four(b="6D 9D 3D X1 AS", fouls=fouls).play("A 5C").wait(4000).refusal(f"B {late}") == "too_late"


@pytest.mark.parametrize("waited_ms", [0, 4000])
def test_taking_a_plain_bomb_costs_the_stack_with_its_leftovers_and_only_this_turn(waited_ms):
    table = four(leftovers="9S").play("A 5C").wait(waited_ms).play("B take")
    assert (table.hand(B), table.shows.stack_count, table.shows.rank_to_match) == ("2D 5C 9S", 0, None)
    assert (table.turn, table.shows.owes_skip) == (C, NO_SKIPS)


def test_a_missile_aims_either_kind_of_bomb_at_any_other_seat():
    expected = moves("5C, X1, pass, AS+5C>B, AS+5C>C, AS+X1>B, AS+X1>C")
    assert card_explosion("AS 5C X1", "2D", "2H").legal(A) == expected


def test_a_missile_counts_down_at_its_own_pace():
    table = four("AS 5C 2C").play("A AS+5C@600>C")
    assert (table.turn, table.shows.top_card, table.game.deadline.at_ms) == (C, "5C", 2400)


def test_after_a_missile_is_taken_the_seat_after_the_thrower_plays_and_the_target_misses_a_turn():
    table = four("AS 5C 2C").play("A AS+5C>C, C take")
    assert (table.hand(C), table.turn) == ("2H 5C AS", B)
    assert table.play("B pass").turn == D
    assert table.play("D pass, A pass, B pass").turn == C


def test_after_a_missile_is_defused_play_goes_on_from_the_target():
    assert four("AS 5C 2C", c="6H 2H").play("A AS+5C>C, C 6H").turn == D


def test_a_bomb_can_be_countered_with_a_missile():
    assert four(b="AH 3D 2D").play("A 5C, B AH+3D>A").shows.bomb.target == A


def test_a_plain_bomb_passes_over_seats_that_owe_a_skip_and_they_pay_it():
    table = owing(four(), B, C).play("A 5C")
    assert (table.shows.bomb.target, table.shows.owes_skip) == (D, NO_SKIPS)


def test_a_bomb_never_hits_its_thrower_who_keeps_any_skip_it_owes():
    table = owing(four(), A, B, C, D).play("A 5C")
    assert (table.shows.bomb.target, table.shows.owes_skip) == (B, (True, False, False, False))


def test_a_missiles_target_answers_although_it_owes_a_skip_and_still_owes_it():
    table = owing(four("AS 5C 2C", c="6H 2H"), C).play("A AS+5C>C, C 6H")
    assert table.shows.owes_skip[C]


def test_a_seat_owes_at_most_one_skip():
    table = owing(four("AS 5C 2C"), C).play("A AS+5C>C, C take, B pass")
    assert (table.turn, table.shows.owes_skip) == (D, NO_SKIPS)
