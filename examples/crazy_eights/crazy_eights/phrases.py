"""The game in words, for `?describe=true`. What all games have in common is already said."""

PHRASES = {
    "event.card_turned_up": "The first card is {card:card}.",
    "event.cards_drawn": "{seat:seat} drew {count:count.card}.",
    "event.suit_named": "{seat:seat} changed the suit to {suit:word}.",
    "move.play.suit": "Play {card:card} and ask for {suit:word}",
    "prompt.follow": "It is your turn. Play one of your {suit:word}, any {rank:rank} or an eight, or else draw.",
    "label.top": "Top card",
    "fact.top": "{card:card}",
    "label.suit": "Suit to follow",
    "fact.suit": "{suit:word}",
    "label.stock": "Left to draw",
    "fact.stock": "{count:count.card}",
    "refusal.does_not_follow": "Play one of your {suit:word}, the same number as the top card, or an eight.",
    "refusal.eight_names_suit": "You ask for a suit when you play an eight, and only then.",
    "refusal.not_allowed": "You draw only if you cannot play, and pass only if you cannot draw.",
}
