"""Leaving and being removed."""

import pytest

from tests.live.scenes import OPEN, bombed, events_until, leave, of_type, ticket
from tests.support.client import ok, refusal


def remove(table, seat):
    ok(table.api.post(f"{table.path}/seats/{seat}/remove", table.host))


@pytest.mark.parametrize(("go", "dealt"), [(leave, False), (remove, False), (leave, True)])
def test_the_token_of_one_who_has_gone_stops_at_once_with_its_tickets_and_streams(api, other_api, long_poll, go, dealt):
    table = api.create(seats=[{}, OPEN], auto_deal=dealt, dealer=1)
    afar = table.through(other_api)
    token = afar.join()["token"]
    query = {"ticket": ticket(table, token)}
    with table.stream(1) as near, afar.stream(1) as far, afar.stream(**query) as ticketed, afar.stream(0) as staying:
        for stream in (near, far, ticketed, staying):
            next(stream)
        answer = long_poll(afar, token, beside=3)

        go(table, 1)

        # This server remembers the game as it was, with the token still good.
        refused = [afar.try_move(1, "draw"), other_api.post(f"{table.path}/deals", token), answer.result()]
        refused += [other_api.get(table.path, token), other_api.get(f"{table.path}/stream", **query)]
        assert list(map(refusal, refused)) == [(401, "invalid_credentials")] * 5
        assert list(near) == list(far) == list(ticketed) == []
        (left,) = next(staying)["events"]
        assert (left["type"], left["seat"], left["kind"]) == ("seat_left", 1, "bot" if dealt else "open")


def test_whoever_takes_a_reopened_seat_is_not_seen_through_the_old_token_or_ticket(api):
    table = api.create(seats=[{}, OPEN], auto_deal=False)
    token = table.join()["token"]
    old_ticket = ticket(table, token)
    leave(table, 1)
    assert table.view()["status"] == "waiting"

    assert table.join()["seat"] == 1

    assert refusal(api.get(table.path, token)) == (401, "invalid_credentials")
    assert refusal(api.get(table.path, ticket=old_ticket)) == (401, "invalid_credentials")


@pytest.mark.parametrize("ruleset", ["go_boom", "boink"])
def test_a_bot_takes_over_from_a_leaver_so_that_the_other_can_finish(api, other_api, ruleset):
    table = api.create(ruleset, [{}, {"name": "South"}], auto_deal=True, bot_delay_ms=0, seed="leaver")

    leave(table.through(other_api), 1)

    game = table.play_out()
    assert (game["status"], game["seats"][1]["kind"], game["seats"][1]["name"]) == ("finished", "bot", "South")
    assert refusal(api.get(table.path, table.host, seat=1)) == (403, "seat_not_yours")


def test_the_bot_answers_a_bomb_that_its_seat_walked_away_from(api):
    table, lit = bombed(api, pace_ms=10_000, bot_delay_ms=0)

    leave(table, 1)

    with table.stream(after=lit["version"]) as stream:
        events = events_until(stream, lit["version"] + 2)
    assert [event["seat"] for event in events[:2]] == [1, 1]
    assert not of_type(events, "bomb_exploded")


def test_a_table_that_everyone_has_left_plays_itself_out(api):
    table = api.create(auto_deal=True, bot_delay_ms=0, dealer=0, seed="deserted")

    leave(table, 0)
    leave(table, 1)

    with table.stream() as stream:
        assert events_until(stream)[-1]["type"] == "game_finished"


def test_nobody_can_leave_for_another_seat(api):
    table = api.create()

    assert refusal(api.post(f"{table.path}/seats/1/leave", table.tokens[0])) == (403, "seat_not_yours")
