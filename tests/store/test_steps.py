import math
import time

import pytest

from facetlens.store import NotFound
from facetlens.store.jobs import Jobs
from facetlens.store.steps import MOST_ATTEMPTS, LeaseLost, Steps


@pytest.fixture
def jobs(database):
    return Jobs(database)


@pytest.fixture
def steps(database):
    return Steps(database, lease_seconds=1000)


def test_a_lapsed_lease_passes_on_until_the_job_is_given_up(library, jobs, steps):
    job = jobs.submit(library.owner, b"order", "pages", 60)
    first, order = steps.claim("pages")
    assert (order, steps.claim("pages"), steps.recover(time.time())) == (b"order", None, [])
    steps.renew([first])
    for _ in range(MOST_ATTEMPTS - 1):
        steps.recover(math.inf)
        assert steps.claim("retries")[0].id == first.id
        with pytest.raises(LeaseLost), steps.holding(first):
            pass
    steps.recover(math.inf)
    assert (jobs.get(library.owner, job.id).status, jobs.backlog()) == ("failed", {})


def test_a_small_job_passes_a_large_one_and_a_sequel_follows_its_chunks(library, jobs, steps):
    def fan_out(name, count):
        jobs.submit(library.owner, b"", "pages", 60)
        steps.fan_out(steps.claim("pages")[0], [b"%b %d" % (name, n) for n in range(count)], name + b" sequel")

    fan_out(b"large", 3)
    fan_out(b"small", 1)
    seen = []
    while claimed := steps.claim("bulk"):
        seen.append(claimed[1].decode())
        if "sequel" not in seen[-1]:
            steps.finish_chunk(claimed[0])
    assert seen == ["large 0", "small 0", "small sequel", "large 1", "large 2", "large sequel"]


def test_only_ended_jobs_grow_old(library, jobs):
    old, recent, waiting = (jobs.submit(library.owner, b"", "pages", lifetime).id for lifetime in (-1, 60, -1))
    for job in (old, recent):
        jobs.finish(job, b"{}", [])
    jobs.erase_old()
    assert [jobs.get(library.owner, job).status for job in (recent, waiting)] == ["done", "queued"]
    with pytest.raises(NotFound):
        jobs.get(library.owner, old)


def test_a_running_job_cannot_refill_a_deleted_library(library, jobs, steps):
    job = jobs.submit(library.owner, b"", "pages", 60)
    step, _ = steps.claim("pages")
    library.clear()
    with pytest.raises(LeaseLost), steps.holding(step):
        pass
    assert "deleted" in jobs.get(library.owner, job.id).error
