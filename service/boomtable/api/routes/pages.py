"""What is served to people and to monitoring, and so is outside the spec."""

import hmac
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, send_from_directory
from prometheus_client import CONTENT_TYPE_LATEST
from werkzeug.exceptions import NotFound

from boomtable import metrics
from boomtable.api import auth
from boomtable.api.context import referee
from boomtable.referee.errors import Unauthorized

routes = Blueprint("pages", __name__)

_WEB = Path(__file__).parents[2] / "web"
_SWAGGER_UI = Path(str(files("flask_swagger_ui"))) / "dist"
_OWN_FILES_ONLY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


@routes.get("/")
def home() -> Response:
    return _page(_WEB / "home", "index.html")


@routes.get("/home/<path:name>")
def home_file(name: str) -> Response:
    return _page(_WEB / "home", name)


@routes.get("/docs")
def docs() -> Response:
    return _page(_WEB / "home", "docs.html", "; img-src 'self' data:; style-src 'self' 'unsafe-inline'")


@routes.get("/docs/<path:name>")
def docs_file(name: str) -> Response:
    return _page(_SWAGGER_UI, name)


@routes.get("/play")
def play() -> Response:
    return _page(_WEB, "index.html")


@routes.get("/play/<path:name>")
def play_file(name: str) -> Response:
    return _page(_WEB, name)


@routes.get("/metrics")
def scrape() -> Response:
    settings = referee().settings
    if not settings.metrics:
        raise NotFound
    token = settings.metrics_token
    if token and not hmac.compare_digest((auth.credential() or "").encode(), token.encode()):
        raise Unauthorized("credentials_required", "The metrics need their own token.")
    return Response(metrics.scrape([referee().dispatcher]), content_type=CONTENT_TYPE_LATEST)


def _page(folder: Path, name: str, more_policy: str = "") -> Response:
    response = send_from_directory(folder, name)
    response.headers["Content-Security-Policy"] = _OWN_FILES_ONLY + more_policy
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
