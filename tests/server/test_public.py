"""A server that others can reach. It needs no socket and no worker."""

import pytest

from facetlens.records import Entity, Review
from facetlens.settings import Settings
from facetlens.store import Keys, Library, open_database
from facetlens_server.app import create_app
from facetlens_worker.broker import Broker
from tests.server.samples import job, reviews


class Unattended(Broker):
    def wake_worker(self, lane):
        pass


@pytest.fixture
def host(tmp_path):
    with open_database(f"sqlite:///{tmp_path / 'library.db'}") as database:

        def clients(**settings):
            app = create_app(Settings(**{"host": "0.0.0.0"} | settings), database, Unattended())
            made = app.test_client(), app.test_client()
            for client in made:
                client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {Keys(database).create('guest')[1]}"
            return made

        clients.database = database
        yield clients


@pytest.mark.parametrize("settings", [{}, {"host": "127.0.0.1", "public_names": "reviews.example"}])
def test_it_issues_no_keys_and_shows_no_metrics(host, settings):
    client, _ = host(**settings)
    assert [client.post("/api/v1/keys").status_code, client.get("/metrics").status_code] == [403, 403]
    assert client.get("/api/v1/entities", base_url="https://reviews.example").status_code == 200


def test_health_names_what_is_down(host):
    reply = host()[0].get("/api/v1/health")
    assert (reply.status_code, reply.json["down"]) == (503, ["worker"])


@pytest.mark.parametrize("limit", ["requests_per_minute", "unfinished_jobs", "stored_jobs"])
def test_each_key_has_limits_of_its_own(host, limit):
    greedy, other = host(**{limit: 3})
    replies = [client.post("/api/v1/jobs", json=job(reviews(1))) for client in [greedy] * 4 + [other]]
    assert [reply.status_code for reply in replies] == [202, 202, 202, 429, 202]
    assert int(replies[3].headers["Retry-After"]) > 0


def test_a_full_library_takes_no_more_until_something_is_deleted(host):
    client, _ = host(library_megabytes=0.001)
    Library(host.database, Keys(host.database).all()[0].id).add(Entity("a", "A"), [Review("Fine. " * 200)])
    assert client.post("/api/v1/jobs", json=job(reviews(1))).status_code == 429
    client.delete("/api/v1/library")
    assert client.post("/api/v1/jobs", json=job(reviews(1))).status_code == 202
