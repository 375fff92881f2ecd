"""The `Idempotency-Key` header."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import msgspec
from flask import Response, current_app, g, request

from boomtable import bounds
from boomtable.api import auth, problems
from boomtable.api.context import referee
from boomtable.api.parsing import json_body
from boomtable.referee import idempotency
from boomtable.rules.refusal import BadSetup, Refusal

_HEADER = "Idempotency-Key"
_Answer = tuple[int, str, bytes]


def idempotent(view: Callable[..., Response]) -> Callable[..., Response]:
    """Answer a repeat of a request with the first answer, and do its work only once."""

    @wraps(view)
    def wrapper(**arguments: Any) -> Response:
        if has_key() and (scope := _scope()) is not None:
            return once(partial(view, **arguments), scope)
        return view(**arguments)

    return wrapper


def has_key() -> bool:
    return _HEADER in request.headers


def once(respond: Callable[[], Response], scope: str) -> Response:
    """Respond, unless this request has been answered before under its key."""

    def work() -> bytes:
        try:
            response = respond()
        except Refusal as refusal:
            # The game's own no is an outcome to keep. A wrong credential or field never reached the game.
            if isinstance(refusal, BadSetup) or problems.status_of(refusal) not in (409, 422):
                raise
            response = current_app.make_response(current_app.handle_user_exception(refusal))
        return msgspec.msgpack.encode((response.status_code, response.content_type, response.get_data()))

    key = _read_key(request.headers[_HEADER], scope)
    asked = msgspec.json.encode([request.path, request.args.get("seat"), json_body(request)], order="sorted")
    sealed, repeated = idempotency.once(referee().database, idempotency.Retry(scope, key, asked), work)
    status, content_type, body = msgspec.msgpack.decode(sealed, type=_Answer)
    return Response(body, status, {"Idempotency-Replayed": "true"} if repeated else {}, content_type=content_type)


def _scope() -> str | None:
    """Whose key it is. None for a caller who should rather hear that it needs credentials."""
    if g.who is auth.Who.ANYONE_OR_KEY and not (g.key_id or g.player_id):
        # Away from its table a token cannot be checked, so there it is no caller to scope by.
        return ""
    return auth.credential()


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
