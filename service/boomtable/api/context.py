"""What a route needs to know of the request and of its worker."""

import secrets
import time
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import msgspec
from flask import Request, Response

from boomtable.runtime import Referee


def new_request_id() -> str:
    return secrets.token_hex(8)


@dataclass
class Visit:
    """One request, and what is learnt while answering it, for its headers and its line in the log."""

    request: Request
    referee: Referee
    id: str = field(default_factory=new_request_id)
    started_s: float = field(default_factory=time.perf_counter)
    key_id: str | None = None
    code: str | None = None
    headers: dict[str, str] = field(default_factory=dict)


CURRENT: ContextVar[Visit] = ContextVar("visit")
visit = CURRENT.get


def referee() -> Referee:
    return visit().referee


class _Json(Response):
    def get_wsgi_response(self, environ: Any) -> Any:
        """A body that is already bytes needs none of what werkzeug would copy and wrap."""
        return () if environ["REQUEST_METHOD"] == "HEAD" else self.response, self.status, list(self.headers)


def json_response(data: object, status: int = 200, content_type: str = "application/json") -> Response:
    return _Json(msgspec.json.encode(data), status, content_type=content_type)
