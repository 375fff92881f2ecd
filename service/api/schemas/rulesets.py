"""Rulesets, described well enough to draw a set-up form."""

from typing import Any

from marshmallow import fields

from service.api.schemas.answers import KNOWN_RULESETS
from service.api.schemas.base import Shown
from service.api.schemas.fields import Many, One, Text, Whole


class RulesetOption(Shown):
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
    choices = Many(Text(), "For a `choice`.")
    minimum = Whole("For an `integer`.")
    maximum = Whole("For an `integer`.")

    def dump(self, obj: Any, **options: Any) -> Any:
        return super().dump(
            {name: value for name, value in vars(obj).items() if value is not None or name == "default"}
        )


class Ruleset(Shown):
    """One of the games that can be played."""

    ruleset = Text(KNOWN_RULESETS, attribute="name")
    title = Text("Its name for people.")
    how_to_play = Text()
    min_seats = Whole()
    max_seats = Whole()
    options = Many(One(RulesetOption))
    move_types = Many(Text())


class RulesetList(Shown):
    """Every game that can be played."""

    rulesets = Many(One(Ruleset))
