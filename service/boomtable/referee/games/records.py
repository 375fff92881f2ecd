"""The record of a game that is over."""

from typing import Any

from boomtable.audit.record import build_record
from boomtable.concurrency import paced
from boomtable.referee import updates
from boomtable.referee.access import Caller
from boomtable.referee.repository import Repository
from boomtable.rules.effect import require_status
from boomtable.store import changes as change_log

# A long log is read in pieces, so that other requests get their turn in between.
_CHANGES_A_READ = 500


def record(repository: Repository, game_id: str, caller: Caller) -> dict[str, Any]:
    game = updates.view(repository, game_id, caller).snapshot.game
    require_status(game, "have the record yet", "finished", "aborted")
    changes = [
        change
        for after in range(0, game.version, _CHANGES_A_READ)
        for change in change_log.between(
            repository.database, game_id, after, min(after + _CHANGES_A_READ, game.version)
        )
    ]
    # The longest takes a third of a second to build, and must hold up no bomb.
    return build_record(game_id, game, changes, paced)
