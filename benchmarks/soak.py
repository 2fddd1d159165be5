"""Send many jobs from many clients while parts of a real deployment are killed, frozen and restarted.

    python -m benchmarks.soak shared

It starts its own services on loopback, reads their memory from /proc, and exits 1 if a promise is broken.
"""

import random
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

import click
import requests

from tests.services import Client, Deployment, Process

THINGS = ("room", "staff", "breakfast", "bed", "view", "pool", "lobby", "shower")
VERDICTS = ("lovely", "dirty", "not good", "very clean", "noisy", "fine", "awful", "excellent")
ENTITIES_FOR_CLIENT = 10
OUTAGE_SECONDS = 3
RECOVERY_SECONDS = 30


class Soak:
    def __init__(self, deployment: Deployment, deadline: float) -> None:
        self.deployment, self.deadline = deployment, deadline
        self.replies: list[int | str] = []
        self.jobs: list[tuple[str, float, float]] = []
        """Each accepted job's outcome, and when it was accepted and ended."""
        self.outages: list[tuple[str, float, float]] = []
        self.memory: dict[int, list[float]] = defaultdict(list)

    def call(self, client: Client, method: str, path: str, body: Any = None) -> Any:
        """Ask until the service answers, as a patient client does."""
        while time.monotonic() < self.deadline:
            try:
                reply = client.request(method, path, json=body, timeout=40)
            except requests.RequestException as error:
                self.replies.append("hung" if isinstance(error, requests.Timeout) else "no connection")
            else:
                self.replies.append(reply.status_code)
                if reply.status_code not in (429, 503):
                    return reply.json() if reply.ok else None
            time.sleep(0.5)
        return None

    def use(self, client: Client, seed: int, jobs: int) -> int:
        """One client's jobs: mostly a few reviews that overlap earlier ones. Returns the entities miscounted."""
        chance = random.Random(seed)
        sent: dict[str, set[str]] = defaultdict(set)
        ids: set[str] = set()
        for n in range(jobs):
            if ids and n % 10 == 9:
                self.run(client, "/comparisons", {"entities": sorted(ids), "dimensions": [{"text": "quiet room"}]})
                continue
            key = f"hotel {chance.randrange(ENTITIES_FOR_CLIENT)}"
            numbers = chance.sample(range(len(sent[key]) + 50), 40 if chance.random() < 0.02 else 3)
            texts = [f"The {THINGS[i % 8]} was {VERDICTS[i // 8 % 8]} on night {i} at {key}." for i in numbers]
            sent[key].update(texts)
            body = {"entity": {"key": key, "kind": "hotel"}, "reviews": [{"text": text} for text in texts]}
            if result := self.run(client, "/jobs", body):
                ids.add(result["entity"]["id"])
        library = self.call(client, "GET", "/entities") or {"entities": []}
        counts = {entity["name"]: entity["review_count"] for entity in library["entities"]}
        return sum(counts.get(key) != len(texts) for key, texts in sent.items())

    def run(self, client: Client, path: str, body: Any) -> Any:
        if not (job := self.call(client, "POST", path, body)):
            return None
        accepted = time.monotonic()
        while job and job["status"] not in ("done", "failed"):
            job = self.call(client, "GET", f"/jobs/{job['id']}?wait=20")
        self.jobs.append((job["status"] if job else "lost", accepted, time.monotonic()))
        return job and job["result"]

    def harass(self, count: int, jobs: int, finished: Callable[[], bool]) -> None:
        """Faults fall in the first half of the jobs, so that the second half shows memory without restarts."""
        deployment = self.deployment
        faults: list[tuple[str, Process, signal.Signals | None]] = [("server killed", deployment.server, None)]
        if deployment.workers != [deployment.server]:
            faults += [
                ("worker killed", deployment.workers[0], None),
                ("Redis frozen", deployment.redis, signal.SIGSTOP),
                ("database crashed", deployment.postgres, None),
                ("worker frozen", deployment.workers[-1], signal.SIGSTOP),
                ("Redis emptied", deployment.redis, None),
            ]
        due = cycle(faults)
        while not finished():
            time.sleep(0.2)
            if len(self.outages) < count and len(self.jobs) > (len(self.outages) + 1) * jobs / 2 / (count + 1):
                (name, part, freeze), start = next(due), time.monotonic()
                part.send(freeze) if freeze else part.kill()
                time.sleep(OUTAGE_SECONDS * (4 if freeze else 1))
                deployment.heal()
                self.outages.append((name, start, time.monotonic()))
            elif len(self.jobs) > jobs / 2:
                self.memory[len(self.jobs) * 10 // jobs].append(megabytes({deployment.server, *deployment.workers}))

    def slowest_recovery(self) -> float:
        """The longest that a job took to end after the last outage that it met was over."""
        waits = [
            ended - max(met)
            for _, accepted, ended in self.jobs
            if (met := [back for _, start, back in self.outages if start < ended and accepted < back])
        ]
        return max(waits, default=0)


def megabytes(parts: set[Process]) -> float:
    pages = 0
    for pid in (part.process.pid for part in parts):
        with suppress(OSError):
            family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
            pages += sum(int(Path(f"/proc/{member}/statm").read_text().split()[1]) for member in family)
    return pages * 4096 / 1e6


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(["embedded", "shared"]))
@click.option("--jobs", default=2000, show_default=True)
@click.option("--clients", default=20, show_default=True)
@click.option("--faults", default=6, show_default=True)
@click.option("--minutes", default=20, show_default=True, help="Jobs unfinished after this long count as lost.")
def main(kind: str, jobs: int, clients: int, faults: int, minutes: int) -> None:
    with tempfile.TemporaryDirectory() as home, Deployment(Path(home), kind == "shared", workers=2) as deployment:
        start = time.monotonic()
        soak, callers = Soak(deployment, start + 60 * minutes), [deployment.server.client() for _ in range(clients)]
        with ThreadPoolExecutor(clients) as pool:
            users = [pool.submit(soak.use, client, seed, jobs // clients) for seed, client in enumerate(callers)]
            soak.harass(faults, jobs, lambda: all(user.done() for user in users))
        miscounted = sum(user.result() for user in users)

    outcomes, replies = Counter(outcome for outcome, _, _ in soak.jobs), Counter(soak.replies)
    print(f"jobs: {dict(outcomes)} in {time.monotonic() - start:.0f} s")
    print(f"replies: {dict(replies)}")
    print(f"faults: {', '.join(name for name, _, _ in soak.outages)}")
    print(f"entities miscounted: {miscounted}")
    print(f"slowest end after a fault: {soak.slowest_recovery():.1f} s")
    print("memory, MB:", ", ".join(f"{median(mb):.0f} at {n}0%" for n, mb in sorted(soak.memory.items())))
    unended = jobs // clients * clients - outcomes["done"] - outcomes["failed"]
    sys.exit(
        bool(unended or miscounted or replies[500] or replies["hung"] or soak.slowest_recovery() > RECOVERY_SECONDS)
    )


if __name__ == "__main__":
    main()
