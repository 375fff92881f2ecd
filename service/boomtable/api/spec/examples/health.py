"""Examples of the health checks."""

from boomtable.api.spec.examples.base import Example


def examples() -> dict[str, Example]:
    return {"checkAlive": Example({"status": "ok"}), "checkReady": Example({"status": "ok"})}
