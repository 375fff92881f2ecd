"""Card Explosion behind the interface that all games share."""

from dataclasses import replace
from typing import Any

from boomtable.rules.cards import Cards, number, rank
from boomtable.rules.dealing import Layout
from boomtable.rules.events import event
from boomtable.rules.games.card_explosion import laying, stack, starter, turns
from boomtable.rules.games.card_explosion.pack import ACES, PACK, SHIELD, is_explosive
from boomtable.rules.games.card_explosion.state import Options, State, Table
from boomtable.rules.moves import SLOWEST_PACE_MS, ChooseStarter, Missile, Move, Pass, Play, Take, Throw
from boomtable.rules.options import choice, integer
from boomtable.rules.refusal import BadSetup, WrongMoment
from boomtable.rules.ruleset import Ruleset, Step

USUAL_PACE_MS = 1000


class CardExplosion(Ruleset[State]):
    name = "card_explosion"
    title = "Card Explosion"
    how_to_play = (
        "Be the first to empty your hand. Lay a number within one of the last, or pass. Threes, fives and tens are "
        "bombs: they go on anything, and the next player must answer before the count runs out, with a number within "
        "one, the king or another bomb, or else take the stack. A joker explodes at once, a jack reverses the play, "
        "and an ace aims a bomb at any seat. Invented by Nic Giacchino."
    )
    max_seats = 15
    options = (
        choice(
            "fouls",
            ("refuse", "penalize"),
            "With refuse, a foul or a slurred count is turned away. With penalize, it is accepted and punished.",
        ),
        choice("countdown", ("timed", "untimed"), "With untimed, the count never runs out, which suits chat play."),
        integer(
            "pace_ms",
            50,
            SLOWEST_PACE_MS,
            None,
            "The time between counts of a bomb that names none. By default 1000, and never below min_pace_ms.",
        ),
        integer("min_pace_ms", 50, SLOWEST_PACE_MS, 500, "A count faster than this is a slur."),
        choice(
            "after_jack",
            ("any", "card_beneath"),
            "With any, a jack leaves no rank to match. With card_beneath, it leaves the rank as it was.",
        ),
    )
    move_types = ("play", "missile", "pass", "take", "throw", "choose_starter")
    state_type = State

    def start(self, seat_count: int, options: dict[str, Any]) -> State:
        pace_ms = options["pace_ms"] or max(USUAL_PACE_MS, options["min_pace_ms"])
        chosen = replace(Options(**options), pace_ms=pace_ms)
        if chosen.pace_ms < chosen.min_pace_ms:
            raise BadSetup("options.pace_ms", f"The pace cannot be below min_pace_ms, which is {chosen.min_pace_ms}.")
        nobody = (False,) * seat_count
        return State(chosen, hands=((),) * seat_count, owes_skip=nobody, warned=nobody, expelled=nobody)

    def pack(self, state: State) -> Cards:
        return PACK

    def hand_size(self, state: State) -> int:
        return len(PACK) // len(state.hands)

    def deal(self, state: State, dealer: int, layout: Layout) -> Step[State]:
        state, called = starter.find_chooser(replace(state, hands=layout.hands, buried=layout.stock), dealer)
        return Step(state, [event("stock_laid", count=len(layout.stock), source="pack", destination="stack"), called])

    def to_act(self, state: State) -> tuple[int, ...]:
        if state.phase in ("undealt", "over"):
            return ()
        return starter.yet_to_throw(state) if state.phase == "throwing" else (state.turn,)

    def legal_moves(self, state: State, seat: int) -> list[Move]:
        if seat not in self.to_act(state):
            return []
        if state.phase == "throwing":
            return [Throw(sign) for sign in starter.BEATS]
        if state.phase == "choosing":
            return [ChooseStarter(other) for other in state.in_game]
        hand = state.hands[seat]
        if state.phase == "exploded":
            return [Play(SHIELD), Take()] if SHIELD in hand else [Take()]
        plays = [Play(card) for card in hand if laying.objection(state, card) is None]
        missiles = [
            Missile(ace, card, target)
            for ace in ACES
            if ace in hand
            for card in filter(is_explosive, hand)
            for target in state.in_game
            if target != seat
        ]
        return [*plays, *missiles, Take() if state.bomb else Pass()]

    def apply(self, state: State, seat: int, move: Move) -> Step[State]:
        match state.phase, move:
            case "throwing", Throw(sign):
                return starter.throw(state, seat, sign)
            case "throwing", _:
                raise WrongMoment("wrong_phase", "The two seats with a joker must first throw rock, paper or scissors.")
            case "choosing", ChooseStarter(chosen):
                return starter.choose(state, seat, chosen)
            case "choosing", _:
                raise WrongMoment("wrong_phase", f"Seat {state.turn} must first choose who starts.")
            case _, Play() | Missile() as laid:
                return laying.lay(state, seat, laid)
            case _, Pass():
                return turns.pass_turn(state, seat)
            case _, Take():
                return stack.take(state, seat)
        raise WrongMoment("wrong_phase", "The starter has already been chosen.")

    def table(self, state: State) -> Table:
        return Table(
            phase=state.phase,
            direction=state.direction_name,
            stack_count=len(state.buried) + len(state.face_up),
            top_card=state.top_card,
            rank_to_match=state.rank_to_match,
            bomb=state.bomb,
            owes_skip=state.owes_skip,
            warned=state.warned,
            throwers=state.throwers,
            passed=state.passed,
            stalled=state.stalled,
        )

    def is_out(self, state: State, seat: int) -> bool:
        return state.expelled[seat]

    def countdown_ms(self, state: State) -> int | None:
        if state.bomb is None or state.bomb.pace_ms is None or state.options.countdown == "untimed":
            return None
        return (number(rank(state.bomb.card)) - 1) * state.bomb.pace_ms

    def count_out(self, state: State) -> Step[State]:
        return laying.explode(state, [])

    def absent_moves(self, state: State, seat: int) -> list[Move]:
        """The clock spends none of the seat's cards: it passes or takes."""
        moves = self.legal_moves(state, seat)
        return [move for move in moves if not isinstance(move, Play | Missile)]
