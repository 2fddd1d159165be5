"""Retakes the pictures in docs/images from the demo, with the shipped model: python -m benchmarks.screenshots"""

import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.browser.driver import CHROMIUM, PATIENCE_MS
from tests.services import Server

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WIDTH = 1320


def badges(page: Page) -> None:
    page.goto("/demo/hotels/harbour-light")
    page.get_by_role("button", name="Read more reviews").click()
    page.get_by_text("That was the last page").wait_for()
    page.get_by_role("textbox", name="What matters to you").fill("quiet at night")
    page.keyboard.press("Enter")
    page.locator("facetlens-badges .dimension").first.wait_for()
    page.reload()
    page.locator("facetlens-badges .dimension").first.hover()
    page.screenshot(path=IMAGES / "badges.png", animations="disabled")


def comparison(page: Page) -> None:
    page.goto("/demo/hotels")
    bottom = page.locator(".cautions").first.evaluate("(card) => Math.round(card.getBoundingClientRect().bottom)")
    page.set_viewport_size({"width": WIDTH, "height": bottom + 11})
    page.screenshot(path=IMAGES / "comparison.png", animations="disabled")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM) as browser,
    ):
        for scene in (badges, comparison):
            page = browser.new_page(
                base_url=server.url, viewport={"width": WIDTH, "height": 860}, device_scale_factor=1.5
            )
            page.set_default_timeout(PATIENCE_MS)
            scene(page)
            print(IMAGES / f"{scene.__name__}.png")


if __name__ == "__main__":
    main()
