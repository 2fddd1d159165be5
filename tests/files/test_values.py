from datetime import date

import pytest

from facetlens.records import Entity


def column(name, *cells):
    return f"text;{name}\n" + "".join(f"Fine;{cell}\n" for cell in cells)


@pytest.mark.parametrize(
    ("cell", "stars", "scale"),
    [
        ("4,5", 4.5, 5),
        ("8/10", 8, 10),
        ("4.0 out of 5 stars", 4, 5),
        ("3 Stars", 3, 5),
        ("80%", 80, 100),
        ("★★★★☆", 4, 5),
        ("４", 4, 5),
        ("N/A", None, None),
    ],
)
def test_spellings_of_a_rating(read, cell, stars, scale):
    (review,) = read(column("rating", cell))
    assert (review.stars, review.scale) == (stars, scale)


@pytest.mark.parametrize("name", ["score10", "Rating (1-10)", "Stars out of 10", "score/10"])
def test_a_name_may_state_the_scale(read, name):
    assert [(r.stars, r.scale) for r in read(column(name, 3))] == [(3, 10)]


def test_the_scale_is_the_whole_files(saved):
    file = saved(column("score", 4, 9))
    assert [row.review.scale for row in file] == [10, 10]
    assert "line 3: has 9 stars, so ratings are read as out of 10" in file.notes[0]


def test_a_row_without_a_scale_does_not_borrow_anothers(saved):
    file = saved(column("stars;scale", "8;10", "4;"))
    assert [row.review.scale for row in file] == [10, 5]
    assert "line 3: states no scale" in file.notes[0]


def test_other_scales_are_given(read):
    assert read(column("score", 7, 2), scale=7)[1].scale == 7
    assert [(r.stars, r.scale) for r in read(column("score", "Good", "poor"), levels=("poor", "fair", "good"))] == [
        (3, 3),
        (1, 3),
    ]
    assert [r.stars for r in read(column("score", -1, 1), levels=("-1", "0", "1"))] == [1, 3]
    assert [r.stars for r in read(column("score", -1, 4), blank=("-1",))] == [None, 4]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (column("score", 4, 7), "line 3: 7 stars is more than 5"),
        (column("score", 4, 44), "line 3: 44 stars is more than 5"),
        (column("score10", 4, 11), "line 3: 11 in 'score10' is off the scale"),
        (column("score", 4, -1), "line 3: -1 in 'score' is off the scale"),
        (column("score", 4, "about 4"), "line 3: 'about 4' in 'score' is not a rating"),
        (column("rooms", 4, 5, "#DIV/0!"), "line 4: '#DIV/0!' in 'rooms' is not a rating"),
        (column("date", "01/02/2024"), "line 2: '01/02/2024' could be 2024-02-01 or 2024-01-02"),
        (column("date", "13/02/2024", "02/13/2024"), "line 3: '02/13/2024' has day and month in another order"),
        (column("date", "24-03-15"), "could be 2015-03-24 or 2024-03-15"),
        (column("date", "2024-02-30"), "line 2: '2024-02-30' is not a date"),
        (column("Liked", 1, 0), "'Liked' holds numbers, not words"),
    ],
    ids=range(11),
)
def test_nothing_doubtful_is_guessed(refusal, content, message):
    assert message in refusal(content)


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-25T23:10:00.5+01:00",
        "2024/3/25",
        "25/03/2024 10:15",
        "3/25/24 1:05 PM",
        "25.03.24",
        "25 Mar 2024",
        "25-Mar-24",
        "March 25, 2024",
        "Reviewed in Canada on March 25, 2024",
        "25. März 2024",
        "20240325",
        "45376",
        "1711360800",
        "1711360800000",
    ],
)
def test_spellings_of_a_date(read, cell):
    assert read(column("date", cell))[0].date == date(2024, 3, 25)


def test_a_later_row_or_an_option_settles_day_and_month(read):
    assert read(column("date", "01/02/2024", "25/02/2024"))[0].date == date(2024, 2, 1)
    assert read(column("date", "01/02/2024", "02/25/2024"))[0].date == date(2024, 1, 2)
    assert read(column("date", "01/02/2024"), dates="mdy")[0].date == date(2024, 1, 2)


TABLE = """name,text,stars,Comfort,serviceRating,helpful_votes,nights,price,verified,fit
A guest,Fine,4,3,4/10,2,3,120,1,3
A guest,Good,5,5,,1,2,80,1,44
"""


def test_facets_are_the_columns_that_hold_nothing_but_ratings(saved):
    file = saved(TABLE)
    assert [row.review.ratings for row in file] == [{"comfort": 3, "service": 2}, {"comfort": 5}]
    assert file.unused == ["name", "helpful_votes", "nights", "price", "verified", "fit"]
    assert "line 3: 'fit' has 44, so the column is not read as a facet" in file.notes[0]


def test_options_name_the_columns(saved, read, refusal):
    assert saved(TABLE, facets=("Nights",)).facets == ["nights"]
    assert saved(TABLE, ignore=("comfort",)).facets == ["service"]
    (review,) = read("Opinion,Mark\nFine,3\n", columns={"text": "opinion", "stars": "Mark"})
    assert (review.text, review.stars) == ("Fine", 3)
    assert "there is no column 'Marks'" in refusal(TABLE, columns={"stars": "Marks"})


def test_pros_and_cons_are_part_of_the_text(read):
    (review,) = read("Liked,Disliked\nThe view,The noise\n")
    assert (review.text, review.pros, review.cons) == ("The view\nThe noise", "The view", "The noise")


def test_the_entity_is_a_column_an_option_or_the_file(saved, tmp_path):
    (row,) = saved("hotel_id,Hotel Name,kind,text\n7,Old Mill,Hotel,Fine\n")
    assert row.entity == Entity("7", "Old Mill", "hotel")
    (row,) = saved("text\nFine\n", entity="Old Mill", kind="hotel")
    assert row.entity == Entity("Old Mill", "Old Mill", "hotel")
    (tmp_path / "other").mkdir()
    (first,), (second,) = saved("text\nFine\n", "mill.csv"), saved("text\nFine\n", "other/mill.csv")
    assert first.entity.name == second.entity.name == "mill"
    assert first.entity.key != second.entity.key
