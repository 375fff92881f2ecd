"""The `Idempotency-Key` header."""

from collections.abc import Callable

import msgspec
from flask import Response

from boomtable import bounds
from boomtable.api import problems
from boomtable.api.context import referee, visit
from boomtable.api.parsing import json_body
from boomtable.referee import idempotency
from boomtable.rules.refusal import BadSetup, Refusal

_HEADER = "HTTP_IDEMPOTENCY_KEY"
_Answer = tuple[int, str, bytes]


def has_key() -> bool:
    return _HEADER in visit().request.environ


def once(respond: Callable[[], Response], scope: str) -> Response:
    """Respond, unless this request has been answered before under its key."""

    def work() -> bytes:
        try:
            response = respond()
        except Refusal as refusal:
            # The game's own no is an outcome to keep. A wrong credential or field never reached the game.
            if isinstance(refusal, BadSetup) or problems.status_of(refusal) not in (409, 422):
                raise
            response = problems.answer(refusal)
        return msgspec.msgpack.encode((response.status_code, response.content_type, response.get_data()))

    request = visit().request
    key = _read_key(request.environ[_HEADER], scope)
    asked = msgspec.json.encode([request.path, request.args.get("seat"), json_body(request)], order="sorted")
    sealed, repeated = idempotency.once(referee().database, idempotency.Retry(scope, key, asked), work)
    status, content_type, body = msgspec.msgpack.decode(sealed, type=_Answer)
    return Response(body, status, {"Idempotency-Replayed": "true"} if repeated else {}, content_type=content_type)


def _read_key(header: str, scope: str) -> str:
    key = header.strip()
    if len(key) >= 2 and key[0] == key[-1] == '"':
        key = key[1:-1]
    # With no caller to scope by, the key is all that guards the tokens in the first answer.
    shortest = 1 if scope else bounds.ANONYMOUS_IDEMPOTENCY_KEY_MIN_LENGTH
    if not shortest <= len(key) <= bounds.IDEMPOTENCY_KEY_LENGTH:
        whose = "An Idempotency-Key" if scope else "To create or join without an API key, an Idempotency-Key"
        detail = f"{whose} must be {shortest} to {bounds.IDEMPOTENCY_KEY_LENGTH} characters long. A UUID will do."
        raise Refusal("invalid_idempotency_key", detail)
    return key
