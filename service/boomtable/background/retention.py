"""Giving up idle games and purging old rows, in batches small enough to hold up no move."""

from collections.abc import Callable
from functools import partial

import gevent

from boomtable.background.runner import surviving
from boomtable.config import Settings
from boomtable.referee.repository import Draft, Repository
from boomtable.rules.actions import Abort
from boomtable.store import backlog, receipts, scheduling

GAMES_A_BATCH = 20
RECEIPTS_A_BATCH = 1000
BACKLOG_A_BATCH = 100
_PAUSE_S = 0.05


def tidy(repository: Repository, settings: Settings) -> None:
    database = repository.database

    def ago(age_s: float) -> int:
        return database.now_ms() - round(age_s * 1000)

    for owned, idle_s, keep_s in (
        (False, settings.abort_idle_after, settings.keep_games),
        (True, settings.abort_idle_key_games_after, settings.keep_key_games),
    ):
        if idle_s:
            _until_done(partial(_abort_idle, repository, ago(idle_s), owned))
        if keep_s:
            _until_done(partial(scheduling.purge_ended, database, ago(keep_s), owned=owned, most=GAMES_A_BATCH))
    _until_done(partial(receipts.purge, database, ago(settings.keep_idempotency_keys), RECEIPTS_A_BATCH))
    _until_done(partial(backlog.sweep, database, BACKLOG_A_BATCH))


def _until_done(batch: Callable[[], int]) -> None:
    while batch():
        gevent.sleep(_PAUSE_S)


def _abort_idle(repository: Repository, since_ms: int, owned: bool) -> int:
    def act(draft: Draft) -> None:
        if draft.game.changed_at_ms < since_ms and not draft.game.is_over:
            draft.do(Abort("idle"))

    aborted = 0
    for game_id in scheduling.idle(repository.database, since_ms, owned=owned, most=GAMES_A_BATCH):
        with surviving("idle game"):
            aborted += len(repository.change(game_id, act).changes)
    return aborted
