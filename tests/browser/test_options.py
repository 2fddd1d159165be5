from playwright.sync_api import expect

from tests.browser.sites import FIRST, URL, hotel

REGISTERED = "async () => (await chrome.scripting.getRegisteredContentScripts()).flatMap((script) => script.matches)"


def save(page, address, key=""):
    page.get_by_label("Address").fill(address)
    page.get_by_label("Key").fill(key)
    page.get_by_role("button", name="Save and test").click()
    return page.locator("#verdict")


def open_options(reader):
    page = reader.open(reader.extension_url("options/index.html"))
    expect(page.get_by_label("Address")).not_to_be_empty()
    return page


def test_the_connection_test_and_a_typed_key(reader, server, tap):
    page = open_options(reader)
    key = server.client().post("/keys", json={}).json()["key"]
    expect(save(page, f"127.0.0.1:{tap.server_port}/", key)).to_contain_text("Connected")
    expect(page.get_by_label("Address")).to_have_value(tap.url)
    assert key in tap.received[-1]
    expect(save(page, tap.url, "mistyped")).to_contain_text("did not accept that key")


def test_a_key_is_not_sent_to_another_server(reader, server, tap):
    page = open_options(reader)
    key = server.client().post("/keys", json={}).json()["key"]
    expect(save(page, server.url, key)).to_contain_text("Connected")
    save(page, tap.url)
    reader.wait_until(lambda: any("/shortlists" in call for call in tap.received))
    assert key not in "".join(tap.received)


def test_plain_http_is_for_this_computer_only(reader, server):
    page = open_options(reader)
    expect(save(page, "http://facetlens.example")).to_contain_text("Use https")
    expect(save(page, "not an address")).to_contain_text("not a server’s address")
    assert page.evaluate("chrome.storage.local.get('server')") == {"server": server.url}


def test_automatic_rating_of_the_current_site(reader, tap):
    reader.will_allow("https://stays.example/*")
    page = reader.rate(URL, hotel())
    with reader.context.expect_page() as opened:
        page.get_by_role("button", name="Settings").click()
    switch = opened.value.get_by_role("switch", name="stays.example")
    switch.click()
    reader.wait_until(lambda: reader.worker.evaluate(REGISTERED))

    expect(reader.open(URL).locator("facetlens-badges")).to_have_count(len(FIRST))
    jobs = len(tap.jobs)
    unsent = [
        reader.open("https://stays.example/about", "<h1>About us</h1><p>We have let rooms for many years.</p>"),
        reader.open("https://stays.example/account/reviews", hotel()),
        reader.open("https://other.example/inn", hotel()),
    ]
    switch.click()
    reader.wait_until(lambda: not reader.worker.evaluate(REGISTERED))
    unsent.append(reader.open(URL))
    page.wait_for_timeout(1000)
    assert len(tap.jobs) == jobs
    assert [one.locator("facetlens-panel").count() for one in unsent] == [0] * 4


def test_one_switch_covers_the_big_sites(reader):
    page = open_options(reader)
    sites = page.evaluate("async () => (await import('./sites.js')).BIG_SITES")
    reader.will_allow(*(site.replace("/maps", "/") for site in sites))
    page.bring_to_front()
    page.get_by_role("switch", name="The big review sites").click()
    reader.wait_until(lambda: reader.worker.evaluate(REGISTERED))
    listing = reader.open("https://www.tripadvisor.co.uk/Hotel_Review-g1-d2-Reviews-Lantern_House.html", hotel())
    expect(listing.locator("facetlens-badges")).to_have_count(len(FIRST))
    expect(listing.get_by_role("button", name="FacetLens")).to_have_attribute("aria-expanded", "false")
