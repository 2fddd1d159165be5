import gzip
import json
import subprocess
import sys

from tests.server.samples import job, page, reviews
from tests.services import until


def on_disk(server, text):
    return any(text.encode() in file.read_bytes() for file in server.home.iterdir())


def test_a_job_lists_every_review_in_order_and_the_library_counts_each_once(client):
    given = [*reviews(2), *reviews(1), {"text": "Das Zimmer war leider sehr laut und schmutzig.", "id": "de"}]
    reply = client.post("/jobs", json=job(given, "aurora", dimensions=["staff"]))
    assert (reply.status_code, reply.headers["Location"]) == (202, f"/api/v1/jobs/{reply.json()['id']}")
    result = client.ended(reply.json()["id"])["result"]
    assert [review["text"] for review in result["reviews"]] == [review["text"] for review in given]
    assert [review["skipped"] for review in result["reviews"]] == [None, None, None, "language"]
    assert "staff" in result["reviews"][0]["dimensions"]
    assert result["entity"]["review_count"] == 3

    later = client.run("/jobs", job(reviews(2, start=1), "aurora"))
    assert (len(later["reviews"]), later["entity"]["review_count"], later["summary"]["read"]) == (2, 4, 3)


def test_a_large_job_fans_out_and_comes_back_whole(server, client):
    job_id = client.submit("/jobs", job(given := reviews(70)))
    result = client.ended(job_id)["result"]
    assert [review["text"] for review in result["reviews"] if review["overall"]] == [r["text"] for r in given]
    assert f'"event": "job fanned out", "job": "{job_id}"' in server.log


def test_pages_of_one_listing_add_up_and_their_html_is_dropped(server, client):
    first = page(["The staff were friendly and the room was clean.", "Trams rattled past all night long."])
    headers = {"Content-Type": "application/json", "Content-Encoding": "gzip"}
    client.ended(client.post("/jobs", data=gzip.compress(json.dumps(first).encode()), headers=headers).json()["id"])
    result = client.run("/jobs", page(["Breakfast was cold and dull every day."], first["url"] + "?page=2"))
    assert (result["entity"]["name"], result["entity"]["review_count"]) == ("Hotel Aurora", 3)
    until(lambda: not on_disk(server, "Guest-4711"))


def test_a_page_without_reviews_is_done_with_a_reason(client):
    result = client.run("/jobs", {"url": "https://blog.example/", "html": "<p>Hello</p>"})
    assert (result["entity"], result["reviews"]) == (None, [])
    assert "No reviews" in result["reason"]


def test_a_private_job_keeps_nothing(client):
    result = client.run("/jobs", {"reviews": reviews(40), "keep": False})
    assert (result["entity"], result["summary"]["read"]) == (None, 40)
    assert client.get("/entities").json() == {"entities": []}


def test_shortlist_merge_compare_and_export(client):
    a, b, c = (client.run("/jobs", job(reviews(2, start)))["entity"]["id"] for start in (0, 2, 4))
    trip = f"/shortlists/{client.post('/shortlists', json={'name': 'Trip'}).json()['id']}"
    for entity in (a, b, c, a):
        client.put(f"{trip}/entities/{entity}")
    client.patch(f"/entities/{a}", json={"name": "Ours"})
    assert client.put(f"/entities/{a}/merged/{b}").json()["review_count"] == 4
    shortlist = client.patch(trip, json={"dimensions": [{"text": "staff", "weight": 2}]}).json()
    assert [entity["name"] for entity in shortlist["entities"]] == ["Ours", "Hotel Aurora"]

    comparison = client.run("/comparisons", {"entities": [a, b, c], "dimensions": shortlist["dimensions"]})
    assert {line["entity"]["id"]: line["read"] for line in comparison["ranking"]} == {a: 4, c: 2}

    assert client.delete(f"/entities/{a}/merged/{b}").json()["review_count"] == 2
    assert [entity["id"] for entity in client.delete(f"{trip}/entities/{c}").json()["entities"]] == [a, b]
    exported = client.get("/library").json()
    assert [shortlist["name"] for shortlist in exported["shortlists"]] == ["Trip"]
    assert [client.run("/jobs", listing)["entity"]["review_count"] for listing in exported["listings"]] == [2, 2, 2]


def test_deleting_leaves_no_trace_on_disk(server, client):
    entity = client.run("/jobs", job([{"text": "The lovely marzipanic lobby was warm."}]))["entity"]["id"]
    client.run("/comparisons", {"entities": [entity], "dimensions": [{"text": "lobby"}]})
    client.run("/jobs", job([{"text": "The lovely zeppelinish bar was warm."}]))
    assert on_disk(server, "marzipanic")
    assert client.delete(f"/entities/{entity}").status_code == 204
    until(lambda: not on_disk(server, "marzipanic"))
    assert on_disk(server, "zeppelinish")
    assert client.delete("/library").status_code == 204
    until(lambda: not on_disk(server, "zeppelinish"))


def test_logs_are_json_with_job_ids_and_nothing_private(server, client):
    job_id = client.submit("/jobs", page(["The very unusual porter was friendly to us."], "https://secret.example/x"))
    client.ended(job_id)
    until(lambda: f'"job done", "job": "{job_id}"' in server.log)
    lines = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
    assert {line["event"] for line in lines if line.get("job") == job_id} == {"job queued", "job done"}
    assert not [word for word in (client.key, "porter", "secret.example") if word in server.log]
    assert not on_disk(server, client.key)


def test_metrics(client):
    client.run("/jobs", job(reviews(1)))
    text = client.get("/../../metrics").text
    for name in (
        'jobs{status="done"}',
        'stage_seconds_count{stage="rating"}',
        'request_seconds_count{route="api.analyse"',
    ):
        assert f"facetlens_{name}" in text


def test_the_server_imports_no_model():
    code = "import sys, facetlens_server.serving; print({'numpy', 'nltk', 'sklearn', 'onnxruntime'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
