"""“Read more reviews”, against a real web server so that redirects and cookies behave as they do on a site."""

import threading
import time
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response
from werkzeug.serving import make_server
from werkzeug.utils import redirect

from tests.browser.sites import BREAKFAST, FILTHY, FIRST, FRENCH, LATER, POOL, PRICEY, hotel, listing

SIGN_IN = "<h1>Welcome back</h1><form><input name=email><input type=password></form>"


class Site:
    def __init__(self):
        self.pages = {}
        self.visits = []
        self.server = make_server("127.0.0.1", 0, Request.application(self.answer), threaded=True)
        self.url = f"http://127.0.0.1:{self.server.port}"
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.shutdown()

    def answer(self, request):
        path = request.full_path.rstrip("?")
        if path != "/favicon.ico":
            self.visits.append((path, time.monotonic()))
        page = self.pages.get(path, html("Not found", 404))
        if callable(page) and not isinstance(page, Response):
            page = page(request)
        return html(page) if isinstance(page, str) else page

    @property
    def paths(self):
        return [path for path, _ in self.visits]


def html(body, status=200):
    return Response(body, status, mimetype="text/html")


def paged(reviews, link, **options):
    return hotel(reviews, extra=f'<a rel="next" href="{link}">Next</a>', **options)


@pytest.fixture
def site():
    with Site() as site:
        site.pages["/inn"] = paged(FIRST, "?page=2")
        yield site


def read_more(page, pages="5"):
    page.get_by_label("Most pages to read").select_option(pages)
    page.get_by_role("button", name="Read more reviews").click()


def says(page, words):
    expect(page.get_by_role("status").filter(has_text=words)).to_be_visible()


def test_it_reads_on_request_at_a_readers_pace_up_to_the_number_chosen(reader, site):
    for number, review in enumerate([BREAKFAST, POOL, PRICEY], 2):
        site.pages[f"/inn?page={number}"] = paged([review], f"?page={number + 1}")
    site.pages["/inn?page=5"] = hotel([FRENCH])
    page = reader.rate(f"{site.url}/inn")
    assert site.paths == ["/inn"]

    read_more(page, "3")
    says(page, "Read 3 more reviews on 3 pages. There are more pages to read.")
    assert site.paths == ["/inn", "/inn?page=2", "/inn?page=3", "/inn?page=4"]
    assert all(later - earlier > 0.7 for (_, earlier), (_, later) in pairwise(site.visits[1:]))
    expect(page.locator(".overview")).to_contain_text("6 reviews read")

    read_more(page)
    says(page, "Read 1 more review on 1 page. That was the last page.")
    assert site.paths[4:] == ["/inn?page=5"]


def test_cancelling_keeps_what_was_read(reader, site):
    released = threading.Event()
    site.pages["/inn?page=2"] = paged([BREAKFAST], "?page=3")
    site.pages["/inn?page=3"] = lambda _: released.wait(60) and hotel([POOL])
    page = reader.rate(f"{site.url}/inn")
    read_more(page)
    says(page, "Page 1 of up to 5")
    page.get_by_role("button", name="Cancel").click()
    says(page, "Read 1 more review on 1 page. You stopped it there.")
    released.set()
    expect(page.locator(".overview")).to_contain_text("4 reviews read")


def test_each_obstacle_ends_in_a_plain_message(reader, site):
    site.pages["/ap/signin"] = SIGN_IN
    obstacles = [
        (redirect("/ap/signin"), "sign in"),
        ('<p>Type the characters that you see.</p><form action="/validateCaptcha"><input></form>', "CAPTCHA"),
        (SIGN_IN, "sign in"),
        (html('<script src="/captcha/check.js"></script>', 403), "CAPTCHA"),
        (html("Slow down", 429), "would not give the next page"),
        (paged(FIRST, "?page=3"), "repeated a page"),
        ("<h1>Lantern House</h1><p>Nothing to see.</p>", "showed no reviews"),
    ]
    page = reader.rate(f"{site.url}/inn")
    for answer, message in obstacles:
        site.pages["/inn?page=2"] = answer
        read_more(page)
        says(page, message)
    assert "/inn?page=3" not in site.paths


def test_links_that_go_round_in_a_circle_are_not_followed_twice(reader, site):
    site.pages["/inn?page=2"] = paged([BREAKFAST], "?page=3")
    site.pages["/inn?page=3"] = paged([POOL], "?page=2")
    page = reader.rate(f"{site.url}/inn")
    read_more(page)
    says(page, "Read 2 more reviews on 2 pages.")
    assert site.paths == ["/inn", "/inn?page=2", "/inn?page=3"]


def test_it_stays_on_the_site_and_on_the_listing(reader, site):
    with Site() as other:
        site.pages["/inn?page=2"] = redirect(f"{other.url}/inn")
        page = reader.rate(f"{site.url}/inn")
        read_more(page)
        says(page, "would not give the next page")

        site.pages["/quay-view"] = hotel(LATER, "Quay View")
        site.pages["/inn?page=2"] = redirect("/quay-view")
        read_more(page)
        says(page, "about something else")

        site.pages["/inn?page=2"] = paged(LATER, f"{other.url}/inn?page=3")
        read_more(page)
        says(page, "Read 3 more reviews on 1 page.")
        assert other.visits == []


def test_a_signed_in_reader_gets_their_pages_despite_a_sign_in_form_in_the_corner(reader, site):
    site.pages["/inn"] = paged(FIRST, "?page=2", head="<script>document.cookie = 'member=yes; max-age=60'</script>")
    site.pages["/inn?page=2"] = lambda request: hotel(LATER, before=SIGN_IN) if "member" in request.cookies else SIGN_IN
    page = reader.rate(f"{site.url}/inn")
    read_more(page)
    says(page, "Read 3 more reviews on 1 page. That was the last page.")


def test_reviews_that_a_script_draws_are_read_and_the_tab_stays_put(reader, site):
    site.pages["/list"] = listing(LATER)
    site.pages["/inn?page=2"] = """<title>Lantern House</title><main>Loading…</main><script>
        try { top.location = "/elsewhere"; } catch {}
        fetch("/list").then((reply) => reply.text()).then((list) => (document.querySelector("main").innerHTML = list));
        </script>"""
    page = reader.rate(f"{site.url}/inn")
    read_more(page)
    says(page, "Read 3 more reviews on 1 page.")
    assert page.url == f"{site.url}/inn"
    expect(page.locator("iframe")).to_have_count(0)


def test_a_site_in_a_legacy_encoding_keeps_its_accents(reader, site):
    def legacy(markup):
        return Response(markup.encode("cp1252"), content_type="text/html; charset=windows-1252")

    site.pages = {"/inn": legacy(paged([FILTHY, POOL], "?page=2")), "/inn?page=2": legacy(hotel([FRENCH, PRICEY]))}
    page = reader.rate(f"{site.url}/inn")
    read_more(page)
    says(page, "That was the last page.")
    assert FRENCH[2] in str(reader.library())
