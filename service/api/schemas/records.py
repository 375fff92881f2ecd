"""A game's record. `service.audit` writes it, since it must also read it with no server; this describes it."""

from service.api.schemas.answers import KNOWN_RULESETS
from service.api.schemas.base import Shown
from service.api.schemas.common import Shuffle, kind_field, status_field
from service.api.schemas.fields import Anything, CardCode, Flag, Long, Many, One, Text, Time, Whole


class RecordedSeat(Shown):
    """A seat at creation."""

    kind = kind_field()
    name = Text(allow_none=True)
    level = Text(allow_none=True)
    host_controlled = Flag()


class RecordedCards(Shown):
    """Where the cards of a deal lie."""

    hands = Many(Many(CardCode()), "In seat order.")
    stock = Many(CardCode())


class RecordedSetup(Shown):
    """The table as it was created."""

    ruleset = Text(KNOWN_RULESETS)
    rules_version = Whole()
    options = Anything("The options that the host asked for.")
    seats = Many(One(RecordedSeat))
    dealer = Whole()
    preset_deals = Many(One(RecordedCards))
    auto_deal = Flag()
    hints = Flag()
    turn_timeout_ms = Long(allow_none=True)
    bot_delay_ms = Whole()
    created_at = Time("When the game was created.")


class RecordedShuffle(Shuffle):
    """Where the cards came from."""

    secret = Text("The server's secret, in hex.")


class RecordedEntropy(Shown):
    """Entropy that a seat added."""

    version = Whole()
    seat = Whole()
    entropy = Text()


class RecordedDeal(RecordedCards):
    """One deal, with every hand."""

    deal = Whole()
    version = Whole()
    dealer = Whole()


class RecordedAction(Shown):
    """One change."""

    version = Whole()
    at = Time("By the database's clock.")
    action = Anything("Its `type` is `move`, `deal`, `timeout`, `join` and so on, with the `seat` that acted.")


class RecordedResult(Shown):
    """How the game ended."""

    status = status_field()
    end_reason = Text()
    winners = Many(Whole())
    table = Anything("The last `table` of the game's view.")


class GameRecord(Shown):
    """A whole game, which `boomtable verify` can check offline."""

    format = Text("`boomtable-record`.")
    format_version = Whole()
    game_id = Text()
    setup = One(RecordedSetup)
    options = Anything("Every option, as in force.")
    shuffle = One(RecordedShuffle)
    entropy = Many(One(RecordedEntropy))
    deals = Many(One(RecordedDeal))
    actions = Many(One(RecordedAction))
    result = One(RecordedResult)
