import json

import pytest

from boomtable.rules.actions import Rematch
from tests.audit.records import GAMES, plain_game, record_of
from tests.rules.table import SECRET, B, Table


def test_a_record_is_plain_json_data():
    record = record_of(plain_game())
    assert json.loads(json.dumps(record)) == record


def test_a_record_holds_the_secret_the_entropy_and_every_action_with_its_time():
    table = plain_game()
    record = record_of(table)
    assert (record["shuffle"]["secret"], record["entropy"]) == (SECRET, [{"version": 1, "seat": B, "entropy": "luck"}])
    assert [entry["version"] for entry in record["actions"]] == list(range(1, table.game.version + 1))
    assert record["actions"][0] == {
        "version": 1,
        "at": "2030-01-01T12:00:00.000Z",
        "action": {"type": "deal", "seat": B, "entropy": "luck"},
    }


def test_a_deal_is_recorded_as_the_cards_fell():
    table = plain_game()
    dealt = Table("go_boom", 3).do(table.log[0].action).game.state
    (deal,) = record_of(table)["deals"]
    assert (deal["hands"], deal["stock"]) == ([list(hand) for hand in dealt.hands], list(dealt.stock))


def test_a_rematch_does_not_change_the_record():
    assert record_of(plain_game().do(Rematch("next"))) == record_of(plain_game())


def test_a_game_in_play_has_no_record():
    with pytest.raises(ValueError, match="until it is over"):
        record_of(Table("boink", 2).deal())


def test_a_seat_that_is_out_is_recorded_with_an_empty_hand():
    hands = record_of(GAMES["seats that are out"]())["deals"][-1]["hands"]
    assert (len(hands), {len(hand) for hand in hands}) == (5, {0, 5})
