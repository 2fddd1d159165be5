"""Starting jobs and waiting for them."""

import json
import logging
import time
from dataclasses import dataclass

from flask import Response, request, url_for
from werkzeug.exceptions import UnprocessableEntity

from facetlens import limits
from facetlens.results import Comparison
from facetlens.store import Library
from facetlens.store.jobs import Jobs, Lane, Status, StoredJob
from facetlens_server.context import context
from facetlens_server.models import ComparisonRequest, JobRequest
from facetlens_server.routing import json_response, route
from facetlens_worker.orders import INTERACTIVE_REVIEWS, ORDER, Order, Report

PRIVATE_JOB_SECONDS = 60
INTERACTIVE_COMPARISON = 5_000
"""A comparison of more stored reviews than this is bulk work."""
RECHECK_SECONDS = 1
"""In case the word that a job has ended is lost."""
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    status: Status
    stage: str
    progress: float
    result: Report | Comparison | None
    error: str | None


@route("POST", "/jobs", 202, answer=Job)
def analyse(library: Library, body: JobRequest) -> Response:
    """Analyse a page or a list of reviews."""
    context().quotas.admit_job(library, adds_reviews=body.keep)
    lane: Lane = "bulk" if len(body.reviews or ()) > INTERACTIVE_REVIEWS else "pages"
    return _submit(library, body.order(), lane, keep=body.keep)


@route("POST", "/comparisons", 202, answer=Job)
def compare(library: Library, body: ComparisonRequest) -> Response:
    """Rank entities on dimensions."""
    context().quotas.admit_job(library, adds_reviews=False)
    reviews = sum(entity.review_count for entity in library.entities(body.entities))
    return _submit(library, body.order(), "bulk" if reviews > INTERACTIVE_COMPARISON else "pages", keep=True)


@route("GET", "/jobs/<job_id>", answer=Job, query={"wait": {"type": "number", "minimum": 0}})
def get_job(library: Library, job_id: str) -> Response:
    """The job, at once or as soon as it ends within `wait` seconds."""
    jobs, broker = Jobs(library.database), context().broker
    deadline = time.monotonic() + _wait()
    with broker.watch(job_id) as ended:
        while not (job := jobs.get(library.owner, job_id)).ended and not broker.closing:
            if (left := deadline - time.monotonic()) <= 0:
                break
            with context().quotas.long_poll(library.owner):
                ended.wait(min(left, RECHECK_SECONDS))
            ended.clear()
    return _respond(job)


def _wait() -> float:
    wait = request.args.get("wait", -1.0, type=float) if "wait" in request.args else 0
    if not wait >= 0:
        raise UnprocessableEntity("`wait` must be a number of seconds, 0 or more.")
    return min(wait, limits.WAIT_SECONDS)


def _submit(library: Library, order: Order, lane: Lane, *, keep: bool) -> Response:
    lifetime = context().settings.job_hours * 3600
    lifetime = lifetime if keep else min(lifetime, PRIVATE_JOB_SECONDS)
    job = Jobs(library.database).submit(library.owner, ORDER.dump_json(order), lane, lifetime)
    log.info("job queued", extra={"job": job.id, "task": order.task, "lane": lane})
    context().broker.wake_worker(lane)
    response = _respond(job)
    response.location = url_for("api.get_job", job_id=job.id)
    return response


def _respond(job: StoredJob) -> Response:
    # The result is stored as JSON, and is spliced in unread.
    head = json.dumps({name: getattr(job, name) for name in ("id", "status", "stage", "progress", "error")})
    return json_response(b'%b, "result": %b}' % (head[:-1].encode(), job.result or b"null"))
