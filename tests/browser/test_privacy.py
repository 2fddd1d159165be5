import re

from playwright.sync_api import expect

from tests.browser.driver import Reader, launch
from tests.browser.sites import FIRST, LATER, URL, hotel, listing

HEAD = """
<meta name="csrf-token" content="SECRET-meta"><meta property="user:id" content="SECRET-property">
<script>window.user = "SECRET-script"</script><script type="application/json">{"t": "SECRET-json"}</script>
<style>.me::after { content: "SECRET-style" }</style><link rel="stylesheet" href="/me.css?v=SECRET-sheet">
<link rel="canonical" href="/hotels/lantern-house?sid=SECRET-canonical">
<script type="application/ld+json">
  {"@type": "WebSite", "name": "Kept", "url": "https:\\/\\/stays.example\\/?session_id=SECRET-ld"}</script>"""
BEFORE = """
<header><a href="/">Stays</a> Hello, SECRET-header</header>
<div class="AccountMenu_root">SECRET-menu</div><div id="nav-link-accountList">SECRET-list</div>
<button aria-label="Your account: SECRET-label">SECRET-button</button><div role="menu">SECRET-role</div>
<ul><li>SECRET-beside-exit</li><li><a href="/logout?t=SECRET-exit">Leave</a></li></ul>
<div id="deliver-to">SECRET-street</div><!-- SECRET-comment -->
<site-bar><template shadowrootmode="open"><p class="user-menu">SECRET-shadow</p><input value="SECRET-shadow-input">
</template></site-bar>"""
EXTRA = """
<form action="/book?k=SECRET-action"><input type="hidden" name="t" value="SECRET-hidden"><input id="typed">
  <input type="password" value="SECRET-password"><textarea>SECRET-draft</textarea>
  <select><option selected>SECRET-option</option></select><button value="SECRET-value">Book</button></form>
<div contenteditable>SECRET-editor</div><template>SECRET-template</template><noscript>SECRET-noscript</noscript>
<div data-csrf="SECRET-csrf" data-user-email="SECRET-email" data-state='{"a": "SECRET-state"}' onclick="go('SECRET-on')"
  data-x="SECRET0a1b2c3d4e5f6a7b8c9d" data-url="/go?to=SECRET-data-url" style="background: url(/SECRET-css.png)"></div>
<div hidden>{"viewer": "SECRET-hidden-json"}</div><span hidden>SECRET9f8e7d6c5b4a39281706</span>
<a href="/wishlist?who=SECRET-link">Saved</a><a href="/reset/SECRET1a2b3c4d5e6f7a8b9c">Reset</a>
<a href="mailto:SECRET@stays.example">Mail</a><a rel="next" href="?page=2&auth_token=SECRET-next">Next</a>
<img src="/SECRET-folder/pixel.gif?u=SECRET-pixel" srcset="/SECRET-srcset.png 2x">
<iframe srcdoc="SECRET-frame"></iframe>
"""
QUERY = "?id=17&utm_source=SECRET-utm&gclid=SECRET-ad&PHPSESSID=SECRET-php&token=SECRET-t&checkin=SECRET-trip"


def test_no_planted_secret_reaches_the_server(reader, tap):
    reader.context.add_cookies([{"name": "me", "value": "SECRET-cookie", "url": url} for url in (URL, tap.url)])
    address = f"{URL};jsessionid=SECRET-path{QUERY}#access_token=SECRET-fragment"
    page = reader.open(address, hotel(head=HEAD, before=BEFORE, extra=EXTRA))
    page.locator("#typed").fill("SECRET-typed")
    reader.click_toolbar(page)
    expect(page.locator("facetlens-badges")).to_have_count(len(FIRST))

    assert re.findall(r"SECRET[\w-]*", "".join(tap.received)) == []
    [job] = tap.jobs
    assert job["url"] == f"{URL}?id=17"
    assert '"name": "Kept"' in job["html"]
    assert "?page=2" in job["html"]
    assert "data-fl" not in page.content()


def test_nothing_is_sent_without_a_click(reader, tap):
    # The extension may read this host, as it may any that the reader once allowed for a link.
    page = reader.open(f"{tap.url}/inn", hotel())
    page.wait_for_timeout(1000)
    assert tap.received == []
    expect(page.locator("facetlens-panel")).to_have_count(0)


def test_a_click_does_not_extend_to_the_sites_account_pages(reader, tap):
    page = reader.rate(URL, hotel())
    page.evaluate(
        "(html) => { history.pushState(null, '', '/account/reviews'); document.body.innerHTML = html; }",
        listing(LATER, "Written by you"),
    )
    expect(page.get_by_text("No reviews on this page")).to_be_visible()
    assert len(tap.jobs) == 1


def test_a_content_script_cannot_reach_the_library(reader, tap):
    reader.rate(URL, hotel())
    status = reader.worker.evaluate(
        """async () => {
            const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
            const func = () => chrome.runtime.sendMessage({ type: "call", call: { method: "GET", path: "/library" } });
            return (await chrome.scripting.executeScript({ target: { tabId: tab.id }, func }))[0].result.status;
        }"""
    )
    assert status == 403


def test_a_site_cannot_look_into_the_panel_or_the_badges(playwright, server, tmp_path):
    with launch(playwright, tmp_path, "--disable-blink-features=AutomationControlled") as context:
        reader = Reader(context, server.url)
        page = reader.open(URL, hotel())
        reader.click_toolbar(page)
        ours = page.locator("facetlens-badges, facetlens-panel")
        expect(ours).to_have_count(len(FIRST) + 1)
        assert ours.evaluate_all("(all) => all.every((one) => !one.shadowRoot && !one.textContent)")


def test_cleaning_an_address_keeps_what_tells_listings_and_pages_apart(reader):
    cleaned = {
        "/item.php?code=AB12&fbclid=x": "/item.php?code=AB12",
        "/back?code=4/0AbCdEfGhIjKlMn&state=TX": "/back?state=TX",
        "/dp/B0TEST/ref=sr_1_3?pageNumber=2&tag=blog-20&qid=17": "/dp/B0TEST?pageNumber=2",
        "/r?productId=0b9f6c1e-52aa-4d0e-9c11-7f3e2a6b8d40&u=me@shop.example": (
            "/r?productId=0b9f6c1e-52aa-4d0e-9c11-7f3e2a6b8d40"
        ),
        "/#/product?id=5&token=abc": "/#/product?id=5",
        "/in?to=/inn%3Fsid%3D9": "/in?to=https%3A%2F%2Fshop.example%2Finn",
    }
    page = reader.open(reader.extension_url("options/index.html"))
    clean = "async (url) => (await import('/page/address.js')).cleanUrl(url)"
    for before, after in cleaned.items():
        assert page.evaluate(clean, f"https://me:pass@shop.example{before}") == f"https://shop.example{after}"
