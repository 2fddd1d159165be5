"""The home page and the demo, as a newcomer meets them."""

import json
import re
import zipfile

import pytest
from flask import Flask
from playwright.sync_api import expect

from facetlens.extraction import extract
from facetlens_server.site import blueprint, bundle
from facetlens_server.site.demo import demos
from tests.browser.driver import EXTENSION

LISTINGS = [(topic, slug) for topic, demo in demos().items() for slug in demo.listings]


@pytest.fixture(scope="module")
def client():
    app = Flask(__name__)
    app.register_blueprint(blueprint)
    return app.test_client()


@pytest.fixture
def page(reader, server):
    """The home page, in a browser that has not been here before. No script may fail or be refused."""
    page = reader.open(server.url)
    expect(page.get_by_role("status")).to_have_text("All is well. The server is ready.")
    page.wait_for_function("() => localStorage.length")
    page.evaluate("localStorage.clear()")
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    yield page
    assert faults == []


@pytest.mark.parametrize(("topic", "slug"), LISTINGS)
def test_a_listing_says_it_is_made_up_and_reads_back_as_written(client, topic, slug):
    listing = demos()[topic].listings[slug]
    url, found, keys = f"http://localhost/demo/{topic}/{slug}", [], set()
    while url:
        markup = client.get(url).text
        assert "made up" in markup
        page = extract(markup, url)
        assert (page.entity.name, page.entity.kind) == (listing.name, {"hotels": "hotel", "laptops": "product"}[topic])
        keys.add(page.entity.key)
        found += [(review.date, review.stars, review.title, review.text) for review in page.reviews]
        url = page.next_url
    assert found == listing.reviews
    assert len(keys) == 1


@pytest.mark.parametrize(
    "path", ["/demo/cars", "/demo/hotels/none", "/demo/hotels/old-mill-inn?page=3", "/extension/../pyproject.toml"]
)
def test_other_addresses_are_not_found(client, path):
    assert client.get(path).status_code == 404


def test_a_checkout_serves_its_own_extension():
    assert EXTENSION.resolve() == bundle.EXTENSION


def test_the_download_is_the_extension(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the extension").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert json.loads(archive.read("manifest.json"))["name"] == "FacetLens"
        assert {path.relative_to(EXTENSION).as_posix() for path in EXTENSION.rglob("*.js")} <= set(archive.namelist())


def test_the_home_page_says_what_is_down_until_it_is_back(page):
    problem = {"status": 503, "json": {"detail": "No worker is running."}}
    page.route("**/api/v1/health", lambda route: route.fulfill(**problem))
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Not ready. No worker is running.")
    page.unroute_all()
    expect(page.get_by_role("status")).to_contain_text("All is well")


def test_a_server_that_issues_no_keys_takes_a_pasted_one(page, server):
    page.route("**/api/v1/keys", lambda route: route.fulfill(status=403, json={"detail": "Ask for one."}))
    page.reload()
    field = page.get_by_placeholder("Paste your key")
    field.fill("not a key")
    field.press("Enter")
    expect(page.locator("input:invalid")).to_be_visible()
    field.fill(server.client().key)
    field.press("Enter")
    expect(field).to_be_hidden()


def test_a_demo_hotel_is_rated_live_and_can_be_shortlisted(page):
    page.get_by_role("link", name="Harbour Light Hotel").click()
    expect(page.locator("facetlens-badges")).to_have_count(10)
    expect(page.get_by_text("Skipped: written in French")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Panel", exact=True).click()
    page.get_by_role("button", name="Read more reviews").click()
    expect(page.locator(".overview")).to_contain_text("13 reviews read")
    page.get_by_role("button", name="Add to shortlist").click()
    page.get_by_role("button", name="Compare (1)").click()
    expect(page.get_by_role("rowheader")).to_contain_text("Harbour Light Hotel")


def test_one_click_compares_the_demo_laptops_however_often_it_is_made(page):
    for _ in range(2):
        page.get_by_role("link", name="Compare the laptops").click()
        expect(page.get_by_role("rowheader")).to_have_text([re.compile("13 of 14 reviews")] * 3)
        expect(page.get_by_role("rowheader").first).to_contain_text("Aster Air 13")
        expect(page.get_by_role("region", name="Warnings")).to_contain_text("Forge 16")
        expect(page.get_by_role("combobox", name="Shortlist")).to_have_count(0)
        page.get_by_role("link", name="FacetLens").click()
