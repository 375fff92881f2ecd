from dataclasses import replace

import pytest

from boomtable.rules.play import require_fresh
from tests.rules.table import A, B, Table, card_explosion, go_boom, preset, read_move, refused


def throwing():
    return Table("card_explosion", 3, preset_deals=(preset("X1", "X2"),)).deal()


def near_the_limit(*hands):
    table = go_boom(*hands)
    table.game = replace(table.game, version=19_998)
    return table


def test_each_change_raises_the_version_by_one():
    assert [change.version for change in go_boom("6S 2H", "2S 2C").play("A 6S, B 2S").log] == [1, 2, 3]


@pytest.mark.parametrize("expected_version", [1, 3])
def test_a_move_decided_at_any_other_version_is_stale(expected_version):
    game = go_boom("6S 2H", "2S").play("A 6S").game
    require_fresh(game, B, read_move("2S"), 2)
    with refused("stale_version"):
        require_fresh(game, B, read_move("2S"), expected_version)


def test_an_opponents_throw_does_not_make_yours_stale_but_your_own_does():
    game = throwing().play("A rock").game
    require_fresh(game, B, read_move("paper"), 1)
    with refused("stale_version"):
        require_fresh(game, A, read_move("paper"), 1)


def test_a_throw_meant_for_a_tied_round_is_stale_in_the_next():
    with refused("stale_version"):
        require_fresh(throwing().play("A rock, B rock").game, B, read_move("paper"), 2)


def test_an_answer_that_the_explosion_overtook_is_too_late_rather_than_stale():
    table = card_explosion("5C 2C", "6D").play("A 5C")
    seen = table.game.version
    with refused("too_late"):
        require_fresh(table.wait(4000).game, B, read_move("6D"), seen)


def test_a_stale_move_is_refused_and_not_a_foul():
    table = card_explosion("2C 4C", "9D", fouls="penalize")
    seen = table.game.version
    with refused("stale_version"):
        require_fresh(table.play("A 2C").game, A, read_move("4C"), seen)


def test_a_game_is_aborted_at_twenty_thousand_changes():
    table = near_the_limit("6S 2H", "2S 2C")
    assert table.play("A 6S").game.status == "playing"
    assert table.play("B 2S").result == ("aborted", "move_limit", ())
    assert (table.legal(A), table.events("game_aborted")[0]["reason"]) == (set(), "move_limit")


def test_a_win_with_the_last_allowed_change_stands():
    assert near_the_limit("6S 2H", "2S").play("A 6S, B 2S").result == ("finished", "went_out", (B,))
