"""Two games that differ only in what a viewer may not know must look the same to that viewer."""

from boomtable.rules import engine, views
from boomtable.rules.actions import Leave, MakeMove
from boomtable.rules.cards import JOKERS, PACK
from boomtable.rules.moves import Play
from boomtable.rules.refusal import Refusal
from tests.rules.table import A, B, C, Table, boink, card_explosion, go_boom, moves, preset

SPECTATOR = None
CLOCK = {"turn_timeout_ms": 30_000}
PROBES = [*map(Play, PACK + JOKERS), *moves("draw, pass, take, rock, picks A, challenges B, challenges C, AS+5C>B")]


def answer(table, seat, move):
    try:
        _, change = engine.advance(table.game, MakeMove(seat, move), table.now_ms)
    except Refusal as refusal:
        return type(refusal), refusal.code, refusal.detail
    return change.version


def known_to(viewer, table):
    game = table.game
    events = [(each.version, each.at_ms, [event.seen_by(viewer) for event in each.events]) for each in table.log]
    public = table.view, events, game.fresh_from, game.deadline, game.bot_turn
    if viewer is SPECTATOR:
        return public
    return public, views.own_view(game, viewer), [answer(table, viewer, move) for move in PROBES]


def assert_only_known_to(insider, one, other):
    for viewer in (SPECTATOR, A, B, C):
        assert (known_to(viewer, one) != known_to(viewer, other)) == (viewer == insider), viewer


def test_nobody_else_can_tell_whether_the_target_holds_the_king():
    twins = [card_explosion("5C 2C", hand, "2H", setup=CLOCK) for hand in ("KS 9D", "8D 9D")]
    assert_only_known_to(B, *(table.play("A 5C") for table in twins))
    assert_only_known_to(B, *(table.wait(4000) for table in twins))
    assert_only_known_to(B, *(table.wait(30_000) for table in twins))


def test_a_bots_pace_does_not_tell_whether_it_holds_the_king():
    twins = [card_explosion("X1 2C", hand, "2H").do(Leave(B)).play("A X1") for hand in ("KS 9D", "8D 9D")]
    assert twins[0].game.bot_turn
    assert_only_known_to(B, *twins)


def test_a_throw_is_secret_until_both_are_in():
    twins = [Table("card_explosion", 3, preset_deals=(preset("X1", "X2"),), **CLOCK).deal() for _ in range(2)]
    assert_only_known_to(B, twins[0].play("B rock"), twins[1].play("B paper"))


def test_nobody_else_can_tell_whether_the_chooser_holds_one_joker_or_both():
    a, c, d = (" ".join(rank + suit for rank in "23456789TJ") for suit in "CHS")
    b = "2D 3D 4D 5D 6D 7D 8D 9D TD X1"
    deals = [preset(f"{a} AS", f"{b} {held}", f"{c} AH", f"{d} KS") for held in ("X2", "JD")]
    assert_only_known_to(B, *(Table("card_explosion", 4, preset_deals=(deal,)).deal() for deal in deals))


def test_the_leftovers_are_known_only_to_whoever_picks_them_up():
    twins = [card_explosion("5C 2C", "2D", "2H", leftovers=card).play("A 5C, B take") for card in ("KS", "8S")]
    assert_only_known_to(B, *twins)


def test_an_expelled_hand_stays_secret():
    twins = [card_explosion("2C", f"5D 3D {card}", "2H", fouls="penalize") for card in ("KS", "8S")]
    assert_only_known_to(B, *(table.play("A pass, B 5D@1, C pass, A pass, B 3D@1") for table in twins))


def test_nothing_shows_that_a_boink_card_was_withheld():
    twins = [boink("7C 2C 3C", f"9D 8D {card}", "4H 5H 6H", forced_play="challenge") for card in ("7D", "KD")]
    for script in ("A 7C, B 9D", "C 4H, A 2C, B 8D"):
        assert_only_known_to(B, *(table.play(script) for table in twins))


def test_the_hand_of_a_seat_that_is_out_of_boink_stays_secret():
    twins = [boink("7C 2C", f"7D {card}", "7H 2H", lives=1).play("A 7C, B 7D, C 7H") for card in ("2D", "KD")]
    assert_only_known_to(B, *twins)


def test_drawn_cards_are_known_only_to_the_seat_that_drew_them():
    twins = [go_boom("6S 2H", "2C", "2D", stock=stock).play("A 6S, B draw") for stock in ("3C 9S 4C", "4C 6D 3C")]
    assert_only_known_to(B, *twins)


def test_nobody_can_tell_the_order_of_the_stock():
    hands = [" ".join(rank + suit for rank in "2345678") for suit in "CDH"]
    one, other = (Table("go_boom", 3, preset_deals=(preset(*hands),), secret=digit * 64).deal() for digit in "01")
    assert one.game.state.stock != other.game.state.stock
    for viewer in (SPECTATOR, A, B, C):
        assert known_to(viewer, one) == known_to(viewer, other)
