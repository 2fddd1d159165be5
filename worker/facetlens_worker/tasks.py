"""The Celery tasks. A message starts a lane's task, which runs the stage tasks in its own thread.

A review's analysis is ten times its size, so passing it from stage to stage through the broker would only cost time.
"""
# Celery ships no types.
# mypy: disable-error-code="untyped-decorator"

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from celery import Task, shared_task
from prometheus_client import Histogram

from facetlens import extraction
from facetlens.analysis import Analysis
from facetlens.records import Page, Review

if TYPE_CHECKING:
    from facetlens_worker.work import Work

STAGE_SECONDS = Histogram("facetlens_stage_seconds", "Time that a batch spends in a stage", ["stage"])


class Stage(Task):  # type: ignore[misc]
    """Shows on the job as its stage, and is timed."""

    def __call__(self, work: "Work", *arguments: Any) -> Any:
        work.enter(self.stage)
        with STAGE_SECONDS.labels(self.stage).time():
            return self.run(work, *arguments)


@shared_task(name="facetlens.pages", bind=True)
def pages(task: Task) -> None:
    task.app.runner.drain("pages")


@shared_task(name="facetlens.bulk", bind=True)
def bulk(task: Task) -> None:
    task.app.runner.drain("bulk")


@shared_task(base=Stage, stage="extracting")
def extract(work: "Work", html: str, url: str) -> Page:
    return extraction.extract(html, url)


@shared_task(base=Stage, stage="language")
def filter_language(work: "Work", reviews: Sequence[Review]) -> list[Analysis]:
    return work.pipeline.filter_language(reviews)


@shared_task(base=Stage, stage="patterns")
def extract_patterns(work: "Work", reviews: Sequence[Review], analyses: Sequence[Analysis]) -> list[Analysis]:
    return work.pipeline.extract_patterns(reviews, analyses)


@shared_task(base=Stage, stage="rating")
def rate(work: "Work", reviews: Sequence[Review], analyses: Sequence[Analysis]) -> list[Analysis]:
    return work.pipeline.rate(reviews, analyses)
