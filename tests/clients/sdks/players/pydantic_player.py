"""A user of datamodel-code-generator's models. `pydantic_player.py URL TASK` prints what it found, as JSON."""

import json
import sys

import httpx
import models

URL, TASK = sys.argv[1:]
HTTP = httpx.Client(base_url=f"{URL}/v1", timeout=60, trust_env=False)
NARROWED = {"go_boom": "stock_count", "card_explosion": "stack_count", "boink": "pot"}


def get(model, path, **query):
    return model.model_validate_json(HTTP.get(path, params=query).content)


def post(model, path, body):
    """A plain `model_dump` writes every unused field as null."""
    return model.model_validate_json(HTTP.post(path, json=body.model_dump(mode="json")).content)


def sit_down(ruleset, seats=None, **more):
    bot = models.SeatRequest(kind="bot", level="casual")
    seats = seats or [models.SeatRequest(name="North"), bot, bot]
    table = models.GameRequest(ruleset=ruleset, seats=seats, seed="sdk", bot_delay_ms=0, visibility="public", **more)
    if ruleset == "card_explosion":
        table.options = models.Options(countdown="untimed")
    return post(models.CreatedGame, "/games", table)


def as_north(created):
    HTTP.headers["Authorization"] = f"Bearer {created.seat_tokens[0].token}"
    return f"/games/{created.game.id}"


def play(ruleset):
    path = as_north(sit_down(ruleset))
    game, cursor, moves, event_types = get(models.Game, path), 0, 0, []
    while not game.end_reason or cursor < game.version:
        if game.status == "ready":
            post(models.Update, f"{path}/deals", models.DealRequest())
        elif 0 in game.to_act:
            post(models.Update, f"{path}/moves", models.MoveRequest(move=game.you.legal_moves[0]))
            moves += 1
        update = get(models.Update, f"{path}/updates", after=cursor, wait=20)
        game, cursor = update.game, update.cursor
        event_types += [event.type for event in update.events]
    winners = get(models.GameRecord, f"{path}/record").result.winners
    table = {NARROWED[ruleset]: getattr(game.table, NARROWED[ruleset])}
    return {"id": game.id, "moves": moves, "event_types": event_types, "table": table, "winners": winners}


def be_refused():
    path = as_north(sit_down("go_boom", [models.SeatRequest(), models.SeatRequest()], dealer=1, auto_deal=True))
    problem = post(models.Problem, f"{path}/moves", models.MoveRequest(move=models.Move(type="play", card="X1")))
    return {"status": problem.status, "code": problem.code, "legal_moves": len(problem.legal_moves)}


def list_all():
    sit_down("boink")
    return {
        "rulesets": [each.ruleset for each in get(models.RulesetList, "/rulesets").rulesets],
        "games": [each.ruleset for each in get(models.GamePage, "/games", limit=1).games],
    }


print(json.dumps(be_refused() if TASK == "refusal" else list_all() if TASK == "listings" else play(TASK)))
