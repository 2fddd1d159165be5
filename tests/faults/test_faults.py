"""Every job that got a 202 ends, and no review is counted twice."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from facetlens.store.steps import MOST_ATTEMPTS
from facetlens_server.jobs import RECHECK_SECONDS
from facetlens_worker.broker import RedisBroker
from tests.faults.saboteur import CRASH, HOLD, POISON, SABOTEUR, Hold
from tests.server.samples import job, reviews
from tests.services import Deployment, Worker, until

shared = pytest.mark.parametrize("deployment", ["shared"], indirect=True)


def held_job(client, hold, size=3):
    job_id = client.submit("/jobs", job([*reviews(size - 1), {"text": HOLD}]))
    until(hold.reached)
    return job_id


def counted(client, job_id):
    ended = client.ended(job_id)
    assert ended["status"] == "done", ended["error"]
    entity = client.get(f"/entities/{ended['result']['entity']['id']}").json()
    assert entity["review_count"] == ended["result"]["summary"]["read"]
    return entity["review_count"]


def test_everything_is_killed_mid_job(deployment, client, hold):
    small = held_job(client, hold)
    hold.reset()
    large = client.submit("/jobs", job([{"text": HOLD}, *reviews(59)]))
    until(lambda: client.get(f"/jobs/{large}").json()["progress"] > 0)
    for part in (deployment.server, *deployment.workers):
        part.kill()
    hold.release()
    deployment.heal()
    assert [counted(client, small), counted(client, large)] == [3, 60]


def test_a_job_that_kills_its_worker_fails_and_others_go_on(deployment, client, hold):
    [worker] = deployment.workers
    bystander = held_job(client, hold)
    poison = client.submit("/jobs", job([{"text": f"{HOLD} {POISON}"}]))
    until(lambda: client.get(f"/jobs/{poison}").json()["stage"] == "rating")
    hold.release()
    for _ in range(MOST_ATTEMPTS):
        until(lambda: not worker.running)
        worker.start(wait=False)
    until(worker.ready)
    assert "given up" in client.ended(poison)["error"]
    assert counted(client, bystander) == 3


def test_a_crash_fails_one_job_and_logs_none_of_its_text(deployment, client):
    job_id = client.submit("/jobs", job([{"text": CRASH}]))
    assert job_id in client.ended(job_id)["error"]
    assert '"error": "RuntimeError"' in deployment.workers[0].log
    assert CRASH not in deployment.workers[0].log


def test_a_stuck_job_fails_and_others_go_on(tmp_path):
    settings = {"FACETLENS_LEASE_SECONDS": "2", "SABOTEUR_STUCK_SECONDS": "3"}
    with Deployment(tmp_path, False, launcher=SABOTEUR, **settings) as deployment:
        client, hold = deployment.server.client(), Hold(deployment.server.home)
        stuck = held_job(client, hold)
        assert "took too long" in client.ended(stuck)["error"]
        assert counted(client, client.submit("/jobs", job(reviews(3)))) == 3
        hold.release()
        until(lambda: "step dropped" in deployment.server.log)
        assert client.ended(stuck)["status"] == "failed"


def test_jobs_at_once_for_one_entity(client):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda start: client.run("/jobs", job(reviews(10, start), "aurora")), range(6)))
    assert [entity["review_count"] for entity in client.get("/entities").json()["entities"]] == [15]


def test_a_page_passes_bulk_work_that_fills_its_threads(client, hold):
    bulk = client.submit("/jobs", job([{"text": f"{HOLD} {n}"} for n in range(100)]))
    until(hold.reached)
    assert counted(client, client.submit("/jobs", job(reviews(5)))) == 5
    assert client.get(f"/jobs/{bulk}").json()["status"] == "running"
    hold.release()
    assert counted(client, bulk) == 100


def test_a_long_poll_is_woken_by_the_jobs_end(client):
    # Unwoken, a poll looks again only after a second. The best of several tries discounts a busy machine.
    waits = []
    for _ in range(10):
        start = time.monotonic()
        client.run("/jobs", job(reviews(5, len(waits) * 5)))
        waits.append(time.monotonic() - start)
    assert min(waits) < RECHECK_SECONDS


def test_sigterm_finishes_the_job_in_hand(deployment, client, hold):
    [worker] = deployment.workers
    job_id = held_job(client, hold)
    worker.process.terminate()
    until(lambda: worker.log.rfind("worker stopping") > worker.log.rfind("worker ready"))
    hold.release()
    assert worker.process.wait(60) == 0
    assert f'"job done", "job": "{job_id}"' in worker.log


@shared
def test_sigterm_answers_long_polls(deployment, client, hold):
    job_id = held_job(client, hold)
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(client.get, f"/jobs/{job_id}?wait=25")
        client.get(f"/jobs/{job_id}?wait=1")
        assert deployment.server.stop() == 0
        assert poll.result().json()["status"] == "running"
        assert poll.result().elapsed.total_seconds() < 20


@shared
def test_a_job_delivered_twice_counts_once(deployment, client, hold):
    [first] = deployment.workers
    job_id = held_job(client, hold)
    first.send(signal.SIGSTOP)
    hold.release()
    with Worker(deployment.server.home, launcher=SABOTEUR, **deployment.variables):
        for _ in range(3):
            RedisBroker(deployment.redis.url).wake_worker("pages")
        result = client.ended(job_id)
    first.send(signal.SIGCONT)
    until(lambda: any("step dropped" in line and job_id in line for line in first.log.splitlines()))
    assert client.ended(job_id) == result
    assert counted(client, job_id) == 3


@shared
@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["stopped", "frozen"])
def test_jobs_go_on_without_redis(deployment, client, hold, fault):
    before = held_job(client, hold)
    deployment.redis.send(fault)
    accepted = client.post("/jobs", json=job(reviews(2)), timeout=10)
    assert deployment.server.health().json()["down"] == ["redis"]
    hold.release()
    assert [counted(client, before), counted(client, accepted.json()["id"])] == [3, 2]

    deployment.heal()
    # Messages flow again: the worker takes one off the queue.
    broker = RedisBroker(deployment.redis.url)
    broker.wake_worker("pages")
    until(lambda: not broker._redis.llen("facetlens"))


@shared
def test_the_database_restarts_mid_job(deployment, client, hold):
    job_id = held_job(client, hold)
    deployment.postgres.kill()
    hold.release()
    for reply in (
        client.post("/jobs", json=job(reviews(1))),
        client.get(f"/jobs/{job_id}"),
        deployment.server.health(),
    ):
        assert (reply.status_code, reply.json()["down"]) == (503, ["database"])
    deployment.heal()
    assert counted(client, job_id) == 3
