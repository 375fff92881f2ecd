"""File locks. The kernel drops them however their holder dies, so unlike a pid file they are never stale."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Lock:
    path: Path

    @contextmanager
    def held(self, *, shared: bool = False) -> Iterator[None]:
        """Wait for the lock and hold it for the block. A child forked inside does not release it."""
        holder = os.getpid()
        with self._opened() as descriptor:
            fcntl.flock(descriptor, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
            try:
                yield
            finally:
                # Closing is not enough, because forked children have copies of the descriptor.
                if os.getpid() == holder:
                    fcntl.flock(descriptor, fcntl.LOCK_UN)

    @contextmanager
    def handed_down(self) -> Iterator[int]:
        """Wait for the lock, and give a descriptor that holds it until the last process to inherit it ends."""
        with self._opened() as descriptor:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield descriptor

    def is_free(self) -> bool:
        with self._opened() as descriptor:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
            fcntl.flock(descriptor, fcntl.LOCK_UN)
            return True

    @contextmanager
    def _opened(self) -> Iterator[int]:
        descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            yield descriptor
        finally:
            os.close(descriptor)
