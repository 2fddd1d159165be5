"""A running worker: the models, Celery's consumer and the chores."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from facetlens.extraction import extract
from facetlens.language import identify
from facetlens.pipeline import Pipeline
from facetlens.settings import Settings
from facetlens.store import Database, Keys, Unavailable
from facetlens.store.analyses import Analyses
from facetlens_worker import recent
from facetlens_worker.broker import Broker
from facetlens_worker.lanes import Pool
from facetlens_worker.process import release_memory
from facetlens_worker.runner import Runner

DRAIN_SECONDS = 20
WARM_UP_PAGE = """<div itemscope itemtype="https://schema.org/Review"><i itemprop="datePublished">3 March 2026</i>
<p itemprop="reviewBody">The staff were kind. We slept well.</p></div>"""
log = logging.getLogger(__name__)


@contextmanager
def working(settings: Settings, database: Database, broker: Broker) -> Iterator[None]:
    """Do jobs in the background. On leaving, finish the steps in hand; the rest stay queued in the database."""
    with ThreadPoolExecutor(1) as spare_core:
        # Unpacking the language model takes half a second, which the first foreign review would wait for.
        spare_core.submit(identify, "Das Zimmer war sehr ruhig.")
        runner = Runner(settings, database, broker, Pipeline(settings.model))
    _every(1, lambda: broker.announce_worker(max(settings.lease_seconds, 3)))
    _attempt(lambda: _warm_up(runner.pipeline))
    broker.celery.runner = runner
    broker.celery.set_default()
    consumer = broker.celery.WorkController(
        pool_cls=Pool, concurrency=1, without_mingle=True, without_gossip=True, without_heartbeat=True
    )
    threading.Thread(target=consumer.start, name="consumer", daemon=True).start()

    def sweep() -> None:
        runner.recover(time.time())
        runner.look_for_work()

    def tidy() -> None:
        runner.jobs.erase_old()
        recent.forget_old()
        database.scrub()
        release_memory()

    def prune() -> None:
        # A running job may need analyses that no stored review has.
        for key in Keys(database).all():
            if not runner.jobs.counts(key.id)[0]:
                Analyses(database, key.id).prune()

    if not settings.redis_url:
        # With no other worker, any lease is the last run's.
        _attempt(lambda: runner.recover(math.inf))
    _every(settings.lease_seconds / 5, runner.renew_leases)
    _every(0.5, sweep)
    _every(2, tidy)
    _every(3600, prune)
    log.info("worker ready")
    try:
        yield
    finally:
        runner.stopping.set()
        log.info("worker stopping")
        drained = runner.lanes.wait_until_empty(DRAIN_SECONDS)
        log.info("worker stopped", extra={"drained": drained})


def _warm_up(pipeline: Pipeline) -> None:
    """Load what loads at first use, before the first page waits for it and before threads can race to import it."""
    page = extract(WARM_UP_PAGE, "https://example.com/")
    pipeline.summarise(page.reviews, pipeline.analyse(page.reviews), "hotel")


def _every(seconds: float, chore: Callable[[], None]) -> None:
    """Each chore has a thread, so that one waiting on Redis or a lock cannot make a lease lapse."""

    def repeat() -> None:
        while True:
            _attempt(chore)
            time.sleep(seconds)

    threading.Thread(target=repeat, name="chore", daemon=True).start()


def _attempt(chore: Callable[[], None]) -> None:
    try:
        chore()
    except Unavailable as error:
        log.warning(str(error))
        time.sleep(1)
    except Exception:
        log.exception("chore crashed")
