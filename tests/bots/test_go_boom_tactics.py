from collections import Counter
from random import Random

import pytest

from boomtable.bots.arena import Match, play_out
from boomtable.games.go_boom.bots.memory import FOLLOWERS, recall
from boomtable.games.go_boom.bots.playout import Playout
from boomtable.rules.cards import PACK
from boomtable.rules.moves import Draw, Play
from boomtable.rules.views import sight
from tests.bots.tables import Table


@pytest.mark.parametrize(("ace_high", "hand", "winner"), [(True, "2H AH", "AH"), (False, "AH KH", "KH")])
def test_the_expert_wins_the_trick_to_lead_its_last_card(ace_high, hand, winner):
    table = Table("go_boom", ["QH", hand], hand_size=2, ace_high=ace_high).play("QH")
    assert table.expert_choices(1) == {Play(winner)}


def test_the_expert_sheds_points_from_a_lost_deal():
    table = Table("go_boom", ["AH", "2H KH"], hand_size=2, scoring="lowest_wins").play("AH")
    assert table.expert_choices(1) == {Play("KH")}


def test_guesses_give_no_heart_to_a_seat_that_drew_on_hearts():
    table = Table("go_boom", ["KH 2C 3C", "4S 5S 6S"], stock="7D 8D 2H", hand_size=3).play("KH", Draw(), "2H")
    memory, luck = recall(table.sight(0)), Random(1)
    for _ in range(50):
        hands, stock = memory.guess(luck)
        assert len(hands[1]) == 5
        assert FOLLOWERS["KH"].isdisjoint(hands[1])
        assert sorted([*hands[0], *hands[1], *stock, "KH", "2H"]) == sorted(PACK)


@pytest.mark.parametrize("options", [{}, {"packs": 2}, {"hand_size": 12}])
def test_what_is_remembered_is_true_however_much_is_forgotten(options):
    log, clues_checked = [], 0
    for game, change, _ in play_out(Match("go_boom", ("random",) * 4, options).start(0)):
        log.append(change)
        for forgotten in range(0, len(log), 5):
            memory = recall(sight(game, 0, log[forgotten:]))
            assert Counter(sum(game.state.hands[1:], game.state.stock)) <= Counter(memory.unseen)
            told = Counter()
            for seat, barred in memory.clues:
                told[seat] += 1
                assert sum(card not in barred for card in game.state.hands[seat]) >= told[seat]
            clues_checked += len(memory.clues)
    assert clues_checked


@pytest.mark.parametrize("options", [{}, {"ace_high": False}, {"hand_size": 12}, {"packs": 2}])
def test_a_playout_ends_as_the_engine_does(options, monkeypatch):
    monkeypatch.setattr(Playout, "_favourite", lambda self, hand, playable, *_: playable[0])
    for seed in range(20):
        table = Table("go_boom", [""] * 4, seed=str(seed), **options)
        while table.game.version <= seed or not isinstance(table.game.legal_moves(*table.game.to_act)[0], Play):
            table.play(table.game.legal_moves(*table.game.to_act)[0])
        state = table.game.state
        hands = [list(hand) for hand in state.hands]
        card = table.game.legal_moves(state.turn)[0].card
        gone_out = Playout(state.turn, 4, state.trick, state.options).run(card, hands, iter(state.stock))
        while table.game.to_act:
            table.play(table.game.legal_moves(*table.game.to_act)[0])
        assert table.game.winners == (gone_out,)
        assert table.game.state.hands == tuple(map(tuple, hands))
