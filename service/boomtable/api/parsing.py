"""Reading a request's body and query string, and checking each against its schema."""

import codecs
from typing import Any

import msgspec
from flask import Request
from marshmallow import Schema, ValidationError, fields

from boomtable import bounds
from boomtable.api.context import visit
from boomtable.api.problems import HttpProblem, InvalidFields

_BODY = "boomtable.body"


def load_body(schema: Schema) -> Any:
    return _load(schema, json_body(visit().request))


def load_query(schema: Schema) -> Any:
    return _load(schema, _query(visit().request, schema))


def _load(schema: Schema, data: Any) -> Any:
    try:
        return schema.load(data)
    except ValidationError as error:
        raise InvalidFields(error.messages) from None


def _query(request: Request, schema: Schema) -> dict[str, Any]:
    query: dict[str, Any] = {}
    for name, values in request.args.lists() if request.query_string else ():
        if isinstance(schema.fields.get(name), fields.List):
            query[name] = values
        elif len(set(values)) > 1:
            raise InvalidFields({name: ["This is given more than once."]})
        # `_` is how jQuery and others defeat caches.
        elif name != "_":
            query[name] = values[0]
    return query


def json_body(request: Request) -> Any:
    """The body's JSON. No body at all counts as an empty object."""
    if _BODY not in request.environ:
        raw = _read(request.environ)
        request.environ[_BODY] = _parse(request, raw) if raw.strip() else {}
    return request.environ[_BODY]


def _read(environ: dict[str, Any]) -> bytes:
    promised = int(environ.get("CONTENT_LENGTH") or 0)
    try:
        raw: bytes = b"" if promised > bounds.BODY_BYTES else environ["wsgi.input"].read(bounds.BODY_BYTES + 1)
    except Exception:
        # gunicorn has an error of its own for each way in which a chunked body can be broken.
        raise HttpProblem(400, "bad_request", "The body did not arrive whole.") from None
    if max(len(raw), promised) > bounds.BODY_BYTES:
        raise HttpProblem(413, "body_too_large", f"The body is over {bounds.BODY_BYTES // 1024} KB.")
    if len(raw) < promised:
        raise HttpProblem(400, "bad_request", "The body did not arrive whole.")
    return raw


def _parse(request: Request, raw: bytes) -> Any:
    if request.environ.get("CONTENT_TYPE") != "application/json" and not request.is_json:
        advice = "Send the header Content-Type: application/json. With curl, use --json in place of -d."
        raise HttpProblem(415, "unsupported_media_type", f"The body must be JSON. {advice}")
    try:
        # Windows editors and PowerShell save with a byte-order mark, some of them as UTF-16.
        text = raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8")
        return msgspec.json.decode(text.removeprefix("\ufeff"))
    except UnicodeError:
        raise HttpProblem(400, "malformed_json", "The body is not UTF-8 text.") from None
    except RecursionError:
        raise HttpProblem(400, "malformed_json", "The body is nested too deeply.") from None
    except msgspec.DecodeError as error:
        fault = str(error).removeprefix("JSON is malformed: ")
        raise HttpProblem(400, "malformed_json", f"The body is not valid JSON: {fault}.") from None
