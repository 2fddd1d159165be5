import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facetlens.patterns import sentence_spans


@pytest.mark.parametrize(
    "marked",
    [
        "The room was clean. |The staff were kind! |Would I return? |Yes",
        "It was great.|The room was big.|bass is weak",
        "Pros: quiet\n|Cons: dear\r\n\r\n|That is all",
        "We waited... and waited... |Nobody came.",
        "Wow!!! |What a view?!|Go.",
        "Mr. Lee at the St. Regis gave us 4.5 hours, i.e. until 3 p.m. that day.",
        "It is approx. ten minutes from the U.S. embassy, says booking.com or www.example.org.",
        "We left at 6 a.m. |The desk was shut.",
        "I gave it 5. |My wife gave it 3.",
        "1. Battery is weak\n|2. Screen is dim",
        'They said "no refunds." |We left (quickly!) and ate elsewhere.',
        "good phone. |battery is bad. |:) buy it",
        "房间很好。|服务很差。",
    ],
)
def test_sentences_end_at_the_bars(marked):
    text = marked.replace("|", "")
    assert [text[start:end] for start, end in sentence_spans(text)] == [part.strip() for part in marked.split("|")]


def test_bullets_part_sentences_and_are_left_out():
    assert sentence_spans("• Light • Fast") == [(2, 7), (10, 14)]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(" \n.!?…\"')aAbZ19\ud800") | st.text(st.characters(exclude_characters="•")))
def test_spans_are_trimmed_and_cover_every_word_once_in_order(text):
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    assert all(sentence and sentence == sentence.strip() and "\n" not in sentence for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


@pytest.mark.parametrize("unit", ["a", "word ", ".", "a.", ". ", "\n", " ", "\n ", "st. ", '."', "1."])
def test_the_longest_review_is_quick_whatever_it_repeats(unit):
    sentence_spans("Warm a. Up")
    start = time.process_time()
    sentence_spans(unit * (50_000 // len(unit)))
    assert time.process_time() - start < 2
