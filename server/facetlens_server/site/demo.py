"""The made-up listings of the demo, read from demos/*.toml."""

import datetime
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

PAGE_SIZE = 10


class DemoReview(NamedTuple):
    date: datetime.date
    stars: int
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Listing:
    name: str
    about: str
    reviews: list[DemoReview]

    @property
    def stars(self) -> float:
        return round(fmean(review.stars for review in self.reviews), 1)

    @property
    def pages(self) -> dict[int, list[DemoReview]]:
        starts = range(0, len(self.reviews), PAGE_SIZE)
        return {number: self.reviews[start : start + PAGE_SIZE] for number, start in enumerate(starts, 1)}


@dataclass(frozen=True, slots=True)
class Demo:
    title: str
    pitch: str
    schema: str
    """The listings' schema.org type."""
    dimensions: list[dict[str, str | int]]
    """What the ready-made comparison starts with."""
    listings: dict[str, Listing]


@cache
def demos() -> dict[str, Demo]:
    return {path.stem: _read(path) for path in sorted(Path(__file__).with_name("demos").glob("*.toml"))}


def _read(path: Path) -> Demo:
    demo = tomllib.loads(path.read_text(encoding="utf-8"))
    listings = {
        slug: Listing(listing["name"], listing["about"], [DemoReview(*row) for row in listing["reviews"]])
        for slug, listing in demo.pop("listings").items()
    }
    return Demo(**demo, listings=listings)
