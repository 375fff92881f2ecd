"""Doing in one go what several greenlets ask for at the same moment."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast

import gevent
from gevent.event import AsyncResult

Item = TypeVar("Item")
Result = TypeVar("Result")

LARGEST_BATCH = 16


class Batcher(Generic[Item, Result]):
    """Nothing waits on a timer: a batch is whatever arrives in one round of the event loop, so alone it is just one."""

    def __init__(self, work: Callable[[list[Item]], Sequence[Result]]) -> None:
        self._work = work
        self._open: list[tuple[Item, AsyncResult[Any]]] = []

    def submit(self, item: Item) -> Result:
        if not 0 < len(self._open) < LARGEST_BATCH:
            self._open = []
            gevent.spawn_raw(self._run, self._open)
        promise: AsyncResult[Result] = AsyncResult()
        self._open.append((item, promise))
        return cast(Result, promise.get())

    def _run(self, batch: list[tuple[Item, AsyncResult[Any]]]) -> None:
        if batch is self._open:
            self._open = []
        try:
            results = self._work([item for item, _ in batch])
        except Exception as error:
            for _, promise in batch:
                promise.set_exception(error)
        else:
            for (_, promise), result in zip(batch, results, strict=True):
                promise.set(result)
