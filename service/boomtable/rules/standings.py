"""The order in which the seats of a finished game came."""

from collections.abc import Iterable
from dataclasses import dataclass

from boomtable.rules.actions import Change
from boomtable.rules.game import Game


@dataclass(frozen=True)
class Standing:
    seat: int
    place: int
    """Equals share a place, and the next is skipped: 1, 2, 2, 4."""
    score: int
    forfeited: bool


def standings(game: Game, log: Iterable[Change] = ()) -> tuple[Standing, ...] | None:
    """Best first, or None unless the game has finished. A game of which `needs_log` holds also needs its log."""
    if game.status != "finished":
        return None
    ruleset, state = game.ruleset, game.state
    forfeited = {*game.forfeited, *forfeits_in(log)}
    ranks = [
        (2,) if seat in forfeited else (0,) if seat in game.winners else (1, *ruleset.rank(state, seat))
        for seat in range(len(game.seats))
    ]
    placed = (
        Standing(seat, 1 + sum(other < rank for other in ranks), ruleset.score(state, seat), seat in forfeited)
        for seat, rank in enumerate(ranks)
    )
    return tuple(sorted(placed, key=lambda standing: standing.place))


def forfeits_in(log: Iterable[Change]) -> tuple[int, ...]:
    """The seats that left their hands to a bot. Release 1.0.0 noted this only in the log."""
    told = (event.facts for change in log for event in change.events)
    return tuple(facts["seat"] for facts in told if facts["type"] == "seat_left" and facts["kind"] == "bot")


def needs_log(game: Game) -> bool:
    """Whether a bot that came after the game's creation may have taken over from a seat that is not in `forfeited`."""
    return any(
        seat.kind == "bot" and seat != game.setup.seats[number] and number not in game.forfeited
        for number, seat in enumerate(game.seats)
    )
