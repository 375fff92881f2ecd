"""Boomtable: a card-game referee as a service. docs/python.md describes these names, and only they are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from boomtable.rules.refusal import Refusal

if TYPE_CHECKING:
    from boomtable.app import create_app

__version__ = "1.0.0"
__all__ = ["Refusal", "create_app"]

# These are imported on first use, so that a ruleset, or `boomtable --version`, does not wait for Flask.
_LAZY = {"create_app": "app"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
