"""The filters that an export needs."""

from datetime import datetime, timedelta, timezone

import pytest

from tests.support.client import ok, refusal


@pytest.fixture
def key(new_key):
    return new_key()


def listed(api, key, **query):
    return ok(api.get("/v1/games", key, **query))["games"]


def ids(games):
    return {game["id"] for game in games}


def test_any_of_several_statuses_will_do(api, key):
    ready, playing, aborted = (api.create(token=key) for _ in range(3))
    playing.deal()
    ok(api.post(f"{aborted.path}/abort", key))

    assert ids(listed(api, key, status=["ready", "aborted"])) == {ready.id, aborted.id}
    assert ids(listed(api, key, status="playing")) == {playing.id}
    assert refusal(api.get("/v1/games", key, status=["ready", "asleep"])) == (422, "invalid_request")


def test_changed_after_finds_an_old_game_that_has_moved_on(api, key):
    old, still = api.create(token=key), api.create(token=key)
    exported_at = max(game["changed_at"] for game in listed(api, key))
    assert listed(api, key, changed_after=exported_at) == []

    old.deal()

    elsewhere = datetime.fromisoformat(exported_at).astimezone(timezone(timedelta(hours=5, minutes=30)))
    assert ids(listed(api, key, changed_after=exported_at)) == {old.id}
    assert ids(listed(api, key, changed_after=elsewhere.isoformat())) == {old.id}
    assert ids(listed(api, key, changed_after="1900-01-01T00:00:00Z")) == {old.id, still.id}
    assert listed(api, key, changed_after="9999-01-01T00:00:00Z") == []


@pytest.mark.parametrize("time", ["yesterday", "2030-01-01", "2030-01-01T12:00:00"])
def test_a_time_that_names_no_one_moment_is_refused(api, key, time):
    assert refusal(api.get("/v1/games", key, changed_after=time)) == (422, "invalid_request")
