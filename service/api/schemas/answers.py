"""Answers, apart from a game's own view, its record and errors."""

from service.api.schemas.base import Shown
from service.api.schemas.common import Standing
from service.api.schemas.events import Event
from service.api.schemas.fields import Anything, Many, One, Text, Time, Whole
from service.api.schemas.games import Game
from service.api.schemas.moves import Move
from service.rules.games import RULESETS

KNOWN_RULESETS = f"These are known: {', '.join(f'`{name}`' for name in RULESETS)}. More may be added."


class Update(Shown):
    """The current view, and the events of the versions past `after`, up to `cursor`.

    You are caught up when your cursor equals `game.version`. Adopt `cursor` only if `after` is not past your own,
    skip events that you have, and ignore a view older than yours.
    """

    game = One(Game)
    events = Many(One(Event))
    after = Whole()
    cursor = Whole()


class SeatToken(Shown):
    """The token of a player that the host has seated."""

    seat = Whole()
    token = Text()


class CreatedGame(Shown):
    """A new game and its credentials. The tokens are shown only this once."""

    game = One(Game)
    host_token = Text("Manages the game, and sees what a spectator sees.")
    seat_tokens = Many(One(SeatToken), "One for each `player` seat.")
    invite_code = Text("For others to join with. It can be read aloud.")


class JoinedSeat(Shown):
    """The seat that the caller now has. Its token is shown only this once."""

    seat = Whole()
    token = Text()
    game = One(Game)


class FilledSeat(Shown):
    """The seat that the host has filled."""

    seat = Whole()
    token = Text("Null for a bot.", allow_none=True)
    game = One(Game)


class GameSummary(Standing):
    """A game in a list or behind an invite. Only the owning key sees `metadata`."""

    optional = ("metadata",)

    ruleset = Text(KNOWN_RULESETS)
    options = Anything("Every option, as in force.")
    open_seats = Whole("How many seats can be joined.")
    created_at = Time("When the game was created.")


class GamePage(Shown):
    """Games, newest first."""

    games = Many(One(GameSummary))
    next_cursor = Text("Pass this as `cursor` for the next page. Null on the last.", allow_none=True)


class Ticket(Shown):
    """A read-only pass to the caller's view of one game."""

    ticket = Text("Send it as `?ticket=`.")
    expires_at = Time("After this it opens nothing, and its streams end.")


class Hint(Shown):
    """What the best bot would do, knowing only what this seat knows."""

    move = One(Move)
    version = Whole("The version of the game that it was chosen for.")


class Health(Shown):
    """All is well."""

    status = Text("`ok`.")
