"""The comparison page, inside the extension."""

import csv
import datetime
import json
import re
import socket
from dataclasses import asdict, replace

import pytest
from playwright.sync_api import expect

from facetlens.results import Cautions, Cell, Comparison, EntityInfo, Hazard, Quote, Standing, Trend
from tests.browser.sites import BREAKFAST, FILTHY, FRIENDLY, POOL

MARKUP = '<img src=x onerror="document.title=1"></style></title><b>'
POOR = "The breakfast was cold and tasteless."


def call(page, method, *arguments):
    script = "async ([method, values]) => (await import('/api/extension.js')).api[method](...values)"
    return page.evaluate(script, [method, list(arguments)])


def stock(reader, entities, dimensions=("breakfast",), name="Lisbon"):
    """Opens a shortlist of these entities, each given as its reviews' texts by date."""
    page = reader.open(reader.extension_url("compare/index.html"))
    shortlist = call(page, "createShortlist", name)["id"]
    call(page, "updateShortlist", shortlist, {"dimensions": [{"text": text, "weight": 1} for text in dimensions]})
    for title, texts in entities.items():
        reviews = [{"text": text, "date": date} for date, text in texts.items()]
        result = call(page, "analyse", {"entity": {"key": title, "name": title, "kind": "hotel"}, "reviews": reviews})
        call(page, "addToShortlist", shortlist, result["entity"]["id"])
    page.goto(reader.extension_url(f"compare/index.html?shortlist={shortlist}"))
    page.get_by_role("table").wait_for()
    return page


@pytest.fixture
def page(reader):
    return stock(
        reader,
        {
            "Lantern House": {"2024-03-01": POOR, "2026-05-01": BREAKFAST[2]},
            "Quay View": {"2026-06-01": FILTHY[2]},
            "Hotel Lantern": {"2026-07-01": FRIENDLY[2]},
        },
    )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def enter(page, field, text):
    page.get_by_role("textbox", name=field).fill(text)
    page.keyboard.press("Enter")


