import csv

from facetlens.records import Entity, Review
from facetlens.store import open_library
from tests.server.samples import job, reviews
from tests.services import Server, facetlens


def test_a_taken_port_is_explained(server, tmp_path):
    run = facetlens(tmp_path, "serve", "--port", server.port)
    assert run.returncode == 1
    assert f"Port {server.port} is already in use" in run.stderr
    assert "Traceback" not in run.stderr


def test_a_bad_setting_is_named(tmp_path):
    assert "FACETLENS_THREADS" in facetlens(tmp_path, "serve", FACETLENS_THREADS="many").stderr


def test_a_key_is_created_revoked_and_rotated(server):
    client = server.client(facetlens(server.home, "keys", "create", "front desk").stdout.strip())
    client.run("/jobs", job(reviews(1)))
    [key_id] = [
        line.split()[0] for line in facetlens(server.home, "keys", "list").stdout.splitlines() if "desk" in line
    ]
    facetlens(server.home, "keys", "revoke", key_id)
    assert client.get("/entities").status_code == 401
    renewed = server.client(facetlens(server.home, "keys", "rotate", key_id).stdout.strip())
    assert (len(renewed.get("/entities").json()["entities"]), client.get("/entities").status_code) == (1, 401)


def test_the_extension_sees_and_compares_imported_reviews(server, client, monkeypatch):
    key = client.post("/keys", headers={"Origin": "chrome-extension://abcdef"}).json()["key"]
    monkeypatch.setenv("FACETLENS_HOME", str(server.home))
    with open_library() as library:
        entity = library.add(Entity("inn", "The Inn"), [Review(**review) for review in reviews(40)]).entity
    [standing] = server.client(key).run("/comparisons", {"entities": [entity], "dimensions": []})["ranking"]
    assert standing["read"] == 40


def test_a_restored_library_is_analysed_again_by_a_users_model(server, client, tmp_path):
    entity = client.run("/jobs", job(reviews(40), "aurora"))["entity"]["id"]
    assert facetlens(server.home, "backup", tmp_path / "backup").returncode == 0
    home = tmp_path / "home"
    assert facetlens(home, "restore", tmp_path / "backup").returncode == 0

    with (tmp_path / "rated.csv").open("w", newline="") as file:
        csv.writer(file).writerow(["hotel", "text", "stars", "breakfast"])
        for n in range(60):
            word, stars = (("delicious", 5), ("awful", 1), ("ordinary", 3))[n % 3]
            csv.writer(file).writerow([f"h{n % 10}", f"On day {n} the breakfast was {word}.", stars, stars])
    trained = facetlens(home, "train", tmp_path / "rated.csv", "-o", tmp_path / "model.npz")
    assert trained.returncode == 0, trained.stderr

    with Server(home, "--model", tmp_path / "model.npz") as second:
        result = second.client(client.key).run("/jobs", job([{"text": "The breakfast was delicious."}], "aurora"))
        assert (result["entity"]["id"], result["summary"]["read"]) == (entity, 41)
        assert result["reviews"][0]["facets"]["breakfast"]["stars"] == 5
        assert "job fanned out" in second.log
