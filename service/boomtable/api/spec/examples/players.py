"""Examples of players."""

from boomtable.api.spec.examples.base import NOW_MS, Example, PathParameter, made_up
from boomtable.referee.players.profiles import ME, no_such_player
from boomtable.schemas.players import Player

PLAYER_ID = made_up("player")
PATH_PARAMETERS = {"player_id": PathParameter("The player's `id`, or `me` with its token.", ME, no_such_player())}
NORTH = Player().dump({"id": PLAYER_ID, "name": "North", "created_at_ms": NOW_MS})


def examples() -> dict[str, Example]:
    return {
        "createPlayer": Example({"player": NORTH, "token": _token("phone")}, request={"name": "North"}),
        "renamePlayer": Example(NORTH | {"name": "Ada"}, request={"name": "Ada"}),
        "createPlayerToken": Example({"token": _token("tablet")}),
        "revokePlayerTokens": Example(),
    }


def _token(device: str) -> str:
    return f"bt_player_{PLAYER_ID}{made_up(device, 48)}"
