import datetime
import io
import json
import zipfile

import openpyxl
import pytest

from facetlens.records import Entity, Review

REVIEWS = [{"id": 1, "text": "Fine [sic]", "ratings": {"overall": 3, "value": 4}}, {"id": 2, "text": "Good"}]
EXPECTED = [Review("Fine [sic]", id="1", stars=3, scale=5, ratings={"value": 4}), Review("Good", id="2")]


@pytest.mark.parametrize("name", ["reviews.json", "reviews.jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(REVIEWS),
        json.dumps(REVIEWS, indent=2),
        "\n\n".join(map(json.dumps, REVIEWS)),
        json.dumps({"count": 2, "data": REVIEWS}),
        json.dumps({"data": {"reviews": REVIEWS}}),
    ],
    ids=range(5),
)
def test_shapes_of_json(read, content, name):
    assert read(content, name) == EXPECTED


def test_reviews_listed_under_their_entity(saved):
    job = {"reviews": REVIEWS, "entity": {"key": "7", "name": "Old Mill", "kind": "hotel"}}
    library = {"entities": [{"id": "x", "name": "Old Mill", "merged": []}], "listings": [{"id": "x", **job}]}
    for value in (job, library):
        rows = list(saved(json.dumps(value), "job.json"))
        assert [(row.entity, row.review) for row in rows] == [(Entity("7", "Old Mill", "hotel"), r) for r in EXPECTED]


def test_json_that_a_database_could_not_take(read):
    (review,) = read(r'{"text": "a\u0000b \ud83d", "title": null, "stars": NaN}', "reviews.jsonl")
    assert review == Review("ab \ufffd")


def test_a_long_array_keeps_its_place(saved):
    rows = list(saved(json.dumps([{"text": f"Review {n}"} for n in range(9000)], indent=1), "reviews.json"))
    assert [row.review.text for row in rows] == [f"Review {n}" for n in range(9000)]
    assert rows[-1].place == f"line {3 * 8999 + 2}"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "a"}\n{"text": "b",}\n{"text": "c"}\n', "line 2: this is not valid JSON"),
        ('[{"text": "a"},\n{"text": "b"}', "cut short"),
        ('{"text": "a"}\n5\n', "line 2: a review must be an object"),
        ('{"a":' * 5000, "nested too deeply"),
        ('{"opinion": "a"}', "none of 'opinion' is a usual name"),
    ],
    ids=range(5),
)
def test_faults_in_json(refusal, content, message):
    assert message in refusal(content, "reviews.json")


HOTEL = """<?xml version='1.0'?>
<hotel>
  <id>7</id><name>Old Mill</name><location>Pisa</location>
  <georef><latitude>43.7</latitude><longitude>10.4</longitude></georef>
  <overview><score>4</score>
    <features><feature><name>Rooms</name><score>1</score></feature></features>
    <users><user><name>Families</name><score>4</score></user></users>
  </overview>
  <reviews>
    <review><id>1</id><title>Bed &amp; breakfast</title><text>Fine.</text><score>3</score>
      <pros>The view</pros><cons></cons>
      <features><feature><name>Check In / Front Desk</name><score>2</score></feature></features>
    </review>
    <review><id>2</id><title/><text>Good<br/>enough</text><score>4</score></review>
  </reviews>
</hotel>"""


def test_the_hotel_xml_of_the_thesis(saved):
    rows = list(saved(HOTEL, "7.xml"))
    assert {row.entity for row in rows} == {Entity("7", "Old Mill", "hotel")}
    assert [row.review for row in rows] == [
        Review("Fine.\nThe view", "Bed & breakfast", "The view", id="1", stars=3, scale=5, ratings={"check_in": 2}),
        Review("Good\nenough", id="2", stars=4, scale=5),
    ]


