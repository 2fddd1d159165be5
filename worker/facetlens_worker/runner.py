"""Takes steps from the database and runs them, keeping their leases alive."""

import logging
import threading
import time

from facetlens.errors import InputError
from facetlens.pipeline import Pipeline
from facetlens.settings import Settings
from facetlens.store import Database, Unavailable
from facetlens.store.jobs import Jobs, Lane
from facetlens.store.steps import LeaseLost, Step, Steps
from facetlens_worker.broker import Broker
from facetlens_worker.lanes import Lanes
from facetlens_worker.orders import ORDER
from facetlens_worker.work import FannedOut, Work

STUCK_SECONDS = 300
"""A thread cannot be stopped, but a job that stays this long in one stage is failed."""
log = logging.getLogger(__name__)


class Runner:
    def __init__(self, settings: Settings, database: Database, broker: Broker, pipeline: Pipeline) -> None:
        self.broker, self.pipeline = broker, pipeline
        self.steps, self.jobs = Steps(database, settings.lease_seconds), Jobs(database)
        self.lanes = Lanes(settings.threads)
        self.stopping = threading.Event()
        self._held: dict[Step, Work] = {}

    def drain(self, lane: Lane) -> None:
        """Run the lane's steps until none is waiting."""
        try:
            while True:
                with self.lanes.turn(lane):
                    if self.stopping.is_set() or not (claimed := self.steps.claim(lane)):
                        return
                    self._run(lane, *claimed)
        except Unavailable as error:
            # The step's lease will lapse, and it will be tried again.
            log.warning(str(error))

    def look_for_work(self) -> None:
        """Start on the steps that no message has brought a worker to."""
        for lane in self.jobs.backlog():
            if self.lanes.free(lane):
                self.lanes.executors[lane].submit(self.drain, lane)

    def recover(self, now: float) -> None:
        for step in self.steps.recover(now):
            log.warning("lease lapsed", extra={"job": step.job, "attempt": step.attempt})
            self.broker.announce_end(step.job)

    def renew_leases(self) -> None:
        if held := self._held.copy():
            self.steps.renew(list(held))
        for step, work in held.items():
            if time.monotonic() - work.entered > STUCK_SECONDS:
                self._held.pop(step, None)
                self._fail(step, "This job took too long. Send a smaller page, or fewer reviews at once.")

    def _run(self, lane: Lane, step: Step, order: bytes) -> None:
        start = time.monotonic()
        self._held[step] = work = Work(step, self.steps, self.pipeline, lambda: self.lanes.give_way(lane))
        try:
            if work.run(ORDER.validate_json(order)):
                self.broker.announce_end(step.job)
                log.info("job done", extra={"job": step.job, "seconds": round(time.monotonic() - start, 3)})
            elif lane == "retries":
                self.broker.wake_worker("bulk")
        except FannedOut as fanned:
            log.info("job fanned out", extra={"job": step.job, "chunks": fanned.chunks})
            # Enough to reach every thread of several workers; each then goes on to the next chunk by itself.
            for _ in range(min(fanned.chunks, 16)):
                self.broker.wake_worker("bulk")
        except LeaseLost:
            log.warning("step dropped: its lease had lapsed or its job had ended", extra={"job": step.job})
        except Unavailable:
            raise
        except InputError as error:
            self._fail(step, str(error))
        except Exception:
            log.exception("job crashed", extra={"job": step.job})
            self._fail(step, f"FacetLens could not analyse this. The server's log has details under job {step.job}.")
        finally:
            self._held.pop(step, None)

    def _fail(self, step: Step, error: str) -> None:
        try:
            with self.steps.holding(step):
                self.jobs.fail(step.job, error)
        except LeaseLost:
            return
        self.broker.announce_end(step.job)
        log.warning("job failed", extra={"job": step.job})
