from concurrent.futures import ThreadPoolExecutor

import pytest

from facetlens.records import Dimension, Entity, Review
from facetlens.store import Keys, Library, NotFound
from facetlens.store.analyses import Analyses
from facetlens.store.keys import EXTENSION
from facetlens.store.shortlists import Shortlists
from facetlens.store.sightings import words_digest

SYNDICATED = "Both sites show this review of the long corridor, the slow lift and the very good coffee."


def add(library, key, *texts):
    return library.add(Entity(key, key.title()), [Review(text) for text in texts]).entity


def counts(library):
    return {entity.name: entity.review_count for entity in library.entities()}


def test_merging_counts_a_shared_review_once_and_undoing_restores_everything(library):
    a, b, c = add(library, "a", "Good.", SYNDICATED), add(library, "b", "Good.", SYNDICATED), add(library, "c", "Bad.")
    shortlists = Shortlists(library)
    trip = shortlists.create("Trip")
    for entity in (b, a):
        shortlists.add(trip, entity)
    library.merge(b, c)
    before = library.entities(), shortlists.all()

    library.merge(a, b)
    assert counts(library) == {"A": 4}
    assert [review.text for review in library.holdings([c])[0].reviews] == ["Good.", SYNDICATED, "Good.", "Bad."]
    assert [entity.id for entity in shortlists.get(trip).entities] == [a]
    library.unmerge(a, b)
    assert (library.entities(), shortlists.all()) == before


def test_a_merged_listing_goes_on_collecting(library):
    a, b = add(library, "a", "Good."), add(library, "b", "Bad.")
    library.merge(a, b)
    library.merge(b, a)
    assert library.entity(add(library, "b", "Worse.")).review_count == 3
    library.unmerge(a, b)
    assert counts(library) == {"A": 1, "B": 2}


def test_a_chosen_name_outlasts_later_pages(library):
    library.rename(add(library, "a", "Good."), "Our favourite")
    add(library, "a", "Fine.")
    assert counts(library) == {"Our favourite": 2}


def test_deleting_erases_the_analyses_that_nothing_else_needs(library):
    a, _ = add(library, "a", "Only here.", "In both."), add(library, "b", "In both.")
    digests = [words_digest(Review(text)) for text in ("Only here.", "In both.")]
    analyses = Analyses(library.database, library.owner)
    analyses.save(dict.fromkeys(digests, b"analysis"), "v1")
    assert analyses.load(digests, "v2") == {}
    library.delete(a)
    assert list(analyses.load(digests, "v1")) == [words_digest(Review("In both."))]
    library.clear()
    assert (analyses.load(digests, "v1"), library.entities()) == ({}, [])


def test_another_key_can_touch_nothing(library, database):
    entity, trip = add(library, "a", "Good."), Shortlists(library).create("Trip")
    other = Library(database, Keys(database).create("other")[0])
    own, lists = add(other, "a", "Bad.", "Worse."), Shortlists(other)
    attempts = [
        lambda: other.holdings([own, entity]),
        lambda: other.rename(entity, "Mine"),
        lambda: other.merge(own, entity),
        lambda: other.delete(entity),
        lambda: lists.add(lists.create("Mine"), entity),
        lambda: lists.add(trip, own),
        lambda: lists.change(trip, "Mine", [Dimension("price")]),
        lambda: lists.delete(trip),
    ]
    for attempt in attempts:
        with pytest.raises(NotFound):
            attempt()
    other.clear()
    assert counts(library) == {"A": 1}
    assert [shortlist.name for shortlist in Shortlists(library).all()] == ["Trip"]


def test_writers_at_once_count_each_review_once(library):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda i: add(library, "a", *(f"Review {n}" for n in range(i, i + 20))), range(12)))
    assert counts(library) == {"A": 31}


def test_the_extensions_first_key_takes_over_what_was_imported(database):
    keys = Keys(database)
    waiting = keys.of_extension()
    assert keys.create("script")[0] != waiting
    first, secret = keys.create(EXTENSION)
    assert first == waiting == keys.owner(secret) == keys.of_extension()
    assert keys.create(EXTENSION)[0] == keys.of_extension() != first
