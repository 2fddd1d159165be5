import pytest

from facetlens.errors import InputError
from facetlens.files import Layout, read_reviews


@pytest.fixture
def saved(tmp_path):
    """Saves text or bytes as a file, and opens it."""

    def save(content, name="reviews.csv", **layout):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_reviews(path, Layout(**layout))

    return save


@pytest.fixture
def read(saved):
    return lambda *arguments, **layout: [row.review for row in saved(*arguments, **layout)]


@pytest.fixture
def refusal(saved):
    def message(*arguments, **layout):
        with pytest.raises(InputError) as caught:
            saved(*arguments, **layout)
        return str(caught.value)

    return message
