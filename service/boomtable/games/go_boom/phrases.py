"""Go Boom in words."""

from boomtable.games.go_boom.state import Table
from boomtable.rules.cards import rank, suit
from boomtable.rules.moves import Draw, Move, Pass
from boomtable.rules.phrases import Phrase, phrase

PHRASES = {
    "event.stock_laid": "That left {count:count.card} to draw from.",
    "event.cards_drawn": "{seat:seat} drew {count:count.card}.",
    "event.trick_won": "{seat:seat} won the trick with {card:card}.",
    "event.deal_ended.went_out": "{seat:seat} went boom, with no cards left!",
    "move.draw": "Draw until you can play",
    "prompt.lead": "It is your turn. Lead with any card.",
    "prompt.follow": "It is your turn. Play one of your {suit:suit}, or any {rank:rank}.",
    "prompt.draw": "It is your turn. You have nothing to play, so you must draw.",
    "prompt.pass": "You have nothing to play and there is nothing to draw, so you must pass.",
    "label.trick": "This trick",
    "fact.trick": "{cards:card}",
    "fact.trick.none": "Not begun",
    "label.last_trick": "Last trick",
    "fact.last_trick": "Won by {seat:seat}",
    "label.stock": "Left to draw",
    "fact.stock": "{count:count.card}",
    "fact.seat.scored": "{cards:count.card} and {score:count.point}",
    "refusal.does_not_follow": "You cannot play {card:card}. Play one of your {suit:suit}, or any {rank:rank}.",
    "refusal.must_play": "You have a card that you can play, such as {card:card}.",
    "refusal.must_draw": "You cannot pass while there are cards to draw.",
    "refusal.stock_empty": "There is nothing left to draw, so you must pass.",
    "option.scoring": "Scoring",
    "option.scoring.none": "One round, with no points",
    "option.scoring.winner_collects": "The winner collects points",
    "option.scoring.lowest_wins": "The fewest points wins",
    "option.target_score": "Points to end the game",
    "option.ace_high": "Aces are high",
    "option.ace_points": "Points for an ace",
    "option.hand_size": "Cards in a hand",
    "option.packs": "Packs of cards",
}


def prompt(table: Table, legal_moves: tuple[Move, ...]) -> Phrase:
    if isinstance(legal_moves[0], Draw | Pass):
        return phrase(f"prompt.{legal_moves[0].type}")
    if not table.trick:
        return phrase("prompt.lead")
    return phrase("prompt.follow", suit=suit(table.trick[0].card), rank=rank(table.trick[0].card))


def facts(table: Table) -> list[Phrase]:
    trick = (
        phrase("fact.trick", cards=[laid.card for laid in table.trick]) if table.trick else phrase("fact.trick.none")
    )
    last = [] if table.last_trick_winner is None else [phrase("fact.last_trick", seat=table.last_trick_winner)]
    return [trick, *last, phrase("fact.stock", count=table.stock_count)]
