from hypothesis import given, settings
from hypothesis import strategies as st

from facetlens.opinions.passages import MOST_WORDS, passage_spans


def passages(text):
    return [text[start:end] for start, end in passage_spans(text)]


def test_a_sentence_that_opens_with_a_pronoun_stays_with_the_one_before():
    assert passages("We used the sauna. It was cold. The bar was fine.") == [
        "We used the sauna. It was cold.",
        "The bar was fine.",
    ]


def test_a_new_paragraph_starts_a_new_passage():
    assert passages("Good bed.\nIt rained.") == ["Good bed.", "It rained."]


def test_text_without_punctuation_is_cut_and_loses_no_word():
    text = " ".join(f"word{n}" for n in range(500))
    found = passages(text)
    assert " ".join(found) == text
    assert max(len(passage.split()) for passage in found) <= MOST_WORDS


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["It", "was", "good.", "😀", "\n", "...", "They", "’", "x" * 90, "!"])).map(" ".join))
def test_passages_are_in_order_and_never_overlap(text):
    edges = [edge for span in passage_spans(text) for edge in span]
    assert edges == sorted(edges)
    assert all(passage and passage == passage.strip() for passage in passages(text))
