import pytest

from tests.rules.table import A, B, C, card_explosion, moves


def test_any_number_starts_the_stack_and_passing_is_always_allowed():
    assert card_explosion("2C 9C", "4C", leftovers="6S").legal(A) == moves("2C, 9C, pass")


def test_a_number_must_be_within_one_of_the_rank_to_match():
    table = card_explosion("7C 2C", "4D 6D 7D 8D 9D").play("A 7C")
    assert table.legal(B) == moves("6D, 7D, 8D, pass")
    assert table.refusal("B 9D") == "not_within_one"
    assert table.play("B 8D").shows.rank_to_match == "8"


def test_ranks_do_not_wrap_from_ten_to_two():
    assert card_explosion("TC 2C", "2D 9D").play("A TC").legal(B) == moves("9D, take")


def test_a_jack_goes_on_any_number_and_reverses_the_direction():
    table = card_explosion("2C 4C JC", "JD 9D", "9H").play("A 2C, B JD")
    assert (table.shows.direction, table.turn) == ("counterclockwise", A)
    assert (table.play("A JC").shows.direction, table.turn) == ("clockwise", B)


@pytest.mark.parametrize(("after_jack", "legal"), [("any", "2H, 9H, pass"), ("card_beneath", "2H, pass")])
def test_the_table_says_what_follows_a_jack(after_jack, legal):
    assert card_explosion("2C 2H 9H", "JD 9D", after_jack=after_jack).play("A 2C, B JD").legal(A) == moves(legal)


def test_the_king_needs_a_bomb():
    assert card_explosion("KS 2C", "4D").refusal("A KS") == "shield_needs_bomb"


def test_an_ace_is_never_laid_alone():
    assert card_explosion("AS 2C", "4D").refusal("A AS") == "lone_ace"


def test_only_a_bombed_seat_takes():
    assert card_explosion("2C", "4D").refusal("A take") == "not_bombed"


@pytest.mark.parametrize("last", ["2C", "JC", "5C", "X1"])
def test_a_seat_wins_the_moment_its_hand_is_empty_even_with_a_bomb(last):
    table = card_explosion(last, "4D").play(f"A {last}")
    assert (table.result, table.shows.bomb, table.game.deadline) == (("finished", "went_out", (A,)), None, None)


def test_a_missile_of_the_last_two_cards_wins():
    assert card_explosion("AS 5C", "4D").play("A AS+5C>B").game.winners == (A,)


def test_once_everyone_has_passed_there_is_no_rank_to_match():
    table = card_explosion("2C 4C", "9D", "9H").play("A 2C, B pass, C pass")
    assert table.shows.rank_to_match == "2"
    assert table.play("A pass").legal(B) == moves("9D, pass")


def test_a_card_laid_starts_the_round_of_passes_again():
    table = card_explosion("2C 4C", "9D", "2H 9H").play("A 2C, B pass, C 2H, A pass, B pass")
    assert table.shows.rank_to_match == "2"


def test_a_paid_skip_is_not_a_pass():
    table = card_explosion("2C 4C", "9D", "9H").standing(owes_skip=(False, True, False))
    assert table.play("A 2C, C pass, A pass").shows.rank_to_match == "2"
    assert table.play("B pass").shows.rank_to_match is None


def test_two_rounds_of_passes_block_the_game_even_with_no_rank_to_match():
    table = card_explosion("2C 4C", "9D", "8H 9H").play("A pass, B pass, C pass, A pass, B pass")
    assert table.play("C pass").result == ("finished", "blocked", (B,))


def test_seats_tied_on_fewest_cards_share_a_blocked_game():
    table = card_explosion("2C", "8D 9D", "9H").play("A pass, B pass, C pass, A pass, B pass, C pass")
    assert table.game.winners == (A, C)


def test_a_card_laid_between_two_rounds_of_passes_keeps_the_game_going():
    table = card_explosion("2C 4C", "9D").play("A pass, B pass, A 2C, B pass, A pass")
    assert table.game.status == "playing"
