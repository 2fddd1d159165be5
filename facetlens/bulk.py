"""The pipeline over whole files: in batches, and in constant memory where the task allows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from more_itertools import chunked

from facetlens.analysis import Analysis, Candidate
from facetlens.files.layout import Row
from facetlens.records import Entity, Kind, Review
from facetlens.results import EntityInfo, RatedReview

if TYPE_CHECKING:
    from facetlens.pipeline import Pipeline

BATCH = 64
ENOUGH_FOR_KIND = 5

Advance = Callable[[int], None]


class Rated(NamedTuple):
    row: Row
    kind: Kind
    analysis: Analysis
    result: RatedReview


def analyse(pipeline: "Pipeline", reviews: Sequence[Review]) -> list[Analysis]:
    """Many people write the same few words, and those are read once."""
    keys = [review.wording for review in reviews]
    distinct = dict(zip(keys, reviews, strict=True))
    found = dict(zip(distinct, pipeline.analyse(list(distinct.values())), strict=True))
    return [found[key] for key in keys]


def rate(pipeline: "Pipeline", rows: Iterable[Row], dimensions: Sequence[str] = ()) -> Iterator[list[Rated]]:
    """Every row, in order, a batch at a time."""
    usual: Kind | None = None
    kinds: dict[Entity, Kind] = {}
    for batch in chunked(rows, BATCH):
        analyses = analyse(pipeline, [row.review for row in batch])
        own = defaultdict(list)
        for row, analysis in zip(batch, analyses, strict=True):
            own[row.entity].append(analysis)
        # An entity with too few reviews here to tell its kind is taken to be like the start of the file.
        usual = usual or pipeline.kind_of(analyses)
        kinds = {
            entity: entity.kind
            or kinds.get(entity)
            or (pipeline.kind_of(read) if len(read) >= ENOUGH_FOR_KIND else usual)
            for entity, read in own.items()
        }
        rated: dict[int, Rated] = {}
        for kind in set(kinds.values()):
            chosen = [i for i, row in enumerate(batch) if kinds[row.entity] == kind]
            results = pipeline.report(
                [batch[i].review for i in chosen], [analyses[i] for i in chosen], kind, dimensions
            )
            rated |= {i: Rated(batch[i], kind, analyses[i], one) for i, one in zip(chosen, results, strict=True)}
        yield [rated[i] for i in range(len(batch))]


def by_entity(rows: Iterable[Row]) -> list[tuple[Entity, list[Review]]]:
    groups: dict[str, tuple[Entity, list[Review]]] = {}
    for row in rows:
        groups.setdefault(row.entity.key, (row.entity, []))[1].append(row.review)
    return list(groups.values())


def candidates(
    pipeline: "Pipeline", entities: Sequence[tuple[Entity, list[Review]]], advance: Advance = lambda _: None
) -> list[Candidate]:
    """What `Pipeline.compare` takes. An entity's id is its key."""
    analyses: list[Analysis] = []
    everything = (review for _, reviews in entities for review in reviews)
    for batch in chunked(everything, BATCH):
        analyses += analyse(pipeline, batch)
        advance(len(batch))
    found, source = [], iter(analyses)
    for entity, reviews in entities:
        own = list(islice(source, len(reviews)))
        info = EntityInfo(entity.key, entity.name, entity.kind or pipeline.kind_of(own), entity.url, len(reviews))
        found.append(Candidate(info, reviews, own))
    return found
