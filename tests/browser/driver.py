"""A person at a real Chromium with the real extension, and no network beyond this machine."""

import json
import re
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from playwright.sync_api import BrowserContext, CDPSession, Page, Playwright, Route

EXTENSION = Path(__file__).parents[2] / "extension"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 60_000

T = TypeVar("T")


def launch(playwright: Playwright, profile: Path, *arguments: str) -> BrowserContext:
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=CHROMIUM,
        channel="chromium",
        viewport={"width": 1280, "height": 900},
        ignore_default_args=["--disable-back-forward-cache"],
        args=[
            f"--disable-extensions-except={EXTENSION}",
            f"--load-extension={EXTENSION}",
            "--enable-unsafe-extension-debugging",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            *arguments,
        ],
    )
    context.set_default_timeout(PATIENCE_MS)
    return context


class Reader:
    def __init__(self, context: BrowserContext, server_url: str) -> None:
        """Starts with no key, library or setting but the server's address."""
        self.context = context
        worker = context.service_workers[0] if context.service_workers else context.wait_for_event("serviceworker")
        self.id = worker.url.split("/")[2]
        assert context.browser
        self.devtools: CDPSession = context.browser.new_browser_cdp_session()
        self.worker = worker
        self.wait_until(lambda: worker.evaluate("() => !!globalThis.chrome?.storage"))
        worker.evaluate(
            "() => Promise.all([chrome.storage.local.clear(), chrome.scripting.unregisterContentScripts()])"
        )
        self.use_server(server_url)

    def use_server(self, url: str) -> None:
        self.worker.evaluate("(server) => chrome.storage.local.set({ server })", url)

    def extension_url(self, path: str) -> str:
        return f"chrome-extension://{self.id}/{path}"

    def serve(self, url: str, html: str, headers: dict[str, str] | None = None) -> None:
        def answer(route: Route) -> None:
            route.fulfill(body=html, content_type="text/html; charset=utf-8", headers=headers)

        self.context.route(re.compile(f"^{re.escape(url.partition('#')[0])}$"), answer)

    def open(self, url: str, html: str | None = None) -> Page:
        if html is not None:
            self.serve(url, html)
        page = self.context.new_page()
        page.goto(url)
        return page

    def click_toolbar(self, page: Page) -> None:
        page.bring_to_front()
        tabs = self.devtools.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        tab = next(tab for tab in tabs if tab["url"] == page.url)
        self.devtools.send("Extensions.triggerAction", {"id": self.id, "targetId": tab["targetId"]})

    def rate(self, url: str, html: str | None = None) -> Page:
        """Opens a page, clicks the toolbar button, and waits for the panel's answer."""
        page = self.open(url, html)
        self.click_toolbar(page)
        page.locator("facetlens-panel").locator(".overview, .notice").wait_for()
        return page

    def library(self) -> Any:
        with self.open(self.extension_url("options/index.html")) as page:
            return page.evaluate("async () => (await import('/api/extension.js')).api.exportLibrary()")

    def choose_from_menu(self, page: Page, item: str, **details: str) -> None:
        """A headless browser draws no context menu, so this raises the event that choosing from it would."""
        page.bring_to_front()
        self.worker.evaluate(
            """async (info) => {
                const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
                chrome.contextMenus.onClicked.dispatch(info, tab);
            }""",
            {"menuItemId": item, **details},
        )

    def manage(self, script: str) -> Any:
        """Does what the browser's extensions page can. `script` has its API as `manager`, and the extension's `id`."""
        with self.open("chrome://extensions") as page:
            return page.evaluate(f"(id, manager = chrome.developerPrivate) => {script}", self.id)

    def will_allow(self, *patterns: str) -> None:
        """Answers the browser's question about these hosts ahead of time."""
        self.manage(f"Promise.all({json.dumps(patterns)}.map((host) => manager.addHostPermission(id, host)))")

    def wait_until(self, condition: Callable[[], T]) -> T:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError("The condition never held.")
            # Unlike sleeping, this lets Playwright deliver events and answer routes.
            self.context.pages[0].wait_for_timeout(50)
        return value

    def leave(self) -> None:
        for page in self.context.pages[1:]:
            page.close()
        self.context.unroute_all(behavior="ignoreErrors")
        self.devtools.detach()
