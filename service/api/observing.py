"""What every request gets: an id, the headers common to all answers, one line in the log, and a count."""

import secrets
import time
from functools import cache

from flask import Flask, Response
from prometheus_client import Counter, Histogram

from service import logs, metrics
from service.api.context import VISIT, Visit, current_request, visit
from service.referee.credentials import is_id


def install(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_finish)


def new_request_id() -> str:
    return secrets.token_hex(8)


@cache
def _meters(operation: str, status: int) -> tuple[Counter, Histogram]:
    return metrics.REQUESTS.labels(operation, status), metrics.LATENCY.labels(operation)


def _begin() -> None:
    current_request().environ[VISIT] = Visit(new_request_id(), time.perf_counter())


def _finish(response: Response) -> Response:
    request, seen, headers = current_request(), visit(), response.headers
    headers.extend(seen.headers | {"X-Request-Id": seen.id, "X-Content-Type-Options": "nosniff"})
    headers.setdefault("Cache-Control", "no-store")
    took_s = time.perf_counter() - seen.started_s
    rule = request.url_rule
    operation = rule.endpoint.rpartition(".")[2] if rule else "unknown"
    count, latency = _meters(operation, response.status_code)
    count.inc()
    latency.observe(took_s)
    if seen.code:
        metrics.REFUSALS.labels(seen.code).inc()
    game_id = (request.view_args or {}).get("game_id", "")
    # The route's pattern stands in for the URL, into which a client can put anything, a token included.
    logs.info(
        "request",
        request_id=seen.id,
        method=request.method,
        route=rule.rule if rule else None,
        game_id=game_id if is_id(game_id) else None,
        status=response.status_code,
        code=seen.code,
        ms=round(took_s * 1000, 1),
        client=request.remote_addr,
        key_id=seen.key_id,
    )
    return response
