import gzip
from datetime import date

import pytest

from facetlens.records import Review

CLEAN = """id,date,text,stars,sleep_quality
a,2024-03-25,"Quiet, clean; near the café.",4.5,5
b,2024-01-02,"They call it ""cosy"".",2,1
"""
EXPECTED = [
    Review(
        "Quiet, clean; near the café.", id="a", stars=4.5, scale=5, ratings={"sleep_quality": 5}, date=date(2024, 3, 25)
    ),
    Review('They call it "cosy".', id="b", stars=2, scale=5, ratings={"sleep_quality": 1}, date=date(2024, 1, 2)),
]
SEMICOLONS = """id;date;text;stars;sleep_quality
a;25.03.2024;"Quiet, clean; near the café.";4,5;5,0
b;02.01.2024;"They call it ""cosy"".";2;1
"""
FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": SEMICOLONS,
    "Excel's hint": "sep=;\n" + SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t").replace("clean\t", "clean;"),
    "UTF-8 mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows lines": CLEAN.replace("\n", "\r\n"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "other names": CLEAN.replace("id,date,text,stars,sleep_quality", "Review ID,DATE ,reviewText,Rating,Sleep Quality"),
    "empty rows": CLEAN.replace("\nb", "\n\n,,,,\n  \nb") + "\n,,,,\n",
    "a title": "Reviews\nExported,2024-04-01\n\n" + CLEAN,
    "spaces": CLEAN.replace(',"', ', "').replace("\n", " \n"),
    "a last separator": CLEAN.replace("\n", ",\n"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "no-break spaces": CLEAN.replace("near the", "near\xa0the"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, form):
    assert read(FORMS[form]) == EXPECTED


def test_gzip_and_capitals_in_the_name(read):
    assert read(gzip.compress(CLEAN.encode()), "REVIEWS.CSV.GZ") == EXPECTED


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("Our guests\n" + CLEAN, "line 1: passed over, as it is above the column names"),
        (CLEAN + "Total,,,6.5,6\n", "line 4: passed over as a row of totals"),
        (CLEAN + CLEAN.splitlines()[0], "line 4: passed over, as it repeats the column names"),
        (CLEAN + ",,,-,-\n-,-,-,-,-\n", "line 4 and 1 more: passed over"),
        (CLEAN + "# checked\n", "line 4: passed over as a comment"),
    ],
)
def test_every_row_passed_over_is_named(saved, content, note):
    file = saved(content)
    assert [row.review for row in file] == EXPECTED
    assert note in file.notes[0]


def test_rows_that_only_look_like_clutter_are_reviews(read):
    reviews = read("text,stars\nAverage,3\n,4\n#1 in town,5\n")
    assert [(r.text, r.stars) for r in reviews] == [("Average", 3), ("", 4), ("#1 in town", 5)]


def test_one_column_keeps_its_commas(read):
    assert [r.text for r in read('Review\nSmall, but clean\n"Loud, and\ndark"\n')] == [
        "Small, but clean",
        "Loud, and\ndark",
    ]


def test_quotation_marks_in_an_unquoted_tsv_swallow_no_rows(read):
    reviews = read('text\tstars\n"Luxury my foot\t1\nFine\t3\nThe TV is 40"\t4\n', "reviews.tsv")
    assert [r.text for r in reviews] == ['"Luxury my foot', "Fine", 'The TV is 40"']


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('text,stars\n"One\ntwo",5\nSmall, but clean,4\n', "reviews.csv, line 4: this row has 3 cells"),
        ("text,stars\nA line\nbreak,4\n", "line 2: this row has 1 cell"),
        ('text,stars\nFine,3\n"Never closed,4\nGood,5\n', "line 3: cannot read this row"),
        ("text,stars\nFine,3\nCafé,4\n".encode("cp1252"), "line 3: the text is not utf-8. Name its encoding"),
        ("text,stars\n" + "a" * 3_000_000, "line 2: cannot read this row"),
        ("Opinion,Mark\nFine,3\n", "among 'Opinion', 'Mark'. Pass --column text=NAME"),
        ("review,comment\nFine,Thanks\n", "both 'review' and 'comment' could hold the text"),
        ("text,stars\n", "no reviews"),
        ("", "no reviews"),
    ],
    ids=range(9),
)
def test_a_fault_is_named_with_its_line(refusal, content, message):
    assert message in refusal(content)


def test_a_gzip_file_cut_short_is_refused(refusal):
    assert "cannot be read" in refusal(gzip.compress(CLEAN.encode())[:-12], "reviews.csv.gz")


def test_a_named_encoding(read):
    assert read(CLEAN.encode("cp1252"), encoding="cp1252") == EXPECTED


@pytest.mark.parametrize("name", ["value.txt", "value.tsv", "value"])
def test_a_corpus_has_no_header(read, name):
    reviews = read('7\t"Best" in town, comments, and all\t5\n\n8\tDirty\t1\n', name)
    assert [(r.id, r.text, r.stars) for r in reviews] == [
        ("7", '"Best" in town, comments, and all', 5),
        ("8", "Dirty", 1),
    ]


def test_a_corpus_saved_by_a_spreadsheet(read):
    reviews = read('Rooms\t\t\n"7"\t"A ""suite"""\t"4,5"\nTotal\t\t4,5\n', "rooms.txt")
    assert [(r.id, r.text, r.stars) for r in reviews] == [("7", 'A "suite"', 4.5)]


def test_a_broken_corpus_line_is_named(refusal):
    assert "line 1: this line has 4 fields" in refusal("7\tA\ttab\t5\n8\tFine\t3\n", "rooms.txt")
