"""The registry of games."""

from typing import Any

from service.rules.games.boink import Boink
from service.rules.games.card_explosion import CardExplosion
from service.rules.games.go_boom import GoBoom
from service.rules.ruleset import Ruleset

RULESETS: dict[str, Ruleset[Any]] = {ruleset.name: ruleset for ruleset in (GoBoom(), CardExplosion(), Boink())}
