"""Boink in words."""

from boomtable.games.boink.state import Table
from boomtable.rules.cards import rank
from boomtable.rules.phrases import Phrase, phrase

PHRASES = {
    "event.boink": "Boink! That was {seat:seat}, matching {target:seat}.",
    "event.boink.double_boink": "Double boink! That was {seat:seat}, matching {target:seat}.",
    "event.boink.quadruple_boink": "Quadruple boink! That was {seat:seat}, matching {target:seat}.",
    "event.lives_lost": "{seat:seat} lost {count:count.life}.",
    "event.honour_claimed": "{seat:seat} got the honour: one extra life.",
    "event.challenge_upheld": "{seat:seat} caught {target:seat} holding a card back.",
    "event.pot_won": "{seat:seat} won the pot, with {chips:count.chip} in it.",
    "move.challenge": "Say that {seat:seat} held a card back",
    "prompt.any": "It is your turn. Play any card.",
    "prompt.match": "It is your turn. If you have another {rank:rank}, you must play it.",
    "label.last_card": "Card to match",
    "fact.last_card": "{card:card}",
    "fact.last_card.run": "{card:card}, which makes {length} in a row",
    "fact.last_card.none": "None",
    "label.pot": "Pot",
    "fact.pot": "{chips:count.chip}",
    "label.honour": "The extra life",
    "fact.honour.available": "Still to be had",
    "fact.honour.claimed": "Went to {seat:seat}",
    "fact.honour.lapsed": "Gone",
    "fact.seat": "{cards:count.card} and {lives:count.life}",
    "refusal.must_match": "You can match the last card, so you must. Play {card:card}.",
    "refusal.challenges_off": "Nobody can hold a card back at this table.",
    "refusal.unfounded_challenge": "That player has not been caught holding a card back.",
    "count.life.one": "one life",
    "count.life.other": "{number} lives",
    "count.chip.one": "one chip",
    "count.chip.other": "{number} chips",
    "option.lives": "Lives",
    "option.life_value": "Chips for a life",
    "option.forced_play": "Holding a match back",
    "option.forced_play.enforced": "Not allowed",
    "option.forced_play.challenge": "Allowed, but you can be caught",
}


def prompt(table: Table) -> Phrase:
    return phrase("prompt.match", rank=rank(table.last_card)) if table.last_card else phrase("prompt.any")


def facts(table: Table) -> list[Phrase]:
    last = ("fact.last_card.none", "fact.last_card", "fact.last_card.run")[min(table.run_length, 2)]
    return [
        phrase(last, card=table.last_card, length=table.run_length),
        phrase("fact.pot", chips=table.pot),
        phrase(f"fact.honour.{table.honour.status}", seat=table.honour.seat),
    ]
