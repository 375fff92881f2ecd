"""A worker's memory of the games that it has changed."""

import weakref

from boomtable.referee.feed import Feed
from boomtable.referee.repository import Repository
from boomtable.store.changes import News
from boomtable.store.snapshot import Snapshot
from tests.rules.table import Table


def test_a_game_is_let_go_once_another_worker_has_moved_it_on():
    repository, game = Repository(database=None), Table("go_boom", 2).deal().game
    snapshot = Snapshot("elsewhere", None, (), game)
    repository.remember(News(snapshot.id, snapshot))
    held = weakref.ref(snapshot)
    del snapshot

    Feed(repository).hear_of("elsewhere", game.version)
    assert held()
    Feed(repository).hear_of("elsewhere", game.version + 1)
    assert held() is None
