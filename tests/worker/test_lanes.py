import threading

from facetlens_worker import lanes
from tests.services import until


def test_a_retry_runs_alone():
    shared, order = lanes.Lanes(2), []

    def run(lane):
        with shared.turn(lane):
            order.append(lane)

    retry, later = (threading.Thread(target=run, args=[lane]) for lane in ("retries", "pages"))
    with shared.turn("bulk"):
        retry.start()
        until(lambda: not shared.free("retries"))
        later.start()
        later.join(0.2)
        order.append("bulk")
    later.join()
    assert order == ["bulk", "retries", "pages"]


def test_a_stuck_step_does_not_stop_the_worker(monkeypatch):
    monkeypatch.setattr(lanes, "ALONE_SECONDS", 0.05)
    shared = lanes.Lanes(1)
    with shared.turn("bulk"), shared.turn("retries"), shared.turn("pages"):
        assert not shared.wait_until_empty(0)
    assert shared.wait_until_empty(0)
