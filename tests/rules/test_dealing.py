import pytest

from boomtable.rules import views
from boomtable.rules.actions import AddEntropy, Deal, Join, Leave
from boomtable.rules.cards import read_card
from boomtable.rules.shuffle import commitment, secret_from_seed
from tests.rules.table import OPEN, PERSON, SECRET, A, B, Table, preset, refused


def first_hands(*actions, seats=2, **setup):
    return Table("boink", seats, **setup).do(*actions).game.state.hands


def second_hand(table):
    return table.arrange("2C", "3C").play("A 2C, B 3C").deal().hand(A)


@pytest.mark.parametrize("typed", ["TH", "th", "10H", "0h", " 10 ♥", "10♡", "10♥\ufe0f"])
def test_a_card_is_read_as_people_type_it(typed):
    assert read_card(typed) == "TH"


@pytest.mark.parametrize("typed", ["", "H", "10", "1H", "11H", "X3", "THH"])
def test_text_that_names_no_card_is_not_guessed_at(typed):
    assert read_card(typed) is None


@pytest.mark.parametrize(
    "table", [Table("boink", [PERSON, OPEN]), Table("boink", 2).deal()], ids=["waiting", "playing"]
)
def test_only_a_ready_game_is_dealt(table):
    with refused("wrong_status"):
        table.deal()


def test_nobody_moves_before_the_deal():
    table = Table("boink", 2, {"forced_play": "challenge"})
    assert table.refusal("A 2C") == table.refusal("A challenges B") == "wrong_status"


def test_auto_deal_deals_whenever_the_game_becomes_ready():
    table = Table("boink", [PERSON, OPEN], auto_deal=True).wait(0)
    assert table.game.deal == 0
    assert table.do(Join()).wait(0).game.deal == 1
    assert table.arrange("2C", "3C").play("A 2C, B 3C").wait(0).game.deal == 2


def test_the_same_seed_deals_the_same_cards_and_another_seed_others():
    first, again, other = (first_hands(Deal(), secret=secret_from_seed(seed)) for seed in ("one", "one", "two"))
    assert first == again != other


def test_each_deal_is_shuffled_afresh():
    table = Table("boink", 2).deal()
    assert table.hand(A) != second_hand(table)


def test_a_short_preset_is_filled_from_the_shuffle_and_its_stock_is_drawn_from_the_front():
    state = Table("go_boom", 3, preset_deals=(preset("", "6S 7S", stock="2H 3H"),)).deal().game.state
    assert (state.hands[B][:2], state.stock[:2]) == (("6S", "7S"), ("2H", "3H"))
    assert [len(hand) for hand in state.hands] == [7, 7, 7]
    assert len({*state.stock, *sum(state.hands, ())}) == 52


def test_each_preset_serves_its_own_deal():
    assert second_hand(Table("boink", 2, preset_deals=(preset(), preset("2S 3S 4S 5S 6S"))).deal()) == "2S 3S 4S 5S 6S"


def test_two_packs_let_a_preset_hold_twins():
    assert Table("go_boom", 2, {"packs": 2}, preset_deals=(preset("6S 6S"),)).deal().hand(A).count("6S") == 2


@pytest.mark.parametrize(
    ("ruleset", "deal", "field"),
    [
        ("boink", preset("2C", "3C", "4C"), "preset_deals.0.hands"),
        ("boink", preset("", "2C 3C 4C 5C 6C 7C"), "preset_deals.0.hands.1"),
        ("boink", preset("2C", stock="2C"), "preset_deals.0"),
        ("boink", preset("X1"), "preset_deals.0"),
        ("card_explosion", preset("QS"), "preset_deals.0"),
        ("card_explosion", preset(stock="2C 3C"), "preset_deals.0.stock"),
    ],
)
def test_an_impossible_preset_is_refused_at_creation(ruleset, deal, field):
    with refused("invalid_request") as caught:
        Table(ruleset, 2, preset_deals=(deal,))
    assert caught.value.field == field


@pytest.mark.parametrize(("source", "shown"), [("random", commitment(SECRET)), ("seed", None), ("preset", None)])
def test_only_a_random_shuffle_has_a_commitment(source, shown):
    assert views.shuffle_view(Table("boink", 2, source=source).game) == views.ShuffleView(source, shown)


def test_entropy_counts_alike_when_joining_with_a_deal_or_alone():
    joining = first_hands(Join(entropy="luck"), Deal(), seats=[PERSON, OPEN])
    assert joining == first_hands(Deal(B, "luck")) == first_hands(AddEntropy(B, "luck"), Deal()) != first_hands(Deal())


def test_entropy_shows_in_the_events_and_reaches_every_later_deal():
    table = Table("boink", 2).do(Deal(B, "luck"))
    assert table.events("entropy_added") == [{"type": "entropy_added", "seat": B, "entropy": "luck"}]
    assert second_hand(table) != second_hand(Table("boink", 2).deal())


@pytest.mark.parametrize(
    ("source", "actions", "code"),
    [
        ("seed", [AddEntropy(A, "luck")], "entropy_not_taken"),
        ("preset", [Deal(A, "luck")], "entropy_not_taken"),
        ("random", [Deal(None, "luck")], "entropy_needs_seat"),
        ("random", [Leave(A), AddEntropy(A, "luck")], "entropy_needs_seat"),
        ("random", [Deal(), AddEntropy(A, "luck")], "wrong_status"),
    ],
)
def test_entropy_is_taken_only_from_a_seat_between_random_deals(source, actions, code):
    with refused(code):
        first_hands(*actions, source=source)
