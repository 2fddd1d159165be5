"""Opens saved pages in Chromium with the extension and no network: python -m benchmarks.pages FOLDER

Checks that pruning changes no result and that every review found carries its badges, and times the pruning.
The folder holds NAME.html.gz, and NAME.json with the page's "url".
"""

import dataclasses
import gzip
import json
import statistics
import tempfile
from pathlib import Path

import click
from playwright.sync_api import Page as Tab
from playwright.sync_api import expect, sync_playwright

from facetlens.extraction import extract
from facetlens.records import Page
from tests.browser.driver import PATIENCE_MS, Reader, launch
from tests.services import Server

MEDIAN_PRUNING_MS = 50

LOAD = """async (folder) => {
    globalThis.modules = { ...await import(folder + "page/prune.js"), ...await import(folder + "page/address.js") };
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""
PRUNE = "() => { globalThis.copy = modules.prune(document.documentElement, location.href); }"
COPY = "() => [copy.html, modules.cleanUrl(location.href)]"
CENTRE = "(row) => row.scrollIntoView({ block: 'center', behavior: 'instant' })"
BADGES_BY_CARD = """(locators) => locators.map((locator) => {
    const card = copy.elements[locator?.match(/\\d+/)[0]];
    const rows = [card, card?.shadowRoot].flatMap((root) => [...root?.querySelectorAll("facetlens-badges") ?? []]);
    return rows.filter((row) => row.shadowRoot.querySelector(".chip")).length;
})"""


@dataclasses.dataclass
class Outcome:
    reviews: int
    badged: int
    differences: list[str]
    pruning_ms: float


def differences(whole: Page, pruned: Page) -> list[str]:
    """The fields that pruning changed. Locators and addresses are meant to differ, but not where the latter lead."""

    def fields(page: Page) -> dict[str, object]:
        entity = page.entity
        names = ["title", "text", "pros", "cons", "id", "stars", "scale", "ratings", "date"]
        return {
            "entity": entity and (entity.key, entity.name, entity.kind),
            "next_url": bool(page.next_url),
            **{name: [getattr(review, name) for review in page.reviews] for name in names},
        }

    before, after = fields(whole), fields(pruned)
    return [name for name in before if before[name] != after[name]]


def timed_pruning(reader: Reader, tab: Tab) -> float:
    """The processor time of the page's first pruning, before the code is warm, in milliseconds."""
    devtools = reader.context.new_cdp_session(tab)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def seconds() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))

    tab.evaluate(LOAD, reader.extension_url(""))
    start = seconds()
    tab.evaluate(PRUNE)
    return 1000 * (seconds() - start)


def check(reader: Reader, path: Path, screenshots: Path | None) -> Outcome:
    name = path.name.removesuffix(".html.gz")
    url = json.loads(path.with_name(f"{name}.json").read_text(encoding="utf-8"))["url"]
    html = gzip.decompress(path.read_bytes()).decode()
    with reader.open(url, html) as tab:
        pruning_ms = timed_pruning(reader, tab)
        pruned = extract(*tab.evaluate(COPY))
        reader.click_toolbar(tab)
        expect(tab.locator("facetlens-panel").locator(".overview, .notice")).to_be_visible(timeout=5 * PATIENCE_MS)
        rows = tab.evaluate(BADGES_BY_CARD, [review.locator for review in pruned.reviews])
        if screenshots and any(rows):
            tab.locator("facetlens-badges").first.evaluate(CENTRE)
            tab.screenshot(path=screenshots / f"{name}.png")
    return Outcome(len(rows), rows.count(1), differences(extract(html, url), pruned), pruning_ms)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", default="*", help="A pattern for the pages' names.")
@click.option("--screenshots", type=click.Path(file_okay=False, path_type=Path), help="A folder to save them in.")
def main(folder: Path, only: str, screenshots: Path | None) -> None:
    paths = sorted(folder.glob(f"{only}.html.gz"))
    if not paths:
        raise click.UsageError(f"{folder} has no {only}.html.gz.")
    outcomes = []
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(Path(scratch)) as server,
        sync_playwright() as playwright,
        launch(playwright, Path(scratch) / "profile") as context,
    ):
        reader = Reader(context, server.url)
        for path in paths:
            outcomes.append(one := check(reader, path, screenshots))
            changed = f"pruning changed {', '.join(one.differences)}" if one.differences else ""
            click.echo(f"{path.name:28}{one.badged:4} of {one.reviews:3} badged {one.pruning_ms:6.0f} ms  {changed}")

    reviews, badged = sum(one.reviews for one in outcomes), sum(one.badged for one in outcomes)
    unchanged = sum(not one.differences for one in outcomes)
    times = [one.pruning_ms for one in outcomes]
    click.echo(f"Reviews with exactly one row of badges: {badged} of {reviews}")
    click.echo(f"Pages whose result pruning left unchanged: {unchanged} of {len(outcomes)}")
    click.echo(f"Pruning, processor time: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")
    if badged < reviews or unchanged < len(outcomes) or statistics.median(times) >= MEDIAN_PRUNING_MS:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
