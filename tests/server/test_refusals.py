import gzip
import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from facetlens import limits
from tests.server.samples import job, reviews
from tests.services import Redis, Server

JSON = {"Content-Type": "application/json"}
GZIP = JSON | {"Content-Encoding": "gzip"}
EXTENSION = "moz-extension://0b1f6c1e-55aa-4c1e-9d51-3f0e5a7c2b90"


def refused(reply):
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert reply.json()["detail"]
    return reply.status_code


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://shop.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "https://chrome-extension.example"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
    ],
    ids=str,
)
def test_web_pages_are_refused(client, headers):
    for method, path in (("POST", "/keys"), ("GET", "/entities"), ("OPTIONS", "/jobs"), ("GET", "/health")):
        reply = client.request(method, path, headers=headers)
        assert refused(reply) == 403
        assert "Access-Control-Allow-Origin" not in reply.headers


def test_the_extension_and_the_demo_are_let_in(server, client):
    preflight = client.request("OPTIONS", "/jobs", headers={"Origin": EXTENSION})
    assert preflight.headers["Access-Control-Allow-Origin"] == EXTENSION
    assert [client.post("/keys", headers={"Origin": o}).status_code for o in (EXTENSION, server.url)] == [201, 201]


def test_no_key_is_issued_through_a_proxy(client):
    assert refused(client.post("/keys", headers={"X-Forwarded-For": "192.0.2.1"})) == 403


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer fl_wrong", "Basic YTpi", "Bearer é"])
def test_a_key_is_needed(client, header):
    assert refused(client.get("/entities", headers={"Authorization": header})) == 401


def test_another_keys_ids_are_unknown(server, client):
    job_id = client.submit("/jobs", job(reviews(1)))
    entity, other = client.ended(job_id)["result"]["entity"]["id"], server.client()
    replies = [
        other.get(f"/jobs/{job_id}"),
        other.get(f"/entities/{entity}"),
        other.delete(f"/entities/{entity}"),
        other.post("/comparisons", json={"entities": [entity], "dimensions": []}),
        other.get("/entities/%00"),
    ]
    assert {refused(reply) for reply in replies} == {404}
    assert other.get("/library").json() == {"entities": [], "listings": [], "shortlists": []}


BODIES = {
    "a form": (lambda: b"a=1", {"Content-Type": "application/x-www-form-urlencoded"}, 415),
    "brotli": (lambda: b"{}", JSON | {"Content-Encoding": "br"}, 415),
    "empty": (lambda: b"", JSON, 400),
    "cut short": (lambda: b'{"reviews": [', JSON, 400),
    "not UTF-8": (lambda: b'{"html": "\xff"}', JSON, 400),
    "not gzip": (lambda: b"{}", GZIP, 400),
    "an endless number": (lambda: b"9" * 100_000, JSON, 400),
    "too large": (lambda: b" " * (limits.BODY_BYTES + 1), JSON, 413),
    "too large, chunked": (lambda: (b" " * 1_000_000 for _ in range(11)), JSON, 413),
    "a gzip bomb": (lambda: gzip.compress(b" " * 10_000_000) * 500, GZIP, 413),
    "millions of values": (lambda: b"[" + b"[]," * 3_000_000 + b"[]]", JSON, 413),
    "deep": (lambda: b"[" * 1_000_000, JSON, 422),
    "not an object": (lambda: b"[]", JSON, 422),
}


@pytest.fixture(scope="module", params=["waitress", "gunicorn"])
def either_client(request, server, tmp_path_factory):
    if request.param == "waitress":
        yield server.client()
    else:
        with Redis() as redis, Server(tmp_path_factory.mktemp("home"), FACETLENS_REDIS_URL=redis.url) as shared:
            yield shared.client()


@pytest.mark.parametrize(("body", "headers", "status"), BODIES.values(), ids=BODIES)
def test_bad_bodies(either_client, body, headers, status):
    assert refused(either_client.post("/jobs", data=body(), headers=headers)) == status


def test_a_huge_body_is_refused_before_it_is_sent(either_client):
    with closing(HTTPConnection(either_client.url.removeprefix("http://"), timeout=30)) as connection:
        headers = JSON | {"Authorization": f"Bearer {either_client.key}", "Content-Length": str(10**10)}
        connection.request("POST", "/api/v1/jobs", headers=headers)
        assert json.load(connection.getresponse())["status"] == 413


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "either"),
        ({"html": "<p>"}, "url"),
        ({"html": "<p>", "url": "javascript:alert(1)"}, "url"),
        ({"reviews": reviews(1)}, "entity"),
        (job(reviews(limits.REVIEWS_IN_JOB + 1)), "at most 1000"),
        (job([], dimensions=["a"] * (limits.DIMENSIONS + 1)), "at most 20"),
        (job([], dimensions=["a" * (limits.DIMENSION_CHARACTERS + 1)]), "at most 100"),
        (job([], dimensions=[" "]), "dimensions.0"),
        (job([{"text": "Fine.", "stars": float("nan")}]), "reviews.0.stars"),
        (job([{"text": "Fine.", "stars": 10**400}]), "reviews.0.stars"),
        (job([{"text": "Fine.", "stars": 8}]), "scale"),
        (job([{"text": "Fine.", "date": "yesterday"}]), "reviews.0.date"),
    ],
)
def test_a_malformed_job_is_told_what_to_change(client, body, named):
    reply = client.post("/jobs", data=json.dumps(body), headers=JSON)
    assert refused(reply) == 422
    assert named in reply.json()["detail"]


@pytest.mark.parametrize("wait", ["soon", "-1", "nan"])
def test_a_bad_wait(client, wait):
    assert refused(client.get(f"/jobs/x?wait={wait}")) == 422


def test_odd_text_is_analysed(client):
    odd = "Nice room\0 \ud83d'); DROP TABLE reviews; -- " + '[{\\"' * 600
    texts = [odd, "a" * limits.REVIEW_CHARACTERS, "a" * (limits.REVIEW_CHARACTERS + 1), ""]
    given = [{"text": text, "id": f"{n}\0\ud83d"} for n, text in enumerate(texts)]
    result = client.run("/jobs", job(given, "\0\ud83d", dimensions=["\0\ud83d"]))
    assert result["reviews"][0]["text"] == odd.replace("\0", "\ufffd").replace("\ud83d", "\ufffd")
    assert [review["skipped"] for review in result["reviews"][2:]] == ["too_long", "empty"]


def test_html_nested_too_deep_fails_its_job(client):
    deep = {"url": "https://deep.example/", "html": "<div>" * 5000 + "Lovely stay."}
    assert str(limits.NESTING) in client.ended(client.submit("/jobs", deep))["error"]
