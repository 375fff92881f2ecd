"""A seat that is losing cannot abort the game by using up its changes."""

import pytest

import boomtable
from boomtable.referee.repository import Draft
from boomtable.rules.actions import Abort, AddEntropy, Deal, Fill, Join, Leave, ReplaceInvite
from boomtable.rules.allowance import EXTRAS_A_SEAT, LOBBY_CHANGES
from boomtable.store.snapshot import Hosting, Snapshot
from tests.audit.records import record_of
from tests.rules.table import OPEN, PERSON, A, B, Table, refused


def draft_of(table):
    return Draft(Snapshot("id", Hosting("public", "", None, "", {}), (), table.game), 0)


def test_endless_entropy_is_refused_to_that_seat_alone():
    draft = draft_of(Table("go_boom", 2))
    for _ in range(EXTRAS_A_SEAT):
        draft.do(AddEntropy(A, "again"))

    with refused("allowance_spent"):
        draft.do(AddEntropy(A, "again"))
    draft.do(AddEntropy(B, "mine"))
    draft.do(Deal(A, "with the deal, it takes no change of its own"))
    assert (draft.game.status, draft.game.version) == ("playing", EXTRAS_A_SEAT + 2)


@pytest.mark.parametrize("in_turn", [False, True])
def test_endless_fouls_are_refused_and_the_seat_can_still_play(in_turn):
    deal = {"hands": [["X1", "X2"], ["KS"]]}
    table = boomtable.Table("card_explosion", 2, {"fouls": "penalize"}, preset_deals=[deal], auto_deal=True)
    table.move(0, {"type": "choose_starter", "seat": 0})

    def until_it_is_to_act():
        while table.view()["to_act"] == [0]:
            table.move(0, {"type": "pass"})

    def foul():
        if in_turn:
            until_it_is_to_act()
        return table.move(1, {"type": "play", "card": "KS"})

    for _ in range(EXTRAS_A_SEAT + 1):
        assert "foul" in [event["type"] for event in foul()]
    with refused("allowance_spent"):
        foul()
    until_it_is_to_act()
    assert table.move(1, table.view(1)["you"]["legal_moves"][0])


def test_endless_coming_and_going_leaves_the_host_a_table_to_fill():
    draft = draft_of(Table("go_boom", [PERSON, OPEN]))
    while draft.game.version < LOBBY_CHANGES:
        draft.do(Join())
        draft.do(Leave(B))

    with refused("allowance_spent"):
        draft.do(Join())
    with refused("allowance_spent"):
        draft.do(ReplaceInvite())
    draft.do(Fill(B, "bot"))
    assert draft.game.status == "ready"


def test_whoever_takes_a_seat_next_has_an_allowance_of_its_own():
    draft = draft_of(Table("go_boom", [PERSON, OPEN]).do(Join(), *[AddEntropy(B, "again")] * EXTRAS_A_SEAT))

    for action in (Leave(B), Join(), AddEntropy(B, "mine")):
        draft.do(action)

    assert draft.changes[-1].events[0].facts == {"type": "entropy_added", "seat": B, "entropy": "mine"}


def test_a_record_from_before_there_was_an_allowance_still_verifies():
    table = Table("go_boom", 2).do(*[AddEntropy(A, "again")] * (2 * EXTRAS_A_SEAT), Abort("host"))
    assert boomtable.verify(record_of(table)).action_count == 2 * EXTRAS_A_SEAT + 1
