"""Moves. The same schemas read a move and write a legal one, so that it goes back as it came."""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from typing import Any, ClassVar

import msgspec
from marshmallow import Schema, ValidationError, fields

from boomtable.rules import moves
from boomtable.rules.refusal import BadMove
from boomtable.rules.registry import RULESETS, move_definitions
from boomtable.rules.ruleset import Ruleset
from boomtable.schemas.base import RequestSchema, Union, named, tag_field
from boomtable.schemas.derived import Deriver, camel
from boomtable.schemas.fields import LARGEST_INTEGER

SEAT = (0, LARGEST_INTEGER)


class AnyMove(RequestSchema):
    move_class: ClassVar[moves.MoveClass]

    def load(self, data: Any, **options: Any) -> Any:
        """Tables make the same few moves over and over, so each that has passed its checks is remembered."""
        if all(isinstance(value, str) and len(value) < 20 for value in data.values()):
            return _load_words(self, tuple(data.items()))
        return super().load(data)

    def build(self, values: dict[str, Any]) -> moves.Move:
        move: moves.Move = msgspec.convert(values, self.move_class)
        return move

    def dump(self, obj: Any, **options: Any) -> Any:
        return super().dump({name: value for name, value in vars(obj).items() if value is not None})


@lru_cache(maxsize=1024)
def _load_words(schema: AnyMove, words: tuple[tuple[str, str], ...]) -> Any:
    return RequestSchema.load(schema, dict(words))


def _schema(ruleset: Ruleset[Any], kind: moves.MoveClass) -> Schema:
    return Deriver(ruleset, request=True).schema(kind, AnyMove, "Move", type=tag_field(kind.type), move_class=kind)()


_BY_CLASS = {kind: _schema(ruleset, kind) for ruleset in RULESETS.values() for kind in ruleset.moves}


class _PostedMove(moves.UnreadMove):
    def read_as(self, kind: moves.MoveClass) -> moves.Move:
        try:
            move: moves.Move = _BY_CLASS[kind].load(self.data)
        except ValidationError as error:
            raise BadMove(error.messages) from None
        return move


class _SharedType(AnyMove):
    """Stands for a type of move that games define differently, and leaves the work to the game's own schema."""

    def load(self, data: Any, **options: Any) -> Any:
        return _PostedMove(data)

    def dump(self, obj: Any, **options: Any) -> Any:
        return _BY_CLASS[type(obj)].dump(obj)


def _of_any_game(name: str, kinds: list[moves.MoveClass]) -> Schema:
    if len(kinds) == 1:
        return _BY_CLASS[kinds[0]]
    schemas = [_BY_CLASS[kind] for kind in kinds]
    members = {each: _loosest(each, schemas) for schema in schemas for each in schema.fields}
    description = f"A `{name}` in any game: {' or '.join(type(schema).__name__ for schema in schemas)}."
    return named(f"Any{camel(name)}Move", _SharedType, description, **members)()


def _loosest(name: str, schemas: list[Schema]) -> fields.Field[Any]:
    """A field that takes what any of the schemas takes under this name."""
    found = [type(schema)._declared_fields[name] for schema in schemas if name in schema.fields]
    alike = len({(type(each), repr(each.validators), repr(getattr(each, "inner", None))) for each in found}) == 1
    loosest = copy(found[0]) if alike else fields.Raw()
    loosest.required = len(found) == len(schemas) and all(each.required for each in found)
    return loosest


_BY_TYPE = {name: _of_any_game(name, kinds) for name, kinds in move_definitions().items()}


def move_union(name: str, description: str, types: Iterable[str], ruleset: Ruleset[Any] | None = None) -> type[Schema]:
    """The moves of these types, as this game defines them, or else as any game does."""
    variants = {each: _BY_CLASS[ruleset.move_classes[each]] if ruleset else _BY_TYPE[each] for each in types}
    return named(name, Union, description, tag="type", variants=variants)


Move = move_union("Move", "A move in any of the games.", _BY_TYPE)
