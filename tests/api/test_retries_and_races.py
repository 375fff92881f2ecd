"""A request takes effect once, however often it is sent, and writers that race all get their turn."""

import json
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest

from tests.support.client import ok, refusal
from tests.support.waiting import wait_until

NEW_GAME = {"ruleset": "go_boom", "seats": [{}, {}]}


@pytest.fixture
def at_once(api, other_api):
    """Calls `send(api, number)` from many threads together, on the two servers in turn."""

    def run(count, send):
        barrier = Barrier(count)

        def one(number):
            barrier.wait()
            return send((api, other_api)[number % 2], number)

        with ThreadPoolExecutor(count) as pool:
            return list(pool.map(one, range(count)))

    return run


def is_replay(response):
    return response.headers.get("Idempotency-Replayed") == "true"


def test_twenty_copies_of_a_move_without_a_key_are_applied_once(table, at_once):
    responses = at_once(20, lambda api, _: table.through(api).try_move(1, "6S"))

    assert Counter(map(refusal, responses)) == {(200, None): 1, (409, "not_your_turn"): 19}
    assert table.view()["version"] == 2


def test_twenty_copies_of_a_move_under_one_key_all_get_the_first_answer(table, at_once):
    responses = at_once(20, lambda api, _: table.through(api).try_move(1, "6S", key="once"))

    assert {(response.status_code, response.text) for response in responses} == {(200, responses[0].text)}
    assert sum(map(is_replay, responses)) == 19
    assert table.view()["version"] == 2


def test_copies_of_a_request_that_could_be_done_again_are_done_once_under_a_key(api, at_once):
    table, key = api.create(seats=[{"kind": "open"}] * 4, visibility="public"), str(uuid4())

    responses = at_once(10, lambda api, _: api.post(f"{table.path}/seats", json={"name": "Ada"}, key=key))

    (token,) = {ok(response)["token"] for response in responses}
    assert [seat["name"] for seat in ok(api.get(table.path, token))["seats"]] == ["Ada", None, None, None]


def test_copies_of_a_creation_make_one_game(api, new_key, at_once):
    owner = new_key()

    responses = at_once(10, lambda api, _: api.post("/v1/games", owner, NEW_GAME | {"auto_deal": True}, key="1"))

    assert {(response.status_code, response.text) for response in responses} == {(201, responses[0].text)}
    assert len(ok(api.get("/v1/games", owner))["games"]) == 1


def test_a_retry_after_a_lost_answer_gets_that_answer_although_the_game_has_moved_on(table, servers, other_api):
    body = json.dumps({"move": {"type": "play", "card": "6S"}})
    head = f"Authorization: Bearer {table.tokens[1]}\r\nIdempotency-Key: lost\r\nContent-Type: application/json"
    request = f"POST {table.path}/moves HTTP/1.1\r\nHost: x\r\n{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    with socket.create_connection(("127.0.0.1", servers[0].port)) as connection:
        connection.sendall(request.encode())
    wait_until(lambda: table.view()["version"] == 2)
    table.move(0, "9S")

    response = table.through(other_api).try_move(1, "6S", key="lost")

    assert is_replay(response)
    assert (ok(response)["game"]["version"], table.view()["version"]) == (2, 3)


def test_a_refusal_by_the_game_is_repeated_even_once_the_move_has_become_legal(table):
    first = table.try_move(0, "9S", key="early")
    table.move(1, "6S")

    again = table.try_move(0, "9S", key="early")

    assert (again.status_code, again.text) == (409, first.text)
    assert table.view()["version"] == 2


def test_a_request_that_never_reached_the_game_leaves_its_key_unused(api, table):
    key = str(uuid4())
    assert table.try_move(1, "eleven", key=key).status_code == 422
    assert api.post("/v1/games", json=NEW_GAME | {"dealer": 5}, key=key).status_code == 422

    assert table.try_move(1, "6S", key=key).status_code == 200
    assert api.post("/v1/games", json=NEW_GAME, key=key).status_code == 201


