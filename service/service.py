"""The names that release 1.0.0 offered under `service`, kept working. New programs use `boomtable`.

Nothing in Boomtable imports this, so a `service.py` of the user's own can hide it and harm nothing else.
"""

import inspect
import sys
import time
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

import msgspec

from boomtable import __version__ as __version__

# Each old module, with all that was under it, and where under `boomtable` its names are now looked for, in order.
# Any other is where it was.
MODULES = {
    "api.observing": "api.request_log",
    "api.operation": "api.blueprint api.auth",
    "api.present": "serializers",
    "api.reading": "api.parsing",
    "api.routes.showing": "api.responses",
    "api.schemas": "schemas",
    "api.schemas.answers": "schemas.responses",
    "api.schemas.games.boink": "schemas.games",
    "api.schemas.games.card_explosion": "schemas.games",
    "api.schemas.games.family": "schemas.games",
    "api.schemas.games.go_boom": "schemas.games",
    "api.schemas.writing": "schemas.fast_dump",
    "bots.boink": "games.boink.bots",
    "bots.card_explosion": "games.card_explosion.bots",
    "bots.choosing": "bots.choosing rules.ruleset",
    "bots.go_boom": "games.go_boom.bots",
    "cli.opening": "cli.startup",
    "referee.bot_seats": "background.bot_turns",
    "referee.chores": "background.runner referee.failures",
    "referee.denials": "referee.errors",
    "referee.feed": "referee.feed referee.channel",
    "referee.history": "referee.games.records",
    "referee.hosting": "referee.games.lifecycle referee.games.rematch",
    "referee.keeper": "referee.repository",
    "referee.lobby": "referee.games.lobby",
    "referee.play": "referee.games.play",
    "referee.referee": "runtime",
    "referee.retention": "background.retention",
    "referee.retries": "referee.idempotency",
    "referee.thinker": "background.bot_process",
    "referee.timekeeper": "background.deadlines background.scheduler",
    "referee.webhooks.courier": "background.dispatcher",
    "referee.webhooks.dialling": "referee.webhooks.connector",
    "referee.webhooks.managing": "referee.webhooks.registration",
    "referee.webhooks.posting": "referee.webhooks.http",
    "rules.games": "rules.registry",
    "rules.games.boink": "games.boink.state games.boink.ruleset games.boink.play",
    "rules.games.card_explosion": "games.card_explosion",
    "rules.games.go_boom": "games.go_boom.state games.go_boom.ruleset games.go_boom.play",
    "rules.moves": "rules.moves games.card_explosion.moves games.boink.moves",
    "server.door": "server.load_shedding",
    "server.line": "server.handoff",
    "server.outside": "server.error_responses",
    "store.due": "store.scheduling",
    "store.gate": "fair_queue",
    "store.grapevine": "store.notifications",
    "store.log": "store.changes",
    "store.private": "local_postgres",
    "store.private.keeper": "local_postgres.supervisor",
}
# Old names and new, in whichever module.
NAMES = {
    "Anything": "OpenObject",
    "Asked": "RequestSchema",
    "BotSeats": "BotTurns",
    "Courier": "Dispatcher",
    "Dialler": "Connector",
    "Door": "SheddingServer",
    "Flag": "Boolean",
    "Gate": "FairQueue",
    "Grapevine": "Notifier",
    "Keeper": "Repository",
    "LARGEST_WHOLE": "LARGEST_INTEGER",
    "Many": "List",
    "One": "Nested",
    "Poster": "HttpClient",
    "QueryWhole": "QueryInteger",
    "Shown": "ResponseSchema",
    "Thinker": "BotProcess",
    "Timekeeper": "Deadlines",
    "Whole": "Integer",
    "create_app": "build_app",
}
# The old names of arguments, and of the members of each class.
ARGUMENTS = {
    "keeper": "repository",
    "bot_seats": "bot_turns",
    "dialler": "connector",
    "poster": "http_client",
    "chore": "job",
    "bell": "wakeup",
}
MEMBERS = {
    "Channel": {"bells": "wakeups"},
    "Layout": {"keeper_lock": "supervisor_lock"},
    "BotTurns": {"thinker": "process"},
    "Referee": {"keeper": "repository", "courier": "dispatcher"},
    "Repository": {"hearers": "subscribers"},
}


def _new(module: str) -> Any:
    return import_module(f"boomtable.{module}")


def _moves() -> dict[str, Any]:
    return {"MOVES": {name: kinds[0] for name, kinds in _new("rules.registry").move_definitions().items()}}


