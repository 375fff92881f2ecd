import pytest

from tests.rules.table import A, B, C, D, Table, boink, moves, preset


def honour(table):
    return table.shows.honour.status, table.shows.honour.seat


def test_the_worked_example():
    deal = preset("JC JD 2H 2C 2D", "QC 4C 3C 3D 3H", "QD 4D 5C 5D 5H", "JH 4S 6C 6D 6H")
    table = Table("boink", 4, dealer=D, preset_deals=(deal,)).deal()
    for move, lives in [
        ("A JC", (4, 4, 4, 4)),
        ("B QC", (4, 4, 4, 4)),
        ("C QD", (4, 3, 4, 4)),
        ("D JH", (4, 3, 4, 4)),
        ("A JD", (4, 3, 4, 3)),
        ("B 4C", (4, 3, 4, 3)),
        ("C 4D", (4, 2, 4, 3)),
        ("D 4S", (4, 2, 2, 3)),
    ]:
        assert table.play(move).shows.lives == lives
    assert table.shows.pot == 5


def test_everyone_starts_with_five_cards_and_four_lives_and_the_dealers_left_lays():
    table = Table("boink", 10, dealer=B).deal()
    assert [seat.card_count for seat in table.view.seats] == [5] * 10
    assert (table.shows.lives, table.turn, len(table.legal(C))) == ((4,) * 10, C, 5)


def test_a_seat_holding_the_rank_just_laid_must_lay_it_in_any_suit():
    table = boink("7C 2C", "7D 7H 9C").play("A 7C")
    assert table.legal(B) == moves("7D, 7H")
    assert table.refusal("B 9C") == "must_match"


def test_a_seat_without_the_rank_lays_any_card():
    assert boink("7C 2C", "8D 9C").play("A 7C").legal(B) == moves("8D, 9C")


@pytest.mark.parametrize(("move", "code"), [("B 8D", "not_your_turn"), ("A 8D", "card_not_in_hand")])
def test_a_seat_lays_its_own_cards_in_its_own_turn(move, code):
    assert boink("7C", "8D").refusal(move) == code


def test_a_run_costs_the_previous_player_one_life_then_two_then_all():
    table = boink("7C 2C", "7D 2D", "7H 2H", "7S 2S", life_value=10).play("A 7C, B 7D, C 7H, D 7S")
    assert (table.shows.lives, table.shows.pot) == ((3, 2, 0, 4), 70)
    assert [call["reason"] for call in table.events("boink")] == ["boink", "double_boink", "quadruple_boink"]


def test_a_quadruple_boink_gives_no_honour_and_the_honour_lapses():
    table = boink("7C 2C", "7D 2D", "7H 2H", "7S 2S").play("A 7C, B 7D, C 7H, D 7S")
    assert (table.view.seats[C].out, honour(table)) == (True, ("lapsed", None))


def test_nobody_gets_an_honour_that_has_lapsed():
    table = boink("7C 2C", "7D 2D", "7H 2H", "7S 2S", lives=3).play("A 7C, B 7D, C 7H, D 7S, A 2C, B 2D, D 2S")
    assert table.shows.lives == (1, 0, 0, 3)


def test_a_broken_run_starts_again():
    table = boink("7C 7H", "7D 7S", "8C 2C").play("A 7C, B 7D, C 8C, A 7H, B 7S")
    assert (table.shows.lives, table.shows.run_length) == ((2, 4, 4), 2)


def test_a_run_wraps_round_a_small_table():
    assert boink("7C 7H", "7D 2C").play("A 7C, B 7D, A 7H").shows.lives == (3, 2)


def test_the_first_to_lose_a_last_life_gets_one_more():
    table = boink("7C 2C", "7D 2D", lives=1).play("A 7C, B 7D")
    assert (table.shows.lives, honour(table), table.shows.pot) == ((1, 1), ("claimed", A), 1)


def test_a_double_boink_that_takes_the_last_life_does_not_also_take_the_honour():
    table = boink("7C 2C", "7D 2D", "7H 2H").standing(lives=(4, 1, 4)).play("A 7C, B 7D, C 7H")
    assert (table.shows.lives, honour(table), table.shows.net_chips) == ((3, 1, 4), ("claimed", B), (-1, -1, 0))


def test_there_is_one_honour_a_game_and_nobody_loses_more_lives_than_they_have():
    table = boink("7C 2C", "7D 2D", "7H 2H", lives=1).play("A 7C, B 7D, C 7H")
    assert (table.shows.lives, table.shows.net_chips) == ((1, 0, 1), (-1, -1, 0))


@pytest.mark.parametrize("ending", ["C 9H, A 2C, B 2D", "C 2H, A 2C, B 2D", "C 2H, A 3C, B 3D"])
def test_the_honour_never_pays_into_the_pot(ending):
    table = boink("7C 2C 3C", "7D 2D 3D", "9H 2H", forced_play="challenge")
    table.standing(lives=(1, 4, 4)).play("A 7C, B 7D").play(ending)
    assert (table.shows.lives[A], table.shows.net_chips[A]) == (0, -1)


def test_a_seat_that_is_out_loses_its_hand_unseen_and_the_run_goes_on():
    table = boink("7C 2C", "7D 2D", "7H 2H", "7S 2S", lives=1).play("A 7C, B 7D, C 7H")
    assert (table.hand(B), table.legal(B), table.refusal("B 2D")) == ("", set(), "seat_out")
    assert "cards" not in table.events("seat_out", A)[0]
    assert table.play("D 7S").shows.run_length == 4
    assert table.play("A 2C").turn == D


