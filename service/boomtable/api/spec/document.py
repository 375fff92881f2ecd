"""What flask-smorest makes of the routes, finished with what all operations share."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cached_property
from importlib.resources import files
from typing import Any

import msgspec
from flask import Flask, Response
from flask_smorest import Api
from werkzeug.exceptions import HTTPException

from boomtable import __version__, bounds
from boomtable.api import problems
from boomtable.api.auth import Who
from boomtable.api.spec import examples, webhooks
from boomtable.api.spec.converter import Plugin
from boomtable.schemas.problems import Problem
from boomtable.schemas.webhooks import WebhookDelivery

_PATH_PARAMETERS = {
    "game_id": "The game's `id`.",
    "webhook_id": "The webhook's `id`.",
    "seat": "The seat's number.",
    "ruleset": "The ruleset's name, such as `go_boom`.",
}
_UNUSED_SCHEMAS = ("Nothing", "PaginationMetadata")
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait before trying again.", "schema": {"type": "integer"}}}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Any text that is new for each request and the same for its retries, such as a UUID. A repeat "
    "within 24 hours gets the first answer and changes nothing. Without credentials it must have at least "
    f"{bounds.ANONYMOUS_IDEMPOTENCY_KEY_MIN_LENGTH} characters.",
    "schema": {"type": "string", "minLength": 1, "maxLength": bounds.IDEMPOTENCY_KEY_LENGTH},
}


class SpecifiedApi(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None
    ERROR_SCHEMA = Problem

    def __init__(self, app: Flask) -> None:
        options = {"title": "Boomtable", "version": __version__, "openapi_version": "3.1.0"}
        super().__init__(app, spec_kwargs=options | {"marshmallow_plugin": Plugin()})
        for status in examples.PROBLEMS:
            content = {problems.CONTENT_TYPE: {"schema": Problem, "example": examples.problem(status)}}
            headers = {"headers": _RETRY_AFTER} if status in (429, 503) else {}
            response = {"description": problems.title(status), "content": content} | headers
            self.spec.components.response(_response_name(status), response)
        self.spec.components.schema("WebhookDelivery", schema=WebhookDelivery)

    def handle_http_exception(self, error: HTTPException) -> Response:
        return problems.answer(error)

    def document(self, server_url: str = "/") -> bytes:
        servers = [{"url": server_url, "description": "The server that this spec came from."}]
        return msgspec.json.format(msgspec.json.encode(self._finished | {"servers": servers}), indent=2) + b"\n"

    @cached_property
    def _finished(self) -> dict[str, Any]:
        spec: dict[str, Any] = deepcopy(self.spec.to_dict())
        spec["info"]["description"] = files(__package__).joinpath("guide.md").read_text(encoding="utf-8")
        spec["servers"] = []
        # Optional credentials are the default, as openapi-python-client takes an operation's own `security` as a must.
        spec["security"] = [{}, {"bearer": []}]
        components = spec["components"]
        components["schemas"] = {
            name: each for name, each in sorted(components["schemas"].items()) if name not in _UNUSED_SCHEMAS
        }
        components["responses"] = {
            name: components["responses"][name] for name in map(_response_name, examples.PROBLEMS)
        }
        components["parameters"] = {"IdempotencyKey": _IDEMPOTENCY_KEY}
        components["securitySchemes"] = {
            "bearer": {"type": "http", "scheme": "bearer", "description": "A seat's or host's token, or an API key."}
        }
        requests, answers = examples.played()
        for path, item in spec["paths"].items():
            for parameter in item.get("parameters", ()):
                parameter["description"] = _PATH_PARAMETERS[parameter["name"]]
            for method in item.keys() - {"parameters"}:
                _finish(item[method], method, path, components["schemas"])
                _illustrate(item[method], requests, answers)
        spec["webhooks"] = webhooks.section(answers)
        spec["tags"].append({"name": "deliveries", "description": "What the server posts to a webhook."})
        _link(spec)
        return spec


def _response_name(status: int) -> str:
    return problems.title(status).replace(" ", "")


def _finish(operation: dict[str, Any], method: str, path: str, schemas: dict[str, Any]) -> None:
    who = Who[operation.pop("x-who")]
    if who not in (Who.ANYONE_OR_KEY, Who.VIEWER):
        operation["security"] = [] if who is Who.ANYONE else [{"bearer": []}]
    operation["description"] = " ".join(operation["description"].split())
    errors = {400, 422}
    if who is not Who.ANYONE:
        errors |= {401, 403, 429, 503}
    if "{" in path:
        errors.add(404)
    if method == "post":
        errors |= {413, 415}
        operation.setdefault("parameters", []).append({"$ref": "#/components/parameters/IdempotencyKey"})
        name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        if name == "Nothing":
            del operation["requestBody"]
        else:
            operation["requestBody"]["required"] = not schemas[name].keys().isdisjoint({"required", "oneOf"})
    responses = operation["responses"]
    if "text/event-stream" in responses.get("200", {}).get("content", ()):
        responses["204"] = {"description": "The game is long over and the caller has heard everything."}
    responses |= {str(status): {"$ref": f"#/components/responses/{_response_name(status)}"} for status in errors}
    operation["responses"] = dict(sorted(responses.items()))


def _illustrate(operation: dict[str, Any], requests: dict[str, Any], answers: dict[str, Any]) -> None:
    name = operation["operationId"]
    if "requestBody" in operation:
        operation["requestBody"]["content"]["application/json"]["example"] = requests[name]
    for kind, media in next(iter(operation["responses"].values())).get("content", {}).items():
        if kind == "text/event-stream":
            media["schema"] = {"type": "string", "description": "Messages whose `data` is an Update, as JSON."}
            media["example"] = f"id: {answers[name]['cursor']}\ndata: {msgspec.json.encode(answers[name]).decode()}\n\n"
        else:
            media["example"] = answers[name]


def _link(spec: dict[str, Any]) -> None:
    """Say that a created game leads to every operation on a game, and an update to the next move."""
    on_a_game = [
        operation
        for path, item in spec["paths"].items()
        if "{game_id}" in path
        for method, operation in item.items()
        if method != "parameters"
    ]
    created = spec["paths"]["/v1/games"]["post"]["responses"]["201"]
    created["links"] = _links_to(operation["operationId"] for operation in on_a_game)
    for operation in on_a_game:
        if operation["operationId"] in ("deal", "makeMove", "getUpdates"):
            operation["responses"]["200"]["links"] = _links_to(["makeMove", "getUpdates"])


def _links_to(names: Iterable[str]) -> dict[str, Any]:
    return {name: {"operationId": name, "parameters": {"game_id": "$response.body#/game/id"}} for name in names}
