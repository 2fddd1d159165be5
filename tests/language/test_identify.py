import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facetlens.language import identify


@pytest.mark.parametrize(
    "text",
    [
        "Excellent location",
        "FILTHY ROOM",
        "ok",
        "Super hotel",
        "Meh.",
        "Nice 👍👍👍",
        "gud prodct, vry nice",
        "The crème brûlée at Café Côte was divine",
        "We loved the 小笼包 and the tea, and the waiter was kind",
        "😀" * 900 + " Lovely stay",
        "Ｇｒｅａｔ ｒｏｏｍ",
    ],
)
def test_short_and_odd_english_is_english(text):
    assert identify(text) == "en"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "Muy bien"),
        ("fr", "Très bon hôtel"),
        ("de", "Das Zimmer war sauber und das Personal freundlich."),
        ("it", "Camera piccola ma pulita"),
        ("pt", "O quarto não estava limpo"),
        ("nl", "De kamer was klein maar het bed was goed"),
        ("tr", "Oda çok temizdi"),
        ("ru", "Отлично"),
        ("zh", "iPad 的屏幕很好"),
        ("ja", "とても良いホテルでした"),
        ("ko", "좋아요"),
        ("ar", "الفندق نظيف جدا"),
        ("hi", "कमरा बहुत साफ था"),
    ],
)
def test_other_languages_are_named(language, text):
    assert identify(text) == language


@pytest.mark.parametrize("text", ["", " \n", "👍🔥", "10/10 !!!", "ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ", "https://example.com/a", "\ud800\0"])
def test_no_letters_or_an_unknown_script_has_no_language(text):
    assert identify(text) is None


def test_a_long_review_is_not_judged_by_its_opening():
    assert identify("Great hotel, would stay again. " * 4 + "La habitación era pequeña pero muy limpia. " * 40) == "es"


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_any_text_gives_a_two_letter_code_or_none(text):
    language = identify(text)
    assert language is None or len(language) == 2
