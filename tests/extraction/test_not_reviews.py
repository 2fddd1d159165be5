import pytest

from facetlens.extraction import extract
from facetlens.records import Page
from tests.extraction.shops import LAYOUTS, REVIEWS, URL, card, page

LOOKALIKES = {
    "comments": (
        '<div id="comments"><h2>5 thoughts on “Steel Kettle review”</h2><ol>{}</ol></div>',
        """<li class="comment"><cite>{name}</cite><time>{date:%B %d, %Y}</time>
        <div class="comment-body">{paragraphs}</div>
        <a href="#reply">Reply</a></li>""",
    ),
    "comments with hashed classes": (
        "<h2>Join the discussion</h2><div>{}</div>",
        '<div class="xk"><div class="xa">{name}</div><div class="xb">{date}</div><p class="xc">{text}</p></div>',
    ),
    "comments under an editor's review": (
        '<div class="review-page"><h3>Comments</h3><div class="comment-list">{}</div></div>',
        '<div class="comment"><b class="author">{name}</b><span class="date">{date}</span><p>{text}</p></div>',
    ),
    "forum posts with rank stars": (
        '<div class="thread">{}</div>',
        """<div class="post"><div class="post_author">{name}<span>{row:<img src="/star.png">|}</span></div>
        <span class="post_date">{date:%d-%m-%Y}</span><div class="post_body">{text}</div></div>""",
    ),
    "questions in a review widget": (
        '<div class="reviews-widget"><h2>Reviews</h2>{}</div>',
        """<div class="review question"><span class="author">{name}</span><span class="date">{date}</span>
        <p>Can I order part {number} for my kettle on its own?</p></div>""",
    ),
    "teasers of articles": (
        "<h2>Latest reviews</h2><div>{}</div>",
        """<article class="review-teaser"><h3><a href="/reviews/{id}">{title}</a></h3><p>By {name}</p>
        <time>{date:%B %d, %Y}</time><p class="excerpt">{text}</p></article>""",
    ),
    "search results that quote a review": (
        "<h2>Best cafés nearby</h2><ul>{}</ul>",
        """<li class="result"><h3><a href="/biz/{id}">Café {number}</a></h3>
        <span aria-label="4.{stars} star rating"></span>
        <span>({id} reviews)</span><p class="review-snippet">“{text}”</p></li>""",
    ),
    "products with whole stars": (
        "<h2>Top rated</h2><div>{}</div>",
        """<div class="card"><a href="/p/{id}">Kettle {number}</a><div class="stars">{row:★|☆}</div>
        <p>A great kettle of {number} litres, very easy to fill.</p><b>$2{number}.00</b></div>""",
    ),
    "a histogram": (
        '<div class="reviews"><h2>Customer reviews</h2>{}</div>',
        """<div class="review-bar"><span class="stars">{stars} stars</span>
        <span>{percent}% of our customers gave this rating</span></div>""",
    ),
    "news": (
        "<h2>From our blog</h2><div>{}</div>",
        "<div class='entry'><h3>{title}</h3><span>{date:%d %B %Y}</span><p>{text}</p></div>",
    ),
}
EMPTY = {
    "nothing": "",
    "no reviews yet": """<div class="reviews"><h2>Reviews</h2><div class="stars">☆☆☆☆☆</div>
        <p>There are no reviews yet. Be the first to review this product.</p></div>""",
    "only a summary": """<div class="review-summary"><h2>Customer Reviews</h2>
        <span aria-label="4 out of 5 stars"></span>
        <p>Based on 3 reviews</p><p>We would love to hear what you thought of it.</p></div>""",
    "only a form": """<form class="review-form"><b>Your Name</b><div class="rating">★★★★★</div>
        <p>Tell us what was good and what was not.</p><textarea></textarea></form>""",
}


@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize("name", LOOKALIKES)
def test_lookalikes_are_left_alone(name, count):
    around, template = LOOKALIKES[name]
    html = page(around.format("".join(card(template, review, n) for n, review in enumerate(REVIEWS[:count]))))
    assert extract(html, "https://shop.example/steel-kettle-review") == Page(None, [])


@pytest.mark.parametrize("name", EMPTY)
def test_a_product_without_reviews_has_none(name):
    assert extract(page(EMPTY[name]), URL) == Page(None, [])


@pytest.mark.parametrize("name", ["comments", "search results that quote a review", "products with whole stars"])
def test_a_longer_list_of_lookalikes_does_not_hide_the_reviews(name):
    around, template = LOOKALIKES[name]
    others = "".join(
        card(template, r._replace(text=f"I was here at number {n}."), n) for n, r in enumerate(REVIEWS * 4)
    )
    reviews = "".join(card(LAYOUTS["hashed-classes"]["card"], review, n) for n, review in enumerate(REVIEWS[:3]))
    found = extract(page(f"<div>{reviews}</div><aside>{around.format(others)}</aside>"), URL).reviews
    assert [review.text for review in found] == [review.text for review in REVIEWS[:3]]
