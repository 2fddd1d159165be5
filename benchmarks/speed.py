"""Times every feature through each interface: python -m benchmarks.speed REVIEWS PAGES

REVIEWS is a file of at least 30,000 rated reviews; no review is sent twice, so nothing comes from a cache unless the
line says so. PAGES holds NAME.html.gz, and NAME.json with the page's "url". It needs Linux, and two quiet cores.
"""

import gzip
import json
import os
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click
import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.soak import megabytes
from facetlens.analysis import Candidate
from facetlens.extraction import extract
from facetlens.files import Row, read_reviews, write_reviews
from facetlens.pipeline import Pipeline
from facetlens.records import Dimension, Entity
from facetlens.results import EntityInfo
from tests.browser.driver import Reader, launch
from tests.services import FACETLENS, Client, Deployment, Server, environment

Lines = Iterator[tuple[str, str]]
WISHES = ("quiet at night", "parking", "good for children", "big breakfast", "fast wifi")


@dataclass
class Inputs:
    rows: Iterator[Row]
    pages: list[dict[str, str]]
    scratch: Path

    def take(self, count: int) -> list[Row]:
        return list(islice(self.rows, count))

    def job(self, count: int) -> dict[str, Any]:
        reviews = [{"title": row.review.title, "text": row.review.text} for row in self.take(count)]
        return {"entity": {"key": uuid.uuid4().hex, "name": "Hotel", "kind": "hotel"}, "reviews": reviews}

    def file(self, rows: Sequence[Row] | Iterator[Row]) -> Path:
        write_reviews(rows, path := self.scratch / f"{uuid.uuid4().hex}.jsonl")
        return path


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def timed(work: Callable[..., object], *arguments: Any) -> str:
    return f"{1000 * seconds(work, *arguments):,.0f} ms"


def spread(times: Sequence[float]) -> str:
    median, slow = 1000 * np.quantile(times, (0.5, 0.95))
    return f"median {median:,.0f} ms, 95th percentile {slow:,.0f} ms"


def throughput(inputs: Inputs, client: Client) -> str:
    jobs = [inputs.job(20) for _ in range(30)]
    with ThreadPoolExecutor(4) as pool:
        return f"{600 / seconds(lambda: list(pool.map(partial(client.run, '/jobs'), jobs))):.0f} reviews a second"


def python(inputs: Inputs) -> Lines:
    pipeline = Pipeline()
    pipeline.analyse([row.review for row in inputs.take(20)])
    reviews = [row.review for row in inputs.take(600)]
    yield "the encoder alone", f"{600 / seconds(pipeline.models.encoder.read, reviews):.0f} reviews a second"
    yield "all of analyse", f"{600 / seconds(pipeline.analyse, reviews):.0f} reviews a second"
    yield "extract a page", spread([seconds(extract, page["html"], page["url"]) for page in inputs.pages])
    reviews, analyses = reviews[:200], pipeline.analyse(reviews[:200])
    for size in (20, 1000, 10_000):
        many = (list(islice(cycle(reviews), size)), list(islice(cycle(analyses), size)), "hotel", WISHES)
        yield f"report {size:,} reviews, 5 dimensions", timed(pipeline.report, *many)
        yield f"summarise {size:,} reviews, 5 dimensions", timed(pipeline.summarise, *many)
    for size in (2, 20, 200):
        entities = [Candidate(EntityInfo(str(n), "Hotel", "hotel", None, 200), reviews, analyses) for n in range(size)]
        yield f"compare {size} entities of 200 reviews", timed(pipeline.compare, entities, list(map(Dimension, WISHES)))


def http(inputs: Inputs) -> Lines:
    server = Server(inputs.scratch / "http")
    start = time.perf_counter()
    with server:
        yield "server ready", f"{time.perf_counter() - start:.1f} s"
        client = server.client()
        run = partial(client.run, "/jobs")
        yield "a page", spread([seconds(run, page) for page in inputs.pages])
        yield "a page seen before", spread([seconds(run, page) for page in inputs.pages])
        yield "jobs of 20 from 4 clients", throughput(inputs, client)
        for size in (20, 200, 1000):
            yield f"a job of {size:,} reviews", f"{timed(run, inputs.job(size))}, then {megabytes({server}):.0f} MB"
        bulk = client.submit("/jobs", inputs.job(1000))
        yield "a job of 20 during one of 1,000", spread([seconds(run, inputs.job(20)) for _ in range(5)])
        client.ended(bulk)
        same = inputs.job(30)
        ids = [run(same | {"entity": {"key": str(n), "name": "Hotel"}})["entity"]["id"] for n in range(200)]
        for size, method in ((2, "default"), (20, "default"), (200, "default"), (20, "recomendr")):
            body = {"entities": ids[:size], "dimensions": [{"text": wish} for wish in WISHES], "method": method}
            yield f"compare {size} entities of 30 reviews, {method}", timed(client.run, "/comparisons", body)


