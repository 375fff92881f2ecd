"""Settling who picks the first player."""

from dataclasses import replace

from boomtable.games.card_explosion.moves import Sign
from boomtable.games.card_explosion.pack import is_nuke
from boomtable.games.card_explosion.state import State
from boomtable.rules.events import Event, event
from boomtable.rules.refusal import Refusal, WrongMoment, not_your_turn
from boomtable.rules.ruleset import Step

BEATS: dict[Sign, Sign] = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def find_chooser(state: State, dealer: int) -> tuple[State, Event]:
    holders = tuple(seat for seat, hand in enumerate(state.hands) if any(map(is_nuke, hand)))
    if len(holders) == 2:
        return replace(state, phase="throwing", throwers=holders), event("throw_called", seats=list(holders))
    # The event gives no reason, as that would tell where the jokers are.
    return _appoint(state, holders[0] if holders else dealer)


def yet_to_throw(state: State) -> tuple[int, ...]:
    return tuple(seat for seat in state.throwers if not state.first_throw or state.first_throw[0] != seat)


def throw(state: State, seat: int, sign: Sign) -> Step[State]:
    if seat not in state.throwers:
        raise WrongMoment("not_your_turn", "Only the two seats that hold a joker throw.")
    if seat not in yet_to_throw(state):
        raise WrongMoment("not_your_turn", "You have thrown, and must wait for your opponent.")
    thrown = Event({"type": "sign_thrown", "seat": seat}, {"sign": sign})
    if state.first_throw is None:
        return Step(replace(state, first_throw=(seat, sign)), [thrown], blind=True)
    rival, rival_sign = state.first_throw
    winner = None if sign == rival_sign else seat if BEATS[sign] == rival_sign else rival
    signs = [sign if thrower == seat else rival_sign for thrower in state.throwers]
    revealed = event("throws_revealed", seats=list(state.throwers), signs=signs, seat=winner)
    state = replace(state, first_throw=None)
    if winner is None:
        return Step(state, [thrown, revealed])
    state, appointed = _appoint(state, winner)
    return Step(state, [thrown, revealed, appointed])


def choose(state: State, seat: int, starter: int) -> Step[State]:
    if seat != state.turn:
        raise not_your_turn(state.turn)
    if starter not in state.in_game:
        raise Refusal("invalid_target", f"There is no seat {starter} at this table.")
    return Step(replace(state, phase="playing", turn=starter), [event("starter_chosen", seat=seat, target=starter)])


def _appoint(state: State, chooser: int) -> tuple[State, Event]:
    return replace(state, phase="choosing", turn=chooser, throwers=()), event("chooser_named", seat=chooser)
