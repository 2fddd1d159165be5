import csv
from datetime import date

import openpyxl
import pytest
from lxml import etree

from facetlens.errors import InputError
from facetlens.files import Row, read_reviews, write_reviews
from facetlens.files.writer import write_corpora, write_hotels
from facetlens.records import Entity, Review

MILL, LAPTOP = Entity("7", "Old Mill", "hotel", "https://inns.example/mill"), Entity("a/b", "Aster <13>")
FORMULAS = ["=1+1", "+ good, - bad", "-2+3", "@SUM(A1)", "'=1+1", '"=1+1"']
ROWS = [
    Row(
        MILL,
        Review(
            'A "suite";\tsmall,\n& dear 👍\nThe view\nNoise', "Café", "The view", "Noise", "007", 7.5, 10, {"value": 4}
        ),
    ),
    Row(
        MILL,
        Review(
            "Fine", stars=3, scale=5, ratings={"check_in": 2}, date=date(2024, 1, 2), url="https://inns.example/?p=2"
        ),
    ),
    *(Row(LAPTOP, Review(text, title=text)) for text in FORMULAS),
]


def content(rows):
    return [(row.entity, row.review) for row in rows]


@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx", "json", "jsonl", "xml", "csv.gz", "jsonl.gz"])
def test_what_is_written_reads_back_the_same(tmp_path, extension):
    write_reviews(ROWS, path := tmp_path / f"out.{extension}")
    assert content(read_reviews(path)) == content(ROWS)


def test_no_cell_is_a_formula(tmp_path):
    write_reviews(ROWS, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["text"] for row in csv.DictReader(file)][2:] == ["'" + text for text in FORMULAS]
    write_reviews(ROWS, tmp_path / "out.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells if cell.value in FORMULAS} == {"s"}


@pytest.mark.parametrize("extension", ["xlsx", "xml"])
def test_control_characters_do_not_break_xml(tmp_path, extension):
    write_reviews([Row(MILL, Review("a\x1bb"))], path := tmp_path / f"out.{extension}")
    assert [row.review.text for row in read_reviews(path)] == ["a b"]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "out.xlsx").write_text("old")
    with pytest.raises(InputError, match="32,767 characters"):
        write_reviews([Row(MILL, Review("a" * 40_000))], path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_each_hotel_has_the_shape_of_the_thesis(tmp_path):
    write_hotels(ROWS, tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["1-old-mill.xml", "2-aster-13.xml"]
    hotel = etree.parse(tmp_path / "1-old-mill.xml").getroot()
    assert [child.tag for child in hotel] == ["id", "name", "location", "georef", "overview", "reviews"]
    review = hotel.find("reviews/review")
    assert [child.tag for child in review] == ["id", "title", "text", "score", "pros", "cons", "features"]
    assert review.findtext("text").endswith("dear 👍")


def test_a_corpus_for_each_facet(tmp_path):
    rows = [Row(MILL, Review("Two\nlines", "A\ttitle", id="a", stars=4, ratings={"Value": 3})), *ROWS[1:]]
    write_corpora(rows, tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "overall.txt": "a\tA title Two lines\t4\n2\tFine\t3\n",
        "value.txt": "a\tA title Two lines\t3\n",
        "check_in.txt": "2\tFine\t2\n",
    }
    with pytest.raises(InputError, match="several scales"):
        write_corpora(ROWS, tmp_path)
