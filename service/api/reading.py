"""Reading a request's body and query string, for flask-smorest to check against a schema."""

import codecs
from typing import Any

import msgspec
from flask import Request
from marshmallow import Schema, ValidationError, fields
from webargs.flaskparser import FlaskParser

from service import bounds
from service.api.context import current_request
from service.api.problems import HttpProblem, InvalidFields

_BODY = "boomtable.body"


class Reader(FlaskParser):
    def parse(self, argmap: Any, req: Any = None, *, location: str | None = None, **_: Any) -> Any:
        """Load the body or the query string with a schema. webargs' general way costs a tenth of a move."""
        request = current_request()
        try:
            return argmap.load(json_body(request) if location == "json" else _query(request, argmap))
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
        raw = _read(request)
        request.environ[_BODY] = _parse(request, raw) if raw.strip() else {}
    return request.environ[_BODY]


def _read(request: Request) -> bytes:
    try:
        raw = b"" if (request.content_length or 0) > bounds.BODY_BYTES else request.stream.read(bounds.BODY_BYTES + 1)
    except Exception:
        # gunicorn has an error of its own for each way in which a chunked body can be broken.
        raise HttpProblem(400, "bad_request", "The body did not arrive whole.") from None
    if max(len(raw), request.content_length or 0) > bounds.BODY_BYTES:
        raise HttpProblem(413, "body_too_large", f"The body is over {bounds.BODY_BYTES // 1024} KB.")
    if len(raw) < (request.content_length or 0):
        raise HttpProblem(400, "bad_request", "The body did not arrive whole.")
    return raw


def _parse(request: Request, raw: bytes) -> Any:
    if not request.is_json:
        advice = "Send the header Content-Type: application/json. With curl, use --json in place of -d."
        raise HttpProblem(415, "unsupported_media_type", f"The body must be JSON. {advice}")
    try:
        # Windows editors and PowerShell save with a byte-order mark, some of them as UTF-16.
        text = raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
        return msgspec.json.decode(text)
    except UnicodeError:
        raise HttpProblem(400, "malformed_json", "The body is not UTF-8 text.") from None
    except RecursionError:
        raise HttpProblem(400, "malformed_json", "The body is nested too deeply.") from None
    except msgspec.DecodeError as error:
        fault = str(error).removeprefix("JSON is malformed: ")
        raise HttpProblem(400, "malformed_json", f"The body is not valid JSON: {fault}.") from None
