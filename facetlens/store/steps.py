"""The work behind jobs. A worker holds a step on a short lease, and writes only while the lease is its own."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select, tuple_

from facetlens.store.database import Database
from facetlens.store.jobs import Jobs, Lane, add_steps
from facetlens.store.tables import jobs, orders, steps

MOST_ATTEMPTS = 3

# By position first, so that a small job does not wait for all of a large one.
_NEXT = (
    select(steps.c.id)
    .where(steps.c.state == "waiting", steps.c.lane == bindparam("among"))
    .order_by(steps.c.position, steps.c.created)
    .limit(1)
)
_CLAIM = (
    steps.update()
    .where(steps.c.id == _NEXT.with_for_update(skip_locked=True).scalar_subquery())
    .values(state="leased", attempts=steps.c.attempts + 1)
    .returning(*steps.c["id", "job", "owner", "attempts"])
)
_ORDER = select(orders.c.data).where(orders.c.step == bindparam("step"))
_LEASED = select(steps.c.id).where(steps.c.state == "leased")
_HELD = _LEASED.where(steps.c.id == bindparam("step"), steps.c.attempts == bindparam("attempt")).with_for_update()
_LAPSED = _LEASED.where(steps.c.expires < bindparam("now"))
_LAPSED_IN_FULL = _LAPSED.add_columns(*steps.c["job", "owner", "attempts"])


class LeaseLost(Exception):
    """Another worker has the step now, or its job has ended."""


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    job: str
    owner: str
    attempt: int
    """Tells this lease from later ones."""


class Steps:
    def __init__(self, database: Database, lease_seconds: float) -> None:
        self.database, self.lease_seconds = database, lease_seconds

    def claim(self, lane: Lane) -> tuple[Step, bytes] | None:
        """Lease the lane's next step, and read its order."""
        with self.database.read() as connection:
            if not connection.scalar(_NEXT, {"among": lane}):
                return None
        with self.database.write() as connection:
            row = connection.execute(_CLAIM, {"among": lane, "expires": time.time() + self.lease_seconds}).first()
            return (Step(*row), connection.execute(_ORDER, {"step": row.id}).scalar_one()) if row else None

    @contextmanager
    def holding(self, step: Step) -> Iterator[Connection]:
        """A transaction that only the step's present holder can open."""
        with self.database.write(step.owner) as connection:
            if not connection.scalar(_HELD, {"step": step.id, "attempt": step.attempt}):
                raise LeaseLost
            yield connection

    def renew(self, held: Sequence[Step]) -> None:
        leases = tuple_(steps.c.id, steps.c.attempts).in_([(step.id, step.attempt) for step in held])
        free = _LEASED.where(leases).with_for_update(skip_locked=True)
        with self.database.write() as connection:
            connection.execute(
                steps.update().where(steps.c.id.in_(free)), {"expires": time.time() + self.lease_seconds}
            )

    def fan_out(self, step: Step, chunks: Sequence[bytes], sequel: bytes) -> None:
        """Replace a step by chunks, and by a sequel that starts once they are all done."""
        with self.holding(step) as connection:
            connection.execute(steps.delete().where(steps.c.id == step.id))
            connection.execute(jobs.update().where(jobs.c.id == step.job), {"chunks": len(chunks)})
            Jobs(self.database).advance(step.job, "rating")
            add_steps(connection, step.job, step.owner, "bulk", chunks)
            add_steps(connection, step.job, step.owner, "bulk", [sequel], state="parked")

    def finish_chunk(self, step: Step) -> None:
        done = jobs.c.chunks_done + 1
        count = jobs.update().where(jobs.c.id == step.job).values(chunks_done=done, progress=0.9 * done / jobs.c.chunks)
        with self.holding(step) as connection:
            connection.execute(steps.delete().where(steps.c.id == step.id))
            if connection.scalar(count.returning(jobs.c.chunks_done == jobs.c.chunks)):
                connection.execute(steps.update().where(steps.c.job == step.job), {"state": "waiting"})

    def recover(self, now: float) -> list[Step]:
        """Queue again the steps whose leases lapse before `now`, or fail their jobs after too many attempts."""
        with self.database.read() as connection:
            lapsed = [Step(*row) for row in connection.execute(_LAPSED_IN_FULL, {"now": now})]
        return [step for step in lapsed if self._take_back(step, now)]

    def _take_back(self, step: Step, now: float) -> bool:
        with self.database.write(step.owner) as connection:
            if not connection.scalar(_LAPSED.where(steps.c.id == step.id).with_for_update(), {"now": now}):
                return False
            if step.attempt < MOST_ATTEMPTS:
                connection.execute(steps.update().where(steps.c.id == step.id), {"state": "waiting", "lane": "retries"})
            else:
                error = (
                    f"This job was cut off {MOST_ATTEMPTS} times, so it was given up. "
                    "Check the server's free memory and disk space, or send fewer reviews at once."
                )
                Jobs(self.database).fail(step.job, error)
            return True
