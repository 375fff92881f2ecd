"""The flat spec is the same API as the main one, with nothing in it that a generator is known to trip on."""

import json
import re
from copy import deepcopy

import pytest
from jsonschema_rs import ValidationError

from boomtable.api.spec.examples.base import dealt_game
from boomtable.api.spec.flat import flatten
from boomtable.app import openapi_document
from tests.support.contract import FLAT, FLAT_PATH, OPERATIONS, SPEC
from tests.support.flat_contract import FlatContract
from tests.support.plugins import installed_example, python

KEYWORDS = {"$ref", "allOf", "type", "format", "nullable", "description", "items", "properties", "required", "pattern"}
KEYWORDS |= {"additionalProperties", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"}
# Generated clients have a type of their own with each of these names, or their language has.
TAKEN = {"ApiClient", "ApiError", "ApiException", "ApiKey", "ApiResponse", "BasicAuth", "Client", "Configuration"}
TAKEN |= {"Duration", "Error", "Exception", "List", "Map", "Object", "Option", "Request", "Response", "Result"}
TAKEN |= {"Stream", "String", "Task", "Type"}


def schemas_of(spec):
    """Every schema, at any depth."""

    def outermost(part):
        for key, value in part.items() if isinstance(part, dict) else enumerate(part if isinstance(part, list) else ()):
            yield from [value] if key == "schema" else outermost(value)

    waiting = [*outermost(spec["paths"]), *spec["components"]["schemas"].values()]
    while waiting:
        yield (schema := waiting.pop())
        waiting += [*schema.get("properties", {}).values(), *schema.get("allOf", ())]
        waiting += [schema[key] for key in ("items", "additionalProperties") if isinstance(schema.get(key), dict)]


def faults(spec):
    names = spec["components"]["schemas"]
    for schema in schemas_of(spec):
        yield from (f"{keyword} in {schema}" for keyword in schema.keys() - KEYWORDS)
        if not isinstance(schema.get("type", ""), str) or len(schema.get("allOf", ())) > 1:
            yield f"several types in {schema}"
        if "$ref" in schema and (len(schema) > 1 or schema["$ref"].rpartition("/")[2] not in names):
            yield f"a bad reference in {schema}"
        if "properties" in schema and schema not in names.values():
            yield f"an object with no name: {schema}"
    # Go gives every X a NewX and a NullableX, and the operations of every tag have a class named for it.
    yield from (f"the name {name}" for name in names if name in TAKEN or re.match("(New|Nullable)[A-Z]|.*Api$", name))


@pytest.fixture(scope="module")
def with_a_plug_in():
    """The flat spec of a server that has Crazy Eights, and the view at each turn of a game of it."""
    program = """
import json
from boomtable.api.spec.examples.base import ExampleGame
from boomtable.app import openapi_document
from boomtable.referee.access import Viewer
from boomtable.rules.actions import Deal, MakeMove
table, views = ExampleGame(ruleset="crazy_eights"), []
table.do(Deal(0))
while seats := table.view()["to_act"]:
    views.append(table.view(Viewer(seats[0])))
    table.do(MakeMove(seats[0], table.game.legal_moves(seats[0])[0]))
print(json.dumps([json.loads(openapi_document(flat=True)), views]))
"""
    return json.loads(python([installed_example()], "-c", program).stdout)


def test_the_committed_flat_spec_is_the_generated_one():
    assert openapi_document(flat=True) == FLAT_PATH.read_bytes(), "Run `make spec`."


def test_the_served_flat_spec_is_the_committed_one(api):
    assert api.get("/openapi-flat.json").content == FLAT_PATH.read_bytes()


def test_it_has_the_same_operations_as_the_main_spec():
    def outline(operation):
        parameters = [each.get("name") or each["$ref"] for each in operation.get("parameters", ())]
        return operation["operationId"], parameters, "requestBody" in operation, list(operation["responses"])

    flat = {(method, path): FLAT.spec["paths"][path][method.lower()] for method, path in OPERATIONS}
    assert (FLAT.spec["openapi"], FLAT.spec["paths"].keys()) == ("3.0.3", SPEC["paths"].keys())
    assert list(map(outline, flat.values())) == list(map(outline, OPERATIONS.values()))


def test_it_has_nothing_that_generators_trip_on():
    assert list(faults(FLAT.spec)) == []


def test_the_main_spec_has_each_thing_that_they_trip_on():
    found = " ".join(faults(SPEC))
    assert [each for each in ("oneOf in", "enum in", "several types", "the name NewGame") if each not in found] == []


def test_it_has_one_of_each_thing_that_rulesets_differ_in():
    assert {"Game", "GameRequest", "Move", "Options", "OwnView", "Table"} <= FLAT.schemas.keys()
    assert [name for name in FLAT.schemas if re.match("(GoBoom|Boink|CardExplosion).*(Game|Move|Options)$", name)] == []


def test_a_field_is_required_only_if_every_ruleset_has_it():
    assert set(FLAT.schemas["Game"]["required"]) == set(SPEC["components"]["schemas"]["BoinkGame"]["required"])
    assert FLAT.schemas["Move"]["required"] == ["type"]
    assert "required" not in FLAT.schemas["Table"].keys() | FLAT.schemas["Options"].keys()


def test_a_field_says_which_rulesets_have_it_and_which_values_it_takes():
    described = FLAT.schemas["Options"]["properties"]["countdown"]["description"]
    assert described.startswith("In `card_explosion`: ")
    assert described.endswith("One of `timed`, `untimed`.")


@pytest.mark.parametrize("change", [{"colour": "red"}, {"version": "1"}, {"table": None}, {"you": {"seat": 0}}])
def test_a_view_that_it_does_not_describe_fails_the_check_of_every_answer(change):
    view = dealt_game().view()
    FLAT.check(view, "Game")
    with pytest.raises(ValidationError):
        FLAT.check(view | change, "Game")


def test_it_covers_a_plug_in_game(with_a_plug_in):
    spec, views = with_a_plug_in
    contract = FlatContract(spec)
    assert list(faults(spec)) == []
    assert any("suit" in move for view in views for move in view["you"]["legal_moves"])
    for view in views:
        contract.check(view, "Game")
        contract.check({"move": view["you"]["legal_moves"][0]}, "MoveRequest")


def test_a_field_that_two_rulesets_give_different_types_takes_any_value():
    spec = deepcopy(SPEC)
    spec["components"]["schemas"]["GoBoomTable"]["properties"]["lives"] = {"type": "integer"}
    contract = FlatContract(flatten(spec))
    assert list(faults(contract.spec)) == []
    for lives in (3, [3, 4]):
        contract.check({"lives": lives}, "Table")


def test_two_schemas_that_would_share_a_name_are_refused():
    spec = deepcopy(SPEC)
    spec["components"]["schemas"]["SeatRequest"] = spec["components"]["schemas"]["JoinRequest"]
    with pytest.raises(ValueError, match="both NewSeat and SeatRequest"):
        flatten(spec)
