"""A viewer's update: the game as it stands, and the changes that the viewer has yet to hear of."""

from collections.abc import Sequence
from dataclasses import dataclass

from service import bounds
from service.referee.access import Caller, Viewer, identify
from service.referee.keeper import Commit, Keeper
from service.rules.actions import Change
from service.rules.refusal import Refusal
from service.store import log
from service.store.database import Database
from service.store.snapshot import Snapshot


@dataclass(frozen=True)
class View:
    snapshot: Snapshot
    viewer: Viewer


@dataclass(frozen=True)
class Update:
    snapshot: Snapshot
    viewer: Viewer
    after: int
    changes: Sequence[Change]

    @property
    def cursor(self) -> int:
        return self.after + len(self.changes)


def view(keeper: Keeper, game_id: str, caller: Caller) -> View:
    snapshot = keeper.read(game_id)
    return View(snapshot, identify(snapshot, caller))


def of_commit(commit: Commit[Viewer]) -> Update:
    return Update(commit.snapshot, commit.result, commit.snapshot.game.version - len(commit.changes), commit.changes)


def from_log(database: Database, seen: View, after: int, most: int = bounds.UPDATE_VERSIONS) -> Update:
    version = seen.snapshot.game.version
    if after > version:
        raise Refusal("bad_cursor", f"The game is only at version {version}, so nothing can come after {after}.")
    changes = log.between(database, seen.snapshot.id, after, min(version, after + most))
    return Update(seen.snapshot, seen.viewer, after, changes)
