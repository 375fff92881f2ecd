"""Card Explosion on the wire."""

from typing import get_args

from boomtable.rules.games.card_explosion import CardExplosion
from boomtable.rules.games.card_explosion.state import Phase
from boomtable.schemas.base import ResponseSchema
from boomtable.schemas.fields import Boolean, CardCode, Integer, List, Nested, Text, Word
from boomtable.schemas.games.family import Family


class Bomb(ResponseSchema):
    """A bomb or nuke that is counting down, or has exploded and awaits its target's answer."""

    card = CardCode()
    thrower = Integer()
    target = Integer()
    missile = Boolean("It was aimed with an ace.")
    pace_ms = Integer("The time between counts. A nuke has none.", allow_none=True)


class CardExplosionTable(ResponseSchema):
    """What lies on the table in Card Explosion."""

    phase = Word(get_args(Phase), "What the game is waiting for.", component="CardExplosionPhase")
    direction = Word(("clockwise", "counterclockwise"), "Clockwise is towards higher seats.", component="Direction")
    stack_count = Integer("Face-down cards included.")
    top_card = CardCode("Null when none is face up.", allow_none=True)
    rank_to_match = Text("`2` to `9` or `T`. Null when any number will do.", allow_none=True)
    bomb = Nested(Bomb, allow_none=True)
    owes_skip = List(Boolean(), "In seat order: whether the seat will miss its next turn.")
    warned = List(Boolean(), "In seat order: whether the seat has slurred a count.")
    throwers = List(Integer(), "The two seats that are playing rock-paper-scissors, while they are.")
    passed = List(Integer(), "The seats that have passed in this round of passes.")
    stalled = Boolean("Everyone has passed once. If they all pass again, the game is blocked.")


FAMILY = Family(
    CardExplosion(),
    CardExplosionTable,
    events={
        "throw_called": "The two `seats` each hold a joker, and must throw.",
        "sign_thrown": "`seat` has thrown. Only it sees the `sign`.",
        "throws_revealed": "The `seats` threw `signs`. `seat` won, and is absent on a tie.",
        "chooser_named": "`seat` picks who starts.",
        "starter_chosen": "`seat` picked `target` to start.",
        "direction_reversed": "The jack of `seat` turned play to `direction`.",
        "bomb_thrown": "`seat` threw `card` at `target`, perhaps as a `missile`, counting at `pace_ms`.",
        "bomb_defused": "`seat` answered the bomb `card` with a number.",
        "bomb_blocked": "`seat` answered the bomb `card` with the king.",
        "bomb_countered": "`seat` answered the bomb `card` with its own.",
        "bomb_exploded": "The bomb `card` went off on `seat`.",
        "bomb_cleared": "A foul took away the bomb `card` that threatened `seat`.",
        "stack_taken": "`seat` picked up `count` cards. `reason`: `exploded`, `gave_in` or `foul`.",
        "foul": "`seat` fouled. `reason` is the error code that the move would otherwise have got.",
        "count_slurred": "The bomb `card` of `seat` is a dud. `reason`: `warning` or `expulsion`.",
        "skip_owed": "`seat` will miss a turn. `reason`: `missile` or `foul`.",
        "turn_skipped": "`seat` missed its turn.",
        "all_passed": "Everyone has passed, so there is no rank to match.",
    },
    refusals={
        "wrong_phase": "The move belongs to another phase.",
        "not_within_one": "The number is not within one of the rank to match.",
        "jack_on_bomb": "A jack cannot go on a bomb card.",
        "shield_needs_bomb": "The king is only for a seat that is bombed.",
        "lone_ace": "An ace goes only in a missile.",
        "invalid_missile": "The cards are not an ace and a bomb or joker.",
        "slurred_count": "The pace is below the table's `min_pace_ms`.",
        "cannot_pass_when_bombed": "A bombed seat must answer or take.",
        "not_bombed": "Only a bombed seat takes the stack.",
    },
)
