"""`boomtable keys rotate`, with servers running."""

import re

import pytest

from tests.live.scenes import stir
from tests.support.client import ok, refusal
from tests.support.command import invoke
from tests.support.postgres import sql
from tests.support.receiver import Receiver


@pytest.fixture
def keys(servers):
    return lambda *arguments: invoke("keys", *arguments, database_url=servers[0].database_url)


def works(api, key):
    return api.get("/v1/games", key).is_success


def test_the_new_secret_has_the_games_players_and_webhooks_of_the_old(api, other_api, keys):
    old = keys("create", "rotated").stdout.strip()
    table = api.create(token=old, visibility="private")
    player = ok(api.post("/v1/players", old, {"name": "North", "external_id": "1"}))["player"]
    with Receiver() as receiver:
        ok(api.post("/v1/webhooks", old, {"url": receiver.url}))

        rotated = keys("rotate", "rotated", "--overlap", "0")

        assert re.fullmatch(r"bt_key_[0-9a-f]{48}\n", rotated.stdout)
        new = rotated.stdout.strip()
        assert refusal(other_api.get(table.path, old)) == (401, "invalid_credentials")
        assert ok(other_api.post("/v1/players", new, {"name": "North", "external_id": "1"}))["player"] == player
        ok(other_api.post(f"{table.path}/deals", new))
        receiver.wait_for_version(table.id, 1)
        assert keys("revoke", new).exit_code == 0


def test_both_work_until_the_overlap_ends_and_then_only_the_old_ones_streams_end(
    api, other_api, servers, keys, new_key
):
    old = new_key("overlapped")
    table = api.create(token=old)

    rotated = keys("rotate", old)

    new = rotated.stdout.strip()
    assert "works until" in rotated.stderr
    with other_api.stream(f"{table.path}/stream", old) as olds, other_api.stream(f"{table.path}/stream", new) as news:
        next(olds), next(news)
        a_day_on = "UPDATE api_keys SET old_until_ms = old_until_ms - 86400000 WHERE name = 'overlapped'"
        sql(servers[0].database_url, a_day_on)
        stir(table)

        assert (list(olds), next(news)["cursor"]) == ([], 1)
    assert (works(api, old), works(api, new)) == (False, True)


def test_only_the_last_two_secrets_work_and_revoking_stops_both(api, keys, new_key):
    secrets = [new_key("twice"), *(keys("rotate", "twice", "--overlap", "1h").stdout.strip() for _ in range(2))]
    assert [works(api, each) for each in secrets] == [False, True, True]

    keys("revoke", "twice")

    assert [works(api, each) for each in secrets] == [False] * 3
    assert keys("rotate", "twice").exit_code == 1


@pytest.mark.parametrize("overlap", ["24", "soon", "-1h", "400d"])
def test_an_overlap_that_cannot_be_read_changes_nothing(api, keys, new_key, overlap):
    key = new_key()

    refused = keys("rotate", key, "--overlap", overlap)

    assert (refused.exit_code, refused.stdout, works(api, key)) == (2, "", True)
    assert "such as" in refused.stderr
