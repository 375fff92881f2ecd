"""One worker's referee: its parts wired together, and its background chores."""

import gevent
from gevent.pool import Group

from boomtable import metrics
from boomtable.background import bot_turns, deadlines, retention
from boomtable.background.dispatcher import Dispatcher
from boomtable.background.runner import repeat, surviving
from boomtable.config import Settings
from boomtable.referee import feed
from boomtable.referee.repository import Repository
from boomtable.referee.webhooks.connector import Connector
from boomtable.referee.webhooks.http import HttpClient
from boomtable.rules.actions import MakeMove
from boomtable.store import notifications
from boomtable.store.changes import News
from boomtable.store.connecting import cooperate
from boomtable.store.database import Database


class Referee:
    """Making one touches no database; `start` does."""

    def __init__(self, settings: Settings, database_url: str) -> None:
        self.settings = settings
        self.database = Database(database_url, settings.pool_size)
        self.repository = Repository(self.database)
        self.feed = feed.Feed(self.repository)
        self.bots = bot_turns.BotTurns(self.repository)
        self.dispatcher = Dispatcher(
            self.repository, HttpClient(Connector(allow_private=settings.webhook_allow_private))
        )
        self._notifier = notifications.Notifier(settings.listen_url or database_url, self.feed.hear_of, self._catch_up)
        self._jobs = Group()
        self.repository.subscribers += [self.feed.hear, self._spread, self.bots.hear, self.dispatcher.hear, _count]

    def start(self) -> None:
        cooperate()
        clock = deadlines.Deadlines(self.repository)
        self._jobs.spawn(self._notifier.run)
        self._jobs.spawn(self.feed.run)
        self._jobs.spawn(self.dispatcher.run)
        for chore, work, every_s in (
            ("deadlines", clock.look_ahead, deadlines.LOOK_EVERY_S),
            ("bot rescue", self.bots.rescue, bot_turns.RESCUE_EVERY_S),
            ("feed check", self.feed.check_all, feed.CHECK_EVERY_S),
            ("retention", lambda: retention.tidy(self.repository, self.settings), self.settings.tidy_every),
        ):
            self._jobs.spawn(repeat, chore, work, every_s)

    def dismiss_listeners(self) -> None:
        self.feed.close()

    def stop(self) -> None:
        self._jobs.kill(timeout=1)
        self.dispatcher.stop()
        self.bots.process.close()
        self.database.close()

    def _spread(self, news: News) -> None:
        if news.snapshot is None:
            self._notifier.tell(news.game_id, notifications.ERASED)
        elif news.changes:
            self._notifier.tell(news.game_id, news.snapshot.game.version)

    def _catch_up(self) -> None:
        gevent.spawn(surviving("feed check")(self.feed.check_all))


def _count(news: News) -> None:
    for change in news.changes:
        if news.snapshot and isinstance(change.action, MakeMove):
            metrics.MOVES.labels(news.snapshot.game.setup.ruleset).inc()