def exported(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes().decode()


def test_shortlists_are_named_switched_and_deleted(page):
    press(page, "Rename")
    enter(page, "Name", "Lisbon in May")
    expect(page.get_by_role("heading", level=1)).to_have_text("Lisbon in May")
    expect(page.get_by_role("button", name="Rename")).to_be_focused()

    press(page, "New shortlist")
    enter(page, "Name", "Porto")
    press(page, "Add from your library")
    page.get_by_role("checkbox", name="Quay View").check()
    page.keyboard.press("Escape")
    expect(page.get_by_role("rowheader")).to_contain_text(["Quay View"])
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Porto")
    expect(page.locator(".verdict")).to_contain_text("Add another to compare")

    page.get_by_role("combobox", name="Shortlist").select_option(label="Lisbon in May")
    expect(page.get_by_role("rowheader")).to_have_count(3)
    press(page, "Delete")
    press(page, "Delete shortlist")
    expect(page.get_by_role("heading", level=1)).to_have_text("Porto")
    assert len(call(page, "entities")) == 3


def test_an_entity_is_renamed_removed_and_merged_and_each_can_be_undone(page):
    rows = page.get_by_role("rowheader")
    press(page, "Edit Quay View")
    enter(page, "Name", "The cheap one")
    press(page, "Edit The cheap one")
    press(page, "Remove from this shortlist")
    expect(rows).to_have_count(2)
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(rows).to_have_count(3)

    def merge():
        press(page, "Edit Lantern House")
        expect(page.get_by_label("Merge with").locator(":checked")).to_contain_text("Hotel Lantern")
        press(page, "Merge")
        expect(rows.filter(has_text="Lantern")).to_have_text([re.compile("Lantern House.*3 reviews")])

    merge()
    press(page, "Undo")
    expect(rows).to_have_count(3)
    merge()
    page.reload()
    press(page, "Edit Lantern House")
    press(page, "Separate Hotel Lantern")
    expect(rows.filter(has_text="Lantern House")).to_contain_text("2 reviews")
    expect(rows).to_have_count(3)


def test_everything_is_exported_and_deleted_only_when_confirmed(page):
    press(page, "Library")
    everything = json.dumps(json.loads(exported(page, "Export everything")))
    assert all(words in everything for words in ["Lisbon", "Quay View", POOR])

    press(page, "Delete everything…")
    page.keyboard.press("Enter")
    press(page, "Delete Quay View")
    press(page, "Delete")
    expect(page.get_by_role("checkbox")).to_have_count(2)

    press(page, "Delete everything…")
    press(page, "Delete everything")
    expect(page.get_by_role("heading", name="Nothing to compare yet")).to_be_visible()
    assert call(page, "entities") == call(page, "shortlists") == []


def test_dates_narrow_the_reviews_and_quotes_open_by_keyboard(page):
    cell = page.get_by_role("button", name="Lantern House, breakfast")
    expect(cell).to_contain_text("1 for · 1 against")
    cell.press("Enter")
    expect(page.get_by_role("dialog").locator(".side.negative")).to_contain_text(f"{POOR}1 Mar 2024")
    page.keyboard.press("Escape")
    expect(cell).to_be_focused()

    page.get_by_label("Reviews from").select_option("custom")
    page.get_by_label("From", exact=True).fill("2026-01-01")
    expect(cell).to_contain_text("1 for · 0 against")
    expect(page.locator(".verdict")).to_contain_text("from 1 Jan 2026")
    page.get_by_label("To", exact=True).fill("2026-05-31")
    expect(page.get_by_role("row", name="Quay View")).to_contain_text("no reviews to read")
    page.get_by_label("Reviews from").select_option("any")
    expect(cell).to_contain_text("1 for · 1 against")


def test_dimensions_are_not_doubled_and_can_all_be_removed(page):
    enter(page, "Add something that matters", " Breakfast ")
    expect(page.get_by_text("You already have")).to_be_visible()
    press(page, "Remove breakfast")
    expect(page.get_by_role("columnheader")).to_have_text(["Ranking", "Overall"])
    assert len(exported(page, "Export CSV").splitlines()) == 4


def test_recomendr_shows_the_words_that_it_counted(page):
    page.get_by_label("Scored by").select_option("recomendr")
    expect(page.locator(".legend")).to_contain_text("Recomendr")
    page.get_by_role("button", name="Lantern House, breakfast").click()
    expect(page.get_by_role("dialog")).to_contain_text("delicious +1")


def test_what_another_tab_adds_appears_on_coming_back(page):
    added = call(page, "analyse", {"entity": {"key": "new", "name": "Pool House"}, "reviews": [{"text": POOL[2]}]})
    call(page, "addToShortlist", call(page, "shortlists")[0]["id"], added["entity"]["id"])
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("rowheader", name="Pool House")).to_be_visible()


def test_a_lost_server_leaves_no_stale_ranking_and_loses_nothing_typed(reader, tap):
    page = stock(reader, {"Quay View": {"2026-06-01": POOR}})
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        reader.use_server(f"http://127.0.0.1:{unanswered.getsockname()[1]}")
        enter(page, "Add something that matters", "staff")
        expect(page.get_by_role("heading", name="The server is not running")).to_be_visible()
    expect(page.get_by_role("table")).to_have_count(0)
    expect(page.get_by_role("button", name="Export CSV")).to_be_disabled()
    reader.use_server(tap.url)
    press(page, "Try again")
    expect(page.get_by_role("columnheader", name="staff")).to_be_visible()


def answer_with(tap, comparison):
    """The drawing is under test here, so the server's ranking is swapped for one with known findings."""

    def rewrite(body):
        if b'"ranking"' not in body:
            return body
        return json.dumps(json.loads(body) | {"result": asdict(comparison)}, default=str).encode()

    tap.rewrite = rewrite


