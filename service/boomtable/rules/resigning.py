"""Giving a game up, and staying to watch."""

from dataclasses import replace

from boomtable.rules import play
from boomtable.rules.actions import Resign
from boomtable.rules.effect import Effect, require_status
from boomtable.rules.events import event
from boomtable.rules.game import Game
from boomtable.rules.lobby import DEFAULT_LEVEL
from boomtable.rules.refusal import WrongMoment
from boomtable.rules.ruleset import Outcome
from boomtable.rules.seating import put


def can_resign(game: Game, seat: int) -> bool:
    return game.status in ("ready", "playing") and game.seats[seat].kind == "player" and not game.is_out(seat)


def resign(game: Game, action: Resign) -> Effect:
    seat = action.seat
    require_status(game, "resign", "ready", "playing")
    require_unforfeited(game, seat)
    if game.seats[seat].kind != "player":
        raise WrongMoment("seat_empty", f"There is no player in seat {seat}.")
    if game.is_out(seat):
        raise WrongMoment("seat_out", f"Seat {seat} is out of this game already.")
    game = replace(
        game,
        seats=put(game.seats, seat, replace(game.seats[seat], kind="bot", level=DEFAULT_LEVEL)),
        forfeited=(*game.forfeited, seat),
        resigned=(*game.resigned, seat),
    )
    reason = "no_show" if action.no_show else "resigned"
    events = [event("seat_resigned", seat=seat, name=game.seats[seat].name, reason=reason)]
    rivals = tuple(other for other in range(len(game.seats)) if other not in game.forfeited)
    if len(rivals) != 1:
        return Effect(game, events)
    outcome = Outcome(rivals, "resigned")
    step = game.ruleset.concede(game.state, outcome)
    return Effect(replace(game, state=step.state, conceded=outcome), [*events, *play.events_of(game, step)])


def require_unforfeited(game: Game, seat: int) -> None:
    """For what a person asks. The bot that has taken the seat over plays on."""
    if seat in game.forfeited:
        raise WrongMoment("seat_forfeited", f"Seat {seat} has given this game up, and can only watch.")
