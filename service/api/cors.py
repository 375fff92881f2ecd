"""Letting pages on other origins call the API. Credentials are never cookies, so any origin is a safe default."""

from collections.abc import Sequence

from flask import Flask
from flask_cors import CORS

EXPOSED_HEADERS = ("Idempotency-Replayed", "RateLimit", "RateLimit-Policy", "Retry-After", "X-Request-Id")


def install(app: Flask, origins: Sequence[str]) -> None:
    if origins:
        everyone = "*" in origins
        CORS(
            app,
            origins=list(origins),
            send_wildcard=everyone,
            always_send=everyone,
            expose_headers=list(EXPOSED_HEADERS),
            max_age=7200,
        )


def headers(origins: Sequence[str], origin: str | None) -> dict[str, str]:
    """The same headers, for an answer that is made outside Flask."""
    if "*" in origins:
        origin = "*"
    elif origin is None or origin.lower() not in map(str.lower, origins):
        return {}
    return {"Access-Control-Allow-Origin": origin, "Access-Control-Expose-Headers": ", ".join(EXPOSED_HEADERS)}
