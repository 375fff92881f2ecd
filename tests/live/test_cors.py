"""Pages on other origins can read every answer."""

import pytest

from tests.support.client import Api

ORIGIN = {"Origin": "https://cards.example"}
NEEDED = {"idempotency-replayed", "ratelimit", "retry-after", "x-request-id"}
SENT = ["authorization", "content-type", "idempotency-key", "last-event-id"]


def answers(api, origin):
    """One of each kind: a success, no content, a stream, and errors from the game, the schemas and the framework."""
    table = api.create()
    with table.stream(headers=origin) as stream:
        yield stream.response
    yield api.get(table.path, headers=origin)
    yield api.get(table.path, "wrong", headers=origin)
    yield api.get(f"{table.path}/record", headers=origin)
    yield api.get(f"{table.path}/stream", headers=origin, after=9)
    yield api.post("/v1/games", json={}, headers=origin)
    yield api.request("PUT", table.path, headers=origin)
    yield api.get("/nowhere", headers=origin)
    yield api.delete(table.path, table.host, headers=origin)


def preflight(api, origin, method="POST", path="/v1/games"):
    asked = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": ", ".join(SENT)}
    return api.request("OPTIONS", path, headers=origin | asked)


def listed(response, header):
    return set(response.headers[header].lower().split(", "))


def test_by_default_any_origin_may_read_every_answer_and_the_headers_that_it_needs(api):
    unreadable = api.get("/nowhere/" + "x" * 10_000, headers=ORIGIN)

    for response in (*answers(api, ORIGIN), unreadable):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert listed(response, "Access-Control-Expose-Headers") >= NEEDED


@pytest.mark.parametrize(("method", "suffix"), [("POST", "/moves"), ("GET", "/stream"), ("DELETE", "")])
def test_a_preflight_needs_no_credentials_and_allows_the_headers_that_clients_send(api, method, suffix):
    response = preflight(api, ORIGIN, method, api.create(visibility="private").path + suffix)

    assert response.is_success
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert method.lower() in listed(response, "Access-Control-Allow-Methods")
    assert listed(response, "Access-Control-Allow-Headers") == set(SENT)


def test_with_a_list_of_origins_only_those_are_allowed(start_server):
    api = Api(start_server(cors_origins="https://cards.example, http://localhost:5173").url)

    for response in (*answers(api, ORIGIN), preflight(api, ORIGIN)):
        assert response.headers["Access-Control-Allow-Origin"] == ORIGIN["Origin"]
        assert "origin" in listed(response, "Vary")
    for stranger in ({"Origin": "https://cards.example.net"}, {"Origin": "https://cardsxexample"}, {}):
        for response in (*answers(api, stranger), preflight(api, stranger)):
            assert "Access-Control-Allow-Origin" not in response.headers
