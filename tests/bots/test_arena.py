import json
import sys

import pytest
from click.testing import CliRunner

from boomtable.bots.arena import Match, Result
from boomtable.cli.arena import arena


def run(*arguments):
    return CliRunner().invoke(arena, arguments)


def wins(*arguments):
    report = json.loads(run("boink", "--games", "12", "--json", *arguments).stdout)
    return [seat["wins"] for seat in report["seats"]], report["longest_game_changes"]


@pytest.mark.parametrize("name", ["go-boom", "Go Boom", "go_boom"])
def test_the_arena_prints_a_row_for_each_seat_and_progress_apart(name):
    result = run(name, "--seats", "Casual, random", "--games", "20")
    assert result.exit_code == 0
    title, _, *rows, _ = result.stdout.splitlines()
    assert title.startswith("Go Boom")
    assert [row.split()[:2] for row in rows] == [["0", "casual"], ["1", "random"]]
    assert result.stderr.splitlines() == [f"{played}/20 games" for played in range(2, 21, 2)]


def test_json_gives_the_options_in_force_and_each_seats_standing():
    options = ["--option", "ace-high=false", "--option", "hand_size=3", "--option", "scoring=lowest_wins"]
    report = json.loads(run("go-boom", "--seats", "casual,random", "--games", "5", "--json", *options).stdout)
    assert report["options"].items() >= {"ace_high": False, "hand_size": 3, "target_score": 100}.items()
    assert sum(seat["wins"] for seat in report["seats"]) == report["games"] == 5
    for seat in report["seats"]:
        assert seat["interval"][0] <= seat["win_rate"] <= seat["interval"][1]


def test_the_seed_decides_the_games_and_the_number_of_jobs_does_not():
    assert wins("--seed", "one") == wins("--seed", "one", "--jobs", "2") != wins("--seed", "other")


def test_the_first_dealer_moves_round():
    assert [Match("boink", ("random",) * 3).start(number).dealer for number in range(4)] == [0, 1, 2, 0]


def test_a_shared_win_is_split():
    standings = Match("card_explosion", ("random",) * 3).standings([Result((0, 2), 9, [2, 2, 0], [1.0, 3.0, 0.0])])
    assert [(each.wins, each.mean_thinking_ms) for each in standings] == [(0.5, 0.5), (0, 1.5), (0.5, 0)]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["poker"], "'poker' is not one of go_boom"),
        (["boink", "--seats", "expert,genius"], "'genius' is not one of 'random'"),
        (["boink", "--seats", "expert"], "Boink takes 2 to 10 seats, not 1"),
        (["boink", "--games", "0"], "--games"),
        (["boink", "--jobs", "0"], "--jobs"),
        (["boink", "--seed", "\udcff"], "not valid text"),
        (["boink", "--option", "lives"], "NAME=VALUE"),
        (["boink", "--option", "packs=2"], "'packs' is not one of 'lives'"),
        (["boink", "--option", "lives=many"], "'many' is not a valid integer"),
        (["boink", "--option", "lives=11"], "1<=x<=10"),
        (["boink", "--option", "forced_play=never"], "'never' is not one of 'enforced'"),
        (["card-explosion", "--option", "pace_ms=100"], "cannot be below min_pace_ms"),
    ],
)
def test_bad_input_gets_a_clear_error(arguments, complaint):
    result = run(*arguments)
    assert result.exit_code == 2
    assert complaint in result.stderr


MY_BOTS = """
def first(view):
    return view["you"]["legal_moves"][0]

def watchful(view, events):
    dealt = {event["seat"]: "cards" in event for event in events if event["type"] == "cards_dealt"}
    assert [seat for seat in dealt if dealt[seat]] == [view["you"]["seat"]]
    return view["you"]["legal_moves"][-1]

def stubborn(view):
    return {"type": "pass"}
"""


@pytest.fixture
def my_bots(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(MY_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))


def test_outside_bots_sit_in_the_arena_and_see_only_their_own_cards(my_bots):
    seats = ["my_bots:first", "casual", "my_bots:watchful"]
    report = json.loads(run("go-boom", "--seats", ",".join(seats), "--games", "6", "--jobs", "2", "--json").stdout)

    assert [seat["level"] for seat in report["seats"]] == seats
    assert sum(seat["wins"] for seat in report["seats"]) == 6


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        ("my_bots:stubborn", "which is refused: You cannot pass"),
        ("my_bots:absent", "Cannot load"),
        ("no:bot", "Cannot"),
    ],
)
def test_an_outside_bot_that_fails_is_named(my_bots, bot, said):
    result = run("go-boom", "--seats", f"{bot},casual", "--games", "2")

    assert result.exit_code
    assert said in result.stderr
    assert bot in result.stderr
