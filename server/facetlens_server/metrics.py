"""Prometheus metrics."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from flask import Response, g, request
from prometheus_client import CONTENT_TYPE_LATEST, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from werkzeug.exceptions import Forbidden

from facetlens.store import Database, Unavailable
from facetlens.store.jobs import Jobs, Lane, Status
from facetlens_server.context import context
from facetlens_server.guards import through_proxy

REQUEST_SECONDS = Histogram("facetlens_request_seconds", "Time to answer a request", ["route", "status"])


class JobCounts(Collector):
    """Read from the database, so they cover every worker."""

    def __init__(self, database: Database) -> None:
        self.jobs = Jobs(database)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        with suppress(Unavailable):
            statuses, lanes = self.jobs.by_status(), self.jobs.backlog()
            jobs = GaugeMetricFamily("facetlens_jobs", "Stored jobs", labels=["status"])
            waiting = GaugeMetricFamily("facetlens_waiting_steps", "Steps that no worker has begun", labels=["lane"])
            for status in get_args(Status):
                jobs.add_metric([status], statuses.get(status, 0))
            for lane in get_args(Lane):
                waiting.add_metric([lane], lanes.get(lane, 0))
            yield from (jobs, waiting)


def start_clock() -> None:
    g.start = time.perf_counter()


def stop_clock(response: Response) -> Response:
    REQUEST_SECONDS.labels(request.endpoint or "none", response.status_code).observe(time.perf_counter() - g.start)
    return response


def show_metrics() -> Response:
    if context().settings.public or through_proxy():
        raise Forbidden("A public server shows its metrics only on FACETLENS_METRICS_PORT.")
    return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)
