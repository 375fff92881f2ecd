"""A request's way through Flask."""

from collections.abc import Iterable
from typing import Any, cast

from flask import Flask, Response

from boomtable.api import cors, problems, request_log
from boomtable.api.context import CURRENT, Visit
from boomtable.api.quotas import Quotas
from boomtable.runtime import Referee


class Application(Flask):
    def __init__(self, referee: Referee) -> None:
        super().__init__(__name__, static_folder=None)
        self.url_map.strict_slashes = self.url_map.merge_slashes = False
        self.extensions["quotas"] = Quotas(referee.settings)
        self._referee = referee

    def wsgi_app(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        """Every request takes the same few steps, so they are written out here, which costs less than Flask's hooks."""
        with self.request_context(environ) as context:
            visit = Visit(context.request, self._referee)
            CURRENT.set(visit)
            try:
                response = cast(Response, self.dispatch_request())
            except Exception as error:
                response = problems.answer(error)
            body, status, headers = response.get_wsgi_response(environ)
            common = {"X-Request-Id": visit.id, "X-Content-Type-Options": "nosniff"} | visit.headers
            if not any(name == "Cache-Control" for name, _ in headers):
                common["Cache-Control"] = "no-store"
            common |= cors.headers_for(self._referee.settings.cors_origins, environ)
            request_log.note(visit, response.status_code)
            start_response(status, [*headers, *common.items()])
            return body
