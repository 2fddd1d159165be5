"""Jobs as their owners see them. The work behind one is in `steps`."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, bindparam, func, or_, select

from facetlens.store.database import Database, NotFound
from facetlens.store.tables import jobs, orders, steps

Status = Literal["queued", "running", "done", "failed"]
Lane = Literal["pages", "bulk", "retries"]

_GET = select(*jobs.c["id", "status", "stage", "progress", "error", "result"]).where(
    jobs.c.id == bindparam("id"), jobs.c.owner == bindparam("owner")
)
_UNFINISHED = jobs.update().where(jobs.c.id == bindparam("job"), jobs.c.expires.is_(None))
_END = _UNFINISHED.values(expires=jobs.c.lifetime + bindparam("now"))
_DROP_STEPS = steps.delete().where(steps.c.job == bindparam("job"))
_BACKLOG = select(steps.c.lane, func.count()).where(steps.c.state == "waiting").group_by(steps.c.lane)


@dataclass(frozen=True, slots=True)
class StoredJob:
    id: str
    status: Status = "queued"
    stage: str = "queued"
    progress: float = 0.0
    error: str | None = None
    result: bytes | None = None
    """JSON."""

    @property
    def ended(self) -> bool:
        return self.status in ("done", "failed")


class Jobs:
    def __init__(self, database: Database) -> None:
        self.database = database

    def submit(self, owner: str, order: bytes, lane: Lane, lifetime: float) -> StoredJob:
        job = StoredJob(secrets.token_hex(16))
        state = {"status": job.status, "stage": job.stage, "progress": job.progress, "chunks": 0, "chunks_done": 0}
        with self.database.write(owner) as connection:
            connection.execute(jobs.insert(), {"id": job.id, "owner": owner, "lifetime": lifetime, **state})
            add_steps(connection, job.id, owner, lane, [order])
        return job

    def get(self, owner: str, job_id: str) -> StoredJob:
        with self.database.read() as connection:
            if row := connection.execute(_GET, {"id": job_id, "owner": owner}).first():
                return StoredJob(*row)
        raise NotFound("No job of yours has that id. Jobs are erased some time after they end; send it again.")

    def advance(self, job_id: str, stage: str, progress: float | None = None) -> None:
        values = {"job": job_id, "status": "running", "stage": stage}
        with self.database.write() as connection:
            connection.execute(_UNFINISHED, values if progress is None else {**values, "progress": progress})

    def finish(self, job_id: str, result: bytes, subjects: Sequence[str]) -> None:
        self._end(job_id, status="done", stage="done", progress=1.0, result=result, subjects=" ".join(subjects))

    def fail(self, job_id: str, error: str) -> None:
        self._end(job_id, status="failed", error=error)

    def counts(self, owner: str) -> tuple[int, int]:
        """How many jobs an owner has unfinished, and stored in all."""
        query = select(func.count(), func.count(jobs.c.expires)).where(jobs.c.owner == owner)
        with self.database.read() as connection:
            stored, ended = connection.execute(query).one()
        return stored - ended, stored

    def by_status(self) -> dict[str, int]:
        with self.database.read() as connection:
            return dict(connection.execute(select(jobs.c.status, func.count()).group_by(jobs.c.status)).all())

    def backlog(self) -> dict[Lane, int]:
        with self.database.read() as connection:
            return dict(connection.execute(_BACKLOG).all())

    def forget(self, owner: str, entity_ids: Sequence[str]) -> None:
        """Erase the results that quote these entities."""
        quoting = or_(*(jobs.c.subjects.contains(entity_id) for entity_id in entity_ids))
        with self.database.write(owner) as connection:
            connection.execute(jobs.delete().where(jobs.c.owner == owner, quoting))

    def forget_all(self, owner: str) -> None:
        """Erase an owner's results, and stop the jobs that would fill the library again."""
        with self.database.write(owner) as connection:
            connection.execute(jobs.delete().where(jobs.c.owner == owner, jobs.c.expires.is_not(None)))
            for job_id in connection.scalars(select(jobs.c.id).where(jobs.c.owner == owner)).all():
                self.fail(job_id, "The library was deleted before this job ended.")

    def erase_old(self) -> None:
        """Erase some of the jobs that have outlived their time: few, so that no page waits."""
        with self.database.read() as connection:
            old = connection.scalars(select(jobs.c.id).where(jobs.c.expires < time.time()).limit(100)).all()
        if old:
            with self.database.write() as connection:
                connection.execute(jobs.delete().where(jobs.c.id.in_(old)))

    def _end(self, job_id: str, **values: object) -> None:
        with self.database.write() as connection:
            connection.execute(_END, {"job": job_id, "now": time.time(), **values})
            connection.execute(_DROP_STEPS, {"job": job_id})


def add_steps(
    connection: Connection, job_id: str, owner: str, lane: Lane, given: Sequence[bytes], state: str = "waiting"
) -> None:
    ids = [secrets.token_hex(16) for _ in given]
    shared = {"job": job_id, "owner": owner, "lane": lane, "state": state, "created": time.time(), "attempts": 0}
    connection.execute(steps.insert(), [{"id": step, "position": i, **shared} for i, step in enumerate(ids)])
    connection.execute(orders.insert(), [{"step": step, "data": data} for step, data in zip(ids, given, strict=True)])
