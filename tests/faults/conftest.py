from contextlib import ExitStack

import pytest

from tests.faults.saboteur import SABOTEUR, Hold
from tests.services import Deployment


@pytest.fixture(scope="package")
def deployments(tmp_path_factory):
    """Tests share these, since loading the models is most of their time."""
    with ExitStack() as stack:
        started = {}

        def deployment(name):
            if name not in started:
                home = tmp_path_factory.mktemp(name)
                settings = {"FACETLENS_LEASE_SECONDS": "2", "FACETLENS_THREADS": "2"}
                started[name] = stack.enter_context(Deployment(home, name == "shared", launcher=SABOTEUR, **settings))
            started[name].heal()
            return started[name]

        yield deployment


@pytest.fixture(params=["embedded", "shared"])
def deployment(request, deployments):
    return deployments(request.param)


@pytest.fixture
def client(deployment):
    return deployment.server.client()


@pytest.fixture
def hold(deployment):
    hold = Hold(deployment.server.home)
    hold.reset()
    yield hold
    hold.release()
