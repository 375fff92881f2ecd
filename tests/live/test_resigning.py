"""Resigning, by the seat or by the host."""

import pytest

from tests.live.scenes import OPEN, abort, events_until, leave, of_type, together, verified
from tests.support.client import ok, refusal


def resign(table, seat, token=None, **more):
    return table.api.post(f"{table.path}/seats/{seat}/resign", token or table.tokens[seat], **more)


@pytest.mark.parametrize("ruleset", ["go_boom", "card_explosion", "boink"])
def test_the_other_of_two_wins_at_once_and_the_record_verifies(api, other_api, ruleset):
    table = api.create(ruleset, auto_deal=True)
    with table.through(other_api).stream(1, describe="true") as stream:
        game = ok(resign(table, 0))["game"]
        ended = events_until(stream)[-1]

    assert (game["status"], game["end_reason"], game["winners"], game["to_act"]) == ("finished", "resigned", [1], [])
    assert [(each["seat"], each["forfeited"]) for each in game["standings"]] == [(1, False), (0, True)]
    assert ended["text"] == "You won the game, as everybody else gave up."
    assert verified(table).winners == (1,)


def test_a_bot_plays_on_while_the_token_only_watches(api, other_api):
    table = api.create(seats=3, auto_deal=True, hints=True, bot_delay_ms=60_000)
    move = table.view(1)["you"]["legal_moves"][0]
    afar = table.through(other_api)

    ok(resign(table, 1))

    view = ok(other_api.get(table.path, table.tokens[1], describe="true"))
    assert (view["to_act"], view["seats"][1]["kind"], view["you"]["legal_moves"]) == ([1], "bot", [])
    assert view["prompt"] == "A bot is playing your cards."
    refused = [
        afar.try_move(1, move),
        other_api.post(f"{table.path}/moves", table.host, {"move": move}, seat=1),
        other_api.get(f"{table.path}/hint", table.tokens[1]),
        other_api.post(f"{table.path}/deals", table.tokens[1]),
        resign(afar, 1),
    ]
    assert list(map(refusal, refused)) == [(409, "seat_forfeited")] * 5
    assert refused[0].json()["legal_moves"] == []


def test_a_game_with_a_resigned_seat_is_played_to_its_end(api):
    table = api.create(seats=3, options={"hand_size": 2}, auto_deal=True, bot_delay_ms=0, seed="resigned")
    ok(resign(table, 1))

    assert table.play_out()["end_reason"] == "went_out"
    assert verified(table).end_reason == "went_out"


def test_the_host_resigns_a_no_show_and_everybody_is_told_who_did(api, other_api):
    table = api.create(seats=[{}, OPEN])
    table.join(name="East")

    update = ok(resign(table.through(other_api), 1, table.host))

    (told,) = of_type(table.events(1), "seat_resigned")
    assert (told["seat"], told["name"], told["reason"]) == (1, "East", "no_show")
    assert (update["game"]["winners"], update["game"]["you"]) == ([0], None)
    assert verified(table).deals == ()


def test_the_host_is_told_of_a_seat_that_is_not_there(api):
    table = api.create()

    assert refusal(resign(table, 2, table.host)) == (404, "seat_not_found")


def test_of_two_who_resign_at_once_the_later_has_won(api, other_api):
    table = api.create(auto_deal=True)
    sides = table, table.through(other_api)

    statuses = [answer.status_code for answer in together(lambda seat: resign(sides[seat], seat), range(2))]

    assert sorted(statuses) == [200, 409]
    assert table.view()["winners"] == [statuses.index(409)]


def test_whoever_resigned_plays_the_rematch_unless_they_have_left(api):
    table = api.create(seats=4, auto_deal=True, bot_delay_ms=60_000)
    ok(resign(table, 0))
    ok(resign(table, 1))
    leave(table, 1)
    abort(table)

    again = ok(api.post(f"{table.path}/rematch", table.tokens[0]))

    assert [seat["kind"] for seat in again["seats"]] == ["player", "bot", "player", "player"]
    assert refusal(api.get(table.path, table.tokens[1])) == (401, "invalid_credentials")
    assert verified(table).status == "aborted"
