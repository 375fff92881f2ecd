"""Rulesets, described well enough to draw a set-up form."""

from typing import Any

from marshmallow import fields

from boomtable.schemas.base import ResponseSchema
from boomtable.schemas.fields import Boolean, Integer, List, Nested, Text
from boomtable.schemas.phrases import Phrases
from boomtable.schemas.responses import KNOWN_RULESETS


class RulesetOption(ResponseSchema):
    """One option of a ruleset."""

    optional = ("choices", "minimum", "maximum")

    name = Text()
    type = Text("`choice`, `integer` or `boolean`.")
    default = fields.Raw(
        metadata={
            "type": ["string", "integer", "boolean", "null"],
            "description": "Null when it depends on the seats or the other options, as `description` says.",
        }
    )
    description = Text()
    choices = List(Text(), "For a `choice`.")
    minimum = Integer("For an `integer`.")
    maximum = Integer("For an `integer`.")

    def dump(self, obj: Any, **options: Any) -> Any:
        return super().dump(
            {name: value for name, value in vars(obj).items() if value is not None or name == "default"}
        )


class Ruleset(ResponseSchema):
    """One of the games that can be played."""

    ruleset = Text(KNOWN_RULESETS, attribute="name")
    title = Text("Its name for people.")
    how_to_play = Text()
    min_seats = Integer()
    max_seats = Integer()
    options = List(Nested(RulesetOption))
    move_types = List(Text())
    rules_version = Integer("Raised whenever the rules change. A game's record names the version that it followed.")
    has_bots = Boolean("Whether the game has bots of its own. Without them, bots of every level play at random.")
    phrases = Phrases()


class RulesetList(ResponseSchema):
    """Every game that can be played."""

    rulesets = List(Nested(Ruleset))
