"""The same folder, in Firefox."""

import json
import re
import shutil

import pytest
from selenium import webdriver
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import EXTENSION, PATIENCE_MS
from tests.browser.sites import BREAKFAST, FIRST, LATER, POOL, PRICEY, Tap, card, hotel

ID = json.loads((EXTENSION / "manifest.json").read_text())["browser_specific_settings"]["gecko"]["id"]
CLICK_TOOLBAR = """
    const { ExtensionParent } = ChromeUtils.importESModule("resource://gre/modules/ExtensionParent.sys.mjs");
    ExtensionParent.apiManager.global.browserActionFor(WebExtensionPolicy.getByID(arguments[0]).extension)
        .triggerAction(window);"""
OPEN_OPTIONS = """
    const triggeringPrincipal = Services.scriptSecurityManager.getSystemPrincipal();
    const url = WebExtensionPolicy.getByID(arguments[0]).getURL("options/index.html?site=" + arguments[1]);
    gBrowser.selectedBrowser.fixupAndLoadURIString(url, { triggeringPrincipal });"""


@pytest.fixture(scope="module")
def firefox():
    programs = {
        "firefox": shutil.which("firefox-esr") or shutil.which("firefox"),
        "geckodriver": shutil.which("geckodriver"),
    }
    if missing := [name for name, path in programs.items() if not path]:
        pytest.skip(f"{' and '.join(missing)} not installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = programs["firefox"]
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)
    options.set_preference("extensions.webextOptionalPermissionPrompts", False)
    service = webdriver.FirefoxService(programs["geckodriver"], service_args=["--allow-system-access"])
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1280, 1000)
        driver.install_addon(str(EXTENSION), temporary=True)
        yield driver


def until(firefox, condition):
    passing = [NoSuchElementException, StaleElementReferenceException]
    return WebDriverWait(firefox, PATIENCE_MS / 1000, 0.1, passing).until(lambda _: condition())


def in_browser_window(firefox, script, *arguments):
    with firefox.context(firefox.CONTEXT_CHROME):
        firefox.execute_script(script, *arguments)


def find(firefox, selector, inside=None):
    def look():
        root = firefox.find_element("css selector", inside).shadow_root if inside else firefox
        return root.find_element("css selector", selector)

    return until(firefox, look)


def wait_for_badges(firefox, count):
    until(firefox, lambda: len(firefox.find_elements("css selector", "facetlens-badges")) == count)


@pytest.fixture
def tap(firefox, server):
    """Leaves Firefox on the settings page, connected."""
    with Tap(server) as tap:
        firefox.switch_to.new_window("tab")
        in_browser_window(firefox, OPEN_OPTIONS, ID, tap.url)
        address = find(firefox, "[name=address]")
        until(firefox, lambda: address.get_property("value"))
        address.clear()
        address.send_keys(tap.url)
        find(firefox, "form button").click()
        until(firefox, lambda: "Connected" in find(firefox, "#verdict").text)
        yield tap


def test_the_main_job(firefox, tap):
    policy = """<meta http-equiv="Content-Security-Policy" content="default-src 'self'">"""
    tap.pages["/inn"] = hotel([*FIRST, BREAKFAST], head=policy, extra='<a rel="next" href="?page=2">Next</a>')
    tap.pages["/inn?page=2"] = hotel([PRICEY])
    firefox.switch_to.new_window("tab")
    firefox.get(f"{tap.url}/inn")
    in_browser_window(firefox, CLICK_TOOLBAR, ID)
    wait_for_badges(firefox, 4)

    badge = find(firefox, "[aria-label^=Service]", "facetlens-badges")
    assert badge.value_of_css_property("font-size") == "12.5px"
    ActionChains(firefox).move_to_element(badge).perform()
    ranges = firefox.execute_script("return [...CSS.highlights.values()].flatMap((all) => [...all].map(String))")
    assert "staff were very friendly" in " ".join(ranges)

    find(firefox, "input", "facetlens-panel").send_keys("breakfast", Keys.ENTER)
    assert re.match(r"breakfast:\s+good", find(firefox, ".dimension", ".review:last-child facetlens-badges").text)

    firefox.execute_script("document.querySelector('#list').insertAdjacentHTML('beforeend', arguments[0])", card(POOL))
    wait_for_badges(firefox, 5)
    find(firefox, "[data-key=go]", "facetlens-panel").click()
    until(firefox, lambda: "6 reviews read" in find(firefox, ".overview", "facetlens-panel").text)

    find(firefox, "[data-key=toggle]", "facetlens-panel").click()
    until(firefox, lambda: find(firefox, "[data-key=compare]", "facetlens-panel").text == "Compare (1)")
    tabs = set(firefox.window_handles)
    find(firefox, "[data-key=compare]", "facetlens-panel").click()
    firefox.switch_to.window(until(firefox, lambda: set(firefox.window_handles) - tabs).pop())
    until(firefox, lambda: "Lantern House" in find(firefox, "body").text)


def test_automatic_rating(firefox, tap):
    find(firefox, "[data-key='127.0.0.1']").click()
    registered = "browser.scripting.getRegisteredContentScripts().then((all) => arguments[0](all.length))"
    until(firefox, lambda: firefox.execute_async_script(registered))
    tap.pages["/inn"] = hotel(LATER)
    firefox.switch_to.new_window("tab")
    firefox.get(f"{tap.url}/inn")
    wait_for_badges(firefox, len(LATER))
