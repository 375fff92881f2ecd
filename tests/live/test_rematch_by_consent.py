"""A rematch that deals in only those who want it."""

import pytest

from tests.live.scenes import OPEN, abort, bot, leave, together, verified
from tests.support.client import Table, ok, refusal


@pytest.fixture
def table(api):
    """A game that is over, between North, a bot and South."""
    table = api.create(
        seats=[{"name": "North"}, bot(), OPEN], rematch="by_consent", auto_deal=True, bot_delay_ms=60_000
    )
    table.join(name="South")
    abort(table)
    return table


def ask(table, seat):
    return table.api.post(f"{table.path}/rematch", table.host if seat is None else table.tokens[seat])


def follow_up(table):
    game = ok(ask(table, None))
    again = Table(table.api, table.created | {"game": game, "invite_code": game["invite_code"]})
    again.tokens = dict(table.tokens)
    return again


def seats(game):
    return [(seat["kind"], seat["name"], seat["held"]) for seat in game["seats"]]


def test_the_cards_are_dealt_when_the_last_person_has_asked(table, other_api):
    first = ok(ask(table, 0))
    assert (first["status"], first["rematch"]) == ("waiting", "by_consent")
    assert seats(first) == [("player", "North", False), ("bot", None, False), ("open", "South", True)]
    assert ok(ask(table, 0))["version"] == first["version"]

    last = ok(ask(table.through(other_api), 2))

    assert (last["id"], last["status"], last["you"]["seat"]) == (first["id"], "playing", 2)
    again = follow_up(table)
    abort(again)
    assert len(verified(again).deals) == 1


def test_all_who_ask_at_once_are_seated_in_one_game(api, other_api):
    table = api.create(seats=4, rematch="by_consent")
    abort(table)
    sides = table, table.through(other_api)

    views = together(lambda seat: ok(ask(sides[seat % 2], seat)), range(4))

    again = follow_up(table)
    assert ({view["id"] for view in views}, again.view()["status"]) == ({again.id}, "ready")


def test_a_held_seat_is_not_for_strangers_until_the_host_releases_it(table, api):
    again = follow_up(table)
    invite = {"invite_code": again.invite_code}
    assert ok(api.post("/v1/invites/lookup", json=invite))["open_seats"] == 0
    assert refusal(api.post(f"{again.path}/seats", json=invite)) == (409, "table_full")

    (released,) = ok(api.post(f"{again.path}/seats/2/remove", table.host))["events"]

    assert (released["reason"], again.join(name="West")["seat"]) == ("released", 2)
    assert refusal(ask(table, 2)) == (409, "seat_released")
    assert refusal(api.get(again.path, table.tokens[2])) == (401, "invalid_credentials")


@pytest.mark.parametrize("leaves", ["before it is made", "the old game", "the new game"])
def test_a_leavers_seat_is_open_to_anybody(table, other_api, leaves):
    if leaves != "before it is made":
        follow_up(table)

    leave((follow_up(table) if leaves == "the new game" else table).through(other_api), 2)

    again = follow_up(table)
    assert seats(again.view())[2] == ("open", None, False)
    assert refusal(other_api.get(again.path, table.tokens[2])) == (401, "invalid_credentials")
    assert again.join()["seat"] == 2


def test_leaving_a_finished_game_keeps_its_record_and_opens_the_seat_in_an_automatic_rematch(api, other_api):
    table = api.create(seats=[{}, {"name": "South"}], options={"hand_size": 1}, auto_deal=True)
    table.play_out()
    record = ok(api.get(f"{table.path}/record"))

    leave(table.through(other_api), 1)

    assert seats(table.view())[1] == ("player", "South", False)
    assert seats(ok(ask(table, 0)))[1] == ("open", None, False)
    assert ok(api.get(f"{table.path}/record")) == record
    assert "held_seats" not in record["setup"]
    assert refusal(api.get(table.path, table.host, seat=1)) == (403, "seat_not_yours")


def test_the_host_consents_for_a_player_of_its_own_by_naming_the_seat(table, api):
    assert seats(ok(ask(table, None)))[0] == ("open", "North", True)

    assert seats(ok(api.post(f"{table.path}/rematch", table.host, seat=0)))[0] == ("player", "North", False)


def test_a_deleted_rematch_is_said_to_be_so(table, api):
    ok(api.delete(follow_up(table).path, table.host))

    assert ask(table, 0).json()["detail"] == "This game's rematch has been deleted."
    leave(table, 0)
