import pytest

from boomtable.rules.actions import Abort, DropSeat, Fill, Join, Leave, Rematch, Remove
from boomtable.rules.refusal import BadSetup
from boomtable.rules.registry import read_ruleset_name
from tests.rules.table import BOT, OPEN, PERSON, A, B, C, Table, preset, refused


def kinds(table):
    return [seat.kind for seat in table.view.seats]


@pytest.mark.parametrize(("ruleset", "most"), [("go_boom", 12), ("card_explosion", 15), ("boink", 10)])
def test_each_game_seats_from_two_to_its_limit(ruleset, most):
    assert [Table(ruleset, seats).game.status for seats in (2, most)] == ["ready", "ready"]
    for seats in (1, most + 1):
        with pytest.raises(BadSetup, match=f"2 to {most} seats"):
            Table(ruleset, seats)


@pytest.mark.parametrize(
    ("setup", "field"),
    [
        ({"dealer": 2}, "dealer"),
        ({"dealer": -1}, "dealer"),
        ({"options": {"lives": 3}}, "options.lives"),
        ({"options": {"hand_size": 14}}, "options.hand_size"),
        ({"options": {"hand_size": True}}, "options.hand_size"),
        ({"options": {"ace_high": 1}}, "options.ace_high"),
        ({"options": {"scoring": "best"}}, "options.scoring"),
    ],
)
def test_a_table_that_cannot_be_laid_names_the_field(setup, field):
    with refused("invalid_request") as caught:
        Table("go_boom", 2, **setup)
    assert caught.value.field == field


@pytest.mark.parametrize("typed", ["go_boom", "Go Boom", "go-boom", " GOBOOM "])
def test_a_games_name_is_read_as_people_type_it(typed):
    assert read_ruleset_name(typed) == "go_boom"


def test_joiners_take_the_lowest_open_seat_until_the_table_is_ready():
    table = Table("boink", [OPEN, PERSON, OPEN]).do(Join("North"))
    assert (table.view.seats[A].name, table.game.status) == ("North", "waiting")
    assert (table.do(Join()).game.status, table.game.version) == ("ready", 2)


def test_only_a_player_that_the_host_seated_is_the_hosts_to_control():
    table = Table("boink", [OPEN] * 3).do(Join(), Fill(B, "player"), Fill(C, "bot"))
    assert [seat.host_controlled for seat in table.view.seats] == [False, True, False]
    assert table.view.seats[C].level == "casual"


@pytest.mark.parametrize("going", [Leave(B), Remove(B)])
def test_going_before_the_deal_opens_the_seat_again(going):
    table = Table("boink", [PERSON, OPEN]).do(Join("North"), going)
    assert (kinds(table), table.view.seats[B].name, table.game.status) == (["player", "open"], None, "waiting")


def test_leaving_mid_game_hands_the_cards_to_a_bot():
    table = Table("boink", 2).deal()
    hand = table.hand(A)
    assert (kinds(table.do(Leave(A))), table.hand(A), table.game.bot_turn.seat) == (["bot", "player"], hand, A)


def test_dropping_a_seat_lays_the_table_for_one_fewer():
    table = Table("go_boom", [PERSON] * 7 + [OPEN])
    assert (table.view.options.packs, table.view.dealer) == (2, 7)
    table.do(DropSeat(7)).deal()
    assert (table.view.options.packs, table.view.dealer, table.shows.stock_count) == (1, A, 3)


@pytest.mark.parametrize(
    ("seats", "action", "code"),
    [
        ([PERSON, BOT], Join(), "table_full"),
        ([PERSON, OPEN], Fill(A, "bot"), "seat_taken"),
        ([PERSON, OPEN], Fill(C, "bot"), "seat_not_found"),
        ([PERSON, OPEN], Leave(-1), "seat_not_found"),
        ([PERSON, OPEN], Remove(B), "seat_empty"),
        ([PERSON, BOT], Leave(B), "seat_empty"),
        ([PERSON, OPEN], DropSeat(B), "seat_needed"),
        ([PERSON, OPEN, PERSON], DropSeat(B), "not_last_seat"),
        ([PERSON, OPEN, PERSON], DropSeat(C), "seat_taken"),
        ([PERSON, PERSON], Rematch("next"), "wrong_status"),
    ],
)
def test_the_lobby_refuses_with_one_code_a_reason(seats, action, code):
    with refused(code):
        Table("boink", seats).do(action)


def test_a_seat_with_a_preset_hand_cannot_be_dropped():
    with refused("seat_needed"):
        Table("boink", [PERSON, PERSON, OPEN], preset_deals=(preset("", "", "2C"),)).do(DropSeat(C))


@pytest.mark.parametrize("action", [Fill(A, "bot"), Remove(A), DropSeat(B)])
def test_the_seats_are_settled_by_the_first_deal_even_between_deals(action):
    table = Table("boink", 2).deal().arrange("2C", "3C").play("A 2C, B 3C")
    with refused("wrong_status"):
        table.do(action)


@pytest.mark.parametrize("action", [Join(), Abort("host"), Rematch("another")])
def test_a_game_that_is_over_takes_one_rematch_and_no_newcomer(action):
    table = Table("boink", [PERSON, OPEN]).do(Abort("host"), Rematch("next"))
    assert (table.result, table.game.rematch_id, len(table.events("game_aborted"))) == (
        ("aborted", "host", ()),
        "next",
        1,
    )
    with refused("wrong_status"):
        table.do(action)
