"""Each generated SDK, driven by a typed program, against a real server and against a later release."""

import json
import sys
from functools import partial

import pytest

from boomtable.rules.registry import RULESETS
from tests.clients.sdks import later_release
from tests.clients.sdks.programs import PYTHON_SDK, python, run, typescript
from tests.clients.sdks.serving import serving
from tests.support.client import ok

PYTHON_PLAYER = "tests/clients/sdks/python_player.py"
PLAYERS = {
    "python": partial(python, PYTHON_PLAYER),
    "typescript": partial(typescript, "tests/clients/sdks/typescript-player.ts"),
}


@pytest.fixture(params=PLAYERS)
def player(request):
    return lambda url, task: json.loads(run(*PLAYERS[request.param](), url, task))


@pytest.fixture(scope="module")
def later_url(api):
    with serving(partial(later_release.LaterRelease, api.http)) as url:
        yield url


def test_the_python_sdk_and_its_users_pass_strict_mypy():
    checked = [PYTHON_SDK / "boomtable_client", PYTHON_PLAYER, "examples/terminal/play.py"]
    assert "Success" in run(sys.executable, "-m", "mypy", "--strict", "--cache-dir", "build/mypy", *checked)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_sdk_plays_a_game_to_its_end(api, player, ruleset):
    found = player(api.url, ruleset)
    game = ok(api.get(f"/v1/games/{found['id']}"))
    assert (game["ruleset"], game["status"], game["winners"]) == (ruleset, "finished", found["winners"])
    assert found["table"].items() < game["table"].items()
    assert found["moves"] > 0
    assert found["event_types"][-1] == "game_finished"


def test_an_sdk_gives_a_refusal_as_a_typed_problem(api, player):
    assert player(api.url, "refusal") == {"status": 422, "code": "card_not_in_hand", "legal_moves": 7}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_sdk_plays_on_through_unknown_fields_and_event_types(later_url, player, ruleset):
    found = player(later_url, ruleset)
    assert found["event_types"][-2:] == ["game_finished", later_release.EVENT_TYPE]


def test_an_sdk_reads_an_unknown_error_code(later_url, player):
    assert player(later_url, "refusal") == {"status": 422, "code": later_release.CODE, "legal_moves": 7}


def test_an_sdk_reads_an_unknown_ruleset_in_a_listing(later_url, player):
    assert player(later_url, "listings") == {
        "rulesets": [*RULESETS, later_release.RULESET],
        "games": ["boink", later_release.RULESET],
    }
