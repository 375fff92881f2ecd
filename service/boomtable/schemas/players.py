"""Players, as they are asked for and shown."""

from typing import Any

from marshmallow import ValidationError

from boomtable import bounds
from boomtable.schemas.base import RequestSchema, ResponseSchema
from boomtable.schemas.fields import Nested, Text, Time


class PlayerRenaming(RequestSchema):
    """The name that a player sits down with from now on."""

    name = Text("In any script. Everyone in its realm can see it.", longest=bounds.NAME_LENGTH, required=True)

    def build(self, values: dict[str, Any]) -> dict[str, Any]:
        if blank := {name: ["This cannot be blank."] for name, value in values.items() if not value}:
            raise ValidationError(blank)
        return values


class PlayerRequest(PlayerRenaming):
    """A player to create."""

    external_id = Text("For an API key: its own id for this person.", longest=bounds.EXTERNAL_ID_LENGTH)


class Player(ResponseSchema):
    """Somebody who outlives a game."""

    optional = ("external_id",)

    id = Text()
    name = Text("Text that a stranger may have typed: never put it in a page as HTML.")
    external_id = Text("The API key's own id for it, if it has one. Only its owner sees this.")
    created_at = Time("When the player was created.", attribute="created_at_ms")


class CreatedPlayer(ResponseSchema):
    """A player, and its token, which is shown only this once."""

    optional = ("token",)

    player = Nested(Player)
    token = Text("Absent if the player was known already by its `external_id`.")


class PlayerToken(ResponseSchema):
    """One more token for a player. It is shown only this once."""

    token = Text()
