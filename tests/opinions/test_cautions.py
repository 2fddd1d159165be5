import pytest

from facetlens.records import Review


def cautions(pipeline, *reviews):
    return pipeline.summarise(reviews, pipeline.analyse(reviews), "hotel").cautions


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("We woke up to find bed bugs in the sheets.", "bed_bugs"),
        ("Do not stay here, it has bedbugs!", "bed_bugs"),
        ("The other reviews are right, this place has bed bugs.", "bed_bugs"),
        ("Cash was stolen from our room.", "theft"),
        ("We both got food poisoning from the buffet.", "illness"),
        ("The night porter harassed my daughter.", "harassment"),
        ("The charger caught fire on my desk.", "fire"),
        ("The one I received is a counterfeit.", "counterfeit"),
        ("They added a hidden resort fee at checkout.", "surprise_charges"),
    ],
)
def test_a_report_is_a_warning_with_its_quote(pipeline, text, name):
    (warning,) = cautions(pipeline, Review(f"We came in May. {text}")).warnings
    assert (warning.name, warning.count) == (name, 1)
    assert text in warning.evidence[0].quote


@pytest.mark.parametrize(
    "text",
    [
        "No bed bugs.",
        "I checked the mattress for bed bugs and found none.",
        "There were no hidden fees.",
        "It never overheats.",
        "The dessert stole the show.",
        "I had read that some guests got food poisoning.",
        "The taxi driver overcharged us.",
        "Nobody got sick all week.",
        "I was worried about theft, but all was well.",
    ],
)
def test_a_denial_or_figure_of_speech_is_no_warning(pipeline, text):
    assert cautions(pipeline, Review(text)).warnings == []


def test_near_identical_reviews_are_grouped(pipeline):
    text = (
        "{} had a wonderful stay, the team went above and beyond and {} room had every comfort. Will be back next year!"
    )
    other = "The room had a wonderful view, though the team at the desk were slow to find our booking on arrival."
    reviews = Review(text.format("We", "our"), id="a"), Review(other), Review(text.format("I", "my"), "Super", id="b")
    found = cautions(pipeline, *reviews, Review("Great hotel", id="c"), Review("Great hotel", id="d")).near_identical
    assert [[quote.review for quote in group] for group in found] == [["a", "b"]]


def test_stars_that_contradict_the_words_are_pointed_out(pipeline):
    text = "Filthy room, rude staff, the worst hotel ever. Never again."
    reviews = Review(text, id="odd", stars=10, scale=10), Review(text, id="true", stars=1), Review(text, id="bare")
    assert [quote.review for quote in cautions(pipeline, *reviews).contradictions] == ["odd"]
