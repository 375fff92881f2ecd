"""The registry of games."""

from typing import Any

from boomtable.rules.games.boink import Boink
from boomtable.rules.games.card_explosion import CardExplosion
from boomtable.rules.games.go_boom import GoBoom
from boomtable.rules.ruleset import Ruleset

RULESETS: dict[str, Ruleset[Any]] = {ruleset.name: ruleset for ruleset in (GoBoom(), CardExplosion(), Boink())}


def read_ruleset_name(text: str) -> str:
    """A game's name as people type it (`Go Boom`, `go-boom`, `GoBoom`), or the text itself if it names no game."""
    letters = "".join(filter(str.isalnum, text.lower()))
    return next((name for name in RULESETS if name.replace("_", "") == letters), text)
