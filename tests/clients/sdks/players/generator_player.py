"""A user of openapi-generator's Python SDK. `generator_player.py URL TASK` prints what it found, as JSON."""

import json
import sys

import openapi_client as sdk

URL, TASK = sys.argv[1:]
ANYONE = sdk.ApiClient(sdk.Configuration(host=URL))
NARROWED = {"go_boom": "stock_count", "card_explosion": "stack_count", "boink": "pot"}


def sit_down(ruleset, seats=None, **more):
    bot = sdk.SeatRequest(kind="bot", level="casual")
    seats = seats or [sdk.SeatRequest(name="North"), bot, bot]
    table = sdk.GameRequest(ruleset=ruleset, seats=seats, seed="sdk", bot_delay_ms=0, visibility="public", **more)
    if ruleset == "card_explosion":
        table.options = sdk.Options(countdown="untimed")
    created = sdk.GamesApi(ANYONE).create_game(table)
    return sdk.ApiClient(sdk.Configuration(host=URL, access_token=created.seat_tokens[0].token)), created.game.id


def play(ruleset):
    north, game_id = sit_down(ruleset)
    game, cursor, moves, event_types = sdk.GamesApi(north).get_game(game_id), 0, 0, []
    while not game.end_reason or cursor < game.version:
        if game.status == "ready":
            sdk.PlayApi(north).deal(game_id)
        elif 0 in game.to_act:
            sdk.PlayApi(north).make_move(game_id, sdk.MoveRequest(move=game.you.legal_moves[0]))
            moves += 1
        update = sdk.LiveApi(north).get_updates(game_id, after=cursor, wait=20)
        game, cursor = update.game, update.cursor
        event_types += [event.type for event in update.events]
    winners = sdk.GamesApi(north).get_record(game_id).result.winners
    table = {NARROWED[ruleset]: getattr(game.table, NARROWED[ruleset])}
    return {"id": game_id, "moves": moves, "event_types": event_types, "table": table, "winners": winners}


def be_refused():
    north, game_id = sit_down("go_boom", [sdk.SeatRequest(), sdk.SeatRequest()], dealer=1, auto_deal=True)
    try:
        return sdk.PlayApi(north).make_move(game_id, sdk.MoveRequest(move=sdk.Move(type="play", card="X1")))
    except sdk.ApiException as error:
        return {"status": error.data.status, "code": error.data.code, "legal_moves": len(error.data.legal_moves)}


def list_all():
    sit_down("boink")
    return {
        "rulesets": [each.ruleset for each in sdk.RulesetsApi(ANYONE).list_rulesets().rulesets],
        "games": [each.ruleset for each in sdk.GamesApi(ANYONE).list_games(limit=1).games],
    }


print(json.dumps(be_refused() if TASK == "refusal" else list_all() if TASK == "listings" else play(TASK)))
