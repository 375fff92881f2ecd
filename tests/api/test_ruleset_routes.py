"""A set-up form can be drawn from `/rulesets` alone."""

import pytest

from tests.support.client import ok, refusal


@pytest.fixture(params=["go_boom", "card_explosion", "boink"])
def ruleset(api, request):
    return ok(api.get(f"/v1/rulesets/{request.param}"))


def test_the_list_holds_each_ruleset_whole(api, ruleset):
    assert ruleset in ok(api.get("/v1/rulesets"))["rulesets"]
    assert ruleset["how_to_play"]


@pytest.mark.parametrize("typed", ["Go Boom", "go-boom", "GO_BOOM"])
def test_a_ruleset_is_found_by_its_name_as_typed(api, typed):
    assert ok(api.get(f"/v1/rulesets/{typed}"))["ruleset"] == "go_boom"


def test_an_unknown_ruleset_is_answered_with_the_known_ones(api):
    response = api.get("/v1/rulesets/poker")

    assert refusal(response) == (404, "ruleset_not_found")
    assert "go_boom, card_explosion, boink" in response.json()["detail"]


def test_the_stated_seat_limits_are_the_real_ones(api, ruleset):
    def status(seats):
        return api.post("/v1/games", json={"ruleset": ruleset["ruleset"], "seats": [{}] * seats}).status_code

    fewest, most = ruleset["min_seats"], ruleset["max_seats"]

    assert [status(seats) for seats in (fewest - 1, fewest, most, most + 1)] == [422, 201, 201, 422]


def test_a_game_shows_every_option_at_its_stated_default(api, ruleset):
    in_force = api.create(ruleset["ruleset"], 3).view()["options"]

    assert set(in_force) == {option["name"] for option in ruleset["options"]}
    for option in ruleset["options"]:
        assert option["default"] in (None, in_force[option["name"]])


def test_each_option_takes_the_ends_of_its_stated_range_and_nothing_beyond(api, ruleset):
    def create(name, value):
        # The one option whose range depends on another.
        options = {name: value} | ({"min_pace_ms": 50} if name == "pace_ms" else {})
        return api.post("/v1/games", json={"ruleset": ruleset["ruleset"], "seats": [{}] * 3, "options": options})

    for option in ruleset["options"]:
        name = option["name"]
        if option["type"] == "integer":
            good, bad = [option["minimum"], option["maximum"]], [option["minimum"] - 1, option["maximum"] + 1]
        else:
            good, bad = option.get("choices", [True, False]), ["maybe", 1]
        for value in good:
            assert create(name, value).status_code == 201, (name, value)
        for value in bad:
            assert [error["field"] for error in create(name, value).json()["errors"]] == [f"options.{name}"]
