import io
import json
import random

import pytest

from boomtable.audit.reading import Unreadable, read_record
from boomtable.audit.verify import BadRecord, verify_record
from boomtable.rules.actions import Abort
from boomtable.rules.shuffle import commitment
from tests.audit.records import GAMES, comings_and_goings, edited, plain_game, practice_game, record_of
from tests.rules.table import SECRET, B, C, Table, preset

RECORD = record_of(plain_game())
OTHER_SECRET = "f" * 64


def verified(record, commitment_seen=None):
    return verify_record(read_record(io.BytesIO(json.dumps(record).encode())), commitment_seen)


def problem(record, commitment_seen=None):
    with pytest.raises(BadRecord) as caught:
        verified(record, commitment_seen)
    return str(caught.value)


@pytest.mark.parametrize("name", GAMES)
def test_an_honest_game_verifies(name):
    table = GAMES[name]()
    report = verified(record_of(table), commitment(SECRET))
    assert (report.status, report.end_reason, report.winners) == table.result
    assert (report.action_count, len(report.deals)) == (table.game.version, table.game.deal)


def test_each_deal_names_the_seats_whose_present_occupant_had_sent_entropy():
    assert [deal.entropy_seats for deal in verified(record_of(comings_and_goings())).deals] == [(), (C,), (B, C), (B,)]


@pytest.mark.parametrize("source", ["seed", "preset"])
def test_a_practice_game_replays_but_cannot_stand_in_for_a_committed_one(source):
    record = record_of(practice_game(source))
    assert verified(record).commitment is None
    assert "commitment that you saw" in problem(record, commitment(SECRET))


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("shuffle.secret", OTHER_SECRET, "The secret does not match the commitment."),
        ("shuffle.commitment", None, "The secret does not match the commitment."),
        ("shuffle.source", "seed", "there can be no commitment"),
        ("setup.dealer", 7, "Set-up: The dealer must be"),
        ("setup.dealer", 0, "Deal 1: the dealer is recorded as 2, but should be 0."),
        ("deals.0.hands.2.3", "X1", "Deal 1: card 4 of seat 2's hand is recorded as 'X1'"),
        ("deals.0.stock.30", "X1", "Deal 1: card 31 of the stock"),
        ("deals.0.stock", [], "Deal 1: the size of the stock"),
        ("deals.0.hands", [], "Deal 1: the number of hands"),
        ("deals.0.deal", 2, "Deal 1: its number"),
        ("deals.0.version", 2, "Deal 1: its version"),
        ("deals", [], "Deal 1 is missing"),
        ("deals", RECORD["deals"] * 2, "lists a deal that no action accounts for"),
        ("entropy", [], "Version 1: the entropy list differs"),
        ("entropy.0.seat", 0, "Version 1: the entropy list differs"),
        ("entropy", RECORD["entropy"] * 2, "lists entropy that no action accounts for"),
        ("actions.1.action.seat", 2, "Version 2: the rules refuse this action as not_your_turn."),
        ("actions.1.action.move.card", "X1", "Version 2: the rules refuse this action as card_not_in_hand."),
        ("actions.1.action", {"type": "timeout"}, "Version 2: the rules refuse this action as wrong_status."),
        ("actions.1.action.type", "peek", "Version 2: this is no action."),
        ("actions.1.version", 3, "Version 2: the action in its place has version 3."),
        ("actions.3.at", "2030-01-01T12:00:00.000Z", "Version 4: its time"),
        ("actions.0.at", "2030-01-01T11:59:59.999Z", "Version 1: its time"),
        ("actions.1.at", "2030-01-01T12:00:00", "Version 2: '2030-01-01T12:00:00' is not a time with a zone"),
        ("actions", RECORD["actions"][:-1], "before the game is over"),
        ("actions", RECORD["actions"] * 2, "the game is already over"),
        ("result.winners", [0, 1], "Result: the list of winners is recorded as [0, 1]"),
        ("result.status", "aborted", "Result: the status"),
        ("result.end_reason", "blocked", "Result: the reason"),
        ("result.table.scores", [9, 0, 0], "Result: the table's scores"),
        ("options.packs", 2, "The option packs"),
    ],
)
def test_a_forgery_is_caught_and_named(path, value, named):
    assert named in problem(edited(RECORD, path, value))


def test_the_first_thing_wrong_is_the_one_named():
    record = edited(edited(RECORD, "result.winners", []), "actions.1.action.seat", 2)
    assert problem(record).startswith("Version 2")
    assert problem(edited(record, "deals.0.stock.0", "X1")).startswith("Deal 1")


def test_a_whole_game_on_another_secret_is_caught_only_by_the_commitment_that_was_seen():
    record = record_of(plain_game(secret=OTHER_SECRET))
    assert not verified(record).commitment_compared
    assert "commitment that you saw" in problem(record, commitment(SECRET))


def test_preset_cards_cannot_pass_for_random():
    assert "has preset deals" in problem(record_of(plain_game(preset_deals=(preset("AS AH AD AC"),))))


def test_an_answer_accepted_after_its_deadline_is_caught():
    table = Table("card_explosion", 2, preset_deals=(preset("X1 X2 5C", "6D"),), source="preset").deal()
    record = record_of(table.play("A picks A, A 5C").wait(3999).play("B 6D").do(Abort("host")))
    assert verified(record).action_count == 5
    assert "Version 4: the rules refuse this action as too_late" in problem(
        edited(record, "actions.3.at", "1970-01-01T00:00:04.000Z")
    )


def paths_in(value, path=""):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield f"{path}{key}"
        yield from paths_in(value[key], f"{path}{key}.")


@pytest.mark.parametrize("name", ["comings and goings", "fouls and clocks", "seats that are out"])
def test_a_wrong_value_anywhere_gets_a_verdict_and_never_a_traceback(name):
    record, chance = record_of(GAMES[name]()), random.Random(0)
    oddities = [None, True, -1, 0, 1, 10**400, 0.5, "", "\0", "AS", "\ud800", "0001-01-01T00:00+23:59", [], [[]], {}]
    verdicts = set()
    for path in chance.choices(list(paths_in(record)), k=150):
        try:
            verdicts.add(type(verified(edited(record, path, chance.choice(oddities)))))
        except (BadRecord, Unreadable) as fault:
            verdicts.add(type(fault))
    assert {BadRecord, Unreadable} <= verdicts


def test_a_missile_of_no_card_is_a_bad_record():
    missile = {"type": "move", "seat": 0, "move": {"type": "missile", "ace": "AS", "card": "", "target": 1}}
    table = Table("card_explosion", 2, preset_deals=(preset("X1 X2 AS"),), source="preset").deal()
    record = record_of(table.play("A picks A").do(Abort("host")))
    assert "card_not_in_hand" in problem(edited(record, "actions.2.action", missile))
