"""Run these with pytest, once the package is installed."""

import pytest

import boomtable
from boomtable.testing import check_random_play, check_twin_games


def test_random_play_keeps_the_rules():
    check_random_play("crazy_eights")


def test_no_seat_learns_a_hidden_card():
    check_twin_games("crazy_eights")


def test_an_eight_names_the_suit_to_follow():
    deal = {"hands": [["2H", "2S"], ["8S", "3C"]], "stock": ["5D"]}
    table = boomtable.Table("crazy_eights", 2, {"hand_size": 2}, preset_deals=[deal])
    table.deal()

    events = table.move(1, {"type": "play", "card": "8S", "suit": "hearts"})

    assert events[-1]["suit"] == table.view()["table"]["suit"] == "hearts"
    with pytest.raises(boomtable.Refusal, match="hearts"):
        table.move(0, {"type": "play", "card": "2S"})
