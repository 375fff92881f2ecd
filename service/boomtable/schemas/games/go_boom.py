"""Go Boom on the wire."""

from boomtable.rules.games.go_boom import GoBoom
from boomtable.schemas.base import ResponseSchema
from boomtable.schemas.common import LaidCard
from boomtable.schemas.fields import Integer, List, Nested
from boomtable.schemas.games.family import Family


class GoBoomTable(ResponseSchema):
    """What lies on the table in Go Boom."""

    trick = List(Nested(LaidCard), "The trick being played, with the lead first.")
    last_trick = List(Nested(LaidCard), "The trick before, in this deal.")
    last_trick_winner = Integer(allow_none=True)
    stock_count = Integer()
    scores = List(Integer(), "In seat order.")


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
