from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import CHROMIUM, PATIENCE_MS, Reader, launch
from tests.browser.sites import Tap
from tests.services import Server

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        if not CHROMIUM and not Path(playwright.chromium.executable_path).exists():
            pytest.skip("chromium is not installed")
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright, tmp_path_factory):
    """Shared, as it is slow to start. A test that restarts the extension launches its own."""
    with launch(playwright, tmp_path_factory.mktemp("profile")) as context:
        yield context


@pytest.fixture
def reader(browser, server):
    reader = Reader(browser, server.url)
    yield reader
    reader.leave()


@pytest.fixture
def tap(reader, server):
    """Stands between the reader's extension and the server."""
    with Tap(server) as tap:
        reader.use_server(tap.url)
        yield tap
