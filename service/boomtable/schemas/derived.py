"""Schemas made from a game's dataclasses, so that what it holds and what it sends cannot drift apart."""

from dataclasses import MISSING, is_dataclass
from dataclasses import fields as dataclass_fields
from inspect import cleandoc
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from marshmallow import Schema
from marshmallow.fields import Field

from boomtable.rules.annotations import Between, IsCard, SchemaName
from boomtable.rules.ruleset import BadRuleset, Ruleset
from boomtable.schemas.base import RequestSchema, ResponseSchema, named
from boomtable.schemas.fields import LARGEST_INTEGER, Boolean, CardCode, Integer, List, Nested, Text, Word

# Generous bounds on what a move may hold, which keep reading it cheap.
_LONGEST_TEXT = 256
_MOST_ITEMS = 128

SCHEMAS: dict[str, type[Schema]] = {}
"""Every schema made here, by its name in the spec."""
OWNERS: dict[str, tuple[object, str]] = {}
"""What each name in the spec that a game has taken stands for, and which game took it."""


class Deriver:
    """Makes one game's schemas: for requests, where fields have bounds and may be left out, or else for answers."""

    def __init__(self, ruleset: Ruleset[Any] | None, *, request: bool = False) -> None:
        self._game = ruleset.name if ruleset else "boomtable"
        self._request = request
        self.prefix = camel(self._game)

    def schema(self, kind: Any, base: type[Schema] | None = None, suffix: str = "", **first: Any) -> type[Schema]:
        """The schema of a dataclass. `first` are members that come before, or in place of, its fields."""
        usual = self.prefix + kind.__name__.removeprefix(self.prefix).removesuffix(suffix) + suffix
        name = vars(kind).get("schema_name", usual + ("Input" if self._request and base is None else ""))
        self.reserve(name, kind)
        if name not in SCHEMAS:
            members = first | {each: field for each, field in self.fields(kind).items() if each not in first}
            base = base or (RequestSchema if self._request else ResponseSchema)
            SCHEMAS[name] = named(name, base, _description(kind), **members)
        return SCHEMAS[name]

    def fields(self, kind: Any) -> dict[str, Field[Any]]:
        hints = get_type_hints(kind, include_extras=True)
        return {
            each.name: self.field(each.name, hints[each.name], each.default is each.default_factory is MISSING)
            for each in dataclass_fields(kind)
            if not (self._request and each.name == "type")
        }

    def field(self, name: str, hint: Any, required: bool = False) -> Field[Any]:
        kind, notes, nullable = unwrap(hint)
        description = next((note for note in reversed(notes) if isinstance(note, str)), None)
        if self._request and nullable and required:
            raise BadRuleset(self._game, f"its move's field {name} may be None, so it needs None as its default.")
        options: dict[str, Any] = {"required": required} if self._request else {"allow_none": nullable}
        if IsCard in notes:
            return CardCode(description, **options)
        if kind is bool:
            return Boolean(description, **options)
        if kind is int:
            between = _note(notes, Between) or Between(-LARGEST_INTEGER, LARGEST_INTEGER)
            return Integer(description, (between.minimum, between.maximum) if self._request else None, **options)
        if kind is str:
            return Text(description, longest=_LONGEST_TEXT if self._request else None, **options)
        if is_dataclass(kind):
            return Nested(self.schema(kind), description, **options)
        inside = get_args(kind)
        if get_origin(kind) is Literal and all(isinstance(word, str) for word in inside):
            component = (_note(notes, SchemaName) or SchemaName(self.prefix + camel(name))).name
            self.reserve(component, inside)
            return Word(inside, description, component=component, **options)
        if get_origin(kind) is tuple and inside[1:] == (...,):
            most = _MOST_ITEMS if self._request else None
            return List(self.field(name, inside[0]), description, most=most, **options)
        kinds = "int, bool, str, Card, a Literal of words, a dataclass, or tuple[X, ...] of one of those"
        raise BadRuleset(self._game, f"its field {name} has the type {kind}, and must be {kinds}.")

    def reserve(self, name: str, meaning: object) -> None:
        """A name in the spec stands for one thing."""
        known, owner = OWNERS.setdefault(name, (meaning, self._game))
        if known != meaning:
            raise BadRuleset(self._game, f"the spec's name {name} is already taken by {owner}. Rename it.")


def unwrap(hint: Any) -> tuple[Any, list[Any], bool]:
    """A type, what is noted on it, and whether it may be None."""
    if get_origin(hint) is Annotated:
        kind, notes, nullable = unwrap(hint.__origin__)
        return kind, [*notes, *hint.__metadata__], nullable
    others = [each for each in get_args(hint) if each is not NoneType]
    if get_origin(hint) in (Union, UnionType) and len(others) == 1:
        return *unwrap(others[0])[:2], True
    return hint, [], False


def camel(name: str) -> str:
    return name.title().replace("_", "")


def _note(notes: list[Any], kind: type[Any]) -> Any:
    return next((note for note in reversed(notes) if isinstance(note, kind)), None)


def _description(kind: Any) -> str:
    """A dataclass with no docstring is given its own signature as one."""
    text = cleandoc(kind.__doc__ or "")
    return f"{kind.__name__}." if text.startswith(f"{kind.__name__}(") else text
