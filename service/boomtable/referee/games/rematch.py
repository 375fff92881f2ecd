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
from boomtable.store.snapshot import Snapshot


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
    return Snapshot(new_id, hosting, old.seat_hashes, engine.start(follow_up(old.game, credentials.new_secret())))


def _consent(repository: Repository, old: Snapshot, rematch_id: str, seat: int) -> None:
    def act(draft: Draft) -> None:
        if seat in draft.game.held_seats:
            draft.do(Rejoin(seat))
        elif old.seat_hashes[seat] not in draft.snapshot.seat_hashes:
            raise WrongMoment("seat_released", "Your seat in the rematch is no longer held for you.")

    repository.change(rematch_id, act)
