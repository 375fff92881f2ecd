"""No client of a release breaks, and the check that says so can tell."""

import json
from copy import deepcopy

import pytest

from tests.spec.breaking import breaking_changes
from tests.support.contract import SPEC, SPEC_PATH
from tests.upgrades.freeze import RELEASES

GONE = object()
MOVES = "paths|/v1/games/{game_id}/moves|post"
LISTING = "paths|/v1/games|get"
SCHEMAS = "components|schemas"


def field(component, name):
    return f"{SCHEMAS}|{component}|properties|{name}"


def plus(*more):
    return lambda values: [*values, *more]


def minus(value):
    return lambda values: [each for each in values if each != value]


def unlisting(name):
    return lambda text: text.replace(f"- `{name}`", "")


def edited(path, value):
    """The spec with one part set, removed, or passed through a function."""
    spec = part = deepcopy(SPEC)
    *parents, last = path.split("|")
    for name in parents:
        part = part[name]
    if value is GONE:
        del part[last]
    else:
        part[last] = value(part[last]) if callable(value) else value
    return spec


def query(name, **more):
    return {"name": name, "in": "query", "schema": {"type": "string"}, **more}


BREAKS = {
    "GET /v1/games: removed": (LISTING, GONE),
    "GET /v1/games: operationId changed": (f"{LISTING}|operationId", "findGames"),
    "GET /v1/games: first tag changed": (f"{LISTING}|tags", ["lobby"]),
    "GET /v1/games: takes other credentials": (f"{LISTING}|security", [{"bearer": []}]),
    "GET /v1/games 200: removed": (f"{LISTING}|responses|200", GONE),
    "GET /v1/games 202: new success status": (f"{LISTING}|responses|202", {}),
    "GET /v1/games 200 application/json: removed": (f"{LISTING}|responses|200|content|application/json", GONE),
    "GET /v1/games parameters.query.ruleset: removed": (f"{LISTING}|parameters", lambda listed: listed[1:]),
    "GET /v1/games parameters.query.town: newly required": (
        f"{LISTING}|parameters",
        plus(query("town", required=True)),
    ),
    "POST /v1/games/{game_id}/deals body: newly required": (
        "paths|/v1/games/{game_id}/deals|post|requestBody|required",
        True,
    ),
    "Bomb.thrower: removed": (field("Bomb", "thrower"), GONE),
    "MoveRequest.expected_version: removed": (field("MoveRequest", "expected_version"), GONE),
    "Problem.code: too_late removed": (field("Problem", "code|description"), unlisting("too_late")),
    "Event.type: bomb_exploded removed": (field("Event", "type|description"), unlisting("bomb_exploded")),
    "NewSeat.name: newly required": (f"{SCHEMAS}|NewSeat|required", ["name"]),
    "Seat.name: no longer always there": (f"{SCHEMAS}|Seat|required", minus("name")),
    "PlayMove.pace_ms: range narrowed": (field("PlayMove", "pace_ms|minimum"), 2),
    "NewSeat.name: range narrowed": (field("NewSeat", "name|maxLength"), 10),
    "NewBoinkGame.seats: range narrowed": (field("NewBoinkGame", "seats|minItems"), 3),
    "JoinRequest.name: range narrowed": (field("JoinRequest", "name|enum"), ["North"]),
    "Update.cursor: type changed": (field("Update", "cursor|type"), "string"),
    "BoinkTable.pot: type changed": (field("BoinkTable", "pot|type"), "number"),
    "BoinkTable.lives[]: type changed": (field("BoinkTable", "lives|items|type"), "boolean"),
    "NewBoinkGame.seed: type changed": (field("NewBoinkGame", "seed|type"), "integer"),
    "Hint.move: type changed": (field("Hint", "move|$ref"), "#/components/schemas/Seat"),
    "Seat.card_count: may now be null": (field("Seat", "card_count|type"), ["integer", "null"]),
    "NewGoBoomOptions.target_score: no longer takes null": (field("NewGoBoomOptions", "target_score|type"), "integer"),
    "Seat: closed to more fields": (f"{SCHEMAS}|Seat|additionalProperties", False),
    "BotLevel: casual removed": (f"{SCHEMAS}|BotLevel|enum", minus("casual")),
    "GameStatus: paused added to a closed set": (f"{SCHEMAS}|GameStatus|enum", plus("paused")),
    "RulesetOption.default: type changed": (field("RulesetOption", "default|oneOf"), plus({"type": "array"})),
    "GET /v1/games/{game_id}/stream 200: type changed": (
        "paths|/v1/games/{game_id}/stream|get|responses|200|content|text/event-stream|schema",
        {"type": "string"},
    ),
    "Move: TakeMove removed": (f"{SCHEMAS}|Move|oneOf", minus({"$ref": "#/components/schemas/TakeMove"})),
}
ADDITIONS = {
    "a route": ("paths|/v1/tournaments", SPEC["paths"]["/v1/games"]),
    "an optional parameter": (f"{LISTING}|parameters", plus(query("town"))),
    "an error status": (f"{MOVES}|responses|410", {"$ref": "#/components/responses/NotFound"}),
    "a field in an answer": (field("Seat", "colour"), {"type": "string"}),
    "a promise of a field": (f"{SCHEMAS}|Problem|required", plus("version")),
    "an optional field in a request": (field("NewSeat", "colour"), {"type": "string"}),
    "an error code": (field("Problem", "code|description"), lambda text: text + "\n- `too_soon`: Wait."),
    "an event type": (field("Event", "type|description"), lambda text: text + "\n- `snapped`: Snap."),
    "a ruleset": (f"{SCHEMAS}|Game|oneOf", plus({"$ref": "#/components/schemas/SnapGame"})),
    "a choice in a request": (f"{SCHEMAS}|BotLevel|enum", plus("master")),
    "a wider range": (field("NewSeat", "name|maxLength"), 1000),
    "a wider type in a request": (field("NewBoinkGame", "seed|type"), ["string", "integer"]),
    "new wording": (f"{MOVES}|description", "Move."),
}


@pytest.mark.parametrize(
    "released",
    [SPEC_PATH.with_name("baseline.json"), *RELEASES.glob("*/openapi.json")],
    ids=lambda path: path.parent.name,
)
def test_the_spec_breaks_no_client_of_any_release(released):
    assert breaking_changes(json.loads(released.read_text(encoding="utf-8")), SPEC) == []


@pytest.mark.parametrize("finding", BREAKS)
def test_a_break_is_named(finding):
    assert breaking_changes(SPEC, edited(*BREAKS[finding])) == [finding]


@pytest.mark.parametrize("addition", ADDITIONS)
def test_an_addition_is_no_break(addition):
    grown = edited(*ADDITIONS[addition])
    assert grown != SPEC
    assert breaking_changes(SPEC, grown) == []
