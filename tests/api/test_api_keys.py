"""An integrator runs whole tables with one API key, and holds no token."""

import pytest

from tests.support.client import ok, refusal
from tests.support.command import invoke


@pytest.fixture
def key(new_key):
    return new_key()


def found(api, key, *labels):
    return {game["id"] for game in ok(api.get("/v1/games", key, metadata=list(labels)))["games"]}


def test_a_key_is_the_host_of_its_own_games_and_a_stranger_to_the_rest(api, key, new_key):
    table, other = api.create(token=key, metadata={"channel": "42"}, visibility="public"), new_key()

    assert ok(api.get(table.path, key)) == ok(api.get(table.path, table.host))
    assert ok(api.get(table.path, other)) == table.view()
    assert [game["metadata"] for game in ok(api.get("/v1/games", key))["games"]] == [{"channel": "42"}]
    assert found(api, other) == found(api, other, "channel:42") == set()


def test_another_keys_private_game_looks_like_no_game_at_all(api, key, new_key):
    table = api.create(token=key, visibility="private")

    assert refusal(api.get(table.path, new_key())) == (404, "game_not_found")


def test_a_key_finds_its_games_by_metadata(api, key):
    labels = [{"channel": "42", "team": "é ☃"}, {"channel": "42"}, {"channel": "420"}, {"irc:room": "a:b"}]
    both, one, _, colons = (api.create(token=key, metadata=each, visibility="private").id for each in labels)

    assert found(api, key, "channel:42") == {both, one}
    assert found(api, key, "channel:42", "team:é ☃") == {both}
    assert found(api, key, "irc:room:a:b") == {colons}
    assert found(api, key, "channel:4%") == found(api, key, "channel:") == set()


def test_only_a_key_searches_by_metadata(api):
    assert refusal(api.get("/v1/games", metadata="channel:42")) == (401, "credentials_required")


def test_a_key_plays_a_whole_game_for_the_players_that_it_seated(api, key):
    table = api.create(token=key, seed="by key", auto_deal=True)

    while not (game := ok(api.get(table.path, key)))["end_reason"]:
        (seat,) = game["to_act"]
        view = ok(api.get(table.path, key, seat=seat))
        assert view == table.view(seat)
        ok(api.post(f"{table.path}/moves", key, {"move": view["you"]["legal_moves"][0]}, seat=seat))

    assert game["status"] == "finished"


def test_neither_the_host_nor_its_key_can_act_as_a_bot_a_joiner_an_open_seat_or_no_seat(api, key):
    table = api.create(seats=[{}, {"kind": "bot"}, {"kind": "open"}, {"kind": "open"}], token=key)
    table.join()

    for host in (key, table.host):
        assert ok(api.get(table.path, host, seat=0))["you"]["seat"] == 0
        assert {refusal(api.get(table.path, host, seat=seat)) for seat in (1, 2, 3, 4)} == {(403, "seat_not_yours")}


def test_a_seat_that_the_host_laid_is_no_longer_its_own_once_somebody_else_has_joined_it(api):
    table = api.create()
    ok(api.post(f"{table.path}/seats/0/remove", table.host))
    table.join()

    assert refusal(api.get(table.path, table.host, seat=0)) == (403, "seat_not_yours")


def test_nobody_else_gains_a_seat_by_naming_it(api, table, key):
    ticket = ok(api.post(f"{table.path}/tickets", table.host))["ticket"]

    assert api.get(table.path, seat=0).status_code == 401
    assert {api.get(table.path, each, seat=0).status_code for each in (table.tokens[1], key, ticket)} == {403}


def test_revoking_a_key_stops_it_and_its_tickets_but_not_its_games_tokens(api, servers, key):
    table = api.create(token=key)
    ticket = ok(api.post(f"{table.path}/tickets", key, seat=0))["ticket"]
    ok(api.get(table.path, ticket=ticket))

    invoke("keys", "revoke", key, database_url=servers[0].database_url)

    assert refusal(api.get(table.path, key)) == refusal(api.get(table.path, ticket=ticket))
    assert refusal(api.get(table.path, key)) == (401, "invalid_credentials")
    assert table.deal()["game"]["status"] == "playing"