def example(name="Quay View", dimension="breakfast", words=POOR, url="https://stays.example/quay-view"):
    quote = Quote(words, "negative", "r1", datetime.date(2026, 8, 2), url)
    cell = Cell(4.0, 2.5, 6.0, 9, 4, 5, [quote], disputed=True, trend=Trend(datetime.date(2026, 8, 1), 8.0, 2.0))
    cautions = Cautions([Hazard("theft", "Theft", 3, [quote] * 3)], [[quote, quote]], [quote])
    first = Standing(EntityInfo("a", name, "hotel", url, 12), 7.0, 6.0, 8.0, 12, {dimension: cell}, cautions)
    silent = {dimension: Cell(None, None, None, 0, 0, 0, [])}
    second = Standing(EntityInfo("b", "Inn", "hotel", None, 2), 5.0, 3.0, 7.0, 2, silent, Cautions([], [], []))
    return Comparison("a", False, False, f"{name} leads.", [first, second])


def test_findings_are_drawn_in_words_as_well_as_bars(reader, tap):
    answer_with(tap, example())
    page = stock(reader, {"Quay View": {"2026-06-01": POOR}})
    expect(page.locator(".verdict")).to_have_text("Best match Quay ViewQuay View leads.")
    cell = page.get_by_role("button", name="Quay View, breakfast")
    expect(cell).to_have_accessible_name(
        re.compile(r"4\.0 out of 10, likely 2\.5 to 6\.0\. 4 for · 5 against Worse lately Opinions split")
    )
    track, interval = (cell.locator(part).bounding_box() for part in [".track", ".range"])
    assert (interval["x"] - track["x"]) / track["width"] == pytest.approx(0.25, abs=0.01)
    assert interval["width"] / track["width"] == pytest.approx(0.35, abs=0.01)
    expect(page.get_by_role("row", name="Inn")).to_contain_text("not mentioned")
    expect(page.get_by_role("region", name="Warnings")).to_contain_text("Quay View · 3 of 12 reviews")
    expect(page.get_by_role("region", name="Worth a look").get_by_role("button")).to_have_count(2)

    cell.click()
    expect(page.get_by_role("dialog")).to_contain_text("Reviews since 1 Aug 2026 score 2.0; earlier ones score 8.0.")
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_attribute(
        "href", "https://stays.example/quay-view#:~:text=The%20breakfast%20was%20cold%20and%20tasteless."
    )

    for doubt in ["too_close_to_call", "too_few_reviews"]:
        answer_with(tap, replace(example(), **{doubt: True}))
        page.reload()
        expect(page.locator(".verdict h2")).to_have_text(doubt.replace("_", " ").capitalize())


def test_text_stays_text_on_the_page_and_in_both_exports(reader, tap):
    name, dimension, words = f"=1+1 {MARKUP}", "@price", f'Café, "so-so";=2+2 {MARKUP}'
    answer_with(tap, example(name, dimension, words, url="javascript:document.title=1"))
    page = stock(reader, {"Quay View": {"2026-06-01": POOR}}, [dimension], name=MARKUP)

    table = exported(page, "Export CSV")
    assert table.startswith("\ufeff")
    first, second = csv.DictReader(table[1:].splitlines(keepends=True))
    assert (first["name"], first["dimension"]) == (f"'{name}", f"'{dimension}")
    assert (first["score"], first["against"], first["warnings"]) == ("4", "5", "Theft (3)")
    assert first["quotes_against"] == "“" + words.replace(";=", ";'=") + "” (2026-08-02)"
    assert (second["score"], second["note"]) == ("", "Not mentioned.")

    report = exported(page, "Export a page to share")
    requests = []
    friend = reader.context.new_page()
    friend.on("request", lambda request: requests.append(request.url))
    friend.set_content(report)
    assert friend.title() == MARKUP
    for shown in [page, friend]:
        expect(shown.locator(".nameplate .name").first).to_have_text(name)
        expect(shown.locator("blockquote").first).to_have_text(words)
        expect(shown.locator("[onerror], [href^=javascript]")).to_have_count(0)
    expect(friend.locator("script, button")).to_have_count(0)
    target = friend.get_by_role("link", name=f"{dimension}: 4.0").get_attribute("href")
    expect(friend.locator(target)).to_contain_text(words)
    expect(friend.locator(".grid")).to_have_css("overflow-x", "auto")
    assert requests == []


def test_a_phone_sized_window_needs_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".grid").evaluate("(grid) => grid.scrollWidth <= grid.clientWidth")
