"""Examples for the spec. Each is a real answer: a game is played through the rules, and shown by the same code."""

from dataclasses import replace
from typing import Any

from boomtable import bots, bounds, serializers
from boomtable.api import problems
from boomtable.api.spec import webhooks
from boomtable.audit.record import build_record
from boomtable.referee import credentials
from boomtable.referee.access import HOST, SPECTATOR, Viewer
from boomtable.referee.repository import Draft
from boomtable.referee.updates import Update, View
from boomtable.rules import actions, engine, views
from boomtable.rules.game import Setup
from boomtable.rules.games import RULESETS
from boomtable.rules.seating import OPEN_SEAT, Seat
from boomtable.rules.shuffle import derive, secret_from_seed
from boomtable.schemas.responses import GamePage, GameSummary, Hint, Ticket
from boomtable.schemas.rulesets import Ruleset, RulesetList
from boomtable.store.snapshot import Hosting, Snapshot

NOW_MS = 1_893_499_200_000
_KEY = secret_from_seed("examples")
_INVITE = "KMC-7TW-4HE"
_RULESET = next(iter(RULESETS.values()))
_NEW_GAME = {"ruleset": _RULESET.name, "seats": [{"name": "North"}, {"kind": "open"}, {"kind": "open"}]}

REQUESTS: dict[str, Any] = {
    "createGame": _NEW_GAME,
    "lookUpInvite": {"invite_code": _INVITE},
    "joinGame": {"invite_code": _INVITE, "name": "East"},
    "fillSeat": {"kind": "bot", "level": "expert"},
    "addEntropy": {"entropy": "4f1c9a0e7b"},
    "deal": {},
    "createWebhook": {"url": webhooks.URL},
}

PROBLEMS = {
    400: ("malformed_json", "The body is not valid JSON: trailing comma in object (byte 22)."),
    401: ("credentials_required", "Only the host can do this."),
    403: ("host_required", "Only the host can do this."),
    404: ("game_not_found", "There is no such game."),
    409: ("wrong_status", "You cannot deal: the game is in play."),
    413: ("body_too_large", f"The body is over {bounds.BODY_BYTES // 1024} KB."),
    415: ("unsupported_media_type", "The body must be JSON. Send the header Content-Type: application/json."),
    422: ("does_not_follow", "6D follows neither spades nor nines."),
    429: ("rate_limited", "Too many wrong invites: the limit is 60 per 1 minute. Try again in 12 s."),
    503: ("database_unavailable", "The database is not answering. Try again shortly."),
}


def made_up(label: str, length: int = 32) -> str:
    """Hex that stands in for an id or a token, and is the same whenever the spec is generated."""
    return derive(_KEY, label)[:length]


def problem(status: int) -> Any:
    return problems.body(status, *PROBLEMS[status], made_up("request", 16))


def played() -> tuple[dict[str, Any], dict[str, Any]]:
    """Example requests and answers, each by its operation's id."""
    table = _Table(_new_game("game"))
    answers = {
        "listRulesets": RulesetList().dump({"rulesets": [_RULESET]}),
        "getRuleset": Ruleset().dump(_RULESET),
        "checkAlive": {"status": "ok"},
        "checkReady": {"status": "ok"},
        **_gather(table),
    }
    answers["deal"] = table.do(actions.Deal(1), Viewer(1))
    answers["getGame"] = table.view(Viewer(1))
    game = table.draft.game
    move = bots.choose("random", views.sight(game, 1, ()), _KEY)
    answers["getHint"] = Hint().dump({"move": move, "version": game.version})
    answers["makeMove"] = table.do(actions.MakeMove(1, move), Viewer(1))
    answers["getUpdates"] = answers["streamUpdates"] = table.latest(Viewer(0))
    answers |= webhooks.answers(made_up("webhook"), made_up("delivery"), table.heard(HOST), NOW_MS)
    answers["abortGame"] = table.do(actions.Abort("host"), HOST)
    answers["getRecord"] = build_record(table.draft.snapshot.id, table.draft.game, table.draft.changes)
    answers["rematch"] = _Table(_new_game("rematch", seats=game.seats, dealer=1)).view(Viewer(1))
    return REQUESTS | {"makeMove": {"move": serializers.move(move), "expected_version": game.version}}, answers


class _Table:
    def __init__(self, snapshot: Snapshot) -> None:
        self.draft = Draft(snapshot, NOW_MS)

    def do(self, action: actions.Action, viewer: Viewer) -> Any:
        self.draft.do(action)
        return self.latest(viewer)

    def latest(self, viewer: Viewer) -> Any:
        return serializers.update(self.heard(viewer), NOW_MS)

    def heard(self, viewer: Viewer) -> Update:
        return Update(self.draft.snapshot, viewer, self.draft.game.version - 1, self.draft.changes[-1:])

    def view(self, viewer: Viewer) -> Any:
        return serializers.game(View(self.draft.snapshot, viewer), NOW_MS)


def _new_game(label: str, **changed: Any) -> Snapshot:
    seats = (Seat("player", "North", host_controlled=True), OPEN_SEAT, OPEN_SEAT)
    setup = replace(Setup(_RULESET.name, seats, made_up(f"{label} secret", 64), created_at_ms=NOW_MS), **changed)
    return Snapshot(made_up(label), Hosting("public", _INVITE, None, "", {}), (None,) * 3, engine.start(setup))


def _gather(table: _Table) -> dict[str, Any]:
    summary = serializers.summary(View(table.draft.snapshot, SPECTATOR))
    ticket = credentials.Ticket(1, NOW_MS + bounds.TICKET_LIFE_MS, None)
    answers = {
        "createGame": {
            "game": table.view(HOST),
            "host_token": f"bt_host_{made_up('host', 48)}",
            "seat_tokens": [{"seat": 0, "token": f"bt_seat_{made_up('north', 48)}"}],
            "invite_code": _INVITE,
        },
        "listGames": GamePage().dump({"games": [summary], "next_cursor": None}),
        "lookUpInvite": GameSummary().dump(summary),
        "createTicket": Ticket().dump({"ticket": ticket.signed("", _KEY), "expires_at": ticket.expires_at_ms}),
    }
    joined = table.do(actions.Join("East"), Viewer(1))["game"]
    answers["joinGame"] = {"seat": 1, "token": f"bt_seat_{made_up('east', 48)}", "game": joined}
    filled = table.do(actions.Fill(2, "bot", level="expert"), HOST)["game"]
    answers["fillSeat"] = {"seat": 2, "token": None, "game": filled}
    answers["removePlayer"] = table.do(actions.Remove(2), HOST)
    answers["dropSeat"] = table.do(actions.DropSeat(2), HOST)
    answers["addEntropy"] = table.do(actions.AddEntropy(1, REQUESTS["addEntropy"]["entropy"]), Viewer(1))
    return answers
