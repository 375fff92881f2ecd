"""What is added to the application in Flask's usual ways takes effect. These use Flask's own test client."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import abort, got_request_exception, request

import boomtable
from boomtable.config import SettingsError
from tests.support.postgres import new_database

NEW_GAME = {"ruleset": "go_boom", "seats": [{}, {}]}


@pytest.fixture(scope="module")
def url(cluster_url):
    return new_database(cluster_url)


@pytest.fixture
def app(url):
    app = boomtable.create_app(database_url=url, quota_streams=1)
    yield app
    app.extensions["boomtable"].stop()


def new_game(client):
    created = client.post("/v1/games", json=NEW_GAME).json
    return f"/v1/games/{created['game']['id']}", {"Authorization": f"Bearer {created['host_token']}"}


def test_hooks_run_on_a_success_an_error_and_a_stream(app):
    seen = []
    app.before_request(lambda: seen.append(request.path))

    @app.after_request
    def stamp(response):
        response.headers["X-Mine"] = "yes"
        return response

    client = app.test_client()
    path, _ = new_game(client)
    with client.get(f"{path}/stream") as stream:
        answers = [client.get(path), client.get(f"{path}/record"), client.get("/nowhere"), stream]
        first_message = next(stream.iter_encoded())

    assert [(each.status_code, each.headers["X-Mine"]) for each in answers] == [
        (status, "yes") for status in (200, 409, 404, 200)
    ]
    assert seen == ["/v1/games", f"{path}/stream", path, f"{path}/record", "/nowhere"]
    assert json.loads(first_message.partition(b"data: ")[2])["cursor"] == 0


def test_a_long_poll_waits_in_the_test_client(app):
    path, host = new_game(app.test_client())

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(app.test_client().get, f"{path}/updates?wait=30")
        app.test_client().post(f"{path}/deals", headers=host)

        assert waiting.result().json["cursor"] == 1


def test_error_handlers_take_the_place_of_ours(app):
    app.errorhandler(404)(lambda _: ("Nothing here", 404))
    app.errorhandler(boomtable.Refusal)(lambda refusal: (f"No: {refusal.code}", 409))
    client = app.test_client()
    path, host = new_game(client)
    client.post(f"{path}/deals", headers=host)

    assert client.get("/nowhere").text == "Nothing here"
    for key in ({}, {"Idempotency-Key": "again"}):
        assert client.post(f"{path}/deals", headers=host | key).text == "No: wrong_status"


def test_a_hook_that_aborts_is_answered_in_the_usual_shape(app):
    app.before_request(lambda: abort(429, retry_after=7))

    answer = app.test_client().get("/v1/rulesets")

    assert (answer.status_code, answer.json["code"], answer.headers["Retry-After"]) == (429, "rate_limited", "7")
    assert answer.content_type == "application/problem+json"


def test_a_crash_reaches_flasks_signal_and_tells_the_client_nothing(app):
    heard = []
    app.add_url_rule("/crash", "crash", lambda: {}["AS"])

    with got_request_exception.connected_to(lambda _, exception: heard.append(type(exception)), app):
        answer = app.test_client().get("/crash")

    assert (answer.status_code, answer.json["code"], heard) == (500, "internal_error", [KeyError])
    assert "AS" not in answer.text


@pytest.mark.parametrize(
    "instead", [lambda app: app.response_class("no"), lambda app: 1 / 0], ids=["replaces", "fails"]
)
def test_a_stream_that_a_hook_keeps_from_the_client_gives_its_place_back(app, instead):
    app.after_request(lambda response: instead(app) if "X-Meddle" in request.headers else response)
    client = app.test_client()
    path, _ = new_game(client)

    assert client.get(f"{path}/stream", headers={"X-Meddle": "yes"}).mimetype != "text/event-stream"

    with client.get(f"{path}/stream") as stream:
        assert (stream.status_code, client.get(f"{path}/stream").status_code) == (200, 429)


def test_a_keyword_takes_the_place_of_its_variable(url, monkeypatch):
    monkeypatch.setenv("BOOMTABLE_ANONYMOUS", "on")
    monkeypatch.setenv("DATABASE_URL", url)

    app = boomtable.create_app(anonymous=False, cors_origins=["https://cards.example"], keep_games=None, tidy_every=90)

    settings = app.extensions["boomtable"].settings
    assert (settings.anonymous, settings.cors_origins) == (False, ("https://cards.example",))
    assert (settings.keep_games, settings.tidy_every, settings.database_url) == (None, 90, url)


@pytest.mark.parametrize(
    ("keyword", "complaint"),
    [({"database_uri": "x"}, "Did you mean database_url"), ({"pool_size": 0}, "POOL_SIZE must be a whole number")],
)
def test_a_wrong_keyword_is_refused_by_name(keyword, complaint):
    with pytest.raises(SettingsError, match=complaint):
        boomtable.create_app(**keyword)
