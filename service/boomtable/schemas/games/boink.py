"""Boink on the wire."""

from boomtable.rules.games.boink import Boink
from boomtable.schemas.base import ResponseSchema
from boomtable.schemas.common import LaidCard
from boomtable.schemas.fields import CardCode, Integer, List, Nested, Word
from boomtable.schemas.games.family import Family


class Honour(ResponseSchema):
    """The one free life, for the first seat to lose its last."""

    status = Word(("available", "claimed", "lapsed"), "What has become of the honour.", component="HonourStatus")
    seat = Integer("The seat that claimed it.", allow_none=True)


class BoinkTable(ResponseSchema):
    """What lies on the table in Boink."""

    last_card = CardCode("The card whose rank must be matched. Null when any card will do.", allow_none=True)
    run_length = Integer("How many cards of that rank have been laid in a row.")
    exposed = List(Nested(LaidCard), "This deal's cards, in the order laid.")
    lives = List(Integer(), "In seat order. The honour counts as one.")
    honour = Nested(Honour)
    pot = Integer("In chips.")
    net_chips = List(Integer(), "In seat order: minus what the seat paid, plus the pot for the winner.")


FAMILY = Family(
    Boink(),
    BoinkTable,
    events={
        "boink": "`seat` matched `target` with `card`, making `run_length`. "
        "`reason`: `boink`, `double_boink` or `quadruple_boink`.",
        "lives_lost": "`seat` lost `count` lives and paid `chips`. `reason` is the call, or `challenge`.",
        "honour_claimed": "`seat` got the free life.",
        "challenge_upheld": "`seat` caught `target` holding a card back.",
        "pot_won": "`seat` won `chips`.",
    },
    refusals={
        "must_match": "A seat that holds the rank just laid must lay it.",
        "challenges_off": "The table has `forced_play: enforced`.",
        "unfounded_challenge": "The seat has not laid a rank that it held back, or it is too late to say so.",
    },
)
