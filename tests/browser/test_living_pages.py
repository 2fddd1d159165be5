import re

import pytest
from playwright.sync_api import expect

from tests.browser.sites import BREAKFAST, FILTHY, FIRST, FRIENDLY, LATER, URL, card, cards, hotel, listing

# Longer than the extension ever waits before it acts on a change.
SETTLED_MS = 1300
GOOD, BAD = re.compile("Overall [45]"), re.compile("Overall [12]")


def insert(page, selector, html):
    page.locator(selector).evaluate("(parent, html) => parent.insertAdjacentHTML('beforeend', html)", html)


def replace(page, selector, html):
    page.locator(selector).first.evaluate("(parent, html) => { parent.innerHTML = html }", html)


def expect_one_row_each(page, count):
    expect(page.locator(".review:has(facetlens-badges)")).to_have_count(count)
    expect(page.locator("facetlens-badges")).to_have_count(count)


@pytest.fixture
def page(reader, tap):
    return reader.rate(URL, hotel(extra="<aside id=other></aside>"))


def test_reviews_that_load_late_and_then_on_scroll(reader, tap):
    page = reader.rate(URL, hotel([]))
    insert(page, "#list", cards(FIRST))
    expect_one_row_each(page, 3)
    insert(page, "#list", card((5, "Super", "Great hotel.")))
    expect_one_row_each(page, 4)
    expect(page.locator(".overview")).to_contain_text("4 reviews read")
    assert len(tap.jobs) == 3


def test_read_more_rates_the_whole_review_and_counts_it_once(reader):
    start = "We arrived late on a Friday after a long drive from the coast and"
    page = reader.rate(URL, hotel([(2, "Our weekend", f"{start}…"), FRIENDLY]))
    replace(page, ".words", f"{start} went to bed. The bathroom was filthy.")
    expect(page.locator(".review").first.get_by_role("button", name="Cleanliness")).to_be_visible()
    expect_one_row_each(page, 2)
    expect(page.locator(".overview")).to_contain_text("2 reviews read")


def test_sorting_and_redrawing_need_no_job(page, tap):
    page.evaluate("list.append(list.firstElementChild)")
    replace(page, "#list", cards(reversed(FIRST)))
    expect_one_row_each(page, 3)
    page.evaluate("list.innerHTML = list.innerHTML")
    expect(page.locator(".review").last.get_by_role("button", name=GOOD)).to_be_visible()
    expect(page.locator(".review").nth(1).get_by_role("button", name=BAD)).to_be_visible()
    expect_one_row_each(page, 3)
    assert len(tap.jobs) == 1


def test_a_card_that_is_reused_for_another_review(page):
    page.locator(".review").nth(1).evaluate(
        """(card, [stars, title, text]) => {
            card.querySelector("h3").firstChild.data = title;
            card.querySelector(".words").firstChild.data = text;
        }""",
        list(BREAKFAST),
    )
    expect(page.locator(".review").nth(1).get_by_role("button", name=GOOD)).to_be_visible()
    expect_one_row_each(page, 3)


def test_a_dialog_that_was_there_all_along(reader):
    page = reader.rate(URL, hotel(extra=f"<dialog id=all>{cards(LATER)}</dialog>"))
    page.evaluate("document.querySelector('dialog').showModal()")
    expect(page.locator("dialog").get_by_role("toolbar")).to_have_count(3)
    page.evaluate("document.querySelector('dialog').close()")
    expect(page.get_by_role("toolbar")).to_have_count(3)
    expect(page.locator("#list").get_by_role("toolbar")).to_have_count(3)


def test_badges_move_to_a_reviews_copy_in_a_dialog_and_back(page, tap):
    insert(page, "body", f"<div role=dialog id=popup><b>Full review</b><h4>{FILTHY[1]}</h4><p>{FILTHY[2]}</p></div>")
    expect(page.locator("#popup").get_by_role("button", name=BAD)).to_be_visible()
    expect(page.locator("facetlens-badges")).to_have_count(3)
    page.evaluate("popup.hidden = true")
    expect_one_row_each(page, 3)
    assert len(tap.jobs) == 1


def test_reviews_in_an_open_shadow_root(reader):
    widget = f"<review-list><template shadowrootmode=open><div id=inner>{cards(FIRST)}</div></template></review-list>"
    page = reader.rate(URL, hotel([], extra=widget))
    expect_one_row_each(page, 3)
    insert(page, "#inner", cards(LATER))
    expect_one_row_each(page, 6)


