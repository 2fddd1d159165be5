"""The `facetlens` command, with a pipeline that certain reviews hold up, crash or kill."""

import os
import signal
import sys
import time
from pathlib import Path

SABOTEUR = (sys.executable, __file__)
HOLD, CRASH, POISON = "Please hold the line.", "This review will crash it.", "This review is poison."


class Hold:
    """Until released, a worker that rates HOLD stays in the middle of its job."""

    def __init__(self, home):
        self.gate, self.mark = Path(home) / "released", Path(home) / "held"

    def reached(self):
        return self.mark.exists()

    def release(self):
        self.gate.touch()

    def reset(self):
        self.gate.unlink(missing_ok=True)
        self.mark.unlink(missing_ok=True)


def sabotage(rate):
    hold = Hold(os.environ["FACETLENS_HOME"])

    def sabotaged(pipeline, reviews, analyses):
        text = " ".join(review.text for review in reviews)
        if HOLD in text:
            hold.mark.touch()
            while not hold.gate.exists():
                time.sleep(0.02)
        if CRASH in text:
            raise RuntimeError(text)
        if POISON in text:
            os.kill(os.getpid(), signal.SIGKILL)
        return rate(pipeline, reviews, analyses)

    return sabotaged


if __name__ == "__main__":
    from facetlens.cli import main
    from facetlens.pipeline import Pipeline
    from facetlens_worker import runner

    runner.STUCK_SECONDS = float(os.environ.get("SABOTEUR_STUCK_SECONDS", runner.STUCK_SECONDS))
    Pipeline.rate = sabotage(Pipeline.rate)
    main()
