"""Requests that no HTTP library would send still get an error in the usual shape."""

import http.client
import json
import socket

import pytest

from tests.support import contract


def get(target, *headers):
    return b"\r\n".join([b"GET %b HTTP/1.1" % target, b"Host: localhost", *headers, b"", b""])


def post(header, body):
    return get(b"/v1/games", b"Content-Type: application/json", header).replace(b"GET", b"POST") + body


CHUNKED = b"Transfer-Encoding: chunked"
BAD_REQUEST = (400, "bad_request")

REQUESTS = {
    "not HTTP": (b"hello\r\n\r\n", BAD_REQUEST),
    "TLS": (b"\x16\x03\x01\x02\x00\x01\r\n\r\n", BAD_REQUEST),
    "unknown version": (b"GET / HTTP/9.9\r\n\r\n", BAD_REQUEST),
    "unknown method": (get(b"/v1/games").replace(b"GET", b"BREW"), (405, "method_not_allowed")),
    "long URL": (get(b"/v1/games?cursor=" + b"a" * 9000), BAD_REQUEST),
    "broken absolute URL": (get(b"http://[/v1/games"), BAD_REQUEST),
    "raw NUL in the path": (get(b"/v1/games/\0"), BAD_REQUEST),
    "Latin-1 in the path": (get(b"/v1/games/\xe9"), BAD_REQUEST),
    "Latin-1 in the query": (get(b"/v1/games?status=\xe9"), BAD_REQUEST),
    "long header": (get(b"/v1/games", b"Cookie: " + b"a" * 9000), BAD_REQUEST),
    "many headers": (get(b"/v1/games", *[b"X-%d: a" % number for number in range(200)]), BAD_REQUEST),
    "header without a colon": (get(b"/v1/games", b"Authorization"), BAD_REQUEST),
    "NUL in a header": (get(b"/v1/games", b"Authorization: Bearer bt_key_\0"), BAD_REQUEST),
    "NUL in a key": (post(b"Idempotency-Key: \0", b""), BAD_REQUEST),
    "negative length": (post(b"Content-Length: -1", b""), BAD_REQUEST),
    "length in words": (post(b"Content-Length: two", b"{}"), BAD_REQUEST),
    "length and chunks": (post(b"Content-Length: 2\r\n" + CHUNKED, b"{}"), BAD_REQUEST),
    "a gigabyte promised": (post(b"Content-Length: 1000000000", b"{"), (413, "body_too_large")),
    "body cut short": (post(b"Content-Length: 50", b"{}"), BAD_REQUEST),
    "broken chunk size": (post(CHUNKED, b"zz\r\n{}\r\n0\r\n\r\n"), BAD_REQUEST),
    "chunk cut short": (post(CHUNKED, b"50\r\n{}"), BAD_REQUEST),
    "a gigabyte chunk": (post(CHUNKED, b"40000000\r\n" + b" " * 80_000), (413, "body_too_large")),
    "unknown coding": (post(b"Transfer-Encoding: rot13", b"{}"), BAD_REQUEST),
    "unknown expectation": (post(b"Expect: miracles", b""), BAD_REQUEST),
}


@pytest.mark.parametrize(("sent", "refused"), REQUESTS.values(), ids=REQUESTS)
def test_bad_http_is_answered_with_a_problem(servers, sent, refused):
    with socket.create_connection(("127.0.0.1", servers[0].port), timeout=30) as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        with http.client.HTTPResponse(connection) as response:
            response.begin()
            problem = json.load(response)

    contract.check(problem, "Problem")
    assert (response.status, problem["code"]) == refused
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.headers["X-Request-Id"] == problem["request_id"]


def test_a_header_cannot_move_the_routes(api):
    assert api.get("/v1/games", headers={"SCRIPT_NAME": "/v1"}).status_code == 200