def test_in_page_navigation_and_back(page):
    page.evaluate(
        """([here, there]) => {
            const main = document.querySelector("main");
            addEventListener("popstate", () => { main.innerHTML = here; });
            history.pushState(null, "", "/hotels/quay-view");
            main.innerHTML = there;
        }""",
        [listing(FIRST), listing(LATER[:2], "Quay View")],
    )
    expect(page.locator("facetlens-panel h2")).to_have_text("Quay View")
    expect_one_row_each(page, 2)
    page.evaluate("history.back()")
    expect(page.locator("facetlens-panel h2")).to_have_text("Lantern House")
    expect(page.locator(".overview")).to_contain_text("3 reviews read")
    expect_one_row_each(page, 3)


def test_back_to_a_page_that_the_browser_kept(reader, tap):
    tap.pages = {"/inn": hotel(), "/away": "<p>Elsewhere</p>"}
    page = reader.rate(f"{tap.url}/inn")
    page.goto(f"{tap.url}/away")
    page.go_back(wait_until="commit")
    rows = "document.querySelectorAll('facetlens-badges').length"
    reader.wait_until(lambda: page.evaluate(rows) == 3)
    page.evaluate("(html) => list.insertAdjacentHTML('beforeend', html)", cards(LATER))
    reader.wait_until(lambda: page.evaluate(rows) == 6)


def test_a_change_during_the_job_never_shows_the_wrong_badges(reader, tap):
    tap.open.clear()
    page = reader.open(URL, hotel([FRIENDLY, BREAKFAST]))
    reader.click_toolbar(page)
    reader.wait_until(lambda: tap.polls)
    page.locator(".review").first.evaluate(
        """(card, [stars, title, text]) => {
            card.querySelector("h3").textContent = title;
            card.querySelector(".words").textContent = text;
            window.shown = [];
            new MutationObserver(() => {
                shown.push(card.querySelector("facetlens-badges")?.shadowRoot.querySelector(".overall").ariaLabel);
            }).observe(card, { childList: true, subtree: true });
        }""",
        list(FILTHY),
    )
    tap.open.set()
    expect(page.locator(".review").first.get_by_role("button", name=BAD)).to_be_visible()
    expect_one_row_each(page, 2)
    assert not GOOD.search(str(page.evaluate("shown")))


def test_clocks_votes_and_adverts_are_not_changes_in_the_reviews(page, tap):
    page.evaluate(
        """() => {
            let tick = 0;
            setInterval(() => {
                other.textContent = `Hurry: ${++tick} other people are looking at this hotel right now, so book soon.`;
                document.querySelector(".vote").textContent = tick % 2 ? "Thank you" : `Helpful (${tick})`;
            }, 100);
        }"""
    )
    page.wait_for_timeout(2 * SETTLED_MS)
    assert len(tap.jobs) == 1
    expect_one_row_each(page, 3)


def test_an_advert_that_looks_like_a_review_costs_one_job_at_most(page, tap):
    for offer in ["a spa day", "a boat trip", "a city tour"]:
        replace(page, "#other", f"<div class=rating-promo>Guests who stayed here also booked {offer} with us.</div>")
        page.wait_for_timeout(SETTLED_MS / 2)
        expect(page.get_by_role("progressbar")).to_have_count(0)
    assert len(tap.jobs) <= 2


def test_a_site_that_removes_badges_is_not_fought_for_ever(page, tap):
    page.evaluate(
        """() => {
            window.removedAt = performance.now();
            const sweep = () => document.querySelectorAll("facetlens-badges").forEach((row) => {
                row.remove();
                removedAt = performance.now();
            });
            new MutationObserver(sweep).observe(list, { childList: true, subtree: true });
            sweep();
        }"""
    )
    page.wait_for_function(f"performance.now() - removedAt > {SETTLED_MS}", polling=200)
    assert len(tap.jobs) == 1


def test_an_idle_page_runs_no_script_and_calls_no_server(reader, page, tap):
    page.wait_for_timeout(SETTLED_MS)
    devtools = reader.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def work():
        metrics = {one["name"]: one["value"] for one in devtools.send("Performance.getMetrics")["metrics"]}
        return metrics["ScriptDuration"], metrics["LayoutCount"], metrics["RecalcStyleCount"], len(tap.received)

    before = work()
    page.wait_for_timeout(SETTLED_MS)
    assert work() == before
