"""Examples for the spec, one file a subject. Answers are real: the rules play them, and the serializers show them.

A file here is found by itself. Its `examples()` gives an `Example` for each of its operations, by the operation's id,
and its `PATH_PARAMETERS`, if it has any, describe the parts of a URL that it brings in.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from boomtable.api.spec.examples.base import NOW_MS as NOW_MS
from boomtable.api.spec.examples.base import Example, PathParameter
from boomtable.api.spec.examples.base import made_up as made_up
from boomtable.api.spec.examples.errors import PROBLEMS as PROBLEMS
from boomtable.api.spec.examples.errors import problem as problem


def all_examples() -> dict[str, Example]:
    return {name: each for file in _files() for name, each in getattr(file, "examples", dict)().items()}


def all_path_parameters() -> dict[str, PathParameter]:
    return {name: each for file in _files() for name, each in getattr(file, "PATH_PARAMETERS", {}).items()}


def played() -> tuple[dict[str, Any], dict[str, Any]]:
    """Example requests and answers, each by its operation's id."""
    examples = all_examples().items()
    return {name: each.request for name, each in examples}, {name: each.answer for name, each in examples}


def __getattr__(name: str) -> Any:
    if name == "REQUESTS":
        return played()[0]
    raise AttributeError(name)


def _files() -> list[ModuleType]:
    return [import_module(f"{__name__}.{file.name}") for file in iter_modules(__path__)]
