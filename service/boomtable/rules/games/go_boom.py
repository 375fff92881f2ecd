"""Go Boom: follow the lead by suit or rank, draw until you can, and be first to empty your hand."""

from dataclasses import dataclass, replace
from typing import Any

from boomtable.rules.cards import PACK, RANK_NAMES, SUIT_NAMES, Card, Cards, Hands, number, rank, suit, without
from boomtable.rules.dealing import Layout
from boomtable.rules.events import Event, card_played, event, face_down
from boomtable.rules.moves import Draw, Move, Pass, Play
from boomtable.rules.options import boolean, choice, integer
from boomtable.rules.refusal import BadSetup, Refusal, not_your_turn, require_held
from boomtable.rules.ruleset import Laid, Outcome, Ruleset, Step
from boomtable.rules.seating import put

DEFAULT_TARGETS = {"winner_collects": 200, "lowest_wins": 100}


@dataclass(frozen=True)
class Options:
    scoring: str
    target_score: int | None
    ace_high: bool
    ace_points: int
    hand_size: int
    packs: int


@dataclass(frozen=True)
class State:
    options: Options
    hands: Hands
    scores: tuple[int, ...]
    stock: Cards = ()
    turn: int | None = None
    trick: tuple[Laid, ...] = ()
    last_trick: tuple[Laid, ...] = ()
    last_trick_winner: int | None = None
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Table:
    trick: tuple[Laid, ...]
    last_trick: tuple[Laid, ...]
    last_trick_winner: int | None
    stock_count: int
    scores: tuple[int, ...]


class GoBoom(Ruleset[State]):
    name = "go_boom"
    title = "Go Boom"
    how_to_play = (
        "Be the first to empty your hand. One seat leads a card, and everyone else must play a card of the same suit "
        "or the same rank as that lead. If you cannot, draw until you can; once the stock is empty, pass. The highest "
        "card of the suit led wins the trick and leads the next."
    )
    max_seats = 12
    options = (
        choice(
            "scoring",
            ("none", "winner_collects", "lowest_wins"),
            "With none, one deal decides. With winner_collects, whoever goes out scores the other hands. "
            "With lowest_wins, each seat scores the cards that it is left with.",
        ),
        integer(
            "target_score",
            1,
            1000,
            None,
            "The score that ends the game. By default 200 for winner_collects and 100 for lowest_wins.",
        ),
        boolean("ace_high", True, "Whether the ace beats the king, or else loses to the two."),
        integer("ace_points", 1, 20, 1, "What an ace counts in scoring."),
        integer("hand_size", 1, 13, 7, "The cards dealt to each seat."),
        integer("packs", 1, 2, None, "By default one pack, or two when one cannot fill the hands."),
    )
    move_types = ("play", "draw", "pass")
    state_type = State

    def start(self, seat_count: int, options: dict[str, Any]) -> State:
        needed = seat_count * options["hand_size"]
        packs = options["packs"] or (1 if needed <= len(PACK) else 2)
        if needed > packs * len(PACK):
            raise BadSetup(
                "options.hand_size",
                f"{seat_count} hands of {options['hand_size']} need {needed} cards, and there are {packs * len(PACK)}.",
            )
        target_score = options["target_score"] or DEFAULT_TARGETS.get(options["scoring"])
        chosen = replace(Options(**options), packs=packs, target_score=target_score)
        return State(chosen, hands=((),) * seat_count, scores=(0,) * seat_count)

    def pack(self, state: State) -> Cards:
        return PACK * state.options.packs

    def hand_size(self, state: State) -> int:
        return state.options.hand_size

    def deal(self, state: State, dealer: int, layout: Layout) -> Step[State]:
        dealt = State(state.options, layout.hands, state.scores, layout.stock, turn=_left_of(state, dealer))
        return Step(dealt, [event("stock_laid", count=len(layout.stock), source="pack", destination="stock")])

    def to_act(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def legal_moves(self, state: State, seat: int) -> list[Move]:
        if seat != state.turn:
            return []
        plays: list[Move] = [Play(card) for card in _playable(state, seat)]
        return plays or [Draw() if state.stock else Pass()]

    def apply(self, state: State, seat: int, move: Move) -> Step[State]:
        if seat != state.turn:
            raise not_your_turn(*self.to_act(state))
        if isinstance(move, Play):
            return _play(state, seat, move.card)
        if playable := _playable(state, seat):
            raise Refusal("must_play", f"You cannot {move.type} while you can play {playable[0]}.")
        return _draw(state, seat) if isinstance(move, Draw) else _pass(state, seat)

    def table(self, state: State) -> Table:
        return Table(state.trick, state.last_trick, state.last_trick_winner, len(state.stock), state.scores)


def follows(card: Card, lead: Card) -> bool:
    return suit(card) == suit(lead) or rank(card) == rank(lead)


def strength(card: Card, options: Options) -> int:
    return 1 if rank(card) == "A" and not options.ace_high else number(rank(card))


def points(card: Card, options: Options) -> int:
    return options.ace_points if rank(card) == "A" else min(number(rank(card)), 10)


def _left_of(state: State, seat: int) -> int:
    return (seat + 1) % len(state.hands)


def _playable(state: State, seat: int) -> list[Card]:
    distinct = dict.fromkeys(state.hands[seat])
    return [card for card in distinct if not state.trick or follows(card, state.trick[0].card)]


def _play(state: State, seat: int, card: Card) -> Step[State]:
    require_held(state.hands[seat], card)
    lead = state.trick[0].card if state.trick else card
    if not follows(card, lead):
        raise Refusal(
            "does_not_follow", f"{card} follows neither {SUIT_NAMES[suit(lead)]} nor {RANK_NAMES[rank(lead)]}."
        )
    hand = without(state.hands[seat], [card])
    state = replace(state, hands=put(state.hands, seat, hand), trick=(*state.trick, Laid(seat, card)))
    played = card_played(seat, card, "trick")
    return _end_turn(state, seat, played) if hand else _end_deal(state, seat, played)


def _draw(state: State, seat: int) -> Step[State]:
    if not state.stock:
        raise Refusal("stock_empty", "The stock is empty, so you must pass.")
    lead = state.trick[0].card
    count = next((place for place, card in enumerate(state.stock, 1) if follows(card, lead)), len(state.stock))
    drawn = state.stock[:count]
    state = replace(state, hands=put(state.hands, seat, state.hands[seat] + drawn), stock=state.stock[count:])
    return Step(state, [face_down("cards_drawn", seat, drawn, "stock", "hand")])


def _pass(state: State, seat: int) -> Step[State]:
    if state.stock:
        raise Refusal("must_draw", "You cannot pass while there are cards to draw.")
    return _end_turn(state, seat, event("passed", seat=seat))


def _end_turn(state: State, seat: int, done: Event) -> Step[State]:
    lead = state.trick[0]
    if _left_of(state, seat) != lead.seat:
        return Step(replace(state, turn=_left_of(state, seat)), [done])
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
