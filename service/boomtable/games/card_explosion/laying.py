"""Which cards may be laid, and what each does."""

from dataclasses import replace

from boomtable.games.card_explosion.moves import Missile
from boomtable.games.card_explosion.pack import ACES, SHIELD, is_bomb, is_explosive, is_jack, is_nuke
from boomtable.games.card_explosion.stack import punish_foul, put_down
from boomtable.games.card_explosion.state import Bomb, State
from boomtable.games.card_explosion.turns import find_target, finish, play_on
from boomtable.rules.cards import RANK_NAMES, Card, Cards, number, rank
from boomtable.rules.events import Event, event, face_down
from boomtable.rules.moves import SLOWEST_PACE_MS, Play
from boomtable.rules.refusal import Refusal, WrongMoment, not_your_turn, require_held
from boomtable.rules.ruleset import Outcome, Step
from boomtable.rules.seating import put


def objection(state: State, card: Card) -> Refusal | None:
    """Why the seat whose turn it is may not lay this card alone, if it may not."""
    if is_explosive(card):
        return None
    if card == SHIELD:
        return None if state.bomb else Refusal("shield_needs_bomb", "The king can only be laid when you are bombed.")
    if card in ACES:
        return Refusal("lone_ace", "An ace can only be laid together with a bomb or a joker, as a missile.")
    if is_jack(card):
        top = state.top_card
        return Refusal("jack_on_bomb", f"A jack cannot be laid on the bomb {top}.") if top and is_bomb(top) else None
    to_match = state.rank_to_match
    if to_match and abs(number(rank(card)) - number(to_match)) > 1:
        detail = f"{card} is not within one of the {RANK_NAMES[to_match]}."
        return Refusal("not_within_one", detail, card=card, rank=to_match)
    return None


def lay(state: State, seat: int, move: Play | Missile) -> Step[State]:
    cards = (move.ace, move.card) if isinstance(move, Missile) else (move.card,)
    forgiving = state.options.fouls == "refuse"
    if forgiving and seat != state.turn:
        raise not_your_turn(state.turn)
    _check_is_a_move(state, seat, move, cards)
    if seat != state.turn:
        return punish_foul(state, seat, cards, "not_your_turn")
    if fault := objection(state, move.card):
        if forgiving:
            raise fault
        return punish_foul(state, seat, cards, fault.code)
    pace_ms = move.pace_ms or state.options.pace_ms
    slurred = is_bomb(move.card) and pace_ms < state.options.min_pace_ms
    if slurred and forgiving:
        raise Refusal("slurred_count", f"Nobody can follow a count faster than {state.options.min_pace_ms} ms a beat.")
    events: list[Event] = []
    state = _take_effect(put_down(state, seat, cards, events), seat, move.card, events)
    if slurred:
        state = _punish_slur(state, seat, move.card, events)
    if outcome := _outcome(state, seat):
        return replace(finish(state, outcome, events), foul=slurred)
    if slurred:
        return replace(play_on(state, seat, events), foul=True)
    if not is_explosive(move.card):
        return play_on(state, seat, events)
    return _throw_bomb(state, seat, move, pace_ms, events)


def explode(state: State, events: list[Event]) -> Step[State]:
    assert state.bomb is not None
    events.append(event("bomb_exploded", seat=state.bomb.target, card=state.bomb.card))
    return Step(replace(state, phase="exploded"), events)


def _check_is_a_move(state: State, seat: int, move: Play | Missile, cards: Cards) -> None:
    """Refuse what is never a foul."""
    if state.phase == "exploded" and state.is_bombed(seat) and cards != (SHIELD,):
        raise WrongMoment("too_late", "The bomb has gone off. Only the king can save you from taking the stack.")
    for card in cards:
        require_held(state.hands[seat], card)
    if move.pace_ms is not None and not 1 <= move.pace_ms <= SLOWEST_PACE_MS:
        raise Refusal("invalid_request", f"A pace is from 1 to {SLOWEST_PACE_MS} ms.")
    if isinstance(move, Missile):
        if move.ace not in ACES or not is_explosive(move.card):
            raise Refusal("invalid_missile", "A missile is an ace together with a 3, a 5, a 10 or a joker.")
        if move.target == seat or move.target not in state.in_game:
            raise Refusal("invalid_target", "A missile must be aimed at another seat that is in the game.")


def _take_effect(state: State, seat: int, card: Card, events: list[Event]) -> State:
    if state.bomb:
        answer = "blocked" if card == SHIELD else "countered" if is_explosive(card) else "defused"
        events.append(event(f"bomb_{answer}", seat=seat, card=state.bomb.card))
    if not is_jack(card):
        return replace(state, rank_to_match=None if card == SHIELD or is_nuke(card) else rank(card))
    kept = state.rank_to_match if state.options.after_jack == "card_beneath" else None
    state = replace(state, direction=-state.direction, rank_to_match=kept)
    events.append(event("direction_reversed", seat=seat, direction=state.direction_name))
    return state


def _punish_slur(state: State, seat: int, dud: Card, events: list[Event]) -> State:
    events.append(event("count_slurred", seat=seat, card=dud, reason="expulsion" if state.warned[seat] else "warning"))
    if not state.warned[seat]:
        return replace(state, warned=put(state.warned, seat, True))
    events.append(face_down("seat_out", seat, state.hands[seat], "hand", "stack", "slurred_count"))
    return replace(
        state,
        hands=put(state.hands, seat, ()),
        buried=state.hands[seat] + state.buried,
        expelled=put(state.expelled, seat, True),
        owes_skip=put(state.owes_skip, seat, False),
    )


def _outcome(state: State, seat: int) -> Outcome | None:
    if len(state.in_game) == 1:
        return Outcome(tuple(state.in_game), "last_seat_left")
    return None if state.hands[seat] or state.expelled[seat] else Outcome((seat,), "went_out")


def _throw_bomb(state: State, seat: int, move: Play | Missile, pace_ms: int, events: list[Event]) -> Step[State]:
    if isinstance(move, Missile):
        target = move.target
    else:
        state, target = find_target(state, seat, events)
    bomb = Bomb(move.card, seat, target, isinstance(move, Missile), None if is_nuke(move.card) else pace_ms)
    events.append(
        event("bomb_thrown", seat=seat, target=target, card=bomb.card, missile=bomb.missile, pace_ms=bomb.pace_ms)
    )
    state = replace(state, phase="countdown", turn=target, bomb=bomb)
    return explode(state, events) if is_nuke(bomb.card) else Step(state, events)
