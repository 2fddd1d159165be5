"""The service worker, the server and the extension itself may each go away in the middle of things."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Reader, launch
from tests.browser.sites import FIRST, LATER, URL, cards, hotel


@pytest.fixture
def reader(playwright, server, tmp_path):
    with launch(playwright, tmp_path) as context:
        yield Reader(context, server.url)


def start_job(reader, tap):
    tap.open.clear()
    page = reader.open(URL, hotel())
    reader.click_toolbar(page)
    reader.wait_until(lambda: tap.polls)
    return page


def wait_for_restart(reader):
    """Returns the settings page, once the new background script has answered it."""
    reader.wait_until(lambda: reader.manage("manager.getExtensionInfo(id)")["state"] == "ENABLED")
    options = reader.open(reader.extension_url("options/index.html"))
    reader.wait_until(lambda: options.evaluate("chrome.runtime.sendMessage({}).then(() => true, () => false)"))
    return options


def test_the_service_worker_is_stopped_during_a_job(reader, tap):
    page = start_job(reader, tap)
    devtools = reader.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")
    polls = tap.polls
    devtools.send("ServiceWorker.stopAllWorkers")
    reader.wait_until(lambda: tap.polls > polls)
    tap.open.set()
    expect(page.locator("facetlens-badges")).to_have_count(len(FIRST))
    assert len(tap.jobs) == 1


def test_the_server_restarts_during_a_job(reader, tap, server):
    page = start_job(reader, tap)
    server.kill()
    tap.open.set()
    server.start()
    # On a slow machine the extension has given up by now, and tries again when the reader comes back.
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("facetlens-badges")).to_have_count(len(FIRST))
    expect(page.locator(".overview")).to_contain_text("3 reviews read")


def test_the_extension_is_updated_under_an_open_page(reader):
    page = reader.rate(URL, hotel())
    reader.manage("manager.updateProfileConfiguration({ inDeveloperMode: true })")
    reader.manage("manager.reload(id)")
    wait_for_restart(reader)
    page.evaluate("(html) => list.insertAdjacentHTML('beforeend', html)", cards(LATER))
    expect(page.get_by_role("alert")).to_contain_text("Click its toolbar button again")

    reader.click_toolbar(page)
    expect(page.locator(".overview")).to_contain_text("6 reviews read")
    expect(page.locator("facetlens-badges")).to_have_count(6)
    expect(page.locator("facetlens-panel")).to_have_count(1)


def test_nothing_from_a_private_window_is_kept(reader, tap):
    reader.manage("manager.updateProfileConfiguration({ inDeveloperMode: true })")
    reader.manage("manager.updateExtensionConfiguration({ extensionId: id, incognitoAccess: true })")
    tap.pages["/inn"] = hotel()
    options = wait_for_restart(reader)
    tab = options.evaluate(
        "async (url) => (await chrome.windows.create({ url, incognito: true })).tabs[0].id", f"{tap.url}/inn"
    )
    reader.wait_until(lambda: options.evaluate("async (id) => (await chrome.tabs.get(id)).status", tab) == "complete")
    options.evaluate("async (id) => (await import('/background/tabs.js')).command(id, 'toggle')", tab)
    count = """async (tabId) => (await chrome.scripting.executeScript({
        target: { tabId }, func: () => document.querySelectorAll("facetlens-badges").length }))[0].result"""
    reader.wait_until(lambda: options.evaluate(count, tab) == len(FIRST))

    assert [job["keep"] for job in tap.jobs] == [False]
    assert "Lantern" not in str(reader.library())
    assert set(options.evaluate("chrome.storage.local.get()")) == {"server", f"keys:{tap.url}"}
