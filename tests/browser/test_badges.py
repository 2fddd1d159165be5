import re

from playwright.sync_api import expect

from tests.browser.sites import FILTHY, FIRST, FRENCH, FRIENDLY, URL, highlighted, hotel


def test_one_click_gives_each_review_its_rating_and_the_facets_it_mentions(reader):
    page = reader.rate(URL, hotel([FRIENDLY, FILTHY, FRENCH]))
    friendly, filthy, french = page.locator(".review").all()

    for review in (friendly, filthy, french):
        expect(review.locator("facetlens-badges")).to_have_count(1)
    expect(friendly.get_by_role("button", name=re.compile("Overall [45] out of 5"))).to_be_visible()
    expect(filthy.get_by_role("button", name=re.compile("Overall [12] out of 5"))).to_be_visible()
    expect(filthy.get_by_role("button", name=re.compile("Cleanliness: [12] out of 5"))).to_be_visible()
    expect(french.locator(".chip")).to_have_text("Skipped: written in French")


def test_unmentioned_facets_show_only_on_request_and_as_estimates(reader):
    review = reader.rate(URL, hotel()).locator(".review").first
    business = review.get_by_role("button", name="Business")
    expect(business).to_have_count(0)
    review.get_by_role("button", name="not mentioned").click()
    expect(business).to_contain_text("estimate")


def test_hovering_highlights_the_exact_words_through_emoji_and_markup(reader):
    words = "🎉🎉 We came for a “big” wedding 👰🏽.\n   The <b>staff</b> were very   friendly. We left on Sunday."
    page = reader.rate(URL, hotel([(5, "Our trip", words), FILTHY]))
    before = page.locator(".words").first.inner_html()

    page.locator(".review").first.get_by_role("button", name=re.compile("^Service")).hover()
    assert highlighted(page) == ["The staff were very   friendly."]
    assert page.locator(".words").first.inner_html() == before
    page.mouse.move(0, 0)
    assert highlighted(page) == []


def test_the_keyboard_reaches_every_badge_with_one_tab_stop_a_review(reader):
    page = reader.rate(URL, hotel())
    first, second, _ = page.locator(".review").all()
    first.get_by_role("button", name="Overall").focus()
    page.keyboard.press("ArrowRight")
    expect(first.locator(".facet").first).to_be_focused()
    assert highlighted(page)
    assert highlighted(page)[0] in first.locator(".facet").first.get_attribute("aria-description")
    page.keyboard.press("Escape")
    assert highlighted(page) == []
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(second.get_by_role("button", name="Overall")).to_be_focused()


def test_badges_withstand_a_strict_policy_and_the_sites_styles(reader):
    styles = """<style>html { font-size: 40px } body { background: #111; color: #eee }
        .review > :not(h3, p, div, button) { display: none } .words { max-height: 20px; overflow: hidden }</style>"""
    policy = "default-src 'none'; style-src 'unsafe-inline'; require-trusted-types-for 'script'"
    reader.serve(URL, hotel(head=styles), {"Content-Security-Policy": policy})
    page = reader.rate(URL)

    expect(page.locator(".review > facetlens-badges")).to_have_count(len(FIRST))
    overall = page.get_by_role("button", name="Overall").first
    expect(overall).to_be_visible()
    expect(overall).to_have_css("font-size", "12.5px")
    expect(overall).to_have_css("color-scheme", "dark")


def test_a_facet_on_another_scale_than_the_overall_rating_names_its_own(reader):
    facet = {"mentioned": True, "evidence": [], "stars": 4}
    facets = {"a": facet | {"label": "Fit", "scale": 10}, "b": facet | {"label": "Value", "scale": 5}}
    draw = """async (review) => {
        const badges = new (await import("/badges/badges.js")).Badges(document.body, review);
        badges.show(review, []);
        document.body.append(badges.element);
    }"""
    with reader.open(reader.extension_url("options/index.html")) as page:
        page.evaluate(draw, {"overall": {"stars": 8, "scale": 10}, "facets": facets})
        expect(page.locator(".facet b")).to_have_text(["4", "4/5"])
