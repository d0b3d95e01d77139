"""Limit the connections to a host, and honour its `Retry-After`, across all of a user's jobs.

Wikimedia allows an address three connections, and no request during a pause. Each job is a separate
process, so the count and the pause are kept in files.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from filelock import BaseFileLock, FileLock, Timeout
from tenacity import retry, retry_if_exception_type, wait_random

from semkin.io.progress import log

_WIKIMEDIA_CONNECTIONS = 3


class Host:
    """A host's connection slots: file locks, which the system frees if their holder dies."""

    def __init__(self, name: str, connections: int, cache: Path) -> None:
        self.name = name.lower().rstrip(".")
        wikimedia = f".{self.name}".endswith(".wikimedia.org")
        self.connections = min(connections, _WIKIMEDIA_CONNECTIONS) if wikimedia else connections
        self._folder = cache / f"host-{quote(self.name, safe='')}"
        self._pause = self._folder / "paused-until"  # An empty file, dated to the pause's end.

    def pause(self, seconds: float) -> None:
        """Hold back every process's next request to this host."""
        until = max(self._paused_until(), time.time() + seconds)
        self._pause.open("a").close()
        os.utime(self._pause, (until, until))

    @contextmanager
    def slot(self, sleep: Callable[[float], None]) -> Iterator[None]:
        """Wait for a free slot and for the end of any pause; hold the slot for the block."""
        self._folder.mkdir(exist_ok=True)
        lock = self._take_slot()
        try:
            self._wait_out_pause(sleep)
            yield
        finally:
            lock.release()

    @retry(retry=retry_if_exception_type(Timeout), wait=wait_random(0.02, 0.2))
    def _take_slot(self) -> BaseFileLock:
        for number in range(self.connections):
            lock = FileLock(self._folder / f"slot-{number}.lock")
            with suppress(Timeout):
                lock.acquire(blocking=False)
                return lock
        raise Timeout(str(self._folder))

    def _wait_out_pause(self, sleep: Callable[[float], None]) -> None:
        waited_until = time.time()
        while (until := self._paused_until()) > waited_until:
            seconds = max(until - time.time(), 0)
            log.info("%s asked for a pause; waiting %.0f s", self.name, seconds)
            sleep(seconds)
            waited_until = until

    def _paused_until(self) -> float:
        return self._pause.stat().st_mtime if self._pause.exists() else 0.0
