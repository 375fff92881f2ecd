"""The parts that the creation requests of all games share."""

from typing import Any, get_args

from marshmallow import ValidationError

from service import bounds
from service.api.schemas.base import Asked
from service.api.schemas.common import Metadata, kind_field, visibility_field
from service.api.schemas.fields import CardCode, Flag, Long, Many, One, Text, Whole, Word
from service.api.schemas.moves import SEAT
from service.referee.hosting import NewGame
from service.rules import seating
from service.rules.dealing import Layout
from service.rules.game import DEFAULT_BOT_DELAY_MS
from service.rules.lobby import DEFAULT_LEVEL, host_seat

# Generous bounds that keep reading cheap. The rules then give each game's exact ones.
_MOST_SEATS = 64
_MOST_CARDS = 128


def name_field() -> Text:
    return Text("In any script. Everyone who can watch the game sees it.", longest=bounds.NAME_LENGTH)


class NewSeat(Asked):
    """A seat to lay. Its `kind` is `player` unless it says otherwise."""

    kind = kind_field()
    name = name_field()
    level = Word(get_args(seating.Level), f"How well a bot plays. By default `{DEFAULT_LEVEL}`.", component="BotLevel")

    def build(self, values: dict[str, Any]) -> seating.Seat:
        kind = values.get("kind", "player")
        if "level" in values and kind != "bot":
            raise ValidationError({"level": ['Only a bot has a level. Add "kind": "bot".']})
        if values.get("name") and kind == "open":
            raise ValidationError({"name": ["An open seat gets its name from whoever joins."]})
        return host_seat(kind, values.get("name") or None, values.get("level"))


class PresetDeal(Asked):
    """The cards of one deal. Whatever is left out is filled from the shuffle."""

    hands = Many(Many(CardCode(), most=_MOST_CARDS), "One list of cards for each seat.", most=_MOST_SEATS)
    stock = Many(CardCode(), "The cards left over, in the order that they are drawn.", most=_MOST_CARDS)

    def build(self, values: dict[str, Any]) -> Layout:
        return Layout(tuple(map(tuple, values.get("hands", ()))), tuple(values.get("stock", ())))


class AnyNewGame(Asked):
    seats = Many(One(NewSeat), "Clockwise from seat 0.", most=_MOST_SEATS, required=True)
    dealer = Whole("The first dealer. By default seat 0.", SEAT)
    visibility = visibility_field()
    metadata = Metadata()
    turn_timeout_ms = Long(
        "How long a person has before the server moves or deals for them. By default there is no limit.",
        (bounds.MIN_TURN_TIMEOUT_MS, bounds.TURN_TIMEOUT_MS),
    )
    bot_delay_ms = Whole(f"How long a bot waits to move. By default {DEFAULT_BOT_DELAY_MS}.", (0, bounds.BOT_DELAY_MS))
    hints = Flag("Whether seats may ask for hints. By default they may not.")
    auto_deal = Flag("Deal within the request that makes the game `ready`. By default each deal is asked for.")
    seed = Text("For practice: the same seed and moves give the same game.", longest=bounds.SEED_LENGTH, free=True)
    preset_deals = Many(One(PresetDeal), "For testing: the cards of the first deals.", most=bounds.PRESET_DEALS)

    def build(self, values: dict[str, Any]) -> NewGame:
        return NewGame(**values)
