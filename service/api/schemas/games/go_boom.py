"""Go Boom on the wire."""

from service.api.schemas.base import Shown
from service.api.schemas.common import LaidCard
from service.api.schemas.fields import Many, One, Whole
from service.api.schemas.games.family import Family
from service.rules.games.go_boom import GoBoom


class GoBoomTable(Shown):
    """What lies on the table in Go Boom."""

    trick = Many(One(LaidCard), "The trick being played, with the lead first.")
    last_trick = Many(One(LaidCard), "The trick before, in this deal.")
    last_trick_winner = Whole(allow_none=True)
    stock_count = Whole()
    scores = Many(Whole(), "In seat order.")


FAMILY = Family(
    GoBoom(),
    GoBoomTable,
    events={
        "cards_drawn": "`seat` drew `count` cards from the stock.",
        "trick_won": "`seat` won the trick of `cards` with `card`.",
    },
    refusals={
        "does_not_follow": "The card has neither the suit nor the rank of the lead.",
        "must_play": "A seat that can play may not draw or pass.",
        "must_draw": "A seat may not pass while the stock has cards.",
        "stock_empty": "There is nothing to draw.",
    },
    nullable_options=("target_score",),
)
