import datetime

import pytest

from facetlens.extraction import extract
from tests.extraction.shops import LAYOUTS, REPLY, REVIEWS, URL, card, page

TEXTS = [review.text for review in REVIEWS]
STARS = '<span class="stars" aria-label="{stars} stars"></span>'
HEAD = '<span class="author">{name}</span><span class="date">{date}</span>'


def cards(inside, reviews=REVIEWS, attributes=""):
    return "".join(card(f'<div class="review" {attributes}>{inside}</div>', r, n) for n, r in enumerate(reviews))


def read(html, language="en-GB"):
    return extract(page(f"<div>{html}</div>").replace("en-GB", language), URL).reviews


@pytest.mark.parametrize(
    ("markup", "stars", "scale"),
    [
        ("<span>4,5 von 5 Sternen</span>", 4.5, 5),
        ("<span>8,7/10</span>", 8.7, 10),
        ("<div><b>7</b><small>/10</small></div>", 7, 10),
        ("<span>5 étoiles sur 5</span>", 5, 5),
        ("<span>5つ星のうち4.0</span>", 4, 5),
        ("<span>Scored 9.0</span>", 9, 10),
        ('<span role="img" aria-label="3 z 5 hvězdiček"></span>', 3, 5),
        ('<span role="img" aria-label="4 trên 5 sao"></span>', 4, 5),
        ('<i class="icon a-star-4-5"></i>', 4.5, 5),
        ('<span class="ui_bubble_rating bubble_35"></span>', 3.5, 5),
        ('<span class="rating three-stars"></span>', 3, 5),
        ('<img src="/img/rating-2.5.png">', 2.5, 5),
        ('<div class="stars"><div style="width: 70%"></div></div>', 3.5, 5),
        ('<div data-score="2"></div>', 2, 5),
        ('<div class="review-score">6,3</div>', 6.3, 10),
        ("<div>⭐️⭐️⭐️</div>", 3, 5),
        (
            "<div>" + '<i class="star full"></i>' * 3 + '<i class="star half"></i><i class="star empty"></i></div>',
            3.5,
            5,
        ),
        ("<div>" + '<svg><use href="#star"/></svg>' * 2 + '<svg><use href="#star-empty"/></svg>' * 3 + "</div>", 2, 5),
        ("<div>" + '<i class="star"></i>' * 5 + "</div><p>Verified Buyer</p><span>2/5</span>", 2, 5),
        ("<div>" + '<i class="star-empty"></i>' * 5 + "</div>", None, None),
        ("<span>3 of 5 people found this helpful</span>", None, None),
        ('<img alt="Photo 1 of 5" src="/a.jpg">', None, None),
    ],
)
def test_stars(markup, stars, scale):
    found = read(cards(markup + HEAD + "<p class='review-text'>{text}</p>"))
    assert [(review.text, review.stars, review.scale) for review in found] == [(text, stars, scale) for text in TEXTS]


def test_one_high_score_sets_the_scale_of_the_others():
    reviews = [REVIEWS[0]._replace(stars=9), REVIEWS[1]._replace(stars=3)]
    found = read(cards('<b class="score">{stars}</b>' + HEAD + "<p>{text}</p>", reviews))
    assert [(review.stars, review.scale) for review in found] == [(9, 10), (3, 10)]


@pytest.mark.parametrize(
    "row",
    [
        '<li><span>{0}</span><span class="stars" title="{1} out of 5"></span></li>',
        '<li><span class="rating-{1}0"></span> {0}</li>',
        "<li>{0}: {1}/5</li>",
        '<dt>{0}</dt><dd><div class="rating"><i style="width:{2}%"></i></div></dd>',
    ],
)
@pytest.mark.parametrize("order", ["{0}<p>{{text}}</p><ul>{1}</ul>", "<ul>{1}</ul><p>{{text}}</p>{0}"])
def test_sub_ratings_are_not_the_stars(row, order):
    rows = row.format("Quality", 2, 40) + row.format("Value for money", 3, 60)
    found = read(cards(HEAD + order.format(STARS, rows)))
    assert [(r.text, r.stars) for r in found] == [(r.text, r.stars) for r in REVIEWS]
    assert all(review.ratings == {"Quality": 2, "Value for money": 3} for review in found)


