import datetime
from dataclasses import replace

import pytest

from facetlens.records import Entity, Review
from facetlens.store import Keys, Library, open_database

HOTEL = Entity("aurora", "Hotel Aurora", "hotel")
FULL = "Our room looked over the harbour and the bed was the best of the whole trip. Breakfast, though, was cold."
MARCH, APRIL = datetime.date(2026, 3, 1), datetime.date(2026, 4, 1)
EDITED = FULL.replace("Our", "The").replace("cold", "warm")

ONE = {
    "repeated": (Review(FULL), Review(FULL), FULL),
    "other spacing": (Review(FULL), Review(FULL.replace(". ", ".\n")), FULL.replace(". ", ".\n")),
    "cut, then full": (Review(FULL[:70] + "… Read more"), Review(FULL), FULL),
    "full, then cut": (Review(FULL), Review(FULL[:70] + "..."), FULL),
    "cut very short, then full": (Review(FULL[:28] + "…"), Review(FULL), FULL),
    "full, then cut very short": (Review(FULL), Review(FULL[:28] + "…"), FULL),
    "cut without a mark": (Review(FULL), Review(FULL[: FULL.index(" Breakfast")]), FULL),
    "cut under its id": (Review(FULL, id="7"), Review("Our room…", id="7"), FULL),
    "edited under its id": (Review(FULL, id="7"), Review("Awful after all.", id="7"), "Awful after all."),
    "shortened and restarred": (Review(FULL, id="7", stars=5), Review("Our room", id="7", stars=1), "Our room"),
    "edited without an id": (Review(FULL, "Sea view", date=MARCH), Review(EDITED, "Sea view", date=MARCH), EDITED),
    "an id only once": (Review(FULL), Review(FULL, id="7"), FULL),
    "a drifting date": (Review(FULL, date=MARCH), Review(FULL, date=APRIL), FULL),
}
TWO = {
    "two ids": (Review(FULL, id="1"), Review(FULL, id="2")),
    "few words, other dates": (Review("Great hotel", date=MARCH), Review("Great hotel", date=APRIL)),
    "few words, other stars": (Review("Great hotel", stars=4), Review("Great hotel", stars=5)),
    "few words, other titles": (Review("Great hotel", "Yes"), Review("Great hotel", "Superb")),
    "the same first sentence": (
        Review("Great location and kind staff."),
        Review("Great location and kind staff. Loud."),
    ),
    "a number that goes on": (Review(FULL + " Visit 1"), Review(FULL + " Visit 10")),
    "alike but undated": (Review(FULL, "Sea view"), Review(EDITED, "Sea view")),
    "the same title and date": (Review(FULL, "Good", date=MARCH), Review("Parking was easy. " * 5, "Good", date=MARCH)),
    "emoji": (Review("👍"), Review("👎")),
}


@pytest.fixture
def local(tmp_path):
    with open_database(f"sqlite:///{tmp_path / 'library.db'}") as database:
        yield Library(database, Keys(database).create("test")[0])


def stored(library):
    [(entity, reviews)] = library.contents()
    assert library.entity(library.id_of(entity)).review_count == len(reviews)
    return reviews


@pytest.mark.parametrize(("first", "second", "kept"), ONE.values(), ids=ONE)
def test_one_review_seen_twice(local, first, second, kept):
    for review in (first, second, second):
        local.add(HOTEL, [review])
    assert [review.text for review in stored(local)] == [kept]


@pytest.mark.parametrize(("first", "second"), TWO.values(), ids=TWO)
def test_two_reviews_that_look_alike(local, first, second):
    for review in (first, second, first, second):
        local.add(HOTEL, [review])
    assert stored(local) == [first, second]


def test_a_review_beside_its_near_twin_is_no_edit(local):
    first, second, _ = ONE["edited without an id"]
    local.add(HOTEL, [first])
    local.add(HOTEL, [second, first])
    assert stored(local) == [first, second]


def test_every_review_given_is_accounted_for(library):
    cut, short = Review(FULL[:28] + "…", stars=4, scale=5), Review("Fine.\0", locator="#a")
    library.add(HOTEL, [cut, short])
    added = library.add(HOTEL, [Review(FULL, date=MARCH), short, Review("New."), Review("New.")])
    assert (added.new, added.replaced, added.repeated) == (1, 1, 2)
    assert stored(library) == [Review(FULL, stars=4, scale=5, date=MARCH), replace(short, locator=None), Review("New.")]
