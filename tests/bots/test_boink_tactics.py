from boomtable.bots import choose
from boomtable.games.boink.moves import Challenge
from boomtable.rules.moves import Play
from tests.bots.tables import Table

HANDS = ["7C 7D 2C 9C KC", "3C 4C 5C 6C 8C", "3D 4D 5D 6D 8D"]
CHEAT = ["7C 2C 3C 4C 5C", "7D 8D 9D TD JD", "QH KH AH 6H 6S"]


def test_the_expert_lays_the_rank_with_the_fewest_unseen_copies():
    assert Table("boink", HANDS).expert_choices(0) == {Play("7C"), Play("7D")}


def test_the_expert_lays_a_rank_that_the_next_seat_did_not_boink():
    table = Table("boink", ["7C 7D 2C 2D 2H", *HANDS[1:]]).play("7C", "3C", "3D")
    assert table.expert_choices(0) == {Play("7D")}


def test_only_the_random_bot_holds_a_match_back():
    seen = Table("boink", CHEAT, forced_play="challenge").play("7C").sight(1)
    levels = ("random", "casual", "expert")
    honest = [level for level in levels if all(choose(level, seen, str(key)) == Play("7D") for key in range(30))]
    assert honest == ["casual", "expert"]


def test_the_expert_challenges_in_and_out_of_turn():
    table = Table("boink", CHEAT, forced_play="challenge").play("7C", "8D", "QH", "2C", "7D")
    assert table.expert_choices(0) == table.expert_choices(2) == {Challenge(1)}


def test_the_expert_puts_off_laying_a_rank_that_its_seat_held_back():
    table = Table("boink", CHEAT, forced_play="challenge").play("7C", "8D", "QH", "2C")
    assert Play("7D") not in table.expert_choices(1)
