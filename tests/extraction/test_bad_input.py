import json
import time

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from facetlens import limits
from facetlens.errors import InputError
from facetlens.extraction import extract
from facetlens.extraction.document import MOST_ELEMENTS
from facetlens.records import Page
from tests.extraction.shops import LAYOUTS, REVIEWS, URL, page, shop

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=80)
layouts = st.sampled_from(list(LAYOUTS.values()))
PLAIN = LAYOUTS["plain-names"]
RATED = "I liked it a lot <b>4/5</b>"
SCRAPS = [
    *(
        "<div>",
        "</div>",
        "<p>",
        "<br>",
        "<table>",
        "<svg>",
        "<a href='http://['>",
        "<x:y id='1 2'>",
        "<!--",
        "\0",
        "\ud800",
    ),
    *("★", "²", "5/0", "0 stars", "99/99/9999", "<i itemscope>", "<i itemprop='ratingValue'>", "<b data-rating='nan'>"),
    *("<a href='?page=2'>²</a>", "<div class='review'>", "Pros:", "<h1>", "<link rel=canonical href='//['>"),
]


def many(count):
    return [REVIEWS[n % 5]._replace(text=f"{REVIEWS[n % 5].text} Order {n} was mine.") for n in range(count)]


def cpu_seconds(html):
    start = time.process_time()
    extract(html, URL)
    return time.process_time() - start


def check(found):
    json.dumps(repr(found), ensure_ascii=False).encode()
    assert (found.entity is None) == (not found.reviews)
    for review in found.reviews:
        assert "\0" not in review.text
        review.text.encode()
        assert all(line in review.text for line in f"{review.pros}\n{review.cons}".splitlines())
        assert review.stars is None or 0 < review.stars <= review.scale


@seeded
@given(
    layouts, st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), st.sampled_from(SCRAPS)), max_size=12), st.text()
)
def test_damaged_pages_give_well_formed_results(layout, edits, url):
    html = shop(layout)
    for place, cut, scrap in edits:
        start = int(len(html) * (0.4 + 0.6 * place))
        html = html[:start] + scrap + html[start + cut :]
    check(extract(html, url))


@seeded
@given(
    st.recursive(
        st.none() | st.floats() | st.integers() | st.text() | st.just("Review"),
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.dictionaries(
                st.sampled_from(
                    ["@type", "review", "reviewBody", "reviewRating", "ratingValue", "name", "positiveNotes", "@value"]
                ),
                inner,
            )
        ),
    )
)
def test_any_json_ld_gives_well_formed_results(data):
    check(extract(page(head=f'<script type="application/ld+json">{json.dumps(data)}</script>'), URL))


@seeded
@given(layouts, st.permutations(REVIEWS), st.integers(0, 30))
def test_order_and_wrapping_change_no_review(layout, reviews, depth):
    html = shop(layout, reviews).replace("<main>", "<div>" * depth + "<main>")
    found = extract(html, URL).reviews
    assert [review.text for review in found] == [review.text for review in reviews]
    soup = BeautifulSoup(html, "lxml")
    assert len({id(soup.select_one(review.locator)) for review in found}) == len(reviews)


@pytest.mark.parametrize("html", ["", " ", "\0", "just words", "<!-- -->", "<?xml version='1.0' encoding='x'?><a/>"])
def test_what_is_no_page_has_no_reviews(html):
    assert extract(html, URL) == Page(None, [])


def test_nesting_up_to_the_limit_is_read():
    deep = "<div>" * (limits.NESTING - 10)
    assert len(extract(shop(PLAIN).replace("<main>", deep + "<main>"), URL).reviews) == len(REVIEWS)
    layout = PLAIN | {"card": PLAIN["card"].replace("{paragraphs}", deep + "{text}" + deep.replace("<", "</"))}
    assert [review.text for review in extract(shop(layout), URL).reviews] == [review.text for review in REVIEWS]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "<div>" * (limits.NESTING - 1), "512 deep"),
        (lambda: "<div>" * 1_000_000, "512 deep"),
        (lambda: "<br>" * MOST_ELEMENTS, "elements"),
        (lambda: "<p " + " ".join(f"a{n}=1" for n in range(100_000)) + ">", "attributes"),
        (lambda: "é" * limits.BODY_BYTES, "10 MB"),
        (lambda: shop(PLAIN, many(limits.REVIEWS_IN_JOB + 1)), "1,000 reviews"),
    ],
)
def test_past_a_limit(make, message):
    with pytest.raises(InputError, match=message):
        extract(make(), URL)


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda n: shop(LAYOUTS["hashed-classes"], many(n)), id="reviews"),
        pytest.param(lambda n: shop(LAYOUTS["microdata"], many(n)), id="microdata"),
        pytest.param(lambda n: shop(PLAIN).replace("Love it", "a" * 2000 * n), id="one endless word"),
        pytest.param(lambda n: shop(PLAIN).replace("Love it", "1 \n" * 500 * n), id="numbers"),
        pytest.param(lambda n: shop(PLAIN).replace("Love it", "It was fine…<br>" * 10 * n), id="lines"),
        pytest.param(lambda n: shop(PLAIN).replace("Love it", "<p>4/5 <b>ok</b></p>" * 5 * n), id="ratings"),
        pytest.param(lambda n: page("<div><p>One of a long list</p><b>4/5</b></div>" * 5 * n), id="rated lines"),
        pytest.param(lambda n: page(("<div class='review'>" * (n // 2) + RATED + "</div>" * (n // 2)) * 9), id="depth"),
        pytest.param(lambda n: page("<a href='?page=2'>2</a>" * 10 * n), id="links"),
    ],
)
def test_time_grows_no_faster_than_the_page(make):
    cpu_seconds(make(5))
    assert cpu_seconds(make(800)) < 20 * cpu_seconds(make(100)) + 0.2
