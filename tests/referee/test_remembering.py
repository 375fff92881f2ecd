"""A worker's memory of the games that it has changed."""

import weakref

from service.referee.feed import Feed
from service.referee.keeper import Keeper
from service.store.log import News
from service.store.snapshot import Snapshot
from tests.rules.table import Table


def test_a_game_is_let_go_once_another_worker_has_moved_it_on():
    keeper, game = Keeper(database=None), Table("go_boom", 2).deal().game
    snapshot = Snapshot("elsewhere", None, (), game)
    keeper.remember(News(snapshot.id, snapshot))
    held = weakref.ref(snapshot)
    del snapshot

    Feed(keeper).hear_of("elsewhere", game.version)
    assert held()
    Feed(keeper).hear_of("elsewhere", game.version + 1)
    assert held() is None
