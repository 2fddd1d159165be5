"""A made-up shop that shows the same reviews in many kinds of markup."""

import datetime
import tomllib
from pathlib import Path
from typing import NamedTuple

URL = "https://shop.example/products/steel-kettle"
LAYOUTS = tomllib.loads(Path(__file__).with_name("layouts.toml").read_text("utf-8"))


class Written(NamedTuple):
    title: str
    text: str
    stars: int
    date: datetime.date


REVIEWS = [
    Written(
        "Boils fast, looks good",
        "It boils a full litre in three minutes and the handle stays cool.\nMy only wish is a longer cord.",
        4,
        datetime.date(2025, 3, 14),
    ),
    Written("Disappointing", "The lid jammed after a week and now it leaks at the base.", 1, datetime.date(2025, 2, 3)),
    Written("Great Value", "Love it", 5, datetime.date(2024, 12, 25)),
    Written(
        "Response from support was slow",
        "Louder than my old one, though it pours well. I paid $30 and would give the filter 2 out of 5.",
        3,
        datetime.date(2024, 11, 9),
    ),
    Written("Does the job", "Nothing special, but the tea gets made every morning.", 2, datetime.date(2024, 7, 1)),
]
REPLY = "We have passed this on to the workshop, which will write to you about a replacement part within the week."

PAGE = """<!doctype html><html lang="en-GB"><head><title>Steel Kettle | Example Shop</title>{head}</head><body>
<header><a href="/">Example Shop</a><nav><a href="/kitchen">Kitchen</a><a href="/garden">Garden</a></nav></header>
<main><section><h1>Steel Kettle</h1>
<div class="product-rating"><span class="stars" aria-label="4.2 out of 5 stars"></span><a href="#r">(57)</a></div>
<p class="price">£29.00</p><p>A brushed steel kettle with a washable filter. Order today and get it by 3 May 2026.</p>
</section>
<section><h2>You may also like</h2><ul class="grid">{related}</ul></section>
<section><h2>Questions</h2>{questions}</section>
<section>{reviews}</section></main>
<footer><p>Example Shop is made up. All rights reserved, 1 January 2026.</p></footer></body></html>"""
RELATED = "".join(
    f"""<li class="tile"><h3><a href="/products/{number}">{name}</a></h3><p>{blurb}</p>
    <span class="price">£{number}.99</span>
    <span class="star-rating" aria-label="Rated {stars} out of 5"></span><span>({number} reviews)</span></li>"""
    for number, name, stars, blurb in [
        (12, "Two-slot toaster", 4.6, "Wide slots take crumpets, bagels and doorstep slices alike."),
        (13, "Glass teapot", 5, "Watch the leaves unfurl through heatproof borosilicate glass."),
        (14, "Milk frother", 4, "Whips warm or cold milk into a thick foam in seconds."),
        (15, "Egg cooker", 3.9, "Steams six at once, from runny to hard, then switches off."),
        (16, "Bread bin", 4.5, "Keeps two large loaves fresh under a bamboo lid."),
        (17, "Mug tree", 5, "Holds half a dozen cups within easy reach of the sink."),
    ]
)
QUESTIONS = "".join(
    f"""<div class="qa"><p class="q">{question}</p><span class="by">Shopper Q.</span><time>2 June 2025</time>
    <p class="a">{answer}</p></div>"""
    for question, answer in [
        ("Does it switch itself off?", "Yes, as soon as the water boils or if it runs dry."),
        ("Is there any plastic inside?", "Only the filter's frame and the window of the gauge."),
        ("Can it be used abroad?", "With an adapter, in countries whose mains run at 230 volts."),
    ]
)


class Row:
    """In a layout, `{row:ON|OFF}` is a row of five icons."""

    def __init__(self, stars):
        self.stars = stars

    def __format__(self, icons):
        on, off = icons.split("|")
        return on * self.stars + off * (5 - self.stars)


def card(template, review, number, reply=""):
    paragraphs = review.text.split("\n")
    return template.format(
        title=review.title,
        text="<br>".join(paragraphs),
        paragraphs="".join(f"<p>{paragraph}</p>" for paragraph in paragraphs),
        cut=review.text[:30].split("\n")[0] + "…" if len(review.text) > 30 else review.text,
        stars=review.stars,
        percent=review.stars * 20,
        row=Row(review.stars),
        date=review.date,
        name=f"Shopper {chr(65 + number % 26)}.",
        number=number + 1,
        id=70001 + number * 37,
        reply=reply.format(words=REPLY),
    )


def page(reviews="", head=""):
    return PAGE.format(head=head, related=RELATED, questions=QUESTIONS, reviews=reviews)


def shop(layout, reviews=REVIEWS):
    """The owner answers every second review."""
    cards = (card(layout["card"], review, n, layout.get("reply", "") * (n % 2)) for n, review in enumerate(reviews))
    return page(layout.get("list", "<h2>Customer reviews</h2><div>{}</div>").format("".join(cards)))
