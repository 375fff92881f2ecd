"""Waking this worker's listeners when their games change. A game is read once, however many follow it."""

from collections import deque
from itertools import islice

from gevent.event import Event

from boomtable.background.runner import surviving
from boomtable.referee.repository import Repository
from boomtable.rules.actions import Change
from boomtable.store import changes as change_log
from boomtable.store.changes import News
from boomtable.store.snapshot import Snapshot

RECENT_CHANGES = 8
CHECK_EVERY_S = 3
_GAMES_A_READ = 250


class Channel:
    """One followed game. A listener holds only its cursor, so nothing piles up behind a slow one."""

    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self.erased = False
        self.bells: set[Event] = set()
        self._recent: deque[Change] = deque(maxlen=RECENT_CHANGES)

    @property
    def version(self) -> int:
        return self.snapshot.game.version if self.snapshot else -1

    def since(self, after: int) -> list[Change] | None:
        """The changes past a version, or None if they reach further back than is kept."""
        changes = [change for change in self._recent if change.version > after]
        return changes if len(changes) == self.version - after else None

    def hear(self, news: News) -> None:
        if news.snapshot is None:
            self.erased = True
        elif news.snapshot.game.version > self.version:
            self._recent.extend([change for change in news.changes if change.version > self.version])
            self.snapshot = news.snapshot
        else:
            return
        for bell in self.bells:
            bell.set()


class Feed:
    def __init__(self, repository: Repository) -> None:
        self.closing = False
        self._repository = repository
        self._channels: dict[str, Channel] = {}
        self._behind: set[str] = set()
        self._work = Event()

    def join(self, game_id: str, bell: Event) -> Channel:
        channel = self._channels.setdefault(game_id, Channel())
        channel.bells.add(bell)
        return channel

    def leave(self, game_id: str, bell: Event) -> None:
        if channel := self._channels.get(game_id):
            channel.bells.discard(bell)
            if not channel.bells:
                del self._channels[game_id]

    def hear(self, news: News) -> None:
        if channel := self._channels.get(news.game_id):
            channel.hear(news)

    def hear_of(self, game_id: str, version: int) -> None:
        """Take word that another worker has changed a game."""
        self._repository.forget_older(game_id, version)
        if (channel := self._channels.get(game_id)) and version > channel.version:
            self._behind.add(game_id)
            self._work.set()

    def check_all(self) -> None:
        """Look at every followed game, in case word of a change was lost."""
        game_ids = iter(list(self._channels))
        while batch := list(islice(game_ids, _GAMES_A_READ)):
            self._read(batch)

    def run(self) -> None:
        """For ever read the games that are known to be behind, as many at once as have built up."""
        while True:
            self._work.wait()
            self._work.clear()
            while self._behind:
                batch = [self._behind.pop() for _ in range(min(len(self._behind), _GAMES_A_READ))]
                with surviving("feed"):
                    self._read(batch)

    def close(self) -> None:
        self.closing = True
        for channel in self._channels.values():
            for bell in channel.bells:
                bell.set()

    def _read(self, game_ids: list[str]) -> None:
        versions = {game_id: self._channels[game_id].version for game_id in game_ids if game_id in self._channels}
        if not versions:
            return
        for news in change_log.news_since(self._repository.database, versions, RECENT_CHANGES):
            channel = self._channels.get(news.game_id)
            if channel and (news.snapshot is None or news.snapshot.game.version > channel.version):
                self._repository.remember(news)
                channel.hear(news)