@pytest.mark.parametrize(
    ("written", "language", "date"),
    [
        ("Reviewed in Italy on 16 July 2022", "en", "2022-07-16"),
        ("Sept. 3rd, 2021", "en", "2021-09-03"),
        ("Rédigé le 1er janvier 2025", "fr", "2025-01-01"),
        ("vom 13. März 2019", "en", "2019-03-13"),
        ("5 de marzo de 2024", "es", "2024-03-05"),
        ("12 stycznia 2023", "pl", "2023-01-12"),
        ("7 мая 2020 г.", "ru", "2020-05-07"),
        ("2024年3月5日", "ja", "2024-03-05"),
        ("Oct, 2023", "en", "2023-10-01"),
        ("03/04/2024", "en-US", "2024-03-04"),
        ("03/04/2024", "en-GB", "2024-04-03"),
        ("03/04/24", "fr", "2024-04-03"),
        ("25/04/2024", "en-US", "2024-04-25"),
        ("31 February 2024", "en", None),
        ("1 May 2099", "en", None),
    ],
)
def test_dates(written, language, date):
    found = read(cards(f"{STARS}<div class='when'>{written}</div><p>{{text}}</p>"), language)
    assert [(r.text, r.date and r.date.isoformat()) for r in found] == [(text, date) for text in TEXTS]


@pytest.mark.parametrize(
    ("written", "days"),
    [
        ("3 days ago", 3),
        ("a week ago", 7),
        ("Yesterday", 1),
        ("il y a 2 semaines", 14),
        ("vor 5 Tagen", 5),
        ("3日前", 3),
    ],
)
def test_relative_dates(written, days):
    review = read(cards(f"{STARS}<div class='when'>{written}</div><p>{{text}}</p>"))[0]
    assert review.date == datetime.date.today() - datetime.timedelta(days)


def test_the_date_is_neither_of_the_stay_nor_in_the_text():
    inside = STARS + "<div class='a'>Date of stay: 2 May 2020</div><p>Bought on 1 June 2019. {text}</p><i>{date}</i>"
    assert [review.date for review in read(cards(inside))] == [review.date for review in REVIEWS]


@pytest.mark.parametrize(
    "sides",
    [
        "<div class='pros'>{0}</div><div class='cons'>{1}</div>",
        "<h4>Pros</h4><ul><li>{0}</li></ul><h4>Cons</h4><ul><li>{1}</li></ul>",
        "<p><b>Avantages :</b> {0}</p><p><b>Inconvénients :</b> {1}</p>",
        "<dl><dt>What do you like best?</dt><dd>{0}</dd><dt>What do you dislike?</dt><dd>{1}</dd></dl>",
    ],
)
@pytest.mark.parametrize("body", ["", "<div class='says'>{text}</div>"])
def test_pros_and_cons_are_parts_of_the_text(sides, body):
    inside = (
        STARS
        + HEAD
        + "<div class='job'>Room {number}</div>"
        + body
        + sides.format("Light, {title}", "Short cord, {title}")
    )
    for review, written in zip(read(cards(inside)), REVIEWS, strict=True):
        assert (review.pros, review.cons) == (f"Light, {written.title}", f"Short cord, {written.title}")
        assert review.text == f"{written.text}\n" * bool(body) + f"{review.pros}\n{review.cons}"


