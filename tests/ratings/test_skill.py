"""The arithmetic of ratings."""

import pytest

from benchmarks.ratings import play, shares_in_order
from boomtable.referee.ratings.skill import NEWCOMER, after_game


def ratings(skills, places):
    return [each.rating for each in after_game(skills, places)]


def test_a_first_game_moves_two_newcomers_apart():
    assert NEWCOMER.rating == 1000
    assert ratings([NEWCOMER] * 2, [2, 1]) == [927, 1138]


@pytest.mark.parametrize("seats", [3, 4, 8, 15])
def test_among_equals_a_better_place_gives_a_better_rating_and_the_last_loses(seats):
    found = ratings([NEWCOMER] * seats, range(1, seats + 1))

    assert found == sorted(set(found), reverse=True)
    assert found[0] > NEWCOMER.rating > found[-1]


def test_a_shared_place_gives_the_same_rating():
    first, second, also_second, fourth = ratings([NEWCOMER] * 4, [1, 2, 2, 4])

    assert first > second == also_second > fourth


def test_beating_newcomers_pays_less_and_less():
    skill, gains = NEWCOMER, []
    for _ in range(100):
        before, (skill, _) = skill, after_game([skill, NEWCOMER], [1, 2])
        gains.append(skill.rating - before.rating)

    assert gains[0] > 10 * gains[-1]


def test_no_rating_falls_below_zero():
    skill = NEWCOMER
    for _ in range(300):
        skill, _ = after_game([skill, NEWCOMER], [2, 1])

    assert skill.rating == 0


def test_ratings_come_to_order_the_three_bot_levels():
    early, late = shares_in_order(play("card_explosion", 48), after_games=(1, 200), careers=20)

    assert early < late
    assert late >= 0.9
