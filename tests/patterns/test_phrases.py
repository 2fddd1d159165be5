import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facetlens.patterns import find_patterns
from facetlens.patterns.parser import parse
from facetlens.patterns.tagger import Tagged, Tagger, tag, tokenise

seeded = settings(derandomize=True, deadline=None, max_examples=200)


def phrases(sentence):
    return [pattern.phrase for pattern in find_patterns(sentence)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        # The three patterns
        ("Very rude staff", ["very rude staff"]),
        ("The hotel was very nice and clean", ["very nice hotel", "clean hotel"]),
        ("The room was very nice but small", ["very nice room", "small room"]),
        ("Very nice but small room", ["very nice room", "small room"]),
        ("The hotel was very nice and good located", ["very nice hotel", "good located hotel"]),
        ("They have a nice restaurant", ["have nice restaurant"]),
        ("The carpet looked dirty", ["dirty carpet"]),
        ("FILTHY ROOM", ["filthy room"]),
        ("Rooms spotless, staff friendly.", ["spotless rooms", "friendly staff"]),
        # Valence shifters
        ("The staff wasn't nice", ["not nice staff"]),
        ("The staff wasn’t nice", ["not nice staff"]),
        ("the staff wasnt nice", ["not nice staff"]),
        ("The room didn't look clean", ["not clean room"]),
        ("This is not a good hotel", ["not good hotel"]),
        ("Not one of the best hotels", ["not best hotels"]),
        ("The bed was not clean or comfortable", ["not clean bed", "not comfortable bed"]),
        ("The bed was neither clean nor comfortable", ["not clean bed", "not comfortable bed"]),
        ("The room was not big but very clean", ["not big room", "very clean room"]),
        ("The room was not only big but also clean", ["big room", "clean room"]),
        ("The pool was far from clean", ["far from clean pool"]),
        ("The bathroom was a bit small", ["a bit small bathroom"]),
        ("Our room didn't have a good view", ["not have good view"]),
        ("There was no hot water", ["no hot water"]),
        # Collocations and compounds
        ("The front desk was helpful", ["helpful front desk"]),
        ("We went to the front desk", []),
        ("We had the continental breakfast in the hot tub", []),
        ("Great continental breakfast", ["great continental breakfast"]),
        ("The air conditioning was noisy", ["noisy air conditioning"]),
        ("Check in was quick", ["quick check in"]),
        ("The boot lid is flimsy", ["flimsy boot lid"]),
        ("Lovely hotel Breakfast was cold", ["lovely hotel", "cold breakfast"]),
        # Which noun is meant
        ("The view from our room was stunning", ["stunning view"]),
        ("Getting to the hotel was easy", []),
        ("All of the rooms were clean", ["clean rooms"]),
        ("The food and service were excellent", ["excellent food", "excellent service"]),
        ("We liked the pool and the rooms were clean", ["clean rooms"]),
        ("The room was clean, great location", ["clean room", "great location"]),
        ("The hotel's staff were polite", ["polite staff"]),
        ("The app is easy to use", ["easy to use app"]),
        # Things that the reviewer did not find
        ("We asked for a quiet room", []),
        ("Don't expect a big room", []),
        ("If you want a clean hotel, go elsewhere", []),
        ("The next day the other guests did the right thing", []),
    ],
)
def test_phrases(sentence, expected):
    assert phrases(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "gist", "noun", "opinion"),
    [
        ("The staff were really very friendly.", "friendly staff", "staff", "really very friendly"),
        ("İt has a lovely front desk", "lovely front desk", "front desk", "lovely"),
        ("The rooms are too small", "too small rooms", "rooms", "too small"),
        ("The room was far from clean", "not clean room", "room", "far from clean"),
        ("It doesn't have a lift", "no lift", "lift", "n't have a lift"),
    ],
)
def test_gist_noun_and_offsets(sentence, gist, noun, opinion):
    [pattern] = find_patterns(sentence)
    assert (pattern.gist, pattern.noun, sentence[pattern.start : pattern.end]) == (gist, noun, opinion)


def test_each_tagger_in_the_cascade_backs_off_to_the_next():
    model = {"unigrams": {"a": "DT", "x": "UNI"}, "bigrams": {"DT x": "BI"}, "trigrams": {"DT DT x": "TRI"}}
    tags = Tagger(model).tag(["x", "a", "x", "a", "a", "x", "zorbable", "zorbly", "zorbs", "4.5", "zorb"])
    assert tags == ["UNI", "DT", "BI", "DT", "DT", "TRI", "JJ", "RB", "NNS", "CD", "NN"]


def test_contractions_are_spelled_out():
    assert " ".join(tokenise("I can't, won’t & didnt want it")[0]) == "i can not , will not and did not want it"
    assert tag("").words == []


nouns = st.sampled_from(["room", "staff", "front desk", "battery life", "keyboard", "pizza"])
forms = st.tuples(
    st.sampled_from(["", "very ", "extremely "]), st.sampled_from(["clean", "noisy", "good", "spacious", "expensive"])
).map("".join)


@seeded
@given(nouns, st.lists(forms, min_size=1, max_size=3, unique=True), st.sampled_from([" and ", " but ", ", "]))
def test_patterns_a_and_b_share_a_canonical_form_in_any_case(noun, adjectives, link):
    expected = [f"{adjective} {noun}" for adjective in adjectives]
    for sentence in (f"a {link.join(adjectives)} {noun}.", f"The {noun} was {link.join(adjectives)}."):
        assert phrases(sentence) == phrases(sentence.upper()) == expected


@seeded
@given(nouns, forms, st.sampled_from(["was not", "wasn't", "isn’t", "does not seem"]))
def test_negation_is_never_lost(noun, form, verb):
    assert phrases(f"The {noun} {verb} {form}") == [f"not {form} {noun}"]


@seeded
@given(
    st.lists(nouns | forms | st.sampled_from(["was", "not", "no", "has", "a", ",", "or", "'s"]) | st.text()).map(
        " ".join
    )
)
def test_any_text_gives_distinct_lower_case_phrases_inside_it(sentence):
    patterns = find_patterns(sentence)
    assert len({pattern.phrase for pattern in patterns}) == len(patterns)
    for pattern in patterns:
        assert 0 <= pattern.start < pattern.end <= len(sentence)
        assert pattern.phrase == pattern.phrase.lower().strip()
        assert pattern.phrase.endswith(pattern.noun) and pattern.gist.endswith(pattern.noun)


@seeded
@given(st.text("NNMDPJJRrXVVHCO,.W_", max_size=30))
def test_any_roles_give_patterns_made_of_the_right_words(roles):
    words = [f"{role}{index}" for index, role in enumerate(roles)]
    for pattern in parse(Tagged(words, [], [(index, index + 1) for index in range(len(roles))]), roles):
        assert pattern.noun.split()[-1][0] == "N"
        assert pattern.adjective in ("", words[pattern.end - 1])
        assert all(word[0] == "X" for word in pattern.negation.split())


@pytest.mark.parametrize(
    "unit", ["a", "a-", "1,", "n't", "very ", "good ", "room ", "room and ", "not ", "main ", "room is nice ", "if "]
)
def test_the_longest_review_is_quick_whatever_it_repeats(unit):
    find_patterns("Warm up")
    start = time.process_time()
    find_patterns(unit * (50_000 // len(unit)))
    assert time.process_time() - start < 2