def test_a_seat_that_has_left_gets_its_answer_again_although_its_token_is_dead(api):
    table = api.create()
    path = f"{table.path}/seats/0/leave"

    assert [api.post(path, table.tokens[0], key=key).status_code for key in ("bye", "bye", "new")] == [204, 204, 401]


def test_another_body_route_or_seat_under_the_same_key_is_refused(api, table):
    moves, move = f"{table.path}/moves", {"move": {"type": "play", "card": "6S"}}
    ok(api.post(moves, table.host, move, key="k", seat=1))

    others = [
        api.post(moves, table.host, move | {"expected_version": 1}, key="k", seat=1),
        api.post(moves, table.host, move, key="k", seat=0),
        api.post(f"{table.path}/abort", table.host, key="k"),
    ]

    assert set(map(refusal, others)) == {(422, "idempotency_key_reused")}
    assert table.view()["version"] == 2


def test_a_repeat_may_quote_its_key_and_lay_its_json_out_differently(api, table):
    first = table.try_move(1, {"type": "play", "card": "6S"}, key="k")

    again = table.try_move(1, {"card": "6S", "type": "play"}, key='"k"')

    assert (is_replay(first), is_replay(again), again.text) == (False, True, first.text)


def test_a_key_belongs_to_its_caller(table):
    table.move(1, "6S", key="1")

    assert table.move(0, "9S", key="1")["game"]["you"]["seat"] == 0


def test_without_credentials_a_key_needs_22_characters(api):
    table = api.create(seats=[{"kind": "open"}] * 2, visibility="public")

    for path, body in (("/v1/games", NEW_GAME), (f"{table.path}/seats", {})):
        key = uuid4().hex[:22]
        assert refusal(api.post(path, json=body, key=key[:21])) == (422, "invalid_idempotency_key")
        # A token is not checked here, so anybody could claim the same one.
        assert refusal(api.post(path, table.host, body, key=key[:21])) == (422, "invalid_idempotency_key")
        assert api.post(path, json=body, key=key).status_code == 201


def test_a_forgotten_token_is_named_before_a_short_key(api, table):
    assert refusal(api.post(f"{table.path}/deals", key="1")) == (401, "credentials_required")


@pytest.mark.parametrize("key", ['""', "k" * 256])
def test_an_empty_or_overlong_key_is_refused(table, key):
    assert refusal(table.try_move(1, "6S", key=key)) == (422, "invalid_idempotency_key")


@pytest.mark.parametrize("key", [None, "throw"])
def test_two_simultaneous_throws_both_count(api, at_once, key):
    table = api.create("card_explosion", hands=["X1", "X2"], auto_deal=True)

    def throw(api, seat):
        move = {"type": "throw", "sign": ("rock", "paper")[seat]}
        return table.through(api).try_move(seat, move, key, expected_version=1)

    assert sorted(ok(response)["cursor"] for response in at_once(2, throw)) == [2, 3]
    assert (table.view()["table"]["phase"], table.view()["to_act"]) == ("choosing", [1])


def test_many_writers_on_one_game_each_get_a_version_of_their_own(api, at_once):
    table = api.create(seats=12)

    def write(api, seat):
        path, token = f"{table.path}/seats/{seat}/entropy", table.tokens[seat]
        keys = (None, "a", None, "b")
        return [ok(api.post(path, token, {"entropy": "mine"}, key=key))["cursor"] for key in keys]

    writers = {version: seat for seat, versions in enumerate(at_once(12, write)) for version in versions}

    assert sorted(writers) == list(range(1, 49))
    assert {event["version"]: event["seat"] for event in table.events()} == writers


def test_an_invite_lookup_changes_nothing_and_so_takes_any_key(api):
    table = api.create()

    assert ok(api.post("/v1/invites/lookup", json={"invite_code": table.invite_code}, key="1"))["id"] == table.id
