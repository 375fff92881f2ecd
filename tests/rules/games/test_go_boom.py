import pytest

from boomtable.rules.refusal import BadSetup, Refusal
from boomtable.rules.ruleset import Laid
from tests.rules.table import A, B, C, Table, go_boom, moves, preset


def test_the_worked_example():
    deal = preset("6S", "9S", "2C 3C 4C 5C 7C 8C 9C", stock="2H 3H 4H 6D 5S")
    table = Table("go_boom", 3, dealer=C, preset_deals=(deal,)).deal()
    assert table.play("A 6S").turn == B
    assert table.play("B 9S").legal(C) == moves("draw")
    assert table.play("C draw").events("cards_drawn", C)[0]["cards"] == ["2H", "3H", "4H", "6D"]
    assert table.legal(C) == moves("6D")
    assert table.play("C 6D").turn == B
    assert table.shows.last_trick == (Laid(A, "6S"), Laid(B, "9S"), Laid(C, "6D"))
    assert [seat.card_count for seat in table.view.seats] == [6, 6, 10]


def test_each_seat_gets_seven_cards_and_the_rest_is_the_stock():
    table = Table("go_boom", 4).deal()
    assert [seat.card_count for seat in table.view.seats] == [7] * 4
    assert table.shows.stock_count == 24


def test_the_seat_left_of_the_dealer_leads_any_card():
    table = Table("go_boom", 3, dealer=A).deal()
    assert table.turn == B
    assert table.legal(B) == moves(table.hand(B).replace(" ", ", "))


def test_a_card_follows_by_suit_or_rank_but_not_by_colour():
    table = go_boom("6S 2H", "2S 6H 7C").play("A 6S")
    assert table.legal(B) == moves("2S, 6H")
    assert table.refusal("B 7C") == "does_not_follow"


def test_a_refusal_says_what_the_card_fails_to_follow():
    with pytest.raises(Refusal, match=r"^6D follows neither spades nor nines\.$"):
        go_boom("9S 2H", "6D 2S").play("A 9S, B 6D")


def test_it_is_the_lead_that_is_followed_and_not_the_card_before():
    assert go_boom("6S 2H", "6H 2C", "9H 3S").play("A 6S, B 6H").legal(C) == moves("3S")


def test_one_draw_takes_cards_until_one_follows_and_keeps_the_turn():
    table = go_boom("6S 2H", "2C", stock="3C 4C 9S 5S").play("A 6S, B draw")
    assert (table.hand(B), table.shows.stock_count, table.legal(B)) == ("2C 3C 4C 9S", 1, moves("9S"))


@pytest.mark.parametrize("stock", ["", "3C"])
@pytest.mark.parametrize("move", ["draw", "pass"])
def test_nobody_draws_or_passes_while_holding_a_playable_card(move, stock):
    table = go_boom("6S 2H", "2S 2C", stock=stock)
    assert table.refusal(f"A {move}") == "must_play"
    assert table.play("A 6S").refusal(f"B {move}") == "must_play"


def test_nobody_passes_while_there_is_a_stock():
    assert go_boom("6S 2H", "2C", stock="3C").play("A 6S").refusal("B pass") == "must_draw"


def test_a_seat_that_empties_the_stock_in_vain_keeps_the_cards_and_passes():
    table = go_boom("6S 2H", "2C", "7S 3H", stock="3C 4C").play("A 6S, B draw")
    assert table.refusal("B draw") == "stock_empty"
    assert table.play("B pass, C 7S").turn == C
    assert (table.hand(B), table.shows.stock_count) == ("2C 3C 4C", 0)


def test_a_lead_that_nobody_follows_wins_the_trick():
    assert go_boom("2S 2H", "3C", "4C").play("A 2S, B pass, C pass").turn == A


def test_the_highest_card_of_the_suit_led_wins_and_scores_nothing():
    table = go_boom("6S 2H", "KS 2C", "TS 2D", scoring="winner_collects").play("A 6S, B KS, C TS")
    assert (table.turn, table.shows.trick, table.shows.scores) == (B, (), (0, 0, 0))


def test_a_card_that_matched_only_by_rank_never_wins():
    assert go_boom("6C 2H", "6S 2C", "3C 2D").play("A 6C, B 6S, C 3C").turn == A


