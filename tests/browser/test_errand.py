"""A traveller has five hotels open on two sites, all with the same stars, and wants to sleep."""

import re

from playwright.sync_api import expect

from tests.browser.sites import hotel

QUIET = [
    "The room was wonderfully quiet at night and we slept very well.",
    "Very quiet at night, even with the window open.",
    "It is so peaceful and quiet that we overslept twice.",
    "Our room at the back was perfectly quiet all night.",
    "Lovely and quiet at night, and the bed was comfortable too.",
    "We had a quiet room and a great night’s sleep.",
]
NOISY = [
    "The room was terribly noisy at night and we could not sleep.",
    "Loud music from the bar kept us awake all night.",
    "Awful traffic noise the whole night long.",
    "Far too noisy at night, with doors slamming until three.",
    "The noise from the street was unbearable after midnight.",
    "We had a noisy room and a dreadful night’s sleep.",
]
TASTY = [
    "The breakfast was delicious.",
    "An excellent breakfast with fresh bread every day.",
    "We loved the generous breakfast buffet.",
    "Breakfast is superb, especially the pancakes.",
    "Great coffee and a wonderful breakfast.",
    "They serve the best breakfast in town.",
]
STALE = [
    "The breakfast was awful.",
    "A poor breakfast of stale bread and cold eggs.",
    "We hated the tasteless breakfast buffet.",
    "Breakfast is terrible, so eat somewhere else.",
    "Bad coffee and a disappointing breakfast.",
    "They serve the worst breakfast in town.",
]
HANDY = ["The location is good for the station.", "A good location near the museums.", "It is close to the shops."]
BUGS = "There were bed bugs in our bed and we were bitten all over."


def reviews(*columns):
    return [(4, f"Stay {number}", " ".join(parts)) for number, parts in enumerate(zip(*columns, strict=True), 1)]


def shortlist(reader, url, markup, count):
    page = reader.rate(url, markup)
    page.get_by_role("button", name="Add to shortlist").click()
    expect(page.get_by_role("button", name=f"Compare ({count})")).to_be_visible()
    return page


def test_the_travellers_errand(reader):
    # She shortlists while browsing. Fern Court has a second page, and is also listed on the other site.
    fern, fern_url = reviews(QUIET, STALE), "https://stays.example/hotels/fern-court"
    reader.serve(f"{fern_url}?page=2", hotel(fern[2:4], "Fern Court"))
    page = shortlist(reader, fern_url, hotel(fern[:2], "Fern Court", '<a rel="next" href="?page=2">Next</a>'), 1)
    page.get_by_role("button", name="Read more reviews").click()
    expect(page.locator(".overview")).to_contain_text("4 reviews read")
    shortlist(reader, "https://stays.example/hotels/tram-stop", hotel(reviews(NOISY, TASTY), "Tram Stop"), 2)
    shortlist(reader, "https://stays.example/hotels/dock-lodge", hotel(reviews([*NOISY[:4], BUGS]), "Dock Lodge"), 3)
    shortlist(reader, "https://beds.example/h/plain-rooms", hotel(reviews(HANDY), "Plain Rooms"), 4)
    page = shortlist(reader, "https://beds.example/h/fern", hotel(fern[4:], "The Fern Court Hotel"), 5)

    with reader.context.expect_page() as opened:
        page.get_by_role("button", name="Compare (5)").click()
    page = opened.value
    names = page.locator(".nameplate .name")
    expect(names).to_have_count(5)

    page.get_by_role("button", name="Edit Fern Court").click()
    page.get_by_role("button", name="Merge").click()
    expect(names).to_have_count(4)
    expect(page.get_by_role("rowheader", name="Fern Court")).to_contain_text("6 reviews")

    # She says what matters, and the ranking follows.
    field = page.get_by_role("textbox", name="Add something that matters")
    field.fill("quiet at night")
    field.press("Enter")
    expect(page.get_by_role("columnheader", name="quiet at night")).to_be_visible()
    expect(names.first).to_have_text("Fern Court")
    expect(page.locator(".verdict")).to_contain_text("Fern Court")
    expect(page.get_by_role("row", name="Plain Rooms")).to_contain_text("not mentioned")

    page.get_by_role("group", name="Ideas").get_by_role("button", name="breakfast").click()
    page.get_by_role("slider", name="Weight of breakfast").press("End")
    expect(page.get_by_role("columnheader", name="breakfast ×5")).to_be_visible()
    expect(names.first).to_have_text("Tram Stop")
    page.get_by_role("slider", name="Weight of breakfast").press("Home")
    page.get_by_role("slider", name="Weight of quiet at night").press("End")
    expect(page.get_by_role("columnheader", name="quiet at night ×5")).to_be_visible()
    expect(names.first).to_have_text("Fern Court")

    # She checks it for herself: quotes from both sites, each leading back to its page.
    expect(page.get_by_role("region", name="Warnings")).to_contain_text(re.compile(f"Dock Lodge.*{BUGS}"))
    page.get_by_role("button", name="Fern Court, quiet at night").click()
    quote = page.get_by_role("dialog").get_by_role("listitem").filter(has_text="stays.example").first
    words = quote.locator("blockquote").inner_text()
    assert words in QUIET
    with reader.context.expect_page() as opened:
        quote.get_by_role("link").click()
    expect(opened.value.get_by_text(words)).to_be_visible()
    page.bring_to_front()
    page.keyboard.press("Escape")

    # She comes back later, finds it as she left it, and sends it to a friend.
    page.close()
    page = reader.open(reader.extension_url("compare/index.html"))
    expect(page.get_by_role("slider", name="Weight of quiet at night")).to_have_value("5")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export a page to share").click()
    friend = reader.open("https://mail.example/hotels.html", download.value.path().read_text(encoding="utf-8"))
    expect(friend.get_by_role("rowheader").first).to_contain_text("Fern Court")
    expect(friend.get_by_text(words).first).to_be_visible()
