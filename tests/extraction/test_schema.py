import json

import pytest
from bs4 import BeautifulSoup

from facetlens.extraction import extract
from tests.extraction.shops import REVIEWS, URL, card, page


def json_ld(reviews=REVIEWS, **product):
    items = [
        {
            "@type": "Review",
            "author": {"@type": "Person", "name": "Shopper A."},
            "name": review.title,
            "reviewBody": review.text,
            "datePublished": f"{review.date}T09:00:00Z",
            "reviewRating": {"ratingValue": str(review.stars * 2), "bestRating": 10},
        }
        for review in reviews
    ]
    data = {"@graph": [{"@type": "Product", "name": "Steel Kettle", "review": items} | product]}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def shown(template):
    return "".join(card(template, review, n) for n, review in enumerate(REVIEWS))


def test_data_is_tied_to_cards_that_nothing_else_marks():
    html = page(shown("<div class='a'><p>{text}</p></div>"), json_ld())
    found = extract(html, URL).reviews
    assert [(r.text, r.stars, r.scale, r.date) for r in found] == [(r.text, r.stars * 2, 10, r.date) for r in REVIEWS]
    assert all(r.text[:7] in BeautifulSoup(html, "lxml").select_one(r.locator).text for r in found)


def test_cards_that_the_data_omits_are_read_too():
    html = page(shown("<div class='a'><time>{date}</time><p>{text}</p></div>"), json_ld(REVIEWS[:2]))
    found = extract(html, URL).reviews
    assert [(r.text, r.stars) for r in found] == [
        (r.text, r.stars * 2 if n < 2 else None) for n, r in enumerate(REVIEWS)
    ]


def test_data_completes_a_text_that_the_card_cuts():
    html = page(shown("<div class='review'><time>{date}</time><p>{cut}</p></div>"), json_ld())
    assert [review.text for review in extract(html, URL).reviews] == [review.text for review in REVIEWS]


@pytest.mark.parametrize("broken", ['{"@type": "Review",', "[" * 100_000, "null", '{"@type": 7, "review": [[], 1]}'])
def test_a_broken_block_loses_nothing_else(broken):
    found = extract(page(head=f'<script type="application/ld+json">{broken}</script>{json_ld()}'), URL)
    assert [(r.title, r.text, r.locator) for r in found.reviews] == [(r.title, r.text, None) for r in REVIEWS]
    assert (found.entity.name, found.entity.kind) == ("Steel Kettle", "product")


def test_reviews_without_text_are_none():
    assert extract(page(head=json_ld([review._replace(text="") for review in REVIEWS])), URL).reviews == []


def test_markup_and_unstorable_characters_are_taken_out():
    written = REVIEWS[0]._replace(text="Tea &amp; toast\0\ud83d.<br>All <b>fine</b>.", stars=float("nan"))
    [review] = extract(page(head=json_ld([written])), URL).reviews
    assert (review.text, review.stars) == ("Tea & toast.\nAll fine.", None)


@pytest.mark.parametrize(
    ("given", "kind"),
    [
        ("Hotel", "hotel"),
        (["Place", "https://schema.org/Restaurant"], "restaurant"),
        ("Book", "other"),
        ("Store", None),
    ],
)
def test_kind(given, kind):
    assert extract(page(head=json_ld(**{"@type": given})), URL).entity.kind == kind


def test_name_is_not_the_shops_or_a_related_products():
    others = [{"@type": "Product", "name": "Glass teapot"}, {"@type": "Store", "name": "Acme", "aggregateRating": {}}]
    head = f'<script type="application/ld+json">{json.dumps(others)}</script>'
    html = page(shown("<div class='review'><b>{stars}/5</b><p>{text}</p></div>"), head)
    assert extract(html, URL).entity.name == "Steel Kettle"


def test_unseen_reviews_of_several_products_are_not_one_entitys():
    assert extract(page(head=json_ld(REVIEWS[:2]) + json_ld(REVIEWS[2:], name="Glass teapot")), URL).reviews == []