def test_of_twin_cards_the_earlier_wins():
    assert go_boom("6S 2H", "KS 2C", "KS 2D", packs=2).play("A 6S, B KS, C KS").turn == B


def test_twins_in_one_hand_are_one_move_and_one_of_them_stays():
    table = go_boom("6S 6S", "2C", packs=2)
    assert len(table.game.legal_moves(A)) == 1
    assert table.play("A 6S").hand(A) == "6S"


def test_the_ace_beats_the_king_by_default():
    assert go_boom("KS 2H", "AS 2C").play("A KS, B AS").turn == B


def test_a_low_ace_loses_to_the_two():
    assert go_boom("AS 2H", "2S 2C", ace_high=False).play("A AS, B 2S").turn == B


def test_going_out_wins_at_once_even_mid_trick():
    table = go_boom("6S 2H", "2S", "KS").play("A 6S, B 2S")
    assert table.result == ("finished", "went_out", (B,))
    assert table.refusal("C KS") == "wrong_status"


def test_the_winner_collects_numbers_at_face_value_courts_at_ten_and_aces_at_one():
    table = go_boom("6S", "2C 9C TC", "JD QD KD AD", scoring="winner_collects").play("A 6S")
    assert (table.shows.scores, table.game.status) == ((52, 0, 0), "ready")


def test_an_ace_counts_what_the_table_says():
    assert go_boom("6S", "AD AC", scoring="winner_collects", ace_points=11).play("A 6S").shows.scores == (22, 0)


def test_the_first_to_collect_exactly_the_target_wins():
    table = go_boom("6S", "KD", scoring="winner_collects", target_score=20).play("A 6S")
    table.deal().arrange("2S", "6S 3D 7D").play("B 6S, A 2S")
    assert (table.shows.scores, table.result) == ((20, 0), ("finished", "target_reached", (A,)))


def test_when_a_seat_reaches_the_target_the_lowest_score_wins_whoever_went_out():
    table = go_boom("6S", "2C", "9C", scoring="lowest_wins", target_score=10).play("A 6S")
    assert (table.shows.scores, table.game.status) == ((0, 2, 9), "ready")
    table.deal().arrange("KD", "6S 3D", "2S").play("B 6S, C 2S")
    assert (table.shows.scores, table.game.winners) == ((10, 5, 9), (B,))


def test_tied_lowest_scores_share_the_win():
    table = go_boom("6S", "2C", "9C", scoring="lowest_wins", target_score=10).play("A 6S")
    assert table.deal().arrange("2D", "6S", "9C").play("B 6S").game.winners == (A, B)


def test_the_deal_moves_left_and_starts_on_a_clear_table():
    table = go_boom("6S", "2C", "9C", scoring="lowest_wins").play("A 6S").deal()
    assert (table.view.deal, table.view.dealer, table.turn) == (2, A, B)
    assert (table.shows.trick, table.shows.stock_count) == ((), 31)


@pytest.mark.parametrize(("scoring", "target"), [("none", None), ("winner_collects", 200), ("lowest_wins", 100)])
def test_the_target_depends_on_the_scoring(scoring, target):
    assert Table("go_boom", 2, {"scoring": scoring}).view.options.target_score == target


@pytest.mark.parametrize(("seats", "hand_size", "packs"), [(7, 7, 1), (8, 7, 2), (4, 13, 1), (8, 13, 2)])
def test_a_second_pack_comes_in_when_one_cannot_fill_the_hands(seats, hand_size, packs):
    table = Table("go_boom", seats, {"hand_size": hand_size}).deal()
    assert (table.view.options.packs, table.shows.stock_count) == (packs, 52 * packs - seats * hand_size)


@pytest.mark.parametrize(("seats", "options"), [(8, {"packs": 1}), (9, {"hand_size": 13})])
def test_hands_that_the_packs_cannot_supply_are_refused(seats, options):
    with pytest.raises(BadSetup) as caught:
        Table("go_boom", seats, options)
    assert caught.value.field == "options.hand_size"


@pytest.mark.parametrize(
    ("move", "code"), [("B 2C", "not_your_turn"), ("A 2C", "card_not_in_hand"), ("A take", "move_not_in_game")]
)
def test_a_move_that_is_not_the_seats_to_make_is_refused(move, code):
    assert go_boom("6S", "2C").refusal(move) == code
