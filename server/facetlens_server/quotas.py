"""What one key may use of a public server. A private one limits only its threads."""

import math
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.exceptions import TooManyRequests

from facetlens.settings import Settings
from facetlens.store import Library
from facetlens.store.jobs import Jobs

THREADS = 96
LONG_POLLS, LONG_POLLS_FOR_KEY = 80, 16
"""Each long poll holds a thread, and some must stay free."""


class Quotas:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._lock = threading.Lock()
        self._paid_until: dict[str, float] = {}
        self._polls: Counter[str] = Counter()

    def count_request(self, owner: str) -> None:
        """Each request takes its share of a minute, and a key may run one minute ahead."""
        if not self.settings.public:
            return
        most = self.settings.requests_per_minute
        with self._lock:
            now = time.monotonic()
            paid_until = max(self._paid_until.get(owner, now), now) + 60 / most
            if (early := paid_until - now - 60) > 0:
                raise TooManyRequests(f"A key may make {most:,} requests a minute.", retry_after=math.ceil(early))
            self._paid_until[owner] = paid_until

    def admit_job(self, library: Library, *, adds_reviews: bool) -> None:
        settings = self.settings
        if not settings.public:
            return
        unfinished, stored = Jobs(library.database).counts(library.owner)
        if unfinished >= settings.unfinished_jobs:
            raise TooManyRequests(f"You have {unfinished:,} unfinished jobs. Wait for one to end.", retry_after=2)
        if stored >= settings.stored_jobs:
            detail = f"A key may run {settings.stored_jobs:,} jobs in {settings.job_hours:g} hours. Try again later."
            raise TooManyRequests(detail, retry_after=600)
        if adds_reviews and library.characters() >= settings.library_megabytes * 1e6:
            detail = f"Your library has reached its {settings.library_megabytes:g} MB. Delete some entities first."
            raise TooManyRequests(detail, retry_after=3600)

    @contextmanager
    def long_poll(self, owner: str) -> Iterator[None]:
        with self._lock:
            greedy = self.settings.public and self._polls[owner] >= LONG_POLLS_FOR_KEY
            if greedy or self._polls.total() >= LONG_POLLS:
                raise TooManyRequests("Too many requests are waiting for jobs. Ask without `wait`.", retry_after=1)
            self._polls[owner] += 1
        try:
            yield
        finally:
            with self._lock:
                self._polls -= Counter([owner])