def library(inputs: Inputs) -> Lines:
    rows = inputs.take(1000)
    for size in (10_000, 100_000):
        home = inputs.scratch / str(size)
        copies = (
            Row(Entity(str(n // 100), f"Hotel {n // 100}"), replace(row.review, id=None, text=f"{row.review.text} {n}"))
            for n, row in enumerate(islice(cycle(rows), size))
        )
        yield f"import {size:,} reviews", command(home, "import", inputs.file(copies))
        yield f"export {size:,} reviews", command(home, "export", "-o", home / "all.jsonl")
        with Server(home) as server:
            client = server.client()
            yield f"list the entities of {size:,} reviews", timed(client.get, "/entities")
            yield (
                f"a job of 20 beside {size:,}",
                spread([seconds(client.run, "/jobs", inputs.job(20)) for _ in range(5)]),
            )


def command(home: Path, *arguments: object) -> str:
    words = [*FACETLENS, *map(str, arguments)]
    return f"{seconds(partial(subprocess.run, words, env=environment(home), capture_output=True, check=True)):.2f} s"


def cli(inputs: Inputs) -> Lines:
    run = partial(command, inputs.scratch)
    yield "--help", run("--help")
    for size in (20, 1000):
        file = inputs.file(
            [replace(row, entity=Entity(str(n % 10), "Hotel")) for n, row in enumerate(inputs.take(size))]
        )
        yield f"rate {size:,} reviews", run("rate", file, "--json")
        yield f"compare {size:,} reviews", run("compare", file, "-d", WISHES[0])
    yield "evaluate 1,000 reviews", run("evaluate", file)


def training(inputs: Inputs) -> Lines:
    for size in (1500, 15_000):
        file = inputs.file(inputs.take(size))
        yield f"train on {size:,} reviews", command(inputs.scratch, "train", file, "-o", inputs.scratch / "model.npz")


def workers(inputs: Inputs) -> Lines:
    """Each worker is held to one core, or one alone would use both."""
    for count in (1, 2):
        with Deployment(inputs.scratch / f"workers-{count}", shared=True, workers=count) as deployment:
            for core, worker in zip(sorted(os.sched_getaffinity(0)), deployment.workers, strict=False):
                for thread in Path(f"/proc/{worker.process.pid}/task").iterdir():
                    os.sched_setaffinity(int(thread.name), {core})
            yield f"{count} with Redis and PostgreSQL", throughput(inputs, deployment.server.client())


def extension(inputs: Inputs) -> Lines:
    clicks, typed = [], []
    with (
        Server(inputs.scratch / "extension") as server,
        sync_playwright() as playwright,
        launch(playwright, inputs.scratch / "profile") as context,
    ):
        reader = Reader(context, server.url)
        for number, page in enumerate(inputs.pages):
            with reader.open(page["url"], page["html"]) as tab:
                tab.wait_for_timeout(500)  # A reader sees the page before clicking.
                start = time.perf_counter()
                reader.click_toolbar(tab)
                tab.wait_for_function("document.querySelector('facetlens-badges')")
                clicks.append(time.perf_counter() - start)
                if number < 20 and (field := tab.get_by_role("textbox", name="What matters to you")).is_visible():
                    field.fill(f"{WISHES[number % 5]} {number}")
                    with context.expect_event("response", lambda reply: "wait=" in reply.url):
                        start = time.perf_counter()
                        tab.keyboard.press("Enter")
                    typed.append(time.perf_counter() - start)
    yield "click to badges", spread(clicks)
    yield "typed dimension to its answer", spread(typed)


SUITES = {suite.__name__: suite for suite in (python, http, extension, cli, library, workers, training)}


@click.command(help=__doc__)
@click.argument("reviews", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("folder", metavar="PAGES", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(list(SUITES)), multiple=True)
def main(reviews: Path, folder: Path, only: tuple[str, ...]) -> None:
    pages = [
        {
            "url": json.loads(path.with_name(path.name.replace(".html.gz", ".json")).read_bytes())["url"],
            "html": gzip.decompress(path.read_bytes()).decode(),
        }
        for path in sorted(folder.glob("*.html.gz"))
    ]
    pages = [page for page in pages if extract(page["html"], page["url"]).reviews]
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(iter(read_reviews(reviews)), pages, Path(scratch))
        for name in only or SUITES:
            for what, figure in SUITES[name](inputs):
                click.echo(f"| {name} | {what} | {figure} |")


if __name__ == "__main__":
    main()
