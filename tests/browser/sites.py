"""Made-up review pages, and a tap that shows what reaches the server."""

import json
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

URL = "https://stays.example/hotels/lantern-house"

FRIENDLY = (5, "A happy stay", "We came for a wedding. The staff were very friendly and helpful. We left on Sunday.")
FILTHY = (1, "Never again", "We booked two nights in May. The bathroom was filthy and the sheets were dirty.")
NOISY = (2, "No sleep", "The location is excellent. The room was terribly noisy all night and we could not sleep.")
BREAKFAST = (5, "Lovely mornings", "The breakfast was delicious. Friendly staff brought us fresh coffee every day.")
POOL = (4, "Good for a swim", "The swimming pool was wonderful and warm, and our children used it every afternoon.")
PRICEY = (2, "Too dear", "The hotel is badly overpriced for such a small room, and parking costs extra as well.")
FRENCH = (4, "Très bon séjour", "La chambre était très propre et le personnel est toujours aimable avec les clients.")
FIRST = [FRIENDLY, FILTHY, NOISY]
LATER = [BREAKFAST, POOL, PRICEY]


def card(review):
    stars, title, text = review
    return f"""<article class="review" itemprop="review" itemscope itemtype="https://schema.org/Review">
      <h3 itemprop="name">{title}</h3>
      <p itemprop="reviewRating" itemscope itemtype="https://schema.org/Rating">
        <span itemprop="ratingValue">{stars}</span> out of 5</p>
      <div class="words" itemprop="reviewBody">{text}</div>
      <button class="vote">Helpful (2)</button>
    </article>"""


def cards(reviews):
    return "".join(map(card, reviews))


def listing(reviews, name="Lantern House", extra=""):
    return f"""<div itemscope itemtype="https://schema.org/Hotel"><h1 itemprop="name">{name}</h1>
      <section id="list">{cards(reviews)}</section>{extra}</div>"""


def hotel(reviews=FIRST, name="Lantern House", extra="", head="", before=""):
    return f"""<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{name}</title>{head}</head>
      <body>{before}<main>{listing(reviews, name, extra)}</main></body></html>"""


def highlighted(page):
    return page.evaluate("[...CSS.highlights.values()].flatMap((ranges) => [...ranges].map(String))")


class Tap(ThreadingHTTPServer):
    """Passes API calls on to the real server, noting and delaying them. It also serves `pages`, by path."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream = server.port
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages = {}
        self.received = []
        self.jobs = []
        self.polls = 0
        self.open = threading.Event()
        self.open.set()
        self.rewrite = lambda body: body
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A browser that hangs up, or a server that is down, is part of these tests."""


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        tap = self.server
        if not self.path.startswith("/api/"):
            page = tap.pages.get(self.path)
            return self.answer(200 if page else 404, "text/html; charset=utf-8", (page or "").encode())
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        tap.received.append(f"{self.path}\n{self.headers}\n{body.decode()}")
        if self.path.endswith("/jobs"):
            tap.jobs.append(json.loads(body))
        if "/jobs/" in self.path:
            tap.polls += 1
            tap.open.wait()
        upstream = HTTPConnection("127.0.0.1", tap.upstream)
        upstream.request(self.command, self.path, body, {k: v for k, v in self.headers.items() if k != "Host"})
        with upstream.getresponse() as reply:
            return self.answer(reply.status, reply.getheader("Content-Type", ""), tap.rewrite(reply.read()))

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def answer(self, status, content_type, body):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