def test_when_the_hands_are_empty_the_next_seat_still_in_deals_to_those_still_in():
    table = boink("7C", "7D", "7H", setup={"dealer": A}).standing(turn=A, lives=(1, 1, 1))
    assert table.play("A 7C, B 7D, C 7H").game.status == "ready"
    assert [seat.card_count for seat in table.deal().view.seats] == [5, 0, 5]
    assert (table.view.dealer, table.turn) == (C, A)


def test_a_run_does_not_carry_into_the_next_deal():
    table = boink("2C", "7D").play("A 2C, B 7D").deal().arrange("3C", "7H 9C")
    assert (table.shows.last_card, table.shows.exposed, table.legal(B)) == (None, (), moves("7H, 9C"))
    assert table.play("B 7H").shows.lives == (4, 4)


def test_the_last_seat_left_wins_the_pot_at_once():
    table = boink("7C 7H 2C", "7D 7S 2D", life_value=5).play("A 7C, B 7D, A 7H, B 7S")
    assert table.result == ("finished", "last_seat_left", (B,))
    assert (table.shows.pot, table.shows.net_chips) == (30, (-20, 20))


def cheated(a="7C 2C 3C", c="4H 5H 6H", **options):
    """B holds back a seven, and lays it a round later."""
    table = boink(a, "9D 7D 8D", c, forced_play="challenge", **options)
    return table.play("A 7C, B 9D, C 4H, A 2C, B 7D")


def test_under_challenge_every_card_in_hand_is_legal():
    assert boink("7C 2C", "7D 9D", forced_play="challenge").play("A 7C").legal(B) == moves("7D, 9D")


def test_there_are_no_challenges_when_play_is_enforced():
    assert boink("7C", "8D").refusal("A challenges B") == "challenges_off"


@pytest.mark.parametrize("challenger", "AC")
def test_a_caught_seat_pays_all_its_lives_and_is_out_with_no_honour(challenger):
    table = cheated().play(f"{challenger} challenges B")
    assert (table.shows.lives, table.shows.pot, honour(table), table.turn) == ((4, 0, 4), 4, ("lapsed", None), C)


def test_a_challenge_is_listed_for_every_seat_but_the_culprit():
    table = cheated()
    assert (table.legal(A), table.legal(B), table.legal(C)) == (
        moves("challenges B"),
        set(),
        moves("5H, 6H, challenges B"),
    )


def test_catching_the_seat_that_laid_the_latest_card_ends_the_run():
    table = cheated(c="4H 7H 6H").play("A challenges B, C 7H")
    assert (table.shows.run_length, table.events("boink")) == (1, [])


def test_catching_a_seat_later_leaves_the_run_alone():
    assert cheated(a="7C 2C 5C").play("C 5H, C challenges B, A 5C").shows.lives == (4, 0, 3)


def test_catching_the_seat_whose_turn_it_is_passes_the_turn_left():
    assert cheated().play("C 5H, A 3C, A challenges B").turn == C


def test_catching_the_only_seat_with_cards_ends_the_deal():
    table = cheated(c="4H 5H").play("C 5H, A 3C, A challenges B")
    assert table.game.status == "ready"


def test_a_challenge_can_come_between_deals():
    table = cheated().play("C 5H, A 3C, B 8D, C 6H, A challenges B")
    assert (table.shows.lives, table.game.status) == ((4, 0, 4), "ready")


def test_a_deal_already_made_stands_after_a_challenge():
    table = cheated().play("C 5H, A 3C, B 8D, C 6H").deal()
    hands = table.hand(A), "", table.hand(C)
    table.play("A challenges B")
    assert (tuple(map(table.hand, (A, B, C))), table.turn) == (hands, C)


def test_the_first_card_of_the_next_deal_closes_the_challenge():
    table = cheated().play("C 5H, A 3C, B 8D, C 6H").deal().arrange("2C", "7D", "4H").play("B 7D")
    assert table.refusal("A challenges B") == "unfounded_challenge"


def test_the_end_of_the_game_closes_the_challenge():
    table = boink("7C 4C 2C 3C", "9D 7D 2D 3D", forced_play="challenge", lives=1)
    assert table.play("A 7C, B 9D, A 4C, B 7D, A 2C, B 2D, A 3C, B 3D").game.winners == (B,)
    assert table.refusal("A challenges B") == "wrong_status"


def test_a_withheld_rank_cannot_be_challenged_before_it_is_laid():
    table = boink("7C 2C", "9D 7D", forced_play="challenge").play("A 7C, B 9D")
    assert table.refusal("A challenges B") == "unfounded_challenge"


def test_laying_one_of_two_matching_cards_withholds_nothing():
    table = boink("7C 2C 3C", "7D 7H 9D", forced_play="challenge").play("A 7C, B 7D, A 2C, B 7H")
    assert table.refusal("A challenges B") == "unfounded_challenge"


@pytest.mark.parametrize("move", ["B challenges B", "A challenges D"])
def test_only_another_seat_at_the_table_can_be_challenged(move):
    assert cheated().refusal(move) == "invalid_target"


def test_a_seat_is_caught_once():
    assert cheated().play("A challenges B").refusal("C challenges B") == "invalid_target"