@pytest.mark.parametrize(
    "reply",
    [
        f"<div class='owner-response'><p>{REPLY}</p></div>",
        f"<div class='x'><b>Response from the owner</b></div><p>{REPLY}</p>",
        f"<p>Antwort von Example Shop: {REPLY}</p>",
        f"<div class='x'><h5>Example Shop replied</h5><p>{REPLY}</p></div>",
        f"<div class='x'>Dear customer, thank you for your review. {REPLY}</div>",
    ],
)
def test_a_reply_is_never_text_even_under_stars_alone(reply):
    reviews = [*REVIEWS[:2], REVIEWS[2]._replace(text="")]
    found = read(cards(STARS + HEAD + "<p>{text}</p>" + reply, reviews))
    assert [(r.text, r.stars) for r in found] == [(r.text, r.stars) for r in reviews]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Quiet.\n\nAnd it is\n    quick as well.", "Quiet.\nAnd it is quick as well."),
        ("It is <b>very</b> <i>qu</i>iet here.", "It is very quiet here."),
        ("It boils and then…<a>Pokaż całość</a>", "It boils and then…"),
        ("It boils and then... Read more", "It boils and then..."),
        (
            "It boils <span hidden>and then it clicks off.</span><button>More</button>",
            "It boils and then it clicks off.",
        ),
        ("(Translated by Google) It is quiet.<br><br>(Original)<br>Es ist leise.", "It is quiet."),
        ("[This review was collected as part of a promotion.] It is quiet.", "It is quiet."),
        ("It is quiet.<br>Pros: light<br>Cons: none", "It is quiet.\nPros: light\nCons: none"),
        ("It is quiet.<ul><li>light</li><li>cheap</li></ul>Buy it.", "It is quiet.\nlight\ncheap\nBuy it."),
        ("I wrote twice.<br>Response from support: none.", "I wrote twice.\nResponse from support: none."),
        ("10/10", "10/10"),
        ("It holds <em>more</em> than the last.", "It holds more than the last."),
        ("&lt;b&gt;Tea&lt;/b&gt; &amp; more tea", "<b>Tea</b> & more tea"),
    ],
)
def test_text(markup, text):
    reviews = [*REVIEWS, REVIEWS[0]._replace(text="@")]
    found = read(cards(STARS + HEAD + "<div class='review-text'>{text}</div>", reviews).replace("@", markup))
    assert [review.text for review in found] == [*TEXTS, text]


def test_teasers_and_hidden_copies_count_once():
    template = LAYOUTS["plain-names"]["card"]
    whole = "".join(card(template, review, n) for n, review in enumerate(REVIEWS))
    teasers = "".join(card(template.replace("{paragraphs}", "{cut}"), r, n) for n, r in enumerate(REVIEWS[:2]))
    html = f"<div hidden>{whole}</div><aside>{teasers}</aside><div id='list'>{whole}</div>"
    found = read(html)
    assert [review.text for review in found] == TEXTS
    assert all(review.locator.startswith("#list") for review in found)


def test_two_people_may_write_the_same_words():
    found = read(cards(STARS + HEAD + "<p>{text}</p>", [REVIEWS[2]] * 4 + [REVIEWS[0]]))
    assert [review.text for review in found] == ["Love it"] * 4 + [TEXTS[0]]


@pytest.mark.parametrize(
    ("attributes", "first"),
    [
        ('data-review-id="{id}"', "70001"),
        ('id="review-{id}"', "70001"),
        ('id="review-{number}"', None),
        ('data-review-id="{number}"', None),
        ('data-review-id="review-1{number}"', None),
        ('data-review-id="{name}"', None),
        ('data-review-id="5150"', None),
        ('data-reviewer-id="{id}"', None),
        ('id="ember{id}"', None),
    ],
)
def test_id_is_the_sites_own_and_not_a_position(attributes, first):
    found = read(cards(STARS + HEAD + "<p>{text}</p>", attributes=attributes))
    assert (len(found), found[0].id) == (len(REVIEWS), first)


def test_locator_is_the_extensions_stamp():
    found = read(cards(STARS + HEAD + "<p>{text}</p>", attributes='data-fl="{id}"'))
    assert found[0].locator == '[data-fl="70001"]'


def test_a_saved_shadow_root_is_read_and_a_template_is_not():
    html = cards(STARS + HEAD + "<p>{text}</p>")
    assert len(read(f"<x-reviews><template shadowrootmode='open'>{html}</template></x-reviews>")) == len(REVIEWS)
    assert read(f"<template>{html}</template>") == []


def test_votes_are_not_pros_and_cons():
    votes = "<div><span>Like</span></div><div class='positive'>Yes ({number})</div><div class='negative'>No (0)</div>"
    assert [(r.text, r.pros) for r in read(cards(STARS + HEAD + "<p>{text}</p>" + votes))] == [(t, "") for t in TEXTS]


def test_cards_in_the_rows_of_a_grid():
    rows = (cards(STARS + HEAD + "<p>{text}</p>", reviews) for reviews in (REVIEWS[:2], REVIEWS[2:4], REVIEWS[4:]))
    assert [review.text for review in read("".join(f"<div class='row'>{row}</div>" for row in rows))] == TEXTS
