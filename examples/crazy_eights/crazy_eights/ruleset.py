"""The rules."""

from dataclasses import replace
from typing import Annotated, Any

import boomtable as bt
from crazy_eights.bots import thrifty
from crazy_eights.phrases import PHRASES
from crazy_eights.state import SUITS, Options, Play, State, Table


class CrazyEights(bt.Ruleset[State]):
    name = "crazy_eights"
    title = "Crazy Eights"
    how_to_play = (
        "Be the first to empty your hand. Lay a card of the suit to follow, or of the same rank as the top card. "
        "An eight goes on anything, and names the suit to follow. If you cannot lay a card, draw until you can."
    )
    max_seats = 7
    options = (bt.integer("hand_size", 1, 7, 5, "The cards dealt to each seat."),)
    moves = (Play, bt.Draw, bt.Pass)
    state_type = State
    table_type = Table
    event_types = {
        "card_turned_up": "`card` went from the stock to start the stack.",
        "cards_drawn": "`seat` drew one card.",
        "suit_named": "`seat` laid an eight, and named the `suit` to follow.",
    }
    event_fields = {"suit": Annotated[str, "`clubs`, `diamonds`, `hearts` or `spades`."]}
    refusals = {
        "does_not_follow": "The card is no eight, and has neither the suit to follow nor the top card's rank.",
        "eight_names_suit": "An eight, and only an eight, comes with a `suit`.",
        "not_allowed": "A seat draws only if it cannot play, and passes only if it cannot draw.",
    }
    phrases = PHRASES
    bots = {"casual": thrifty, "expert": thrifty}

    def start(self, seat_count: int, options: dict[str, Any]) -> State:
        return State(Options(**options), hands=((),) * seat_count)

    def hand_size(self, state: State) -> int:
        return state.options.hand_size

    def deal(self, state: State, dealer: int, layout: bt.Layout) -> bt.Step[State]:
        top, stock = layout.stock[0], layout.stock[1:]
        dealt = State(state.options, layout.hands, stock, (top,), SUITS[bt.suit(top)], _left_of(state, dealer))
        return bt.Step(dealt, [bt.event("card_turned_up", card=top, source="stock", destination="stack")])

    def to_act(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def legal_moves(self, state: State, seat: int) -> list[bt.Move]:
        if seat != state.turn:
            return []
        plays: list[bt.Move] = [
            Play(card, named)
            for card in state.hands[seat]
            if _follows(state, card)
            for named in (SUITS.values() if bt.rank(card) == "8" else [None])
        ]
        return plays or [bt.Draw() if state.stock or state.discards[:-1] else bt.Pass()]

    def apply(self, state: State, seat: int, move: bt.Move, chance: bt.Chance) -> bt.Step[State]:
        if seat != state.turn:
            raise bt.not_your_turn(*self.to_act(state))
        if isinstance(move, Play):
            return _play(state, seat, move)
        if move not in self.legal_moves(state, seat):
            raise bt.Refusal("not_allowed", "You draw only if you cannot play, and pass only if you cannot draw.")
        if isinstance(move, bt.Draw):
            return _draw(state, seat, chance)
        return bt.Step(replace(state, turn=_left_of(state, seat)), [bt.event("passed", seat=seat)])

    def table(self, state: State) -> Table:
        return Table(state.discards[-1] if state.discards else None, state.suit, len(state.stock))

    def prompt(self, table: Table, legal_moves: tuple[bt.Move, ...]) -> bt.Phrase:
        return bt.phrase("prompt.follow", suit=table.suit, rank=table.top_card and bt.rank(table.top_card))

    def facts(self, table: Table, options: Options, private: None) -> list[bt.Phrase]:
        return [
            bt.phrase("fact.top", card=table.top_card),
            bt.phrase("fact.suit", suit=table.suit),
            bt.phrase("fact.stock", count=table.stock_count),
        ]


def _left_of(state: State, seat: int) -> int:
    return (seat + 1) % len(state.hands)


def _follows(state: State, card: bt.Card) -> bool:
    return bt.rank(card) in ("8", bt.rank(state.discards[-1])) or SUITS[bt.suit(card)] == state.suit


def _play(state: State, seat: int, play: Play) -> bt.Step[State]:
    bt.require_held(state.hands[seat], play.card)
    if not _follows(state, play.card):
        raise bt.Refusal(
            "does_not_follow", f"Lay one of the {state.suit}, the same rank, or an eight.", suit=state.suit
        )
    if (bt.rank(play.card) == "8") != (play.suit is not None):
        raise bt.Refusal("eight_names_suit", "An eight, and only an eight, names a suit.")
    events = [bt.card_played(seat, play.card, "stack")]
    if play.suit:
        events.append(bt.event("suit_named", seat=seat, suit=play.suit))
    hand = bt.without(state.hands[seat], [play.card])
    state = replace(
        state,
        hands=bt.put(state.hands, seat, hand),
        discards=(*state.discards, play.card),
        suit=play.suit or SUITS[bt.suit(play.card)],
        turn=_left_of(state, seat) if hand else None,
        outcome=None if hand else bt.Outcome((seat,), "went_out"),
    )
    return bt.Step(state, events)


def _draw(state: State, seat: int, chance: bt.Chance) -> bt.Step[State]:
    events = []
    if not state.stock:
        stock, shuffled = bt.reshuffle(state.discards[:-1], chance, "stack", "stock")
        state = replace(state, stock=stock, discards=state.discards[-1:])
        events.append(shuffled)
    drawn = state.stock[:1]
    events.append(bt.face_down("cards_drawn", seat, drawn, "stock", "hand"))
    hands = bt.put(state.hands, seat, state.hands[seat] + drawn)
    return bt.Step(replace(state, hands=hands, stock=state.stock[1:]), events)
