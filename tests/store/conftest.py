import pytest

from facetlens.store import Keys, Library, open_database
from tests.services import Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as service:
        yield service


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'library.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(address):
    with open_database(address) as opened:
        yield opened


@pytest.fixture
def library(database):
    return Library(database, Keys(database).create("test")[0])
