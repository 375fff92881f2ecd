"""Deals, and where their cards come from: chance with entropy, a seed, or a preset. The record shows which."""

import hashlib
import json

import pytest

from tests.support.client import ok, refusal


def hands(table):
    return [table.view(seat)["you"]["hand"] for seat in table.tokens]


def add_entropy(table, seat, entropy):
    return table.api.post(f"{table.path}/seats/{seat}/entropy", table.tokens[seat], {"entropy": entropy})


def abort_and_get_record(table):
    ok(table.api.post(f"{table.path}/abort", table.host))
    return ok(table.api.get(f"{table.path}/record", table.host))


def test_a_seat_may_deal_and_is_shown_only_its_own_cards(api):
    table = api.create()

    update = ok(api.post(f"{table.path}/deals", table.tokens[1]))

    game = update["game"]
    assert (game["status"], game["deal"], game["to_act"], update["after"], update["cursor"]) == (
        "playing",
        1,
        [1],
        0,
        1,
    )
    dealt = [event for event in update["events"] if event["type"] == "cards_dealt"]
    assert [(event["count"], event.get("cards")) for event in dealt] == [(7, None), (7, game["you"]["hand"])]


def test_a_game_is_dealt_only_when_it_is_ready(api, table):
    waiting = api.create(seats=[{}, {"kind": "open"}], auto_deal=True)

    for each in (waiting, table):
        assert refusal(api.post(f"{each.path}/deals", each.host)) == (409, "wrong_status")


def test_auto_deal_deals_within_the_creation_or_the_join_that_fills_the_table(api):
    assert api.create(auto_deal=True).created["game"]["status"] == "playing"
    assert len(api.create(seats=[{}, {"kind": "open"}], auto_deal=True).join()["game"]["you"]["hand"]) == 7


@pytest.mark.parametrize(("auto_deal", "status", "deal"), [(False, "ready", 1), (True, "playing", 2)])
def test_the_move_that_ends_a_deal_makes_the_next_only_with_auto_deal(api, auto_deal, status, deal):
    table = api.create(hands=["9S", "6S"], options={"hand_size": 1, "scoring": "winner_collects"}, auto_deal=auto_deal)
    if not auto_deal:
        table.deal()

    game = table.move(1, "6S")["game"]

    assert (game["status"], game["deal"], game["table"]["scores"]) == (status, deal, [0, 9])


def test_the_same_seed_deals_the_same_cards_on_any_server_and_is_never_shown(api, other_api):
    first, second = (each.create(seed="marmalade", auto_deal=True) for each in (api, other_api))

    assert hands(first) == hands(second) != hands(api.create(seed="Marmalade", auto_deal=True))
    assert first.view()["shuffle"] == {"source": "seed", "commitment": None}
    assert "marmalade" not in json.dumps([first.created, first.events(0), abort_and_get_record(first)])


def test_a_short_preset_is_filled_from_the_shuffle_and_its_stock_is_drawn_from_the_front(api):
    table = api.create(hands=["2C 3C", "6S"], stock="4D 5S", options={"hand_size": 2}, auto_deal=True)
    assert table.view()["shuffle"] == {"source": "preset", "commitment": None}
    assert table.view(1)["you"]["hand"][0] == "6S"
    assert len(table.view(1)["you"]["hand"]) == 2

    table.move(1, "6S")

    assert table.move(0, "draw")["game"]["you"]["hand"] == ["2C", "3C", "4D", "5S"]


@pytest.mark.parametrize(
    ("preset", "field"),
    [
        ({"hands": [["6S"], ["6S"]]}, "preset_deals.0"),
        ({"hands": [["X1"]]}, "preset_deals.0"),
        ({"hands": [[], [], []]}, "preset_deals.0.hands"),
        ({"hands": [[f"{rank}S" for rank in "23456789"]]}, "preset_deals.0.hands.0"),
        ({"stock": ["1S"]}, "preset_deals.0.stock.0"),
    ],
)
def test_an_impossible_preset_is_refused_by_name(api, preset, field):
    response = api.post("/v1/games", json={"ruleset": "go_boom", "seats": [{}, {}], "preset_deals": [preset]})

    assert refusal(response) == (422, "invalid_request")
    assert [error["field"] for error in response.json()["errors"]] == [field]


def test_entropy_is_public_and_the_record_lists_it(api):
    table = api.create()

    ok(add_entropy(table, 0, "dice: 4 6"))
    ok(api.post(f"{table.path}/deals", table.tokens[1], {"entropy": "🎲"}))

    assert [event["entropy"] for event in table.events() if event["type"] == "entropy_added"] == ["dice: 4 6", "🎲"]
    assert abort_and_get_record(table)["entropy"] == [
        {"version": 1, "seat": 0, "entropy": "dice: 4 6"},
        {"version": 2, "seat": 1, "entropy": "🎲"},
    ]


def test_entropy_is_taken_only_from_a_seat_of_a_random_game_before_a_deal(api):
    ready = api.create()

    assert refusal(add_entropy(api.create(seed="fixed"), 0, "x")) == (422, "entropy_not_taken")
    assert refusal(add_entropy(api.create(hands=["6S"]), 0, "x")) == (422, "entropy_not_taken")
    assert refusal(add_entropy(api.create(auto_deal=True), 0, "x")) == (409, "wrong_status")
    assert refusal(api.post(f"{ready.path}/deals", ready.host, {"entropy": "x"})) == (422, "entropy_needs_seat")


def test_the_secret_is_shown_nowhere_until_the_record_opens_the_commitment(api):
    table = api.create(visibility="public", auto_deal=True)
    early = [
        api.get(table.path + suffix, token)
        for token in (None, table.host, table.tokens[0])
        for suffix in ("", "/updates", "/record")
    ]
    early += [api.get("/v1/games"), api.post("/v1/invites/lookup", json={"invite_code": table.invite_code})]
    assert refusal(early[2]) == (409, "wrong_status")

    secret = abort_and_get_record(table)["shuffle"]["secret"]

    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == table.created["game"]["shuffle"]["commitment"]
    assert secret not in json.dumps(table.created) + "".join(response.text for response in early)


def test_a_record_holds_every_hand_and_nothing_of_the_hosts(api):
    table = api.create(metadata={"room": "cellar"}, auto_deal=True)
    dealt = hands(table)

    record = abort_and_get_record(table)

    assert record["deals"][0]["hands"] == dealt
    assert record == ok(api.get(f"{table.path}/record"))
    assert not [hidden for hidden in ("cellar", table.invite_code, "bt_") if hidden in json.dumps(record)]
