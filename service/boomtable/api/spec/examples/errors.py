"""Examples of the errors that operations share. An `Example` gives those of its own operation."""

from typing import Any

from boomtable import bounds
from boomtable.api import problems
from boomtable.api.spec.examples.base import made_up
from boomtable.referee.errors import invalid_credentials, no_such_game
from boomtable.rules.refusal import Refusal
from boomtable.store.quarantine import GameUnavailable

PROBLEMS = {
    400: ("bad_request", "This is not readable HTTP: its URL or headers may be too long."),
    401: (invalid_credentials().code, invalid_credentials().detail),
    404: (no_such_game().code, no_such_game().detail),
    409: (GameUnavailable().code, GameUnavailable().detail),
    413: ("body_too_large", f"The body is over {bounds.BODY_BYTES // 1024} KB."),
    415: ("unsupported_media_type", "The body must be JSON. Send the header Content-Type: application/json."),
    422: ("invalid_request", "colour: There is no such field."),
    426: ("upgrade_required", "Open this with a WebSocket client."),
    429: ("rate_limited", "Too many failed credentials: the limit is 60 per 1 minute. Try again in 12 s."),
    503: ("database_unavailable", "The database is not answering. Try again shortly."),
}
_REQUEST_ID = made_up("request", 16)


def problem(status: int) -> Any:
    more: dict[str, Any] = (
        {"errors": [{"field": "colour", "detail": "There is no such field."}]} if status == 422 else {}
    )
    return problems.body(status, *PROBLEMS[status], _REQUEST_ID, **more)


def refused(refusal: Refusal) -> Any:
    more = {name: value for name, value in vars(refusal).items() if name in ("version", "legal_moves")}
    return problems.body(
        problems.status_of(refusal), refusal.code, refusal.detail, _REQUEST_ID, params=refusal.params, **more
    )
