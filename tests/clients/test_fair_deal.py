"""The JavaScript checker, under Node, on records that the server's code wrote."""

import json
import subprocess
from pathlib import Path

import pytest

from boomtable.rules.shuffle import commitment
from tests.audit.records import GAMES, comings_and_goings, edited, plain_game, practice_game, record_of
from tests.rules.table import SECRET, B, C, preset

MODULE = Path(__file__).parents[2] / "service/boomtable/web/fair-deal.js"
COMMITMENT = commitment(SECRET)
RECORD = record_of(plain_game())
# Node 20 takes a .js file for a module only under a package.json that says so, but any data: URL.
CALL = """
import { readFileSync } from "node:fs";
const [source, name, args] = JSON.parse(readFileSync(0, "utf8"));
const module = await import("data:text/javascript," + encodeURIComponent(source));
console.log(JSON.stringify(await module[name](...args)));
"""


def call(name, *args):
    asked = json.dumps([MODULE.read_text(encoding="utf-8"), name, args]).encode()
    node = subprocess.run(["node", "--input-type=module", "-e", CALL], input=asked, stdout=subprocess.PIPE, check=True)
    return json.loads(node.stdout)


def test_it_makes_the_same_commitment():
    assert call("commitmentOf", SECRET) == COMMITMENT


@pytest.mark.parametrize("name", GAMES)
def test_it_reproduces_every_deal(name):
    record = record_of(GAMES[name]())
    found = call("checkDeals", record, COMMITMENT)
    assert (found["ok"], found["problem"]) == (True, None)
    assert [(deal["deal"], deal["hands"]) for deal in found["deals"]] == [
        (deal["deal"], deal["hands"]) for deal in record["deals"]
    ]


def test_it_names_the_seats_whose_present_occupant_had_sent_entropy():
    found = call("checkDeals", record_of(comings_and_goings()), COMMITMENT)
    assert [deal["entropySeats"] for deal in found["deals"]] == [[], [C], [B, C], [B]]


FAULTS = {
    "a changed card": (edited(RECORD, "deals.0.hands.1.6", "X1"), "Deal 1: seat 1's hand"),
    "a changed stock": (edited(RECORD, "deals.0.stock.30", "X1"), "Deal 1: the stock"),
    "a hand left out": (edited(RECORD, "deals.0.hands.2", []), "Deal 1: seat 2's hand"),
    "changed entropy": (edited(RECORD, "entropy.0.entropy", "lock"), "Deal 1: seat 0's hand"),
    "a deal slipped in": (edited(RECORD, "deals.0.version", 0), "no action accounts for"),
    "a wrong secret": (edited(RECORD, "shuffle.secret", "f" * 64), "secret does not match"),
    "another commitment": (record_of(plain_game(secret="f" * 64)), "not the one shown"),
    "preset cards said to be random": (record_of(plain_game(preset_deals=(preset("AS AH"),))), "Deal 1: seat 0's"),
    "a seeded game": (record_of(practice_game("seed")), "nothing can be proved"),
    "a newer format": (edited(RECORD, "format_version", 2), "newer"),
    "a broken record": (edited(RECORD, "deals", None), "not a game record"),
    "nothing": (None, "not a game record"),
}


@pytest.mark.parametrize(("record", "problem"), FAULTS.values(), ids=FAULTS)
def test_it_says_what_is_wrong(record, problem):
    found = call("checkDeals", record, COMMITMENT)
    assert (found["ok"], found["deals"]) == (False, [])
    assert problem in found["problem"]
