import re
import socket

from playwright.sync_api import expect

from tests.browser.sites import BREAKFAST, FILTHY, FIRST, FRENCH, LATER, URL, highlighted, hotel

COLD_BREAKFAST = (2, "Poor start", "The breakfast was terrible. We ate in town after the first day.")
BUGS = (1, "Bitten", "There were bed bugs in our bed and we were bitten all over during the night.")


def add_dimension(page, text):
    page.get_by_role("textbox", name="What matters to you").press_sequentially(text)
    page.keyboard.press("Enter")


def test_the_panel_sums_up_the_entity_and_folds_away(reader):
    page = reader.rate(URL, hotel([*FIRST, BREAKFAST, FRENCH, BUGS]))
    panel = page.get_by_role("complementary", name="FacetLens")

    expect(panel.get_by_role("heading", name="Lantern House")).to_be_visible()
    expect(panel.locator(".overview")).to_contain_text("5 reviews read")
    expect(panel.locator(".overview")).to_contain_text("Skipped: 1 not in English")
    expect(panel.get_by_role("button", name=re.compile(r"^Service, \d\.\d out of 5, \d review"))).to_be_visible()
    expect(panel.get_by_text("friendly staff ×2")).to_be_visible()
    warning = panel.locator("details", has_text="Bed bugs").first
    warning.locator("summary").click()
    expect(warning.locator("q").first).to_contain_text("bed bugs in our bed")

    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    page.keyboard.press("Enter")
    expect(panel).to_be_focused()
    panel.get_by_role("button", name="Close").click()
    expect(page.locator("facetlens-badges, facetlens-panel")).to_have_count(0)


def test_no_server_no_reviews_and_a_failed_job_each_say_what_to_do(reader, tap):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        reader.use_server(f"http://127.0.0.1:{unanswered.getsockname()[1]}")
        page = reader.rate(URL, hotel())
        expect(page.get_by_role("alert")).to_contain_text(re.compile("not running.*facetlens serve"))

    reader.use_server(tap.url)
    tap.rewrite = lambda body: body.replace(b'"done"', b'"failed"')
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("alert")).to_contain_text("The job failed")

    tap.rewrite = lambda body: body
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("facetlens-badges")).to_have_count(len(FIRST))
    expect(page.get_by_role("alert")).to_have_count(0)

    empty = reader.rate("https://news.example/", "<h1>Weather</h1><p>Rain is expected in the north by evening.</p>")
    expect(empty.locator(".notice")).to_contain_text(re.compile("No reviews on this page.*select any text"))


def test_progress_shows_while_the_job_runs(reader, tap):
    tap.open.clear()
    page = reader.open(URL, hotel())
    reader.click_toolbar(page)
    expect(page.get_by_role("progressbar")).to_be_visible()
    tap.open.set()
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_a_typed_dimension_becomes_badges_and_steps_through_its_reviews(reader):
    shortcuts = "<script>keys = 0; addEventListener('keydown', () => keys++)</script>"
    page = reader.rate(URL, hotel([BREAKFAST, FILTHY, COLD_BREAKFAST], head=shortcuts))
    add_dimension(page, "breakfast")

    good, silent, bad = page.locator(".review").all()
    expect(good.get_by_role("button", name="breakfast: good")).to_be_visible()
    expect(bad.get_by_role("button", name="breakfast: bad")).to_be_visible()
    expect(silent.get_by_role("button", name="breakfast")).to_have_count(0)
    assert page.evaluate("keys") == 0

    for place, words in [(1, "delicious"), (2, "terrible"), (1, "delicious")]:
        page.get_by_role("button", name=re.compile("^breakfast, ")).click()
        expect(page.locator(".stepper")).to_contain_text(f"{place} of 2")
        assert words in " ".join(highlighted(page))

    page.get_by_role("button", name="Remove breakfast").click()
    expect(page.locator(".dimension")).to_have_count(0)


def test_dimensions_stay_text_and_are_remembered_for_their_kind(reader):
    typed = "<img src=x> breakfast"
    add_dimension(first := reader.rate(URL, hotel()), typed)
    expect(first.locator(".dimensions .name")).to_have_text(typed)

    shop = reader.rate("https://shop.example/kettle", hotel(LATER, "Kettle").replace("/Hotel", "/Product"))
    expect(shop.locator(".dimensions .name")).to_have_count(0)
    other = reader.rate("https://stays.example/hotels/quay-view", hotel(LATER, "Quay View"))
    expect(other.locator(".dimensions .name")).to_have_text(typed)


def test_the_panel_and_a_links_menu_add_to_the_same_shortlist(reader, tap):
    page = reader.rate(URL, hotel())
    page.get_by_role("button", name="Add to shortlist").click()
    expect(page.get_by_role("button", name="Compare (1)")).to_be_visible()

    tap.pages["/quay-view"] = hotel(LATER, "Quay View")
    reader.choose_from_menu(page, "link", linkUrl=f"{tap.url}/quay-view")
    expect(page.locator(".notice")).to_contain_text(re.compile("Added to Hotels.*Quay View, with 3 reviews"))
    reader.wait_until(lambda: all("quay-view" not in tab.url for tab in reader.context.pages))

    expect(page.get_by_role("button", name="Compare (2)")).to_be_visible()
    page.get_by_role("button", name="On your shortlist").click()
    expect(page.get_by_role("button", name="Compare (1)")).to_be_visible()


def test_read_more_reviews_adds_the_next_page_to_the_totals(reader):
    reader.serve(f"{URL}?page=2", hotel(LATER))
    page = reader.rate(URL, hotel(extra='<a rel="next" href="?page=2">Next</a>'))
    page.get_by_role("button", name="Read more reviews").click()
    expect(page.locator(".overview")).to_contain_text("6 reviews read")
    expect(page.get_by_text("That was the last page")).to_be_visible()
    expect(page.locator("facetlens-badges")).to_have_count(len(FIRST))


def test_selected_text_is_rated_without_the_page_and_is_not_kept(reader, tap):
    page = reader.open(f"{tap.url}/letter", f"<p>Dear diary</p><p id=words>{FILTHY[2]}</p>")
    page.locator("#words").select_text()
    reader.choose_from_menu(page, "selection", selectionText=FILTHY[2])

    expect(page.get_by_role("button", name=re.compile("Overall [12] out of 5"))).to_be_visible()
    assert tap.jobs == [{"reviews": [{"text": FILTHY[2]}], "dimensions": [], "keep": False}]
    assert "filthy" not in str(reader.library())
