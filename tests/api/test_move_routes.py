"""Moves, their refusals, and the updates that tell of them."""

from itertools import cycle, islice

import pytest

from boomtable import bounds
from boomtable.rules.engine import MAX_CHANGES
from tests.support.client import ok, refusal
from tests.support.postgres import sql


def plays(*cards):
    return [{"type": "play", "card": card} for card in cards]


def test_a_move_is_answered_with_the_movers_view_and_just_its_own_events(table):
    update = table.move(1, "6S", expected_version=1)

    assert (update["after"], update["cursor"]) == (1, 2)
    assert update["game"] == table.view(1)
    assert update["game"]["table"]["trick"] == [{"seat": 1, "card": "6S"}]
    assert [(event["version"], event["type"], event["card"]) for event in update["events"]] == [
        (2, "card_played", "6S")
    ]


@pytest.mark.parametrize(
    ("seat", "move", "expected_version", "refused"),
    [
        (1, "TH", None, (409, "not_your_turn")),
        (0, "9S", 1, (409, "stale_version")),
        (0, "9S", 3, (409, "stale_version")),
        (0, "AS", None, (422, "card_not_in_hand")),
        (0, "2C", None, (422, "does_not_follow")),
        (0, "draw", None, (422, "must_play")),
        (0, "take", None, (422, "move_not_in_game")),
    ],
)
def test_a_refused_move_changes_nothing_and_says_what_the_seat_can_do(table, seat, move, expected_version, refused):
    table.move(1, "6S")
    before = table.view(seat)

    response = table.try_move(seat, move, expected_version=expected_version)

    assert refusal(response) == refused
    assert response.json()["version"] == 2
    assert response.json()["legal_moves"] == before["you"]["legal_moves"] == (plays("9S", "6D") if seat == 0 else [])
    assert table.view(seat) == before


def test_a_move_before_the_deal_comes_at_the_wrong_moment(api):
    response = api.create().try_move(1, "6S")

    assert refusal(response) == (409, "wrong_status")
    assert (response.json()["version"], response.json()["legal_moves"]) == (0, [])


def test_a_server_whose_memory_is_behind_judges_a_move_on_the_stored_game(table, other_api):
    table.through(other_api).move(1, "6S")

    assert refusal(table.try_move(1, "TH")) == (409, "not_your_turn")
    assert table.move(0, "9S", expected_version=2)["cursor"] == 3


def test_updates_come_a_page_at_a_time_beside_the_current_view(table):
    for seat, card in ((1, "6S"), (0, "9S"), (0, "2C")):
        table.move(seat, card)

    pages = [table.updates(0, after=after, limit=3) for after in (0, 3, 4)]

    assert [(page["after"], page["cursor"], page["game"]["version"]) for page in pages] == [
        (0, 3, 4),
        (3, 4, 4),
        (4, 4, 4),
    ]
    assert [event for page in pages for event in page["events"]] == table.updates(0)["events"]
    assert pages[2]["events"] == []


def test_a_long_log_is_paged_without_being_asked(api):
    table = api.create(seats=3)
    for seat in islice(cycle(table.tokens), bounds.UPDATE_VERSIONS + 1):
        ok(api.post(f"{table.path}/seats/{seat}/entropy", table.tokens[seat], {"entropy": "again"}))

    assert table.updates()["cursor"] == bounds.UPDATE_VERSIONS


@pytest.mark.parametrize("after", ["2", "9" * 30, "-1", "1.5", "one"])
def test_a_cursor_that_the_game_has_not_reached_is_an_error(api, table, after):
    assert refusal(api.get(f"{table.path}/updates", after=after)) == (422, "bad_cursor")


def test_a_game_that_reaches_the_move_limit_is_aborted(api, servers, table):
    age = "UPDATE games SET version = %(at)s, state = jsonb_set(state::jsonb, '{version}', to_jsonb(%(at)s))::text"
    sql(servers[0].database_url, f"{age} WHERE id = %(id)s", {"at": MAX_CHANGES - 2, "id": table.id})

    assert table.move(1, "6S")["game"]["status"] == "playing"
    game = table.move(0, "9S")["game"]

    assert (game["status"], game["end_reason"], game["version"]) == ("aborted", "move_limit", 20_000)
    ok(api.delete(table.path, table.host))


def test_a_move_that_cannot_be_read_also_says_what_the_seat_can_do(table):
    game = table.view(1)

    problem = table.try_move(1, "1X").json()

    assert [error["field"] for error in problem["errors"]] == ["move.card"]
    assert (problem["version"], problem["legal_moves"]) == (game["version"], game["you"]["legal_moves"])