def test_broken_xml_names_its_line(refusal):
    assert "7.xml, line 10: this is not valid XML" in refusal(HOTEL.replace("&amp;", "&"), "7.xml")


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def with_entities(xml, declarations):
    head, _, rest = xml.partition("?>") if xml.startswith("<?xml") else ("", "", xml)
    return f"{head}{'?>' * bool(head)}<!DOCTYPE x [{declarations}]>{rest}"


def test_xml_entities_are_refused(refusal, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("private")
    assert "entit" in refusal(with_entities(HOTEL.replace("Fine.", "&e9;"), LAUGHS), "7.xml").partition("7.xml")[2]
    for declarations in (f'<!ENTITY e9 SYSTEM "{secret.as_uri()}">', '<!ENTITY e9 "small">'):
        assert "DOCTYPE" in refusal(with_entities(HOTEL.replace("Fine.", "&e9;"), declarations), "7.xml")


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def edited(data, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name).decode()))
    return buffer.getvalue()


SHEET = [
    ["Guest book"],
    [],
    [None, "ID", "Review", "Rating", "Date"],
    [None, 12.0, "Fine", 3.5, datetime.datetime(2024, 1, 2, 9)],
]


def test_a_workbook_with_notes_and_a_title(saved):
    file = saved(workbook(Notes=[["Comments"], ["Ask at the desk"]], March=SHEET), "reviews.xlsx")
    assert [row.review for row in file] == [Review("Fine", id="12", stars=3.5, scale=5, date=datetime.date(2024, 1, 2))]
    assert "sheet 'Notes': passed over" in file.notes[0]


def test_two_sheets_of_reviews_need_a_choice(read, refusal):
    book = workbook(March=SHEET, April=[["text", "stars"], ["Good", 4]])
    assert "'March', 'April' all hold reviews" in refusal(book, "reviews.xlsx")
    assert read(book, "reviews.xlsx", sheet="april")[0].text == "Good"


def test_a_wrong_sheet_size_loses_no_rows(read):
    book = edited(workbook(March=SHEET), lambda name, xml: xml.replace('ref="A1:E4"', 'ref="A1:A1"'))
    assert len(read(book, "reviews.xlsx")) == 1


def test_entities_in_a_workbook_are_refused(refusal):
    def change(name, xml):
        return with_entities(xml.replace("Fine", "&e9;"), LAUGHS) if name.endswith("sheet2.xml") else xml

    assert "EntitiesForbidden" in refusal(edited(workbook(March=SHEET), change), "reviews.xlsx")


def test_a_workbook_that_unpacks_without_end_is_refused(refusal):
    book = edited(workbook(March=SHEET), lambda name, xml: xml + " " * 60_000_000 * name.endswith("sheet2.xml"))
    assert "too many for its size" in refusal(book, "reviews.xlsx")


def test_what_is_not_a_workbook(refusal):
    assert "Save it again as .xlsx or CSV" in refusal(b"\xd0\xcf\x11\xe0", "reviews.xls")


PAGE = """<html><head><meta charset="windows-1252"><script type="application/ld+json">
{"@type": "Hotel", "name": "Old Mill", "review": [
 {"@type": "Review", "reviewBody": "A quiet room above the café.", "reviewRating": {"ratingValue": 5}},
 {"@type": "Review", "reviewBody": "The breakfast was cold and late.", "reviewRating": {"ratingValue": 2}}]}
</script></head><body></body></html>"""


def test_saved_pages(saved, refusal):
    html = ("<!-- saved from url=(0025)https://inns.example/mill -->" + PAGE).encode("cp1252")
    single = (
        b'Content-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
        b"Content-Location: https://inns.example/mill\n\n" + PAGE.encode("cp1252") + b"\n--b--\n"
    )
    for file in (saved(html, "mill.html"), saved(single, "mill.mhtml")):
        first, _ = file
        assert (first.entity.name, first.entity.url) == ("Old Mill", "https://inns.example/mill")
        assert (first.review.text, first.review.stars) == ("A quiet room above the café.", 5)
    assert "no reviews were found" in refusal("<p>Log in</p>", "mill.html")
