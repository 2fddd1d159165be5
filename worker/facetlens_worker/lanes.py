"""Shares a worker between pages, bulk work and steps that are being tried again."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from celery.concurrency import thread
from celery.concurrency.base import apply_target

from facetlens.store.jobs import Lane

GIVE_WAY_SECONDS = 0.5
ALONE_SECONDS = 10
"""The most that a retry waits for other steps, and they for it."""


class Lanes:
    """Each lane has threads of its own, so bulk work never takes a page's."""

    def __init__(self, threads: int) -> None:
        self.sizes: dict[Lane, int] = {"pages": threads + 1, "bulk": threads, "retries": 1}
        self.executors = {lane: ThreadPoolExecutor(size, lane) for lane, size in self.sizes.items()}
        self._inside: Counter[Lane] = Counter()
        self._changed = threading.Condition()
        self._alone_until = 0.0

    @contextmanager
    def turn(self, lane: Lane) -> Iterator[None]:
        """A retry runs alone: if it is what killed the last worker, it then takes no other job with it."""
        with self._changed:
            while self._inside["retries"] and (left := self._alone_until - time.monotonic()) > 0:
                self._changed.wait(left)
            self._inside[lane] += 1
            if lane == "retries":
                self._alone_until = time.monotonic() + ALONE_SECONDS
                self._changed.wait_for(lambda: self._inside.total() == 1, ALONE_SECONDS)
                self._alone_until = time.monotonic() + ALONE_SECONDS
        try:
            yield
        finally:
            with self._changed:
                self._inside[lane] -= 1
                self._changed.notify_all()

    def free(self, lane: Lane) -> bool:
        return self._inside[lane] < self.sizes[lane]

    def give_way(self, lane: Lane) -> None:
        """Bulk work pauses for pages, though not for ever."""
        if lane == "bulk":
            with self._changed:
                self._changed.wait_for(lambda: not self._inside["pages"], GIVE_WAY_SECONDS)

    def wait_until_empty(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._inside.total(), seconds)


class Pool(thread.TaskPool):  # type: ignore[misc]
    """Celery's threads pool, running each task on the threads of the lane that it is named for."""

    def on_apply(
        self, target: Any, args: Any, kwargs: Any, callback: Any = None, accept_callback: Any = None, **_: Any
    ) -> Any:
        executor = self.app.runner.lanes.executors[args[0].removeprefix("facetlens.")]
        return thread.ApplyResult(executor.submit(apply_target, target, args, kwargs, callback, accept_callback))
