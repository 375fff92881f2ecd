"""One declaration for each route, from which come both its checks and its entry in the spec."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial, wraps
from inspect import signature
from typing import Any, TypeAlias

from flask import Response
from flask_smorest import Blueprint
from marshmallow import Schema

from boomtable.api import auth, idempotency, parsing
from boomtable.api.context import json_response, visit
from boomtable.api.problems import InvalidFields
from boomtable.api.quotas import Quota, quotas
from boomtable.referee.errors import Unauthorized
from boomtable.schemas.base import RequestSchema
from boomtable.schemas.requests import Nothing, SeatQuery, ViewerQuery

Handler: TypeAlias = Callable[..., Any]


class Who(Enum):
    """Who may call. This sets the query string and the spec; the referee does the judging."""

    ANYONE = auto()
    ANYONE_OR_KEY = auto()
    KEY = auto()
    VIEWER = auto()
    SEAT = auto()
    HOST = auto()


class Routes(Blueprint):  # type: ignore[misc]
    def operation(
        self,
        method: str,
        path: str,
        *,
        who: Who,
        answer: type[Schema] | None,
        status: int = 200,
        body: type[Schema] = Nothing,
        query: type[Schema] | None = None,
        errors: tuple[int, ...] = (),
        quota: Quota | None = None,
        content_type: str | None = None,
        only_reads: bool = False,
        help_with_body: Handler | None = None,
    ) -> Callable[[Handler], Handler]:
        """Register a handler, whose name is the operation's id and whose docstring is its description.

        It is given the path's values and, if it names them, `caller`, `body` and `query`. It returns JSON data in the
        shape of `answer`, None for no content, or a Response. A POST that `only_reads` is safe to repeat as it is.
        `help_with_body` is given the caller and the path's values, and adds fields to the error about a bad body.
        """

        def register(handler: Handler) -> Handler:
            operation = _Operation(
                handler=handler,
                wanted=tuple(signature(handler).parameters),
                method=method,
                who=who,
                status=status,
                query=(query or _usual_query(method, who))(),
                body=body() if method == "POST" else None,
                quota=quota,
                is_done_once=method == "POST" and not only_reads,
                help_with_body=help_with_body,
            )
            # flask-smorest's decorators write the spec. Running them as well would add a tenth to the cost of a move.
            described = self.response(status, answer, content_type=content_type)(handler)
            if operation.body is not None:
                is_required = not isinstance(operation.body, RequestSchema) or operation.body.needs_fields
                described = self.arguments(operation.body, required=is_required)(described)
            described = self.arguments(operation.query, location="query")(described)
            facts = {"operationId": _camel_case(handler.__name__), "x-route": {"who": who, "errors": errors}}
            self.route(path, methods=[method])(wraps(self.doc(**facts)(described))(partial(operation.answer)))
            return handler

        return register


@dataclass(frozen=True)
class _Operation:
    handler: Handler
    wanted: tuple[str, ...]
    method: str
    who: Who
    status: int
    query: Schema
    body: Schema | None
    quota: Quota | None
    is_done_once: bool
    help_with_body: Handler | None

    def answer(self, **path: Any) -> Response:
        try:
            respond = partial(self._respond, self._read(path))
            if self.quota:
                quotas().spend(self.quota)
            if self.is_done_once and idempotency.has_key() and (scope := self._scope()) is not None:
                return idempotency.once(respond, scope)
            return respond()
        except Unauthorized as refusal:
            if refusal.code == "invalid_credentials":
                quotas().spend("failed_credentials")
            raise

    def _read(self, path: dict[str, Any]) -> dict[str, Any]:
        if self.method != "GET":
            auth.refuse_ticket()
        query = parsing.load_query(self.query)
        as_seat = query.get("seat") if isinstance(self.query, SeatQuery) else None
        caller = None if self.who is Who.ANYONE else auth.admit(as_seat)
        try:
            body = None if self.body is None else parsing.load_body(self.body)
        except InvalidFields as invalid:
            if self.help_with_body:
                invalid.help = self.help_with_body(caller, **path)
            raise
        return path | {"caller": caller, "query": query, "body": body}

    def _scope(self) -> str | None:
        """Whose idempotency key it is. None for a caller who should rather hear that it needs credentials."""
        if self.who is Who.ANYONE_OR_KEY and not visit().key_id:
            # Away from its table a token cannot be checked, so there it is no caller to scope by.
            return ""
        return auth.credential()

    def _respond(self, given: dict[str, Any]) -> Response:
        result = self.handler(*[given[name] for name in self.wanted])
        if isinstance(result, Response):
            return result
        return Response(status=self.status) if result is None else json_response(result, self.status)


def _usual_query(method: str, who: Who) -> type[Schema]:
    if who not in (Who.VIEWER, Who.SEAT):
        return Nothing
    return ViewerQuery if method == "GET" else SeatQuery


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))
