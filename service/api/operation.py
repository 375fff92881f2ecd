"""One declaration for each route, from which come both its checks and its entry in the spec."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from inspect import signature
from typing import Any, TypeAlias

from flask import Response
from flask_smorest import Blueprint
from marshmallow import Schema

from service.api import auth, idempotency
from service.api.context import json_response
from service.api.quotas import Quota, quotas
from service.api.reading import Reader
from service.api.schemas.base import Asked
from service.api.schemas.requests import Nothing, SeatQuery, ViewerQuery
from service.referee.denials import Unauthorized

Handler: TypeAlias = Callable[..., Any]


class Who(Enum):
    """Who may call. This sets the query string and the spec; the referee does the judging."""

    ANYONE = auto()
    ANYONE_OR_KEY = auto()
    KEY = auto()
    VIEWER = auto()
    SEAT = auto()
    HOST = auto()


_AT_A_TABLE = (Who.VIEWER, Who.SEAT, Who.HOST)


class Routes(Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Reader()

    def operation(
        self,
        method: str,
        path: str,
        *,
        who: Who,
        answer: type[Schema] | None,
        status: int = 200,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        errors: tuple[int, ...] = (),
        quota: Quota | None = None,
        content_type: str | None = None,
    ) -> Callable[[Handler], Handler]:
        """Register a handler, whose name is the operation's id and whose docstring is its description.

        It is given the path's values and, if it names them, `caller`, `body` and `query`. It returns JSON data that
        has been through `answer`, None for no content, or a Response.
        """
        query = query or _usual_query(method, who)

        def register(handler: Handler) -> Handler:
            view: Any = _guarded(handler, method, who, status, quota)
            if method == "POST":
                required = body is not None and (not issubclass(body, Asked) or body().needs_fields)
                view = self.arguments((body or Nothing)(), arg_name="body", required=required)(view)
            view = self.arguments(query(), location="query", arg_name="query")(view)
            # Only described here: an update's shared part is written once for all viewers, by `present`.
            described = self.response(status, answer, content_type=content_type)(handler)
            view._apidoc |= described._apidoc
            view._apidoc["manual_doc"] = {
                "operationId": _camel_case(handler.__name__),
                "x-route": {"who": who, "errors": errors, "quota": quota},
            }
            self.route(path, methods=[method])(view if method == "GET" else _refusing_tickets(view))
            return handler

        return register


def _guarded(handler: Handler, method: str, who: Who, status: int, quota: Quota | None) -> Handler:
    wanted = [name for name in ("caller", "body", "query") if name in signature(handler).parameters]

    @wraps(handler)
    def view(query: Any, body: Any = None, **path: Any) -> Response:
        def respond() -> Response:
            result = handler(**path, **{name: given[name] for name in wanted})
            if isinstance(result, Response):
                return result
            return Response(status=status) if result is None else json_response(result, status)

        try:
            caller = None if who is Who.ANYONE else auth.admit(query.get("seat") if who in _AT_A_TABLE else None)
            given = {"caller": caller, "body": body, "query": query}
            if quota:
                quotas().spend(quota)
            if method != "POST":
                return respond()
            # Away from its table a token cannot be checked, so there it is no caller to scope by.
            has_caller = caller is not None and (not caller.is_anonymous if who in _AT_A_TABLE else bool(caller.key_id))
            if not has_caller and who is not Who.ANYONE_OR_KEY:
                # It is about to be turned away, and should hear that and not that its key is too short.
                return respond()
            return idempotency.once(respond, has_caller=has_caller)
        except Unauthorized as refusal:
            if refusal.code == "invalid_credentials":
                quotas().spend("failed_credentials")
            raise

    return view


def _refusing_tickets(view: Handler) -> Handler:
    @wraps(view)
    def refusing(**path: Any) -> Any:
        auth.refuse_ticket()
        return view(**path)

    return refusing


def _usual_query(method: str, who: Who) -> type[Schema]:
    if who not in (Who.VIEWER, Who.SEAT):
        return Nothing
    return ViewerQuery if method == "GET" else SeatQuery


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))
