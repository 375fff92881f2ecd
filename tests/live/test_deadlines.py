"""Bombs and the turn clock, with nobody sending a request. benchmarks/ measures how promptly they fire."""

import time

from tests.live.scenes import bombed, events_until, ms, of_type
from tests.support.client import Api, ok, refusal
from tests.support.postgres import sql
from tests.support.waiting import wait_until


def test_a_bomb_is_announced_once_on_every_server_and_an_answer_is_then_too_late_on_each(api, other_api):
    table, lit = bombed(api, pace_ms=250)
    sides = table, table.through(other_api)
    with sides[0].stream(after=lit["version"]) as near, sides[1].stream(after=lit["version"]) as far:
        (exploded,) = events_until(near, lit["version"] + 1)
        assert events_until(far, lit["version"] + 1) == [exploded]

    assert (exploded["type"], exploded["seat"], exploded["card"]) == ("bomb_exploded", 1, "3C")
    assert ms(exploded["at"]) >= ms(lit["deadline"]["at"]) == ms(table.events()[-2]["at"]) + 500
    for side in sides:
        assert refusal(side.try_move(1, "4D")) == (409, "too_late")
        assert refusal(side.try_move(1, "4D", expected_version=lit["version"])) == (409, "too_late")
    assert of_type(table.events(), "bomb_exploded") == [exploded]


def test_an_answer_in_time_defuses_the_bomb_from_another_server(api, other_api):
    table, lit = bombed(api, pace_ms=10_000)

    update = table.through(other_api).move(1, "4D")

    assert lit["deadline"]["kind"] == "countdown"
    assert 0 < lit["deadline"]["remaining_ms"] <= 20_000
    assert of_type(update["events"], "bomb_defused")
    assert update["game"]["deadline"] is None


def test_an_answer_racing_its_deadline_is_accepted_or_too_late_and_never_both(api, other_api):
    early_ms, raced = 0, []
    for attempt in range(16):
        table, lit = bombed(api, pace_ms=50)
        deadline_ms = ms(lit["deadline"]["at"])
        time.sleep(max((deadline_ms - early_ms) / 1000 - time.time(), 0))
        key = "racing" if attempt % 4 < 2 else None
        answer = table.through((api, other_api)[attempt % 2]).try_move(1, "4D", key=key)
        # Home in on the moment at which it could go either way.
        early_ms += -2 if answer.is_success else 2
        raced.append((table, deadline_ms, answer))

    for table, deadline_ms, answer in raced:
        (outcome,) = (event for event in table.events() if event["type"] in ("bomb_defused", "bomb_exploded"))
        assert answer.is_success == (outcome["type"] == "bomb_defused") == (ms(outcome["at"]) < deadline_ms)
        assert answer.is_success or refusal(answer) == (409, "too_late")


def test_a_bomb_goes_off_once_although_the_server_that_took_it_is_killed(other_api, own_server):
    table, lit = bombed(Api(own_server.url), pace_ms=500)
    own_server.kill()
    table = table.through(other_api)

    with table.stream(after=lit["version"]) as stream:
        (exploded,) = events_until(stream, lit["version"] + 1)

    assert of_type(table.events(), "bomb_exploded") == [exploded]


def test_the_turn_clock_moves_for_a_seat_and_says_so(api, other_api):
    table = api.create(hands=["9S 6D 2C", "6S TH 3C"], options={"hand_size": 3}, turn_timeout_ms=200, auto_deal=True)
    dealt = table.created["game"]
    with table.through(other_api).stream(after=1) as stream:
        timed_out, played, *_ = next(update["events"] for update in stream if update["events"])

    assert (dealt["deadline"]["kind"], dealt["to_act"]) == ("turn", [1])
    assert (timed_out["type"], timed_out["seat"]) == ("turn_timed_out", 1)
    assert (played["type"], played["seat"], played["timed_out"]) == ("card_played", 1, True)
    assert played["card"] in ("6S", "TH", "3C")
    assert ms(played["at"]) >= ms(dealt["deadline"]["at"])


def test_a_table_where_only_the_clock_moves_is_dealt_and_then_abandoned(api, other_api):
    table = api.create(turn_timeout_ms=100, seed="abandoned")
    with table.through(other_api).stream() as stream:
        *by_the_clock, last = events_until(stream)

    assert of_type(by_the_clock, "deal_started")
    assert all(event["timed_out"] for event in by_the_clock)
    assert len(of_type(by_the_clock, "turn_timed_out")) == 8
    assert (last["type"], last["reason"]) == ("game_aborted", "abandoned")
    assert ok(api.get(f"{table.path}/record"))["result"]["end_reason"] == "abandoned"


def test_after_downtime_a_bomb_is_too_late_to_answer_and_a_game_gets_one_timeout(start_server, database_url):
    server = start_server()
    api = Api(server.url)
    table, _ = bombed(api, pace_ms=300)
    clocked = api.create(seats=8, turn_timeout_ms=200, auto_deal=True)
    server.kill()
    [(version, deadline_ms)] = sql(database_url, "SELECT version, deadline_ms FROM games WHERE id = %s", [clocked.id])
    wait_until(lambda: time.time() * 1000 > deadline_ms + 3 * 200)

    server.start()

    assert refusal(table.try_move(1, "4D")) == (409, "too_late")
    assert len(of_type(table.events(), "bomb_exploded")) == 1
    wait_until(lambda: clocked.view()["version"] >= version + 2)
    first, second, *_ = (ms(event["at"]) for event in of_type(clocked.events(after=version), "turn_timed_out"))
    assert first > deadline_ms + 3 * 200
    assert second >= first + 200
