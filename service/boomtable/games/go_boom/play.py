"""Following the lead, winning tricks and scoring a deal."""

from dataclasses import replace

from boomtable.games.go_boom.state import Options, State
from boomtable.rules.cards import RANK_NAMES, SUIT_NAMES, Card, number, rank, suit, without
from boomtable.rules.events import Event, card_played, event, face_down
from boomtable.rules.refusal import Refusal, require_held
from boomtable.rules.ruleset import Laid, Outcome, Step
from boomtable.rules.seating import put


def follows(card: Card, lead: Card) -> bool:
    return suit(card) == suit(lead) or rank(card) == rank(lead)


def strength(card: Card, options: Options) -> int:
    return 1 if rank(card) == "A" and not options.ace_high else number(rank(card))


def points(card: Card, options: Options) -> int:
    return options.ace_points if rank(card) == "A" else min(number(rank(card)), 10)


def left_of(state: State, seat: int) -> int:
    return (seat + 1) % len(state.hands)


def playable(state: State, seat: int) -> list[Card]:
    distinct = dict.fromkeys(state.hands[seat])
    return [card for card in distinct if not state.trick or follows(card, state.trick[0].card)]


def lay(state: State, seat: int, card: Card) -> Step[State]:
    require_held(state.hands[seat], card)
    lead = state.trick[0].card if state.trick else card
    if not follows(card, lead):
        detail = f"{card} follows neither {SUIT_NAMES[suit(lead)]} nor {RANK_NAMES[rank(lead)]}."
        raise Refusal("does_not_follow", detail, card=card, suit=suit(lead), rank=rank(lead))
    hand = without(state.hands[seat], [card])
    state = replace(state, hands=put(state.hands, seat, hand), trick=(*state.trick, Laid(seat, card)))
    played = card_played(seat, card, "trick")
    return _end_turn(state, seat, played) if hand else _end_deal(state, seat, played)


def draw(state: State, seat: int) -> Step[State]:
    if not state.stock:
        raise Refusal("stock_empty", "The stock is empty, so you must pass.")
    lead = state.trick[0].card
    count = next((place for place, card in enumerate(state.stock, 1) if follows(card, lead)), len(state.stock))
    drawn = state.stock[:count]
    state = replace(state, hands=put(state.hands, seat, state.hands[seat] + drawn), stock=state.stock[count:])
    return Step(state, [face_down("cards_drawn", seat, drawn, "stock", "hand")])


def pass_turn(state: State, seat: int) -> Step[State]:
    if state.stock:
        raise Refusal("must_draw", "You cannot pass while there are cards to draw.")
    return _end_turn(state, seat, event("passed", seat=seat))


def _end_turn(state: State, seat: int, done: Event) -> Step[State]:
    lead = state.trick[0]
    if left_of(state, seat) != lead.seat:
        return Step(replace(state, turn=left_of(state, seat)), [done])
    of_the_suit = (laid for laid in state.trick if suit(laid.card) == suit(lead.card))
    # Of equals, `max` keeps the first, so the earlier twin wins.
    best = max(of_the_suit, key=lambda laid: strength(laid.card, state.options))
    cards = [laid.card for laid in state.trick]
    won = event("trick_won", seat=best.seat, card=best.card, cards=cards, source="trick", destination="aside")
    state = replace(state, turn=best.seat, trick=(), last_trick=state.trick, last_trick_winner=best.seat)
    return Step(state, [done, won])


def _end_deal(state: State, gone_out: int, played: Event) -> Step[State]:
    scored = _deal_points(state, gone_out)
    scores = tuple(score + more for score, more in zip(state.scores, scored, strict=True))
    state = replace(state, turn=None, scores=scores, outcome=_outcome(state.options, scores, gone_out))
    ended = event("deal_ended", seat=gone_out, reason="went_out", points=scored, scores=list(scores))
    return Step(state, [played, ended])


def _deal_points(state: State, gone_out: int) -> list[int]:
    held = [sum(points(card, state.options) for card in hand) for hand in state.hands]
    if state.options.scoring == "lowest_wins":
        return held
    collected = sum(held) if state.options.scoring == "winner_collects" else 0
    return [collected if seat == gone_out else 0 for seat in range(len(held))]


def _outcome(options: Options, scores: tuple[int, ...], gone_out: int) -> Outcome | None:
    if options.scoring == "none" or options.target_score is None:
        return Outcome((gone_out,), "went_out")
    if max(scores) < options.target_score:
        return None
    best = min(scores) if options.scoring == "lowest_wins" else max(scores)
    return Outcome(tuple(seat for seat, score in enumerate(scores) if score == best), "target_reached")
