"""A game's options, described once for the rules, the request schemas and set-up forms."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from boomtable.rules.refusal import BadSetup

Value: TypeAlias = str | int | bool | None


@dataclass(frozen=True)
class Option:
    """A `default` of None means that the game works it out from the other options or the seats."""

    name: str
    type: Literal["choice", "integer", "boolean"]
    default: Value
    description: str
    choices: tuple[str, ...] | None = None
    minimum: int | None = None
    maximum: int | None = None

    def allows(self, value: Value) -> bool:
        if self.choices is not None:
            return value in self.choices
        if self.minimum is not None and self.maximum is not None:
            return type(value) is int and self.minimum <= value <= self.maximum
        return type(value) is bool


def choice(name: str, choices: tuple[str, ...], description: str) -> Option:
    """One of a few words, of which the first is the default."""
    return Option(name, "choice", choices[0], description, choices=choices)


def integer(name: str, minimum: int, maximum: int, default: int | None, description: str) -> Option:
    return Option(name, "integer", default, description, minimum=minimum, maximum=maximum)


def boolean(name: str, default: bool, description: str) -> Option:
    return Option(name, "boolean", default, description)


def with_defaults(options: tuple[Option, ...], asked: Mapping[str, Value]) -> dict[str, Any]:
    """Every option's value: as asked, or else its default."""
    known = {option.name: option for option in options}
    given = {name: value for name, value in asked.items() if value is not None}
    for name, value in given.items():
        if name not in known:
            raise BadSetup(f"options.{name}", f"There is no option called {name}.")
        if not known[name].allows(value):
            raise BadSetup(f"options.{name}", f"The option {name} cannot be {value}.")
    return {option.name: option.default for option in options} | given
