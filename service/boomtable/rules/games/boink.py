"""Boink: match the rank just laid to cost the previous player lives, and be the last with a life left."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from boomtable.rules.cards import PACK, RANK_NAMES, Card, Cards, Hands, rank, without
from boomtable.rules.dealing import Layout
from boomtable.rules.events import Event, card_played, event, face_down
from boomtable.rules.moves import Challenge, Move, Play
from boomtable.rules.options import choice, integer
from boomtable.rules.refusal import Refusal, not_your_turn, require_held
from boomtable.rules.ruleset import Laid, Outcome, Ruleset, Step
from boomtable.rules.seating import put, round_from

HAND_SIZE = 5
CALLS = {2: "boink", 3: "double_boink", 4: "quadruple_boink"}
# The calls that cost a set number of lives. Anything worse costs them all, with no honour.
LIVES_LOST = {"boink": 1, "double_boink": 2}


@dataclass(frozen=True)
class Options:
    lives: int
    life_value: int
    forced_play: str


@dataclass(frozen=True)
class Honour:
    status: Literal["available", "claimed", "lapsed"] = "available"
    seat: int | None = None


@dataclass(frozen=True)
class State:
    options: Options
    hands: Hands
    lives: tuple[int, ...]
    paid: tuple[int, ...]
    honour: Honour
    turn: int | None = None
    exposed: tuple[Laid, ...] = ()
    run_length: int = 0
    withheld: tuple[tuple[int, str], ...] = ()
    """Each seat and rank held back in this deal. Nobody may learn of it until that rank is laid."""
    caught: tuple[int, ...] = ()
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Table:
    last_card: Card | None
    run_length: int
    exposed: tuple[Laid, ...]
    lives: tuple[int, ...]
    honour: Honour
    pot: int
    net_chips: tuple[int, ...]


class Boink(Ruleset[State]):
    name = "boink"
    title = "Boink"
    how_to_play = (
        "Be the last with a life left. Take turns to lay one card. If you hold the rank just laid you must lay it: "
        "boink! The previous player loses one life for the second card of a run, two for the third, and all of them "
        "for the fourth. The first to lose their last life gets one more, the honour. The last seat left wins the pot."
    )
    max_seats = 10
    options = (
        integer("lives", 1, 10, 4, "The lives that each seat starts with."),
        integer("life_value", 0, 1_000_000, 1, "The chips that a lost life puts in the pot: a score, not money."),
        choice(
            "forced_play",
            ("enforced", "challenge"),
            "With enforced, a matching card cannot be held back. With challenge it can, at the risk of being caught.",
        ),
    )
    move_types = ("play", "challenge")
    move_types_between_deals = ("challenge",)
    state_type = State

    def start(self, seat_count: int, options: dict[str, Any]) -> State:
        chosen = Options(**options)
        return State(chosen, ((),) * seat_count, (chosen.lives,) * seat_count, (0,) * seat_count, Honour())

    def pack(self, state: State) -> Cards:
        return PACK

    def hand_size(self, state: State) -> int:
        return HAND_SIZE

    def deal(self, state: State, dealer: int, layout: Layout) -> Step[State]:
        dealt = replace(state, hands=layout.hands, exposed=(), run_length=0, withheld=())
        return Step(replace(dealt, turn=_next_with_cards(dealt, dealer)))

    def to_act(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def legal_moves(self, state: State, seat: int) -> list[Move]:
        challenges = [Challenge(culprit) for culprit in state.caught if culprit != seat]
        if seat != state.turn:
            return [*challenges]
        forced = _matching(state, seat) if state.options.forced_play == "enforced" else ()
        return [*map(Play, forced or state.hands[seat]), *challenges]

    def apply(self, state: State, seat: int, move: Move) -> Step[State]:
        if isinstance(move, Challenge):
            return _challenge(state, seat, move.seat)
        assert isinstance(move, Play)
        if seat != state.turn:
            raise not_your_turn(*self.to_act(state))
        return _play(state, seat, move.card)

    def table(self, state: State) -> Table:
        pot = sum(state.paid)
        winners = state.outcome.winners if state.outcome else ()
        net_chips = tuple((pot if seat in winners else 0) - paid for seat, paid in enumerate(state.paid))
        return Table(_last_card(state), state.run_length, state.exposed, state.lives, state.honour, pot, net_chips)

    def is_out(self, state: State, seat: int) -> bool:
        return state.lives[seat] == 0

    def absent_moves(self, state: State, seat: int) -> list[Move]:
        """The clock neither cheats nor accuses."""
        return [Play(card) for card in _matching(state, seat) or state.hands[seat]]


def _last_card(state: State) -> Card | None:
    return state.exposed[-1].card if state.run_length else None


def _matching(state: State, seat: int) -> Cards:
    last = _last_card(state)
    return tuple(card for card in state.hands[seat] if last and rank(card) == rank(last))


def _next_with_cards(state: State, seat: int) -> int | None:
    return next((other for other in round_from(seat, len(state.hands)) if state.hands[other]), None)


def _play(state: State, seat: int, card: Card) -> Step[State]:
    require_held(state.hands[seat], card)
    matching = _matching(state, seat)
    withheld = state.withheld
    if matching and card not in matching:
        if state.options.forced_play == "enforced":
            raise Refusal("must_match", f"You must lay {matching[0]}: {RANK_NAMES[rank(matching[0])]} are running.")
        withheld += ((seat, rank(matching[0])),)
    # The first card of a deal closes the challenges left over from the deal before.
    caught = state.caught if state.exposed else ()
    if (seat, rank(card)) in withheld and seat not in caught:
        caught += (seat,)
    state = replace(
        state,
        hands=put(state.hands, seat, without(state.hands[seat], [card])),
        exposed=(*state.exposed, Laid(seat, card)),
        run_length=state.run_length + 1 if card in matching else 1,
        withheld=withheld,
        caught=caught,
    )
    events = [card_played(seat, card, "table")]
    if call := CALLS.get(state.run_length):
        previous = state.exposed[-2].seat
        events.append(event("boink", seat=seat, target=previous, card=card, run_length=state.run_length, reason=call))
        state = _lose_lives(state, previous, call, events)
    return _go_on(state, _next_with_cards(state, seat), events)


def _challenge(state: State, seat: int, culprit: int) -> Step[State]:
    if state.options.forced_play == "enforced":
        raise Refusal("challenges_off", "Nobody can hold a card back at this table, so there are no challenges.")
    if culprit == seat or not 0 <= culprit < len(state.lives) or not state.lives[culprit]:
        raise Refusal("invalid_target", "You can only challenge another seat that is in the game.")
    if culprit not in state.caught:
        raise Refusal("unfounded_challenge", f"Seat {culprit} has laid nothing that it can be challenged for.")
    events = [event("challenge_upheld", seat=seat, target=culprit)]
    state = _lose_lives(state, culprit, "challenge", events)
    if state.exposed and state.exposed[-1].seat == culprit:
        state = replace(state, run_length=0)
    return _go_on(state, _next_with_cards(state, culprit) if state.turn == culprit else state.turn, events)


def _lose_lives(state: State, seat: int, reason: str, events: list[Event]) -> State:
    lives = state.lives[seat]
    lost = min(lives, LIVES_LOST.get(reason, lives))
    chips = 0 if state.honour.seat == seat else lost * state.options.life_value
    state = replace(
        state, lives=put(state.lives, seat, lives - lost), paid=put(state.paid, seat, state.paid[seat] + chips)
    )
    events.append(event("lives_lost", seat=seat, count=lost, chips=chips, reason=reason))
    if lost < lives:
        return state
    if state.honour.status == "available" and reason in LIVES_LOST:
        events.append(event("honour_claimed", seat=seat))
        return replace(state, lives=put(state.lives, seat, 1), honour=Honour("claimed", seat))
    events.append(face_down("seat_out", seat, state.hands[seat], "hand", "aside", reason))
    return replace(
        state,
        hands=put(state.hands, seat, ()),
        caught=tuple(culprit for culprit in state.caught if culprit != seat),
        honour=Honour("lapsed") if state.honour.status == "available" else state.honour,
    )


def _go_on(state: State, turn: int | None, events: list[Event]) -> Step[State]:
    survivors = tuple(seat for seat, lives in enumerate(state.lives) if lives)
    if len(survivors) == 1:
        events.append(event("pot_won", seat=survivors[0], chips=sum(state.paid)))
        return Step(replace(state, turn=None, outcome=Outcome(survivors, "last_seat_left")), events)
    if turn is None and state.turn is not None:
        events.append(event("deal_ended", reason="hands_empty"))
    return Step(replace(state, turn=turn), events)