def _tactics() -> dict[str, Any]:
    return {"TACTICS": {name: ruleset.bots for name, ruleset in _new("rules.registry").RULESETS.items()}}


@cache
def _ruleset() -> dict[str, Any]:
    class Ruleset(_new("rules.ruleset").Ruleset[_new("rules.ruleset").S]):
        def __init_subclass__(cls, **more: Any) -> None:
            super().__init_subclass__(**more)
            if "move_types" in vars(cls):
                cls.moves = tuple(map(_moves()["MOVES"].get, cls.move_types))
            if apply := vars(cls).get("apply"):
                cls.apply = lambda self, state, seat, move, chance=None: apply(self, state, seat, move)

        @abstractmethod
        def apply(self, state: Any, seat: int, move: Any) -> Any: ...

    return {"Ruleset": Ruleset}


@cache
def _families(game: str = "") -> dict[str, Any]:
    games = _new("schemas.games")

    class Family(games.Family):
        def __init__(self, ruleset: Any, table: Any, events: Any, refusals: Any, nullable_options: Any = ()) -> None:
            super().__init__(ruleset)
            self.table, self.events, self.refusals, self.nullable_options = table, events, refusals, nullable_options

    return {"Family": Family, "FAMILY": next((each for each in games.FAMILIES if each.ruleset.name == game), None)}


@cache
def _requests() -> dict[str, Any]:
    """What a route used to read its request with, and to declare itself."""
    from flask import Response, g, request

    context, parser = _new("api.context"), _new("api.parsing").Parser()

    @dataclass
    class Visit:
        request: Any
        referee: Any
        id: str = field(default_factory=context.new_request_id)
        started_s: float = field(default_factory=time.perf_counter)
        key_id: str | None = None
        code: str | None = None
        headers: dict[str, str] = field(default_factory=dict)

    def visit() -> Visit:
        return Visit(request, context.referee(), g.request_id, g.started_s, g.key_id, g.problem_code, g.quota_headers)

    def json_response(data: object, status: int = 200, content_type: str = "application/json") -> Response:
        return Response(msgspec.json.encode(data), status, content_type=content_type)

    return {
        "Visit": Visit,
        "CURRENT": SimpleNamespace(get=visit),
        "visit": visit,
        "json_response": json_response,
        "note": lambda visit, status: _new("api.request_log").log_request(Response(status=status)),
        "load_body": lambda schema: parser.parse(schema),
        "load_query": lambda schema: parser.parse(schema, location="query"),
    }


@cache
def _routes() -> dict[str, Any]:
    nothing = _new("schemas.requests").Nothing

    class Routes(_new("api.blueprint").Routes):
        def operation(
            self, method, path, *, who, answer, status=200, body=nothing, query=None, errors=(), quota=None,
            content_type=None, only_reads=False, help_with_body=None,
        ):  # fmt: skip
            def register(handler):
                view = self.response(status, answer, content_type=content_type)(_as_serialized(handler))
                view = _new("api.idempotency").idempotent(view) if method == "POST" and not only_reads else view
                view = _new("api.quotas").spends(quota)(view) if quota else view
                if method == "POST":
                    view = self.arguments(body, as_kwargs=body is nothing)(view)
                view = _helping(view, help_with_body) if help_with_body else view
                self.route(path, methods=[method])(self.allow(who, query)(view))
                return handler

            return register

    def _as_serialized(handler):
        @wraps(handler)
        def wrapper(**given):
            result = handler(*[given[name] for name in inspect.signature(handler).parameters])
            return _new("schemas.base").Serialized(result) if isinstance(result, dict) else result

        return wrapper

    def _helping(view, help_with_body):
        @wraps(view)
        def wrapper(**given):
            try:
                return view(**given)
            except _new("api.problems").InvalidFields as invalid:
                invalid.help = help_with_body(**{name: each for name, each in given.items() if name != "query"})
                raise

        return wrapper

    return {"Routes": Routes}


def _line() -> dict[str, Any]:
    handoff = _new("server.handoff")

    class Line(handoff.BufferedSocket):  # type: ignore[misc,name-defined]
        flow = None

        def hand_over(self, flow: Any) -> None:
            self.flow, self.sequel = flow, partial(handoff.pour, flow, True)

    def pour(descriptor: int, flow: Any, timeout_s: float, *, chunked: bool) -> None:
        handoff.carry_on(descriptor, partial(handoff.pour, flow, chunked), timeout_s)

    return {"Line": Line, "pour": pour}


