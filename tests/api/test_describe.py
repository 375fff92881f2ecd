"""`?describe=true` over HTTP."""

import json
import re

import pytest

from tests.support.client import ok, refusal
from tests.support.contract import OPERATIONS, SPEC

ADDED = {"text", "phrase", "prompt", "prompt_phrase", "facts", "move_labels", "move_phrases"}


@pytest.fixture
def table(api):
    return api.create(seats=[{"name": "North"}, {"name": "South"}], hands=["9S 2C", "6S 2H"], auto_deal=True)


def without_words(data):
    if isinstance(data, dict):
        return {name: without_words(value) for name, value in data.items() if name not in ADDED}
    return list(map(without_words, data)) if isinstance(data, list) else data


def holds_a_view(schema, seen=()):
    names = set(re.findall(r'#/components/schemas/(\w+)"', json.dumps(schema))) - set(seen)
    return "Game" in names or any(holds_a_view(SPEC["components"]["schemas"][name], {*seen, *names}) for name in names)


def test_every_operation_that_gives_a_view_takes_describe():
    gives = {
        each["operationId"]: each
        for each in OPERATIONS.values()
        if holds_a_view(each["responses"]) or each["operationId"] == "streamUpdates"
    }

    assert {"createGame", "getGame", "makeMove", "joinGame", "streamUpdates"} <= gives.keys()
    for name, operation in gives.items():
        assert "describe" in [parameter.get("name") for parameter in operation["parameters"]], name


def test_it_only_adds_and_only_for_whoever_asks(table):
    before = table.updates(1)
    described = table.updates(1, describe="true")

    assert all(event["text"] for event in described["events"])
    assert without_words(described) == before == table.updates(1) == table.updates(1, describe="false")
    assert without_words(before) == before


def test_creating_moving_and_streaming_are_described(api, table):
    created = ok(api.post("/v1/games", json={"ruleset": "boink", "seats": [{}, {"kind": "open"}]}, describe="true"))
    assert created["game"]["prompt"] == "Waiting for one more player to join."

    with table.stream(0, after=1, describe="true") as stream:
        assert next(stream)["game"]["prompt"] == "Waiting for South."
        move = {"move": {"type": "play", "card": "6S"}}
        moved = ok(api.post(f"{table.path}/moves", table.token(1), move, describe="true"))
        heard = next(stream)

    assert [event["text"] for event in moved["events"]] == ["You played the six of spades."]
    assert [event["text"] for event in heard["events"]] == ["South played the six of spades."]
    assert heard["game"]["you"]["move_labels"][0] == "Play the nine of spades"


def test_every_key_is_among_the_rulesets_phrases(api, table):
    update, phrases = table.updates(1, describe="true"), ok(api.get("/v1/rulesets/go_boom"))["phrases"]
    game = update["game"]
    used = [
        game["prompt_phrase"],
        *game["you"]["move_phrases"],
        *(each["phrase"] for each in update["events"] + game["facts"]),
    ]

    for phrase in used:
        assert set(re.findall(r"\{(\w+)", phrases[phrase["key"]])) <= phrase["values"].keys()


@pytest.mark.parametrize(("typed", "is_on"), [("1", True), ("True", True), ("0", False)])
def test_it_is_read_as_clients_write_it(table, typed, is_on):
    assert ("prompt" in table.updates(describe=typed)["game"]) == is_on


def test_any_other_value_is_refused(api, table):
    assert refusal(api.get(table.path, describe="perhaps")) == (422, "invalid_request")


def test_twin_games_are_described_alike(api):
    def seen_by_the_others(held):
        hands = [f"{held} 2D 3D 4D 6D 7D 8D 9D TD JD 2H 3H 4H 6H 7H", "X1 X2 5C 2C 3C 4C 6C 7C 8C 9C TC JC 8H 9H TH"]
        table = api.create("card_explosion", 3, hands=hands, auto_deal=True, options={"countdown": "untimed"})
        table.move(1, {"type": "choose_starter", "seat": 1})
        table.move(1, {"type": "play", "card": "X1"})
        updates = [table.updates(seat, describe="true") for seat in (1, None)]
        return [([each["text"] for each in update["events"]], update["game"]["facts"]) for update in updates]

    assert seen_by_the_others("KS") == seen_by_the_others("2S")


def test_a_refusal_has_its_values_and_when_asked_its_words(api):
    table = api.create(hands=["9S 6D", "6S TH"], options={"hand_size": 2}, auto_deal=True)
    table.move(1, "6S")
    path, token, move = f"{table.path}/moves", table.tokens[0], {"move": {"type": "play", "card": "KH"}}

    plain, told = (api.post(path, token, move, describe=each).json() for each in (False, True))

    assert (plain["params"], "text" in plain) == ({"card": "KH"}, False)
    assert told["text"] == "You do not have the king of hearts."
    assert told["phrase"] == {"key": "refusal.card_not_in_hand", "values": {"card": "KH"}}
    assert api.post(path, token, {"move": {"type": "pass"}}, describe=True).json()["text"]
    assert api.get("/v1/nothing").json()["params"] == {}
