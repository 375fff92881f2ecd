"""The parts that the views of all games share."""

from itertools import chain
from typing import Any, get_args

from marshmallow import ValidationError, fields

from service import bounds, codec
from service.api.schemas.base import Shown
from service.api.schemas.fields import CardCode, Flag, Long, Many, One, Text, Time, Whole, Word, described
from service.rules import game, seating
from service.store import snapshot


def status_field(**options: Any) -> Word:
    description = "`waiting` has open seats, `ready` awaits a deal, and `finished` and `aborted` are final."
    return Word(get_args(game.Status), description, component="GameStatus", **options)


def visibility_field() -> Word:
    description = "Who may watch: whoever has the id (`unlisted`), anyone (`public`), or only those with credentials."
    return Word(get_args(snapshot.Visibility), description, component="Visibility")


def kind_field() -> Word:
    return Word(get_args(seating.SeatKind), "Who is in a seat.", component="SeatKind")


class Metadata(fields.Dict):
    component = "Metadata"

    def __init__(self) -> None:
        description = f"The host's own labels, which no seat or spectator sees. Up to {bounds.METADATA_BYTES} bytes."
        super().__init__(
            keys=Text(longest=bounds.METADATA_KEY_LENGTH, free=True),
            values=Text(free=True),
            **described(description, {}, "This must be an object whose values are text."),
        )

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        try:
            labels = super()._deserialize(value, attr, data, **kwargs)  # type: ignore[no-untyped-call]
        except ValidationError as error:
            if not isinstance(error.messages, dict):
                raise
            # marshmallow files a fault under `key` or `value`, which is no field that the client sent.
            raise ValidationError({name: [*chain(*said.values())] for name, said in error.messages.items()}) from None
        if len(codec.to_json(labels).encode()) > bounds.METADATA_BYTES:
            raise ValidationError(f"This is more than {bounds.METADATA_BYTES} bytes as JSON.")
        return labels


class Seat(Shown):
    """A seat as everyone sees it. Seats are numbered from 0, clockwise."""

    seat = Whole()
    name = Text("Text that a stranger may have typed: never put it in a page as HTML.", allow_none=True)
    kind = kind_field()
    level = Text("A bot's level: `random`, `casual` or `expert`.", allow_none=True)
    host_controlled = Flag("The host seated this player, and can see its hand and move for it.")
    card_count = Whole()
    out = Flag("The seat is out of the game.")


class LaidCard(Shown):
    """A card face up on the table, and who laid it."""

    seat = Whole()
    card = CardCode()


class Deadline(Shown):
    """When the server acts by itself."""

    kind = Text("`countdown` for a bomb, or `turn` for the turn clock.")
    at = Time("By the database's clock.", attribute="at_ms")
    remaining_ms = Long("The time left when this answer was made. Count down from this, not from your own clock.")


class Shuffle(Shown):
    """Where the cards come from."""

    source = Text("`random`, `seed` or `preset`. With the last two, whoever made the game can know every hand.")
    commitment = Text("The SHA-256 of the server's secret, in hex. Only `random` has one.", allow_none=True)


class Standing(Shown):
    """What a view and a summary have in common."""

    id = Text()
    status = status_field()
    end_reason = Text(
        "Why the game is over. When finished: `went_out`, `target_reached`, `last_seat_left` or `blocked`. "
        "When aborted: `host`, `abandoned`, `idle` or `move_limit`. More may be added.",
        allow_none=True,
    )
    version = Whole("Starts at 0, and rises by one with every change.")
    winners = Many(Whole())
    seats = Many(One(Seat))
    visibility = visibility_field()
    shuffle = One(Shuffle)
    rematch_id = Text("The follow-up game, once somebody has asked for it.", allow_none=True)
    metadata = Metadata()


class AnyGame(Standing):
    optional = ("metadata", "invite_code")

    deal = Whole("The number of deals made so far.")
    dealer = Whole()
    to_act = Many(Whole(), "The seats that the game waits for.")
    deadline = One(Deadline, allow_none=True)
    auto_deal = Flag()
    hints = Flag()
    turn_timeout_ms = Long(allow_none=True)
    bot_delay_ms = Whole()
    invite_code = Text("Only the host sees this.")


class AnyOwnView(Shown):
    seat = Whole()
    hand = Many(CardCode())
