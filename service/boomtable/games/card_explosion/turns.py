"""Whose turn is next: direction, skips, rounds of passes, and the end."""

from dataclasses import replace

from boomtable.games.card_explosion.state import State
from boomtable.rules.events import Event, event
from boomtable.rules.refusal import Refusal, not_your_turn
from boomtable.rules.ruleset import Outcome, Step
from boomtable.rules.seating import put, round_from


def play_on(state: State, after: int, events: list[Event]) -> Step[State]:
    """Give an ordinary turn to the next seat that owes no skip."""
    seat = _following(state, after)[0]
    while state.owes_skip[seat]:
        state = _pay_skip(state, seat, events)
        seat = _following(state, seat)[0]
    return Step(replace(state, phase="playing", turn=seat, bomb=None), events)


def find_target(state: State, thrower: int, events: list[Event]) -> tuple[State, int]:
    """The seat that a plain bomb hits, once it has passed over those that owe a skip."""
    others = [seat for seat in _following(state, thrower) if seat != thrower]
    for seat in others:
        if not state.owes_skip[seat]:
            return state, seat
        state = _pay_skip(state, seat, events)
    return state, others[0]


def owe_skip(state: State, seat: int, reason: str, events: list[Event]) -> State:
    events.append(event("skip_owed", seat=seat, reason=reason))
    return replace(state, owes_skip=put(state.owes_skip, seat, True))


def pass_turn(state: State, seat: int) -> Step[State]:
    if seat != state.turn:
        raise not_your_turn(state.turn)
    if state.is_bombed(seat):
        raise Refusal("cannot_pass_when_bombed", "You cannot pass when you are bombed.")
    events = [event("passed", seat=seat)]
    passed = tuple(sorted({*state.passed, seat}))
    if len(passed) < len(state.in_game):
        return play_on(replace(state, passed=passed), seat, events)
    if state.stalled:
        fewest = min(len(state.hands[other]) for other in state.in_game)
        winners = tuple(other for other in state.in_game if len(state.hands[other]) == fewest)
        return finish(state, Outcome(winners, "blocked"), events)
    events.append(event("all_passed"))
    return play_on(replace(state, passed=(), stalled=True, rank_to_match=None), seat, events)


def finish(state: State, outcome: Outcome, events: list[Event]) -> Step[State]:
    return Step(replace(state, phase="over", bomb=None, outcome=outcome), events)


def _following(state: State, seat: int) -> list[int]:
    return [other for other in round_from(seat, len(state.hands), state.direction) if not state.expelled[other]]


def _pay_skip(state: State, seat: int, events: list[Event]) -> State:
    events.append(event("turn_skipped", seat=seat))
    return replace(state, owes_skip=put(state.owes_skip, seat, False))
