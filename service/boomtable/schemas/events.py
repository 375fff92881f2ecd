"""Events: one open object for all types, so that a new type breaks no generated client."""

from collections.abc import Mapping

from boomtable.schemas.base import ResponseSchema
from boomtable.schemas.fields import Boolean, CardCode, Integer, List, Text, Time
from boomtable.schemas.games import FAMILIES

EVENT_TYPES = {
    "seat_taken": "`name`, of `kind` and `level`, sat in `seat`. `reason`: `joined` or `seated_by_host`.",
    "seat_left": "`name` is gone from `seat`, which is now of `kind`. `reason`: `left` or `removed`.",
    "seat_dropped": "The host took `seat` away.",
    "entropy_added": "`seat` mixed `entropy` into the shuffle.",
    "deal_started": "`seat` deals the deal numbered `deal`.",
    "cards_dealt": "`seat` got `count` cards.",
    "stock_laid": "The `count` cards left over went face down to `destination`.",
    "card_played": "`seat` laid `card`.",
    "passed": "`seat` passed.",
    "seat_out": "`seat` is out of the game for `reason`, and gave up `count` cards.",
    "deal_ended": "The deal is over for `reason`. If it was scored, `seat` went out, and `points` made the `scores`.",
    "turn_timed_out": "`seat` ran out of time, or with no seat the deal was overdue.",
    "game_finished": "The `winners` won, for `reason`.",
    "game_aborted": "The game was given up, for `reason`.",
    "rematch_created": "The follow-up game is `rematch_id`.",
} | {name: meaning for family in FAMILIES for name, meaning in family.events.items()}


def glossary(meanings: Mapping[str, str]) -> str:
    return "\n".join(f"- `{name}`: {meaning}" for name, meaning in meanings.items())


class Event(ResponseSchema):
    """Something that happened. Its `type` says which other fields it has."""

    version = Integer("The change that it belongs to. A change can have several events.")
    type = Text("Ignore a type that you do not know. These are known:\n\n" + glossary(EVENT_TYPES))
    at = Time("By the database's clock.")

    seat = Integer("The seat that acted, or was acted on.")
    target = Integer("The other seat involved.")
    seats = List(Integer())
    card = CardCode("A card that is face up.")
    cards = List(CardCode(), "Absent if the viewer may not see them: `count` then stands alone.")
    count = Integer()
    source = Text("Where cards came from: `pack`, `stock`, `hand`, `trick` or `stack`.")
    destination = Text("Where cards went: `hand`, `stock`, `trick`, `stack`, `table` or `aside`.")
    reason = Text()
    timed_out = Boolean("The turn clock did this, and not the seat.")
    deal = Integer()
    name = Text()
    kind = Text()
    level = Text()
    entropy = Text()
    points = List(Integer(), "In seat order.")
    scores = List(Integer(), "In seat order.")
    winners = List(Integer())
    rematch_id = Text()
    sign = Text()
    signs = List(Text(), "In the order of `seats`.")
    direction = Text()
    missile = Boolean()
    pace_ms = Integer()
    run_length = Integer()
    chips = Integer()


Event.optional = tuple(name for name in Event().fields if name not in ("version", "type", "at"))
