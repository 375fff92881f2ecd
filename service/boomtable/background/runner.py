"""Work that a worker does in the background, and that must outlive any failure."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gevent

from boomtable import logs
from boomtable.referee.errors import NotFound
from boomtable.store.connecting import DatabaseAway, Overloaded


@contextmanager
def surviving(chore: str) -> Iterator[None]:
    try:
        yield
    except (DatabaseAway, Overloaded, NotFound):
        # Whatever is still to be done is found again on a later round.
        pass
    except Exception as error:
        logs.failure("chore failed", error, chore=chore)


def repeat(chore: str, work: Callable[[], object], every_s: float) -> None:
    while True:
        with surviving(chore):
            work()
        gevent.sleep(every_s)
