"""Messages between servers and workers. They only wake the other side: the database says what there is to do.

So a message that is lost costs a moment's delay, and one delivered twice costs nothing.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from celery import Celery
from kombu.exceptions import OperationalError

from facetlens.settings import Settings
from facetlens.store.jobs import Lane

TIMEOUT_SECONDS = 1
IN_MEMORY = "memory://localhost"
ENDED, ALIVE = "facetlens:ended", "facetlens:worker"
log = logging.getLogger(__name__)


def connect(settings: Settings) -> "Broker":
    return RedisBroker(settings.redis_url) if settings.redis_url else Broker()


class Broker:
    """For a server and a worker in one process."""

    def __init__(self, url: str = IN_MEMORY) -> None:
        self.celery = Celery("facetlens", set_as_current=False)
        timeouts = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
        self.celery.conf.update(
            broker_url=url,
            broker_transport="facetlens_worker.memory:Transport" if url == IN_MEMORY else None,
            broker_transport_options={**timeouts, "max_retries": 0},
            broker_connection_max_retries=None,
            task_default_queue="facetlens",
            task_publish_retry=False,
            task_ignore_result=True,
            worker_enable_remote_control=False,
            # A limit would stall the threads pool, which acknowledges only when the next message comes.
            worker_prefetch_multiplier=0,
        )
        self.closing = False
        self._watchers: dict[threading.Event, str] = {}
        self._worker_ready = False

    def wake_worker(self, lane: Lane) -> None:
        self.celery.send_task(f"facetlens.{lane}", ignore_result=True)

    def announce_end(self, job_id: str) -> None:
        self._wake_watchers(job_id)

    @contextmanager
    def watch(self, job_id: str) -> Iterator[threading.Event]:
        """An event that is set when the job ends or the server stops."""
        ended = threading.Event()
        self._watchers[ended] = job_id
        try:
            yield ended
        finally:
            del self._watchers[ended]

    def announce_worker(self, seconds: float) -> None:
        """Say that a worker is ready, and may be taken to be for so long."""
        self._worker_ready = True

    def down(self) -> list[str]:
        return [] if self._worker_ready else ["worker"]

    def close(self) -> None:
        self.closing = True
        for ended in self._watchers.copy():
            ended.set()

    def _wake_watchers(self, job_id: str) -> None:
        for ended, watched in self._watchers.copy().items():
            if watched == job_id:
                ended.set()


class RedisBroker(Broker):
    def __init__(self, url: str) -> None:
        # Imported here to spare the embedded server's start-up.
        import redis.backoff
        import redis.retry

        super().__init__(url)
        self._errors = (redis.RedisError, OperationalError, OSError)
        self._redis = redis.Redis.from_url(
            url,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=redis.retry.Retry(redis.backoff.NoBackoff(), 0),
        )
        self._shunned_until = 0.0
        self._listening = threading.Lock()

    def wake_worker(self, lane: Lane) -> None:
        if time.monotonic() > self._shunned_until:
            with self._tolerating_outage():
                super().wake_worker(lane)

    def announce_end(self, job_id: str) -> None:
        if time.monotonic() > self._shunned_until:
            with self._tolerating_outage():
                self._redis.publish(ENDED, job_id)

    def announce_worker(self, seconds: float) -> None:
        with self._tolerating_outage():
            self._redis.set(ALIVE, 1, px=round(seconds * 1000))

    def down(self) -> list[str]:
        with self._tolerating_outage():
            return [] if self._redis.exists(ALIVE) else ["worker"]
        return ["redis"]

    @contextmanager
    def watch(self, job_id: str) -> Iterator[threading.Event]:
        if self._listening.acquire(blocking=False):
            threading.Thread(target=self._listen, name="listener", daemon=True).start()
        with super().watch(job_id) as ended:
            yield ended

    def _listen(self) -> None:
        while not self.closing:
            with suppress(*self._errors), self._redis.pubsub(ignore_subscribe_messages=True) as channel:
                channel.subscribe(ENDED)
                while not self.closing:
                    if message := channel.get_message(timeout=5):
                        self._wake_watchers(message["data"].decode())
            time.sleep(TIMEOUT_SECONDS)

    @contextmanager
    def _tolerating_outage(self) -> Iterator[None]:
        try:
            yield
        except self._errors:
            if time.monotonic() > self._shunned_until:
                log.warning("Redis does not answer")
            # Otherwise every job would wait out a frozen Redis's timeout.
            self._shunned_until = time.monotonic() + 3
