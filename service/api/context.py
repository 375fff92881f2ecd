"""What a route needs to know of the request and of its worker."""

from dataclasses import dataclass, field

import msgspec
from flask import Request, Response, current_app, request

from service.referee.referee import Referee

VISIT = "boomtable.visit"


@dataclass
class Visit:
    """What is learnt while answering a request, for its headers and its line in the log."""

    id: str
    started_s: float
    key_id: str | None = None
    code: str | None = None
    headers: dict[str, str] = field(default_factory=dict)


def current_request() -> Request:
    """The request itself. Each use of Flask's `request` proxy has to look it up again."""
    found: Request = request._get_current_object()  # type: ignore[attr-defined]
    return found


def visit() -> Visit:
    found: Visit = current_request().environ[VISIT]
    return found


def referee() -> Referee:
    found: Referee = current_app.extensions["referee"]
    return found


def json_response(data: object, status: int = 200, content_type: str = "application/json") -> Response:
    return Response(msgspec.json.encode(data), status, content_type=content_type)
