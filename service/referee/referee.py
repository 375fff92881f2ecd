"""One worker's referee: its parts wired together, and its background chores."""

import gevent
from gevent.pool import Group

from service import metrics
from service.config import Settings
from service.referee import bot_seats, feed, retention, timekeeper
from service.referee.chores import repeat, surviving
from service.referee.keeper import Keeper
from service.referee.webhooks.courier import Courier
from service.referee.webhooks.dialling import Dialler
from service.referee.webhooks.posting import Poster
from service.rules.actions import MakeMove
from service.store import grapevine
from service.store.connecting import cooperate
from service.store.database import Database
from service.store.log import News


class Referee:
    """Making one touches no database; `start` does."""

    def __init__(self, settings: Settings, database_url: str) -> None:
        self.settings = settings
        self.database = Database(database_url, settings.pool_size)
        self.keeper = Keeper(self.database)
        self.feed = feed.Feed(self.keeper)
        self.bots = bot_seats.BotSeats(self.keeper)
        self.courier = Courier(self.keeper, Poster(Dialler(allow_private=settings.webhook_allow_private)))
        self._grapevine = grapevine.Grapevine(settings.listen_url or database_url, self.feed.hear_of, self._catch_up)
        self._chores = Group()
        self.keeper.hearers += [self.feed.hear, self._spread, self.bots.hear, self.courier.hear, _count]

    def start(self) -> None:
        cooperate()
        clock = timekeeper.Timekeeper(self.keeper)
        self._chores.spawn(self._grapevine.run)
        self._chores.spawn(self.feed.run)
        self._chores.spawn(self.courier.run)
        for chore, work, every_s in (
            ("deadlines", clock.look_ahead, timekeeper.LOOK_EVERY_S),
            ("bot rescue", self.bots.rescue, bot_seats.RESCUE_EVERY_S),
            ("feed check", self.feed.check_all, feed.CHECK_EVERY_S),
            ("retention", lambda: retention.tidy(self.keeper, self.settings), self.settings.tidy_every),
        ):
            self._chores.spawn(repeat, chore, work, every_s)

    def dismiss_listeners(self) -> None:
        self.feed.close()

    def stop(self) -> None:
        self._chores.kill(timeout=1)
        self.courier.stop()
        self.bots.thinker.close()
        self.database.close()

    def _spread(self, news: News) -> None:
        if news.snapshot is None:
            self._grapevine.tell(news.game_id, grapevine.ERASED)
        elif news.changes:
            self._grapevine.tell(news.game_id, news.snapshot.game.version)

    def _catch_up(self) -> None:
        gevent.spawn(surviving("feed check")(self.feed.check_all))


def _count(news: News) -> None:
    for change in news.changes:
        if news.snapshot and isinstance(change.action, MakeMove):
            metrics.MOVES.labels(news.snapshot.game.setup.ruleset).inc()
