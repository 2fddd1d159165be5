from pathlib import Path

import pytest

from facetlens.files import Layout, read_reviews


def content(*paths):
    return sorted((row.entity.name, repr(row.review)) for path in paths for row in read_reviews(path, Layout()))


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.jsonl.gz", "out.xml"])
def test_what_is_imported_is_exported(run, cafes, name):
    assert "144 reviews of 6 entities: 144 new" in run("import", cafes).stdout
    assert "Wrote 144 reviews" in run("export", "-o", name).stdout
    assert content(name) == content(cafes)
    assert "0 new, 0 replacing an earlier version, 144 repeated" in run("import", name).stdout


def test_the_files_of_the_thesis(run, cafes):
    run("import", cafes)
    run("export", "-o", "archive", "--format", "xml")
    assert content(*Path("archive").iterdir()) == content(cafes)
    run("export", "-o", "corpus", "--format", "corpus", "--entity", "cafe 0", "--scale", "14")
    assert sorted(path.name for path in Path("corpus").iterdir()) == ["coffee.txt", "overall.txt", "seating.txt"]
    coffee = [row.review.stars for row in read_reviews("corpus/coffee.txt", Layout(scale=14))]
    assert coffee == [2 * row.review.ratings["coffee"] for row in read_reviews(cafes) if row.entity.name == "Cafe 0"]


def test_reviews_that_share_an_id_all_stay(run):
    Path("mill.csv").write_text("id,text\nmill,The room was clean.\nmill,The lift was broken.\n")
    assert "2 new" in run("import", "mill.csv").stdout
    assert "2 repeated" in run("import", "mill.csv").stdout


def test_a_later_import_that_reuses_row_numbers_replaces_nothing(run):
    for text in ("The room was clean.", "The lift was broken."):
        Path("mill.csv").write_text(f"id,hotel,text\n1,Mill,{text}\n")
        assert "1 new" in run("import", "mill.csv").stdout


def test_a_fault_in_any_file_imports_nothing(run, cafes):
    Path("bad.csv").write_text("text,stars\nFine,3\nGood,lots\n")
    assert "bad.csv, line 3" in run("import", cafes, "bad.csv", status=1).stderr
    assert "The library is empty" in run("export", "-o", "out.csv", status=1).stderr
    assert not Path("out.csv").exists()


def test_an_unknown_entity_writes_nothing(run, cafes):
    run("import", cafes)
    result = run("export", "-o", "out.csv", "--entity", "Cafe 1", "--entity", "Cafe 9", status=1)
    assert "no entity 'cafe 9'" in result.stderr
    assert not Path("out.csv").exists()
