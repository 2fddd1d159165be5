import tracemalloc

import pytest

from facetlens.files import Row, read_reviews, write_reviews
from facetlens.records import Entity, Review


def peak(path, count):
    review = Review("The room was clean and quiet. " * 8, stars=4, ratings={"rooms": 5})
    write_reviews((Row(Entity(str(n // 1000), "Old Mill"), review) for n in range(count)), path)
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_reviews(path)) == count
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", ["reviews.csv", "reviews.json", "reviews.jsonl.gz"])
def test_five_times_the_rows_take_no_more_memory(tmp_path, name):
    assert peak(tmp_path / name, 2000) < peak(tmp_path / name, 400) + 50_000
