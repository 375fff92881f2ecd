"""Examples of arranging the table. Those that need an open seat follow `removePlayer`."""

from boomtable.api.spec.examples.base import AS_NORTH, INVITE, Example, ExampleGame, PathParameter, dealt_game, made_up
from boomtable.referee.access import HOST, SPECTATOR, Viewer
from boomtable.referee.errors import NotFound
from boomtable.rules import actions
from boomtable.schemas.responses import GameSummary

_LAST = 2

PATH_PARAMETERS = {"seat": PathParameter("The seat's number.", _LAST)}


def examples() -> dict[str, Example]:
    join, fill = actions.Join("East"), actions.Fill(_LAST, "bot", level="expert")
    remove, drop = actions.Remove(_LAST), actions.DropSeat(_LAST)
    mix = actions.AddEntropy(0, "4f1c9a0e7b")
    resign = actions.Resign(0)
    full, over = ExampleGame(), ExampleGame()
    over.do(actions.Abort("host"))
    joined = {
        "seat": _LAST,
        "token": f"bt_seat_{made_up('east', 48)}",
        "game": _opened().do(join, Viewer(_LAST))["game"],
    }
    filled = {"seat": _LAST, "token": None, "game": _opened().do(fill, HOST)["game"]}
    return {
        "lookUpInvite": Example(
            GameSummary().dump(_opened().summary(SPECTATOR)),
            request={"invite_code": INVITE},
            refusals=[NotFound("invite_not_found", "No game has this invite code.")],
        ),
        "joinGame": Example(joined, request={"invite_code": INVITE, "name": join.name}, refusals=[full.refusal(join)]),
        "fillSeat": Example(filled, request={"kind": fill.kind, "level": fill.level}, refusals=[full.refusal(fill)]),
        "removePlayer": Example(ExampleGame().do(remove, HOST), refusals=[_opened().refusal(remove)]),
        "dropSeat": Example(_opened().do(drop, HOST), refusals=[full.refusal(drop)]),
        "replaceInviteCode": Example({"invite_code": "X9P-HAF-3RN"}, refusals=[over.refusal(actions.ReplaceInvite())]),
        "resign": Example(dealt_game().do(resign), parameters=AS_NORTH, refusals=[over.refusal(resign)]),
        "leaveGame": Example(parameters=AS_NORTH),
        "addEntropy": Example(
            ExampleGame(source="random").do(mix),
            request={"entropy": mix.entropy},
            parameters=AS_NORTH,
            refusals=[full.refusal(mix), dealt_game().refusal(mix)],
        ),
    }


def _opened() -> ExampleGame:
    table = ExampleGame()
    table.do(actions.Remove(_LAST))
    return table
