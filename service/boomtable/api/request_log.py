"""Each request's one line in the log, and its count."""

import time
from functools import cache

from prometheus_client import Counter, Histogram

from boomtable import logs, metrics
from boomtable.api.context import Visit
from boomtable.referee.credentials import is_id


def note(visit: Visit, status: int) -> None:
    request, took_s = visit.request, time.perf_counter() - visit.started_s
    rule = request.url_rule
    count, latency = _meters(rule.endpoint if rule else "unknown", status)
    count.inc()
    latency.observe(took_s)
    if visit.code:
        metrics.REFUSALS.labels(visit.code).inc()
    game_id = (request.view_args or {}).get("game_id", "")
    # The route's pattern stands in for the URL, into which a client can put anything, a token included.
    logs.info(
        "request",
        request_id=visit.id,
        method=request.method,
        route=rule.rule if rule else None,
        game_id=game_id if is_id(game_id) else None,
        status=status,
        code=visit.code,
        ms=round(took_s * 1000, 1),
        client=request.remote_addr,
        key_id=visit.key_id,
    )


@cache
def _meters(endpoint: str, status: int) -> tuple[Counter, Histogram]:
    operation = endpoint.rpartition(".")[2]
    return metrics.REQUESTS.labels(operation, status), metrics.LATENCY.labels(operation)
