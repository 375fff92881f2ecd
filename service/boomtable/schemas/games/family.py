"""From a ruleset and its table's schema to all the schemas of that game."""

from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, fields

from boomtable.rules.options import Option
from boomtable.rules.ruleset import Ruleset
from boomtable.schemas.base import RequestSchema, ResponseSchema, named, tag_field
from boomtable.schemas.common import AnyGame, AnyOwnView
from boomtable.schemas.fields import Boolean, Integer, List, Nested, Word
from boomtable.schemas.moves import move_union
from boomtable.schemas.setup import AnyNewGame


@dataclass(frozen=True)
class Family:
    """`events` and `refusals` describe, for the spec, the event types and error codes that are this game's own."""

    ruleset: Ruleset[Any]
    table: type[Schema]
    events: dict[str, str]
    refusals: dict[str, str]
    nullable_options: tuple[str, ...] = ()

    @property
    def prefix(self) -> str:
        return self.ruleset.title.replace(" ", "")

    def new_game(self) -> Schema:
        title = self.ruleset.title
        options = named(
            f"New{self.prefix}Options", RequestSchema, f"The options to set for {title}.", **self._options()
        )
        return named(
            f"New{self.prefix}Game",
            AnyNewGame,
            f"A game of {title} to create, for {self.ruleset.min_seats} to {self.ruleset.max_seats} seats.",
            ruleset=tag_field(self.ruleset.name),
            options=Nested(options),
        )()

    def game(self) -> Schema:
        title = self.ruleset.title
        options = named(
            f"{self.prefix}Options", ResponseSchema, f"Every option of {title}, as in force.", **self._options()
        )
        move = move_union(f"{self.prefix}Move", f"A move in {title}.", self.ruleset.move_types)
        legal_moves = List(Nested(move), "Each move that would be accepted without penalty, ready to post as it is.")
        you = named(f"{self.prefix}OwnView", AnyOwnView, "What only the caller's seat sees.", legal_moves=legal_moves)
        return named(
            f"{self.prefix}Game",
            AnyGame,
            f"One viewer's view of a game of {title}.",
            ruleset=tag_field(self.ruleset.name),
            options=Nested(options),
            table=Nested(self.table),
            you=Nested(you, "Null for a spectator, and for the host.", allow_none=True),
        )()

    def _options(self) -> dict[str, fields.Field[Any]]:
        return {option.name: self._option(option) for option in self.ruleset.options}

    def _option(self, option: Option) -> fields.Field[Any]:
        default = "" if option.default is None else f" By default `{str(option.default).lower()}`."
        description = option.description + default
        if option.choices:
            return Word(option.choices, description, component=self.prefix + option.name.title().replace("_", ""))
        if option.minimum is not None and option.maximum is not None:
            return Integer(
                description, (option.minimum, option.maximum), allow_none=option.name in self.nullable_options
            )
        return Boolean(description)
