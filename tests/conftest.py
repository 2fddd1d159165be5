import os

import pytest


@pytest.fixture(scope="session")
def pipeline():
    from facetlens.pipeline import Pipeline

    return Pipeline()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under CI, a test that could not run is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"{report.longrepr[2]} (a skip fails under CI)"
    return report
