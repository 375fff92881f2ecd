"""Filling a table before the deal."""

import re

import pytest

from tests.live.scenes import OPEN, abort, bot, of_type, together
from tests.support.client import ok, refusal


def try_join(table, **body):
    return table.api.post(f"{table.path}/seats", json={"invite_code": table.invite_code} | body)


def as_host(table, seat, verb, body=None):
    return table.api.post(f"{table.path}/seats/{seat}/{verb}", table.host, body)


def test_the_code_alone_takes_a_friend_to_the_table_on_any_server(api, other_api):
    table = api.create(seats=[{"name": "North"}, OPEN], visibility="private")

    found = ok(other_api.post("/v1/invites/lookup", json={"invite_code": table.invite_code}))
    joined = table.through(other_api).join(name="South")

    assert (found["id"], found["open_seats"], found["shuffle"]) == (table.id, 1, table.view(0)["shuffle"])
    assert (joined["seat"], joined["game"]["status"], joined["game"]["you"]["seat"]) == (1, "ready", 1)
    seats = table.view(1)["seats"]
    assert [(seat["name"], seat["host_controlled"]) for seat in seats] == [("North", True), ("South", False)]


def test_a_code_has_no_characters_that_look_alike(api):
    codes = [api.create(seats=[{}, OPEN]).invite_code for _ in range(20)]

    assert len(set(codes)) == 20
    assert all(re.fullmatch(r"\w{3}-\w{3}-\w{3}", code) for code in codes)
    assert not set("".join(codes)) & set("0OQD1IL2Z5S6G8BUV")


@pytest.mark.parametrize("between", ["", " ", " - ", "\N{EN DASH}", "\N{NO-BREAK SPACE}"])
def test_a_code_is_taken_in_any_case_with_any_spaces_and_dashes(api, between):
    table = api.create(seats=[{}, OPEN])
    typed = f" {table.invite_code.lower().replace('-', between)} "

    assert ok(api.post("/v1/invites/lookup", json={"invite_code": typed}))["id"] == table.id
    assert ok(try_join(table, invite_code=typed))["seat"] == 1


def test_each_way_of_failing_to_join_has_its_own_code(api):
    table, another = api.create(seats=[{}, OPEN]), api.create(seats=[{}, OPEN])

    assert refusal(api.post("/v1/invites/lookup", json={"invite_code": "000"})) == (404, "invite_not_found")
    assert refusal(api.post(f"{table.path}/seats", json={})) == (403, "invite_required")
    assert refusal(try_join(table, invite_code=another.invite_code)) == (403, "wrong_invite")
    table.join()
    assert refusal(try_join(table)) == (409, "table_full")
    abort(another)
    assert refusal(try_join(another)) == (409, "wrong_status")


def test_a_public_game_is_listed_and_open_to_anyone_until_it_is_full(api, other_api):
    table = api.create("boink", [{}, OPEN], visibility="public")

    def listed():
        page = ok(other_api.get("/v1/games", ruleset="boink", status="waiting", open_seats=1))
        return table.id in [game["id"] for game in page["games"]]

    assert listed()
    assert ok(other_api.post(f"{table.path}/seats", json={}))["seat"] == 1
    assert not listed()


def test_ten_simultaneous_joins_for_three_seats_give_each_seat_out_once(api, other_api):
    table = api.create(seats=[{}, OPEN, OPEN, OPEN])

    answers = together(try_join, [table, table.through(other_api)] * 5)

    seated = [answer.json() for answer in answers if answer.is_success]
    assert sorted(each["seat"] for each in seated) == [1, 2, 3]
    assert [refusal(answer) for answer in answers if answer.is_error] == [(409, "table_full")] * 7
    assert all(ok(other_api.get(table.path, each["token"]))["you"]["seat"] == each["seat"] for each in seated)
    assert table.view()["version"] == 3


def test_the_join_that_fills_the_table_makes_an_automatic_deal(api):
    table = api.create(seats=[{}, OPEN], auto_deal=True)

    assert len(table.join()["game"]["you"]["hand"]) == 7


def test_the_host_fills_seats_with_a_bot_and_a_player_of_its_own_but_cannot_act_for_a_joiner(api):
    table = api.create(seats=[OPEN] * 3)
    table.join()

    robot, own = ok(as_host(table, 1, "fill", bot("random"))), ok(as_host(table, 2, "fill", {"name": "West"}))

    assert robot["token"] is None
    assert ok(api.get(table.path, own["token"])) == ok(api.get(table.path, table.host, seat=2))
    assert refusal(as_host(table, 0, "fill", {})) == (409, "seat_taken")
    assert refusal(api.get(table.path, table.host, seat=0)) == (403, "seat_not_yours")
    reasons = [event["reason"] for event in of_type(table.events(), "seat_taken")]
    assert reasons == ["joined", "seated_by_host", "seated_by_host"]


def test_the_host_starts_with_fewer_seats(api):
    table = api.create(seats=[{}, OPEN, OPEN], dealer=2)

    assert refusal(api.delete(f"{table.path}/seats/1", table.host)) == (422, "not_last_seat")
    ok(api.delete(f"{table.path}/seats/2", table.host))
    assert refusal(api.delete(f"{table.path}/seats/1", table.host)) == (422, "seat_needed")
    table.join()

    assert len(table.play_out()["seats"]) == 2


def test_after_the_deal_the_host_cannot_rearrange_the_table(api):
    table = api.create(seats=3, auto_deal=True)

    answers = (
        as_host(table, 2, "remove"),
        as_host(table, 2, "fill", {}),
        api.delete(f"{table.path}/seats/2", table.host),
    )

    assert list(map(refusal, answers)) == [(409, "wrong_status")] * 3
