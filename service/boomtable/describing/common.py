"""The phrases that all games share. A game may put its own under any of these keys.

Every event needs `event.TYPE`, and every refusal of the rules `refusal.CODE`. docs/describing.md has the rest.
"""

from boomtable.rules.cards import RANK_NAMES, SUIT_NAMES

_EVENTS = {
    "event.seat_taken": "{seat:seat} sat down.",
    "event.seat_taken.name": "{name} sat down.",
    "event.seat_left": "A player left the table.",
    "event.seat_left.name": "{name} left the table.",
    "event.seat_left.removed": "The host asked a player to leave.",
    "event.seat_left.removed.name": "{name} was removed by the host.",
    "event.seat_resigned": "{seat:seat} gave up the game.",
    "event.invite_replaced": "The host changed the code for this table.",
    "event.seat_dropped": "The host took an empty seat away.",
    "event.entropy_added": "{seat:seat} helped to shuffle.",
    "event.deal_started": "{seat:seat} dealt the cards.",
    "event.cards_dealt": "{seat:seat} got {count:count.card}.",
    "event.stock_laid": "The rest went face down: {count:count.card}.",
    "event.cards_shuffled": "{count:count.card} got shuffled to draw from.",
    "event.card_played": "{seat:seat} played {card:card}.",
    "event.passed": "{seat:seat} passed.",
    "event.seat_out": "{seat:seat} is out of the game.",
    "event.seat_out.you": "You are out of the game.",
    "event.deal_ended": "This round is over.",
    "event.deal_ended.went_out": "{seat:seat} ran out of cards, so this round is over.",
    "event.turn_timed_out": "Nobody dealt in time.",
    "event.turn_timed_out.seat": "{seat:seat} ran out of time.",
    "event.game_finished": "{winners:seat} won the game.",
    "event.game_aborted": "The game was stopped.",
    "event.game_aborted.host": "The host stopped the game.",
    "event.game_aborted.abandoned": "The game was stopped, as nobody was playing.",
    "event.game_aborted.idle": "The game was stopped, as nobody had played for a long time.",
    "event.game_aborted.move_limit": "The game was stopped, as it went on too long.",
    "event.rematch_created": "A new game is ready for this table.",
}
_MOVES = {
    "move.play": "Play {card:card}",
    "move.draw": "Draw",
    "move.pass": "Pass",
}
_PROMPTS = {
    "prompt.waiting": "Waiting for {count:count.player} to join.",
    "prompt.ready": "Everyone is ready for the cards to be dealt.",
    "prompt.playing": "Waiting for {seats:seat}.",
    "prompt.your_turn": "It is your turn.",
    "prompt.finished": "The game is over. Well done, {winners:seat}!",
    "prompt.aborted": "The game was stopped.",
}
_FACTS = {
    "label.hand": "Your hand",
    "fact.hand": "{cards:card}",
    "label.seat": "{seat:seat}",
    "fact.seat": "{cards:count.card}",
    "fact.seat.open": "Empty",
    "fact.seat.out": "Out of the game",
}
_REFUSALS = {
    "refusal.invalid_request": "That cannot be done at this table.",
    "refusal.wrong_status": "That cannot be done just now.",
    "refusal.stale_version": "Something has just happened. Have another look.",
    "refusal.not_your_turn": "It is not your turn.",
    "refusal.too_late": "Too late! The time ran out.",
    "refusal.seat_out": "You are out of this game.",
    "refusal.move_not_in_game": "This game has no such move.",
    "refusal.card_not_in_hand": "You do not have {card:card}.",
    "refusal.invalid_target": "You cannot pick that player.",
    "refusal.hints_off": "There are no hints at this table.",
    "refusal.game_not_found": "There is no such game.",
    "refusal.ruleset_unavailable": "This game cannot be played here just now.",
    "refusal.invite_not_found": "No game has that code.",
    "refusal.invite_required": "You need the code to join this game.",
    "refusal.wrong_invite": "That is not the code for this game.",
    "refusal.table_full": "Every seat is taken.",
    "refusal.seat_not_found": "There is no such seat.",
    "refusal.seat_not_yours": "That is not your seat.",
    "refusal.seat_taken": "Somebody is already sitting there.",
    "refusal.already_seated": "You already have a seat at this table.",
    "refusal.key_required": "That is not yours to do.",
    "refusal.seat_forfeited": "You have given up this game, so you can only watch.",
    "refusal.seat_released": "Your seat in the new game has been given up.",
    "refusal.seat_empty": "Nobody is sitting there.",
    "refusal.not_last_seat": "Only the last seat can be taken away.",
    "refusal.seat_needed": "The game needs that seat.",
    "refusal.entropy_not_taken": "The cards for this game were chosen beforehand.",
    "refusal.entropy_needs_seat": "Only a player can help to shuffle.",
}
_RANKS = "two three four five six seven eight nine ten jack queen king ace"
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_WORDS = {
    # For whatever a game has given no phrase of its own.
    "plain": "{text}",
    "label.plain": "{label}",
    "fact.plain": "{text}",
    "seat.you": "you",
    "seat.player": "Player {number}",
    "seat.bot": "Bot {number}",
    "seat.open": "Seat {number}",
    "list.none": "nothing",
    "list.more": "{first}, {rest}",
    "list.last": "{first} and {rest}",
    "card": "the {rank} of {suit}",
    "card.joker": "a joker",
    "count.card.one": "one card",
    "count.card.other": "{number} cards",
    "count.player.one": "one more player",
    "count.player.other": "{number} more players",
    "count.point.one": "one point",
    "count.point.other": "{number} points",
    **{f"number.{number}": word for number, word in enumerate(_NUMBERS.split())},
    **{f"rank.{rank}": word for rank, word in zip(RANK_NAMES, _RANKS.split(), strict=True)},
    **{f"suit.{suit}": word for suit, word in SUIT_NAMES.items()},
}

COMMON_PHRASES = _EVENTS | _MOVES | _PROMPTS | _FACTS | _REFUSALS | _WORDS
