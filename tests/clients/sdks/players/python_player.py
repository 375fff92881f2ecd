"""A typed user of the Python SDK. `python_player.py URL TASK` prints what it found, as JSON."""

import json
import sys
from typing import TypeVar, assert_type

from boomtable_client import AuthenticatedClient, Client
from boomtable_client.api.games import create_game, get_game, get_record, list_games
from boomtable_client.api.live import get_updates
from boomtable_client.api.play import deal, make_move
from boomtable_client.api.rulesets import list_rulesets
from boomtable_client.models import (
    BoinkGame,
    BoinkTable,
    CardExplosionGame,
    CardExplosionTable,
    GoBoomGame,
    GoBoomTable,
    MoveRequest,
    NewBoinkGame,
    NewCardExplosionGame,
    NewCardExplosionOptions,
    NewGoBoomGame,
    NewSeat,
    PlayMove,
    Problem,
)

T = TypeVar("T")
NewGame = NewGoBoomGame | NewCardExplosionGame | NewBoinkGame

URL, TASK = sys.argv[1:]
SEATS = [NewSeat(name="North"), NewSeat(kind="bot", level="casual"), NewSeat(kind="bot", level="casual")]
TABLES: dict[str, NewGame] = {
    "go_boom": NewGoBoomGame(ruleset="go_boom", seats=SEATS),
    "card_explosion": NewCardExplosionGame(
        ruleset="card_explosion", seats=SEATS, options=NewCardExplosionOptions(countdown="untimed")
    ),
    "boink": NewBoinkGame(ruleset="boink", seats=SEATS),
}


def ok(result: T | Problem | None) -> T:
    assert result is not None
    assert not isinstance(result, Problem), result
    return result


def sit_down(table: NewGame) -> tuple[AuthenticatedClient, str]:
    table.seed, table.bot_delay_ms, table.visibility = "sdk", 0, "public"
    created = ok(create_game.sync(client=Client(URL), body=table))
    return AuthenticatedClient(URL, created.seat_tokens[0].token), created.game.id


def narrowed(game: GoBoomGame | CardExplosionGame | BoinkGame) -> dict[str, int]:
    if game.ruleset == "go_boom":
        return {"stock_count": assert_type(game.table, GoBoomTable).stock_count}
    if game.ruleset == "card_explosion":
        return {"stack_count": assert_type(game.table, CardExplosionTable).stack_count}
    return {"pot": assert_type(game.table, BoinkTable).pot}


def play(table: NewGame) -> object:
    client, game_id = sit_down(table)
    game, cursor, moves, event_types = ok(get_game.sync(game_id, client=client)), 0, 0, []
    while not game.end_reason or cursor < game.version:
        if game.status == "ready":
            ok(deal.sync(game_id, client=client))
        elif game.you and game.you.seat in game.to_act:
            ok(make_move.sync(game_id, client=client, body=MoveRequest(game.you.legal_moves[0])))
            moves += 1
        update = ok(get_updates.sync(game_id, client=client, after=cursor, wait=20))
        game, cursor = update.game, update.cursor
        event_types += [event.type_ for event in update.events]
    winners = ok(get_record.sync(game_id, client=client)).result.winners
    return {"id": game_id, "moves": moves, "event_types": event_types, "table": narrowed(game), "winners": winners}


def be_refused() -> object:
    client, game_id = sit_down(NewGoBoomGame(ruleset="go_boom", seats=[NewSeat(), NewSeat()], dealer=1, auto_deal=True))
    problem = make_move.sync(game_id, client=client, body=MoveRequest(PlayMove(type_="play", card="X1")))
    assert isinstance(problem, Problem)
    return {"status": problem.status, "code": problem.code, "legal_moves": len(problem.legal_moves or [])}


def list_all() -> object:
    sit_down(TABLES["boink"])
    return {
        "rulesets": [each.ruleset for each in ok(list_rulesets.sync(client=Client(URL))).rulesets],
        "games": [each.ruleset for each in ok(list_games.sync(client=Client(URL), limit=1)).games],
    }


print(json.dumps(be_refused() if TASK == "refusal" else list_all() if TASK == "listings" else play(TABLES[TASK])))
