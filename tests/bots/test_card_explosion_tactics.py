from boomtable.games.card_explosion.bots.memory import recall
from boomtable.games.card_explosion.moves import ChooseStarter, Missile, Take
from boomtable.rules.moves import Pass, Play
from tests.bots.tables import Table


def crowded_table(*hands):
    """Fifteen seats of three cards. The last holds both jokers, and so chooses the starter."""
    return Table("card_explosion", [*hands, *[""] * (14 - len(hands)), "X1 X2"])


def test_the_expert_chooses_itself_to_start():
    assert crowded_table().expert_choices(14) == {ChooseStarter(14)}


def test_the_expert_sheds_a_number_and_keeps_its_bombs():
    assert crowded_table("3C 5C 7C").play(ChooseStarter(0)).expert_choices(0) == {Play("7C")}


def test_the_expert_goes_out_with_a_missile():
    table = crowded_table("AH 5C 7C").play(ChooseStarter(0), "7C", *[Pass()] * 14)
    assert {type(move) for move in table.expert_choices(0)} == {Missile}


def test_the_expert_defuses_a_bomb_rather_than_spend_its_own():
    assert crowded_table("TC", "9C 3C 5C").play(ChooseStarter(0), "TC").expert_choices(1) == {Play("9C")}


def test_the_expert_passes_to_block_the_game_only_when_that_wins():
    ahead = crowded_table("7C 8C 9C").play(ChooseStarter(0), "7C", *[Pass()] * 29)
    assert ahead.expert_choices(0) == {Pass()}
    behind = crowded_table("3C 5C TC", "7C 8C 9C", "6C", "6D").play(ChooseStarter(1), "7C", *[Pass()] * 14, "8C")
    behind.play(*[Pass()] * 13, "3C", Take(), "6C", "6D", *[Pass()] * 11, "5C", Take(), *[Pass()] * 29)
    assert behind.game.state.stalled
    assert Pass() not in behind.expert_choices(1)


def test_the_expert_remembers_who_picked_up_what():
    table = crowded_table("7C", "3C", "2C 2D 2H").play(ChooseStarter(0), "7C", "3C", Take())
    memory = recall(table.sight(0))
    assert (memory.held[2], memory.stack) == (["7", "3"], [])
    assert memory.holds_any(2, frozenset("3")) == 1
    assert 0 < memory.holds_any(3, frozenset("3")) < 1