def _delivery() -> dict[str, Any]:
    @dataclass(frozen=True)
    class Delivery(_new("store.backlog").Delivery):  # type: ignore[misc]
        secret: str = field(repr=False)

    return {"Delivery": Delivery}


# For each old module, what stands in for the names that no longer have a place.
ADAPTERS: dict[str, Callable[[], dict[str, Any]]] = {
    **dict.fromkeys(("api.context", "api.observing", "api.reading"), _requests),
    **{
        f"api.schemas.games.{name}": partial(_families, name)
        for name in ("family", "go_boom", "card_explosion", "boink")
    },
    "api.operation": _routes,
    "bots.choosing": _tactics,
    "rules.moves": _moves,
    "rules.ruleset": _ruleset,
    "server.line": _line,
    "store.backlog": _delivery,
    # Connections now wait cooperatively by themselves.
    "store.connecting": lambda: {"cooperate": lambda: None, "Overloaded": _new("fair_queue").Overloaded},
}


@cache
def _released(module: str, name: str) -> Any:
    if module in ADAPTERS and name in (adapted := ADAPTERS[module]()):
        return adapted[name]
    if not name.startswith("__") and _homes(f"{module}.{name}"):
        return import_module(f"{__name__}.{module}.{name}")
    for home in map(import_module, _homes(module)):
        for known in (NAMES.get(name, name), name):
            if hasattr(home, known):
                return _as_released(getattr(home, known))
    # A game's schemas are made from its dataclasses.
    if module.startswith("api.schemas.") and name in (
        derived := _new("schemas.games") and _new("schemas.derived").SCHEMAS
    ):
        return derived[name]
    raise AttributeError(f"module '{__name__}.{module}' has no attribute {name!r}")


def _homes(module: str) -> list[str]:
    moved = max((old for old in MODULES if f"{module}.".startswith(f"{old}.")), key=len, default="")
    homes = [f"boomtable.{new}{module.removeprefix(moved)}" for new in MODULES.get(moved, "").split(" ")]
    try:
        return [home for home in homes if find_spec(home)]
    except ModuleNotFoundError:
        return []


@cache
def _taking_old_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    old_names, declared = {new: old for old, new in ARGUMENTS.items()}, inspect.signature(function)
    if old_names.keys().isdisjoint(declared.parameters):
        return function

    @wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{ARGUMENTS.get(name, name): value for name, value in kwargs.items()})

    parameters = [each.replace(name=old_names.get(name, name)) for name, each in declared.parameters.items()]
    wrapper.__signature__ = declared.replace(parameters=parameters)  # type: ignore[attr-defined]
    return wrapper


def _as_released(value: Any) -> Any:
    """A class stays the same class, so that `isinstance` and `except` hold across old imports and new."""
    if inspect.isfunction(value):
        # A route's handler was a plain function, without the decorators that now read its request.
        return _taking_old_arguments(inspect.unwrap(value) if ".routes." in value.__module__ else value)
    if inspect.isclass(value) and value.__module__.startswith("boomtable."):
        for name, method in list(vars(value).items()):
            if inspect.isfunction(method):
                setattr(value, name, _taking_old_arguments(method))
        for old, new in MEMBERS.get(value.__name__, {}).items():
            setattr(value, old, vars(value).get(new) or _alias(new))
    return value


def _alias(name: str) -> property:
    return property(lambda self: getattr(self, name), lambda self, value: setattr(self, name, value))


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = fullname.partition(".")
        if package == __name__ and _homes(module):
            return ModuleSpec(fullname, self, is_package=not module.endswith("__main__"))
        return None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.partition(".")[2]
        homes = [vars(import_module(home)) for home in _homes(old)]
        old_names = {new: name for name, new in NAMES.items()}
        public = {old_names.get(name, name) for home in homes for name in home if not name.startswith("_")}
        vars(module).update(__getattr__=lambda name: _released(old, name), __all__=sorted(public))

    def get_code(self, fullname: str) -> CodeType:
        """For `python -m service.cli`."""
        (home,) = _homes(fullname.partition(".")[2])
        return compile(f"import runpy; runpy.run_module({home!r}, run_name='__main__')", fullname, "exec")


def __getattr__(name: str) -> ModuleType:
    if name.startswith("__") or not _homes(name):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")


__path__: list[str] = []
sys.meta_path.insert(0, _Finder())
