"""Choosing a card in Go Boom. Drawing and passing are always forced."""

from random import Random

from boomtable.games.go_boom.bots.memory import recall
from boomtable.games.go_boom.bots.playout import Playout
from boomtable.games.go_boom.play import points, strength
from boomtable.games.go_boom.state import Options
from boomtable.rules.cards import Card, suit
from boomtable.rules.moves import Move, Play
from boomtable.rules.views import Sight

CASUAL_LAPSES = 0.2
CASUAL_ENDGAME_CARDS = 3

# The work for one choice, counted in imagined turns and guessed cards.
WORK = 20_000
ROUNDS = 4


def casual(sight: Sight, luck: Random) -> Move:
    """Play low from the longest suit, and high near the end. Now and then, do not think."""
    hand = sight.you.hand
    if luck.random() < CASUAL_LAPSES:
        return luck.choice(sight.you.legal_moves)
    if len(hand) <= CASUAL_ENDGAME_CARDS:
        return Play(max(_playable(sight), key=lambda card: strength(card, sight.game.options)))
    suits = [suit(card) for card in hand]
    return Play(max(_playable(sight), key=lambda card: (suits.count(suit(card)), -strength(card, sight.game.options))))


def expert(sight: Sight, luck: Random) -> Move:
    """Try each card against the same guesses at the hidden hands, dropping the worse cards round by round."""
    game, me = sight.game, sight.you.seat
    memory = recall(sight)
    playout = Playout(me, len(game.seats), game.table.trick, game.options)
    totals = dict.fromkeys(_playable(sight), 0.0)
    guessed_cards = 0
    for round_number in range(1, ROUNDS + 1):
        while playout.turns_played + guessed_cards < WORK * round_number / ROUNDS:
            hands, stock = memory.guess(luck)
            guessed_cards += len(memory.unseen) + len(totals)
            for card in totals:
                ending = [hand.copy() for hand in hands]
                totals[card] += _worth(me, playout.run(card, ending, iter(stock)), ending, game.options)
        best_first = sorted(totals, key=lambda card: -totals[card])
        totals = {card: totals[card] for card in best_first[: max(2, (len(totals) + 1) // 2)]}
    return Play(next(iter(totals)))


def _playable(sight: Sight) -> list[Card]:
    return [move.card for move in sight.you.legal_moves if isinstance(move, Play)]


def _worth(me: int, gone_out: int, hands: list[list[Card]], options: Options) -> float:
    """What the end of a deal is worth: the win, or else the points gained on the average rival."""
    if options.scoring == "none":
        return gone_out == me
    held = [sum(points(card, options) for card in hand) for hand in hands]
    rivals = len(hands) - 1
    if options.scoring == "lowest_wins":
        return (sum(held) - held[me]) / rivals - held[me]
    return sum(held) if gone_out == me else -sum(held) / rivals
