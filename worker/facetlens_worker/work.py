"""Carries out one step's order."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from pydantic import TypeAdapter

from facetlens.analysis import Analysis, Candidate
from facetlens.pipeline import Pipeline
from facetlens.records import Review
from facetlens.results import Comparison, EntityInfo
from facetlens.store import Library
from facetlens.store.analyses import Analyses
from facetlens.store.jobs import Jobs
from facetlens.store.sightings import words_digest
from facetlens.store.steps import Step, Steps
from facetlens_worker import recent, tasks
from facetlens_worker.orders import INTERACTIVE_REVIEWS, ORDER, Analyse, Chunk, Compare, Extract, Order, Report

CHUNK_REVIEWS, CHUNK_CHARACTERS = 8, 12_000
"""Small, since a page that arrives must share the encoder with the chunks already in it."""
INTERACTIVE_CHARACTERS = 60_000
PROGRESS = {"extracting": 0.05, "language": 0.15, "patterns": 0.2, "rating": 0.3, "summarising": 0.9, "comparing": 0.9}
STAGE_INTERVAL = 0.05
"""Seconds. While stages follow faster than this, only the two that can be slow are written down."""
NO_REVIEWS = "No reviews were found. Open a page that shows reviews, let them load, and try again."
REPORT, COMPARISON = TypeAdapter(Report), TypeAdapter(Comparison)


class FannedOut(Exception):
    """The step has become chunks, and a sequel that will finish the job."""

    def __init__(self, chunks: int) -> None:
        self.chunks = chunks


class Work:
    def __init__(self, step: Step, steps: Steps, pipeline: Pipeline, give_way: Callable[[], None]) -> None:
        self.step, self.steps, self.pipeline, self.give_way = step, steps, pipeline, give_way
        self.jobs = Jobs(steps.database)
        self.library = Library(steps.database, step.owner)
        self.stored = Analyses(steps.database, step.owner)
        self.entered = time.monotonic()
        self._progress: float | None = 0.0
        """None in a chunk, whose job counts its progress in chunks."""

    def run(self, order: Order) -> bool:
        """Whether the job has ended."""
        if isinstance(order, Chunk):
            self._progress = None
            self._analyses(self.stored.reviews(order.digests), keep=True)
            self.steps.finish_chunk(self.step)
            return False
        if isinstance(order, Extract):
            extract = partial(tasks.extract, self, order.html, order.url)
            page = recent.page(self.step.owner, order.html, order.url, extract) if order.keep else extract()
            order = Analyse(page, order.dimensions, order.keep)
        if isinstance(order, Compare):
            comparison = self._compare(order)
            result, subjects = COMPARISON.dump_json(comparison), [line.entity.id for line in comparison.ranking]
        else:
            report = self._analyse(order)
            result, subjects = REPORT.dump_json(report), [report.entity.id] if report.entity else []
        with self.steps.holding(self.step):
            self.library.entities(subjects)  # One deleted meanwhile must not live on in a result.
            self.jobs.finish(self.step.job, result, subjects)
        return True

    def enter(self, stage: str) -> None:
        if stage == "rating":
            self.give_way()
        brief, self.entered = time.monotonic() - self.entered < STAGE_INTERVAL, time.monotonic()
        if self._progress is not None:
            self._progress = max(self._progress, PROGRESS[stage])
        if stage in ("extracting", "rating") or not brief:
            self.jobs.advance(self.step.job, stage, self._progress)

    def _analyse(self, order: Analyse) -> Report:
        page, entity = order.page, None
        if not page.reviews:
            return Report(None, [], None, page.next_url, NO_REVIEWS)
        if order.keep and page.entity:
            if not (entity_id := order.entity_id):
                with self.steps.holding(self.step):
                    entity_id = self.library.add(page.entity, page.reviews).entity
            [held] = self.library.holdings([entity_id])
            entity, reviews, kind = held.entity, held.reviews, held.entity.kind if held.kind_is_known else None
            both = self._analyses([*page.reviews, *reviews], keep=True, sequel=replace(order, entity_id=entity_id))
            own, analyses = both[: len(page.reviews)], both[len(page.reviews) :]
        else:
            reviews, kind = page.reviews, page.entity.kind if page.entity else None
            own = analyses = self._analyses(reviews, keep=False)
        self.enter("summarising")
        kind = kind or self.pipeline.kind_of(analyses)
        if entity and entity.kind != kind:
            self.library.guess_kind(entity.id, kind)
        return Report(
            EntityInfo(entity.id, entity.name, kind, entity.url, entity.review_count) if entity else None,
            self.pipeline.report(page.reviews, own, kind, order.dimensions),
            self.pipeline.summarise(reviews, analyses, kind, order.dimensions),
            page.next_url,
        )

    def _compare(self, order: Compare) -> Comparison:
        holdings = self.library.holdings(order.entities)
        found = iter(self._analyses([review for held in holdings for review in held.reviews], keep=True, sequel=order))
        self.enter("comparing")
        candidates = []
        for held in holdings:
            entity, analyses = held.entity, list(islice(found, len(held.reviews)))
            kind = entity.kind if held.kind_is_known or not analyses else self.pipeline.kind_of(analyses)
            info = EntityInfo(entity.id, entity.name, kind, entity.url, entity.review_count)
            candidates.append(Candidate(info, held.reviews, analyses))
        return self.pipeline.compare(candidates, order.dimensions, order.method, order.since, order.until)

    def _analyses(
        self, reviews: Sequence[Review], *, keep: bool, sequel: Analyse | Compare | None = None
    ) -> list[Analysis]:
        """Each review's analysis: stored, or made now if there is none from this model."""
        digests = [words_digest(review) for review in reviews]
        distinct = dict(zip(digests, reviews, strict=True))
        stored = self.stored.load(distinct, version := self.pipeline.models.version)
        missing = {digest: review for digest, review in distinct.items() if digest not in stored}
        parts = list(_split(missing, INTERACTIVE_REVIEWS, INTERACTIVE_CHARACTERS))
        if len(parts) > 1 and sequel and not sequel.fanned_out:
            chunks = [ORDER.dump_json(Chunk(part)) for part in _split(missing, CHUNK_REVIEWS, CHUNK_CHARACTERS)]
            self.steps.fan_out(self.step, chunks, ORDER.dump_json(replace(sequel, fanned_out=True)))
            raise FannedOut(len(chunks))

        found = {digest: Analysis.from_bytes(data) for digest, data in stored.items()}
        for done, part in enumerate(parts, 1):
            batch = [missing[digest] for digest in part]
            analyses = tasks.rate(self, batch, tasks.extract_patterns(self, batch, tasks.filter_language(self, batch)))
            found.update(zip(part, analyses, strict=True))
            if keep:
                made = {digest: found[digest].to_bytes() for digest in part}
                with self.steps.holding(self.step):
                    self.stored.save(made, version)
            if self._progress is not None:
                self._progress = max(self._progress, 0.9 * done / len(parts))
        return [found[digest] for digest in digests]


def _split(reviews: dict[str, Review], most: int, most_characters: int) -> Iterator[list[str]]:
    part: list[str] = []
    characters = 0
    for digest, review in reviews.items():
        if part and (len(part) == most or characters + len(review.text) > most_characters):
            yield part
            part, characters = [], 0
        part.append(digest)
        characters += len(review.text)
    if part:
        yield part
