"""A client with more waiting than its share hears that it is the cause. The app runs in this process."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from boomtable import clients
from boomtable.app import build_app
from boomtable.config import read_settings
from boomtable.referee import bulk
from boomtable.runtime import Referee
from boomtable.store.migrate import migrate

FLOODER, BYSTANDER = "192.0.2.1", "192.0.2.2"
NEW_GAME = {"ruleset": "go_boom", "seats": [{}, {}]}


class Site:
    def __init__(self, referee):
        self.referee, self._app = referee, build_app(referee)

    def ask(self, address, path, token=None, json=None, key=None):
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | ({"Idempotency-Key": key} if key else {})
        request = {"method": "GET" if json is None else "POST", "json": json, "headers": headers}
        # A thread of its own keeps the request from changing whom this one is acting for.
        with ThreadPoolExecutor(1) as thread:
            client = self._app.test_client()
            return thread.submit(client.open, path, environ_base={"REMOTE_ADDR": address}, **request).result()


@pytest.fixture
def new_site(database_url):
    def make(**settings):
        referee = Referee(read_settings({}, settings), database_url)
        stack.callback(referee.stop)
        return Site(referee)

    migrate(database_url)
    with ExitStack() as stack:
        yield make


def refusal(response):
    return response.status_code, response.json["code"]


@pytest.mark.parametrize(("limits", "answer"), [("on", (429, "rate_limited")), ("off", (503, "overloaded"))])
def test_a_clients_records_wait_for_each_other_and_nobody_elses_do(new_site, monkeypatch, limits, answer):
    site = new_site(rate_limit=limits)
    created = site.ask(FLOODER, "/v1/games", json=NEW_GAME).json
    path = f"/v1/games/{created['game']['id']}"
    site.ask(FLOODER, f"{path}/abort", created["host_token"], {})
    monkeypatch.setattr(bulk._queue, "_wait_s", 0.001)

    with clients.acting_for(clients.of_address(FLOODER)), bulk.turn(20_000):
        second, anothers = (site.ask(address, f"{path}/record") for address in (FLOODER, BYSTANDER))

    assert (refusal(second), second.headers["Retry-After"]) == (answer, "1")
    assert anothers.json == site.ask(FLOODER, f"{path}/record").json
