"""Games as wholes."""

from typing import Any

from boomtable import serializers
from boomtable.api.context import referee
from boomtable.api.operation import Routes, Who
from boomtable.api.routes.showing import show_game, show_update
from boomtable.referee import updates
from boomtable.referee.access import Caller, require_key
from boomtable.referee.games import lifecycle, records
from boomtable.schemas.games import Game, NewGame
from boomtable.schemas.records import GameRecord
from boomtable.schemas.requests import GamesQuery
from boomtable.schemas.responses import CreatedGame, GamePage, Update
from boomtable.serializers import Json
from boomtable.store.listing import Search

routes = Routes("games", __name__, url_prefix="/v1", description="Create, find, end and audit games.")

_PAGE = GamePage()


@routes.operation(
    "POST", "/games", who=Who.ANYONE_OR_KEY, body=NewGame, answer=CreatedGame, status=201, quota="creations"
)
def create_game(caller: Caller, body: lifecycle.NewGame) -> Json:
    """Create a game

    The answer holds the host's token, a token for each `player` seat, and the invite code for `open` seats. Keep the
    tokens: they are not shown again. A game created with an API key is owned by that key.
    """
    if not referee().settings.anonymous:
        require_key(caller, "create a game on this server")
    created = lifecycle.create(referee().repository, caller, body)
    return {
        "game": show_game(created.view),
        "host_token": created.host_token,
        "seat_tokens": [{"seat": seat, "token": token} for seat, token in created.seat_tokens.items()],
        "invite_code": created.view.snapshot.hosting.invite_code,
    }


@routes.operation("GET", "/games", who=Who.ANYONE_OR_KEY, query=GamesQuery, answer=GamePage)
def list_games(caller: Caller, query: Search) -> Any:
    """List games

    With an API key these are the key's own games, and otherwise the public ones, newest first.
    """
    page = lifecycle.find(referee().repository, caller, query)
    last = page.views[-1].snapshot if page.has_more else None
    next_cursor = f"{last.game.setup.created_at_ms}-{last.id}" if last else None
    return _PAGE.dump({"games": map(serializers.summary, page.views), "next_cursor": next_cursor})


@routes.operation("GET", "/games/<game_id>", who=Who.VIEWER, answer=Game)
def get_game(caller: Caller, game_id: str) -> Json:
    """Get a game

    This is the caller's own view, and is enough to draw the whole table. A seat also sees its hand and legal moves.
    """
    return show_game(updates.view(referee().repository, game_id, caller))


@routes.operation("DELETE", "/games/<game_id>", who=Who.HOST, answer=None, status=204)
def delete_game(caller: Caller, game_id: str) -> None:
    """Delete a game

    The game and its log are erased for good, and its streams end.
    """
    lifecycle.erase(referee().repository, game_id, caller)


@routes.operation("POST", "/games/<game_id>/abort", who=Who.HOST, answer=Update, errors=(409,), quota="moves")
def abort_game(caller: Caller, game_id: str) -> Json:
    """Abort a game

    The game ends with no winner. It can still be viewed, and has a record.
    """
    return show_update(lifecycle.abort(referee().repository, game_id, caller))


@routes.operation("POST", "/games/<game_id>/rematch", who=Who.SEAT, answer=Game, errors=(409,), quota="creations")
def rematch(caller: Caller, game_id: str) -> Json:
    """Play again

    The host or any seat may ask, once the game is over. However many do, there is one follow-up game: the same table
    and options, the next dealer and a new shuffle. Every token carries over. The answer is the caller's view of it.
    """
    return show_game(lifecycle.rematch(referee().repository, game_id, caller))


@routes.operation("GET", "/games/<game_id>/record", who=Who.VIEWER, answer=GameRecord, errors=(409,), quota="creations")
def get_record(caller: Caller, game_id: str) -> Json:
    """Get a game's record

    Once the game is over, this gives its set-up, secret, entropy, deals and actions. Save it, and `boomtable verify`
    checks the shuffle and the refereeing offline.
    """
    return records.record(referee().repository, game_id, caller)
