"""Cards going onto the stack, and the stack going into a hand."""

from dataclasses import replace

from boomtable.games.card_explosion.state import State
from boomtable.games.card_explosion.turns import owe_skip, play_on
from boomtable.rules.cards import Cards, without
from boomtable.rules.events import Event, card_played, event, face_down
from boomtable.rules.refusal import Refusal, not_your_turn
from boomtable.rules.ruleset import Step
from boomtable.rules.seating import put


def put_down(state: State, seat: int, cards: Cards, events: list[Event]) -> State:
    events.extend(card_played(seat, card, "stack") for card in cards)
    hands = put(state.hands, seat, without(state.hands[seat], cards))
    return replace(state, hands=hands, face_up=state.face_up + cards, passed=(), stalled=False)


def take(state: State, seat: int) -> Step[State]:
    if seat != state.turn:
        raise not_your_turn(state.turn)
    bomb = state.bomb
    if bomb is None:
        raise Refusal("not_bombed", "You only take the stack when you are bombed.")
    events: list[Event] = []
    state = _pick_up(state, seat, "gave_in" if state.phase == "countdown" else "exploded", events)
    if bomb.missile:
        return play_on(owe_skip(state, seat, "missile", events), bomb.thrower, events)
    return play_on(state, seat, events)


def punish_foul(state: State, seat: int, cards: Cards, reason: str) -> Step[State]:
    bomb = state.bomb
    events: list[Event] = []
    state = put_down(state, seat, cards, events)
    events.append(event("foul", seat=seat, reason=reason))
    if bomb:
        events.append(event("bomb_cleared", seat=bomb.target, card=bomb.card))
    state = owe_skip(_pick_up(state, seat, "foul", events), seat, "foul", events)
    if seat != state.turn:
        return Step(replace(state, phase="playing", bomb=None), events, foul=True)
    return replace(play_on(state, bomb.thrower if bomb and bomb.missile else seat, events), foul=True)


def _pick_up(state: State, seat: int, reason: str, events: list[Event]) -> State:
    stack = state.buried + state.face_up
    events.append(face_down("stack_taken", seat, stack, "stack", "hand", reason))
    hands = put(state.hands, seat, state.hands[seat] + stack)
    return replace(state, hands=hands, buried=(), face_up=(), rank_to_match=None, passed=(), stalled=False)
