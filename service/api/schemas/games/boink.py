"""Boink on the wire."""

from service.api.schemas.base import Shown
from service.api.schemas.common import LaidCard
from service.api.schemas.fields import CardCode, Many, One, Whole, Word
from service.api.schemas.games.family import Family
from service.rules.games.boink import Boink


class Honour(Shown):
    """The one free life, for the first seat to lose its last."""

    status = Word(("available", "claimed", "lapsed"), "What has become of the honour.", component="HonourStatus")
    seat = Whole("The seat that claimed it.", allow_none=True)


class BoinkTable(Shown):
    """What lies on the table in Boink."""

    last_card = CardCode("The card whose rank must be matched. Null when any card will do.", allow_none=True)
    run_length = Whole("How many cards of that rank have been laid in a row.")
    exposed = Many(One(LaidCard), "This deal's cards, in the order laid.")
    lives = Many(Whole(), "In seat order. The honour counts as one.")
    honour = One(Honour)
    pot = Whole("In chips.")
    net_chips = Many(Whole(), "In seat order: minus what the seat paid, plus the pot for the winner.")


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
