"""The games that are installed. Each is a `boomtable.rulesets` entry point that names a Ruleset class."""

from collections import UserDict
from collections.abc import Iterable
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from boomtable.rules.moves import MoveClass
from boomtable.rules.refusal import Unplayable
from boomtable.rules.ruleset import BadRuleset, Ruleset
from boomtable.rules.validation import check_beside, check_ruleset, letters

GROUP = "boomtable.rulesets"


class _Registry(UserDict[str, Ruleset[Any]]):
    """Filled on first use, since a game's own module imports the rules."""

    def __init__(self) -> None:
        pass

    @cached_property
    def data(self) -> dict[str, Ruleset[Any]]:  # type: ignore[override]
        return load(entry_points(group=GROUP))


RULESETS = _Registry()


def load(entries: Iterable[EntryPoint]) -> dict[str, Ruleset[Any]]:
    """The rulesets by name, in the order in which they are listed. Raises BadRuleset."""
    rulesets = sorted(map(_load_one, entries), key=lambda ruleset: (ruleset.list_order, ruleset.name))
    if not rulesets:
        raise BadRuleset("list", f"nothing has a {GROUP} entry point. Install boomtable again, with pip.")
    for place, ruleset in enumerate(rulesets):
        for earlier in rulesets[:place]:
            check_beside(ruleset, earlier)
    return {ruleset.name: ruleset for ruleset in rulesets}


def _load_one(entry: EntryPoint) -> Ruleset[Any]:
    try:
        kind = entry.load()
        if not (isinstance(kind, type) and issubclass(kind, Ruleset)):
            raise BadRuleset(entry.name, f"{entry.value} is not a subclass of boomtable.Ruleset.")
        ruleset: Ruleset[Any] = kind()
        check_ruleset(entry.name, ruleset)
    except BadRuleset:
        raise
    except Exception as error:
        raise BadRuleset(entry.name, f"{entry.value} raised {type(error).__name__}: {error}") from error
    return ruleset


def read_ruleset_name(text: str) -> str:
    """A game's name as people type it, in any case and with any spacing, or the text itself if it names no game."""
    typed = letters(text)
    return next((name for name in RULESETS if letters(name) == typed), text)


def require_playable(name: str, rules_version: int) -> Ruleset[Any]:
    """The ruleset of a game that was stored or recorded, perhaps by another installation."""
    if name not in RULESETS:
        raise Unplayable(f"The game {name!r} is not one that this program knows.")
    ruleset = RULESETS[name]
    if not ruleset.can_play(rules_version):
        raise Unplayable(f"The game follows rules version {rules_version}, not {ruleset.rules_version}.")
    return ruleset


def move_definitions() -> dict[str, list[MoveClass]]:
    """Every type of move, with each class that some game defines it by."""
    found: dict[str, list[MoveClass]] = {}
    for kind in dict.fromkeys(kind for ruleset in RULESETS.values() for kind in ruleset.moves):
        found.setdefault(kind.type, []).append(kind)
    return found
