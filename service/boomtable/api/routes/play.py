"""Dealing and moving."""

from typing import Any

from boomtable.api.context import referee
from boomtable.api.operation import Routes, Who
from boomtable.api.routes.showing import show_update
from boomtable.referee.access import Caller
from boomtable.referee.games import play
from boomtable.schemas.requests import DealRequest, MoveRequest
from boomtable.schemas.responses import Hint, Update
from boomtable.serializers import Json

routes = Routes("play", __name__, url_prefix="/v1/games/<game_id>", description="Deal, move, and ask for a hint.")


@routes.operation("POST", "/deals", who=Who.SEAT, body=DealRequest, answer=Update, errors=(409,), quota="moves")
def deal(caller: Caller, game_id: str, body: Json) -> Json:
    """Deal

    The host or any seat may deal when the game is `ready`. The body is optional.
    """
    return show_update(play.deal(referee().repository, game_id, caller, body.get("entropy")))


def _moves_instead(caller: Caller, game_id: str) -> Json:
    """A move that cannot be read is refused like any other, with the moves that would do."""
    version, legal_moves = play.choices(referee().repository, game_id, caller)
    return {"version": version, "legal_moves": legal_moves}


@routes.operation(
    "POST",
    "/moves",
    who=Who.SEAT,
    body=MoveRequest,
    answer=Update,
    errors=(409,),
    quota="moves",
    help_with_body=_moves_instead,
)
def make_move(caller: Caller, game_id: str, body: Json) -> Json:
    """Make a move

    Post any of `you.legal_moves` as it is. A refused move changes nothing: it gets 409 if the moment is wrong and 422
    if the rules forbid it, with the game's `version` and the seat's `legal_moves`.
    """
    return show_update(play.move(referee().repository, game_id, caller, body["move"], body.get("expected_version")))


@routes.operation("GET", "/hint", who=Who.SEAT, answer=Hint, errors=(409,), quota="moves")
def get_hint(caller: Caller, game_id: str) -> Any:
    """Get a hint

    This is what the expert bot would do, knowing only what this seat knows. The game must have `hints` on.
    """
    move, version = play.hint(referee().repository, referee().bots, game_id, caller)
    return Hint().dump({"move": move, "version": version})
