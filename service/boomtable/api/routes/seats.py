"""Invites, and coming to and going from a table."""

from contextlib import nullcontext
from typing import Any

from boomtable import serializers
from boomtable.api.context import referee
from boomtable.api.operation import Routes, Who
from boomtable.api.quotas import quotas
from boomtable.api.routes.showing import show_game, show_update
from boomtable.referee.access import Caller
from boomtable.referee.games import lobby
from boomtable.rules.actions import AddEntropy, Fill, Join
from boomtable.rules.seating import Seat
from boomtable.schemas.requests import EntropyRequest, FillRequest, InviteLookup, JoinRequest
from boomtable.schemas.responses import FilledSeat, GameSummary, JoinedSeat, Update
from boomtable.serializers import Json

routes = Routes("seats", __name__, url_prefix="/v1", description="Invite, join, leave, and arrange the table.")

_SEAT = "/games/<game_id>/seats/<int(max=999):seat>"


@routes.operation(
    "POST",
    "/invites/lookup",
    who=Who.ANYONE_OR_KEY,
    body=InviteLookup,
    answer=GameSummary,
    errors=(404, 429),
    only_reads=True,
)
def look_up_invite(body: Json) -> Any:
    """Look up an invite

    The code alone finds its game. Note `shuffle.commitment` before you send entropy.
    """
    with quotas().guessing_invites():
        return GameSummary().dump(serializers.summary(lobby.look_up(referee().repository, body["invite_code"])))


@routes.operation(
    "POST",
    "/games/<game_id>/seats",
    who=Who.ANYONE_OR_KEY,
    body=JoinRequest,
    answer=JoinedSeat,
    status=201,
    errors=(404, 409),
    quota="moves",
)
def join_game(game_id: str, body: Json) -> Json:
    """Join a game

    The caller takes the lowest open seat, and gets its token. The host cannot see this seat's hand or move for it.
    """
    join = Join(body.get("name") or None, body.get("entropy"))
    invite_code = body.get("invite_code") or None
    with quotas().guessing_invites() if invite_code else nullcontext():
        return _seated(lobby.join(referee().repository, game_id, invite_code, join))


@routes.operation(
    "POST", f"{_SEAT}/fill", who=Who.HOST, body=FillRequest, answer=FilledSeat, errors=(409,), quota="moves"
)
def fill_seat(caller: Caller, game_id: str, seat: int, body: Seat) -> Json:
    """Fill an open seat

    Before the first deal, the host can seat a bot, or a player of its own whose token it gets.
    """
    fill = Fill(seat, "bot" if body.kind == "bot" else "player", body.name, body.level)
    return _seated(lobby.fill(referee().repository, game_id, caller, fill))


@routes.operation("POST", f"{_SEAT}/remove", who=Who.HOST, answer=Update, errors=(409,), quota="moves")
def remove_player(caller: Caller, game_id: str, seat: int) -> Json:
    """Remove whoever is in a seat

    Before the first deal, the host can open a seat again. Its token, tickets and streams stop working at once.
    """
    return show_update(lobby.remove(referee().repository, game_id, caller, seat))


@routes.operation("DELETE", _SEAT, who=Who.HOST, answer=Update, errors=(409,), quota="moves")
def drop_seat(caller: Caller, game_id: str, seat: int) -> Json:
    """Drop the last seat

    Before the first deal, the host can take the last seat away if it is open, so as to start with fewer.
    """
    return show_update(lobby.drop(referee().repository, game_id, caller, seat))


@routes.operation("POST", f"{_SEAT}/leave", who=Who.SEAT, answer=None, status=204, errors=(409,), quota="moves")
def leave_game(caller: Caller, game_id: str, seat: int) -> None:
    """Leave a game

    Before the first deal the seat opens again, and after it a bot takes over. The seat's token, tickets and streams
    stop working at once.
    """
    lobby.leave(referee().repository, game_id, caller, seat)


@routes.operation(
    "POST", f"{_SEAT}/entropy", who=Who.SEAT, body=EntropyRequest, answer=Update, errors=(409,), quota="moves"
)
def add_entropy(caller: Caller, game_id: str, seat: int, body: Json) -> Json:
    """Add entropy

    Before or between deals, a seat can mix text of its own into the following shuffles. If it has seen the commitment
    first, the server cannot have picked its cards.
    """
    return show_update(lobby.add_entropy(referee().repository, game_id, caller, AddEntropy(seat, body["entropy"])))


def _seated(seated: lobby.Seated) -> Json:
    return {"seat": seated.seat, "token": seated.token, "game": show_game(seated.view)}
