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
