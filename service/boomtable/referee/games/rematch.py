"""Playing again: making the one follow-up game, and taking a seat that is held there."""

from dataclasses import replace

from boomtable.referee import credentials, updates
from boomtable.referee.access import Caller, require_host_or_seat
from boomtable.referee.errors import NotFound
from boomtable.referee.games.lifecycle import open_game
from boomtable.referee.repository import Draft, Repository
from boomtable.referee.updates import View
from boomtable.rules import engine
from boomtable.rules.actions import Rejoin, Rematch
from boomtable.rules.refusal import WrongMoment
from boomtable.rules.rematch import follow_up
from boomtable.store.snapshot import Snapshot, seat_players


def rematch(repository: Repository, game_id: str, caller: Caller) -> View:
    new_id = credentials.new_id()

    def act(draft: Draft) -> int | None:
        seat = require_host_or_seat(draft.snapshot, caller).seat
        if draft.game.rematch_id is None:
            draft.do(Rematch(new_id))
        return seat

    try:
        # Nobody hears of the new game until it exists.
        with repository.database.transaction():
            commit = repository.change(game_id, act)
            old, seat = commit.snapshot, commit.result
            rematch_id = old.game.rematch_id or new_id
            if rematch_id == new_id:
                open_game(repository, _follow_up(old, new_id))
            if seat is not None and old.game.setup.rematch == "by_consent":
                _consent(repository, old, rematch_id, seat)
        return updates.view(repository, rematch_id, caller)
    except NotFound:
        repository.read(game_id)
        raise NotFound("game_not_found", "This game's rematch has been deleted.") from None


def _follow_up(old: Snapshot, new_id: str) -> Snapshot:
    hosting = replace(old.hosting, invite_code=credentials.new_invite_code())
    setup = follow_up(replace(old.game, departed=(*old.game.departed, *_gone(old))), credentials.new_secret())
    kept = {seat for seat, laid in enumerate(setup.seats) if laid.kind == "player" or seat in setup.held_seats}
    players = seat_players({seat: old.player_at(seat) for seat in kept}, len(setup.seats))
    return Snapshot(new_id, hosting, old.seat_hashes, engine.start(setup), seat_players=players)


def _gone(old: Snapshot) -> list[int]:
    """The seats of players who have left or been erased. These are open next time, so that no name outlives them."""
    game = old.game
    return [
        seat
        for seat, token_hash in enumerate(old.seat_hashes)
        if not token_hash and (game.seats[seat].kind != "bot" or seat in game.resigned or old.player_at(seat))
    ]


def _consent(repository: Repository, old: Snapshot, rematch_id: str, seat: int) -> None:
    def act(draft: Draft) -> None:
        if seat in draft.game.held_seats:
            draft.do(Rejoin(seat))
        elif old.seat_hashes[seat] not in draft.snapshot.seat_hashes:
            raise WrongMoment("seat_released", "Your seat in the rematch is no longer held for you.")

    repository.change(rematch_id, act)
