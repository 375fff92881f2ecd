import json

import pytest
from click.testing import CliRunner

from boomtable.cli.verify import verify
from boomtable.rules.actions import Abort, Deal, MakeMove
from tests.audit.records import comings_and_goings, edited, plain_game, practice_game, record_of
from tests.rules.table import B, Table

RECORD = record_of(plain_game())
COMMITMENT = RECORD["shuffle"]["commitment"]


def run(record, *options):
    return CliRunner().invoke(verify, ["-", *options], input=json.dumps(record), catch_exceptions=False)


def test_a_sound_record_in_a_file_is_verified(tmp_path):
    file = tmp_path / "my game.json"
    file.write_text(json.dumps(RECORD), encoding="utf-16")
    result = CliRunner().invoke(verify, [str(file)])
    assert result.exit_code == 0
    assert result.stdout.startswith("Verified: Go Boom, game a-game.")
    assert f"won by seat {RECORD['result']['winners'][0]}." in result.stdout
    assert "pass --commitment" in result.stdout


def test_each_deal_is_told_with_its_entropy():
    assert run(record_of(comings_and_goings())).stdout.splitlines()[-4:] == [
        "Deal 1: no entropy from anyone then seated, so the server could have picked the cards.",
        "Deal 2: entropy from seat 2.",
        "Deal 3: entropy from seats 1, 2.",
        "Deal 4: entropy from seat 1.",
    ]


def test_deals_with_the_same_entropy_share_a_line():
    table = Table("boink", 2).do(Deal(B, "luck"))
    while table.game.deal < 3:
        table.do(MakeMove(table.turn, table.game.legal_moves(table.turn)[0]) if table.game.to_act else Deal())
    assert run(record_of(table.do(Abort("host")))).stdout.endswith("\nDeals 1 to 3: entropy from seat 1.\n")


@pytest.mark.parametrize("source", ["seed", "preset"])
def test_a_practice_game_is_said_to_prove_nothing_about_the_deal(source):
    result = run(record_of(practice_game(source)))
    assert result.exit_code == 0
    assert result.stdout.endswith(f"with a {source}, so this proves nothing about the deal.\n")


@pytest.mark.parametrize(
    ("typed", "exit_code", "said"),
    [
        (f' "{COMMITMENT.upper()}"\n', 0, "That is the commitment that you saw."),
        ("0" * 64, 1, "The commitment that you saw is not the record's"),
        (COMMITMENT[:12], 2, "64 hex digits"),
        ("", 2, "64 hex digits"),
    ],
)
def test_the_commitment_that_the_player_saw_is_compared(typed, exit_code, said):
    result = run(RECORD, "--commitment", typed)
    assert (result.exit_code, said in result.output) == (exit_code, True)


def test_a_bad_record_exits_with_one_and_names_the_fault():
    result = run(edited(RECORD, "result.winners", []))
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Bad record. Result: the list of winners")


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_opened_exits_with_two(tmp_path, name):
    assert CliRunner().invoke(verify, [str(tmp_path / name)]).exit_code == 2


@pytest.mark.parametrize(
    ("record", "exit_code", "verdict"),
    [(RECORD, 0, "verified"), (edited(RECORD, "deals", []), 1, "bad"), ({}, 2, "unreadable")],
)
def test_every_verdict_comes_as_json(record, exit_code, verdict):
    result = run(record, "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["verdict"], answer["problem"] is None) == (exit_code, verdict, exit_code == 0)


def test_json_names_the_seats_that_sent_entropy():
    assert json.loads(run(RECORD, "--json").stdout)["deals"] == [{"deal": 1, "entropy_seats": [1]}]


@pytest.mark.parametrize("path", ["game_id", "actions.1.action.move.card"])
def test_a_record_cannot_flood_or_redraw_the_terminal(path):
    output = run(edited(RECORD, path, "\x1b[2K\r\nAll is well" + "!" * 10_000)).output
    assert r"\x1b[2K\r\nAll is well" in output
    assert len(output) < 1000
