"""The parser that flask-smorest reads bodies and query strings with."""

import codecs
from typing import Any, NoReturn

import msgspec
from flask import Request
from marshmallow import Schema, ValidationError, fields
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import RequestEntityTooLarge

from boomtable import bounds
from boomtable.api.problems import HttpProblem, InvalidFields


class Parser(FlaskParser):
    """A view gets `body` and `query` as keyword arguments. A field that its schema does not know is refused."""

    USE_ARGS_POSITIONAL = False
    DEFAULT_UNKNOWN_BY_LOCATION = {}  # noqa: RUF012

    def get_default_arg_name(self, location: str, schema: Any) -> str:
        return "body" if location == "json" else location

    def load_json(self, req: Request, schema: Schema) -> Any:
        return json_body(req)

    def load_querystring(self, req: Request, schema: Schema) -> dict[str, Any]:
        query: dict[str, Any] = {}
        for name, values in req.args.lists() if req.query_string else ():
            if isinstance(schema.fields.get(name), fields.List):
                query[name] = values
            elif len(set(values)) > 1:
                raise ValidationError({name: ["This is given more than once."]})
            # `_` is how jQuery and others defeat caches.
            elif name != "_":
                query[name] = values[0]
        return query

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        (of_the_location,) = error.messages_dict.values()
        raise InvalidFields(of_the_location) from None


def json_body(request: Request) -> Any:
    """The body's JSON. No body at all counts as an empty object."""
    raw = read_body(request)
    return _parse(request, raw) if raw.strip() else {}


def read_body(request: Request) -> bytes:
    # One byte over the limit is read, as a chunked body that reaches the maximum is cut short without a word.
    request.max_content_length = bounds.BODY_BYTES + 1
    try:
        raw = request.get_data()
    except RequestEntityTooLarge:
        raise _too_large() from None
    except Exception:
        # Each server has errors of its own for the ways in which a chunked body can be broken.
        raise _cut_short() from None
    if len(raw) > bounds.BODY_BYTES:
        raise _too_large()
    if len(raw) < (request.content_length or 0):
        raise _cut_short()
    return raw


def _too_large() -> HttpProblem:
    return HttpProblem(413, "body_too_large", f"The body is over {bounds.BODY_BYTES // 1024} KB.")


def _cut_short() -> HttpProblem:
    return HttpProblem(400, "bad_request", "The body did not arrive whole.")


def _parse(request: Request, raw: bytes) -> Any:
    if request.content_type != "application/json" and not request.is_json:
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
