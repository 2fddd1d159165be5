"""Baccianella's grammar. Pattern A is "nice room", B is "the room was nice" and C is "has a nice room".

The parser reads a sentence as a string with one letter for each word's role, which the caller assigns:

    N noun          M first part of a compound noun     D determiner        P preposition
    J adjective     R adverb to keep                    r word to pass over X negation
    V linking verb  H have                              C and, but          O or, nor
    , comma         . other end of a clause             W start of a wish   _ anything else

Every repeat in the grammar is bounded, so time is linear in the sentence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from facetlens.patterns.tagger import Tagged
from facetlens.patterns.words import DEGREES

NOUN = "M{0,3}+N"
FORM = "[XRr]{0,5}+J"
FORMS = f"{FORM}(?:,?[CO]?{FORM}){{0,5}}+"
NOUN_PHRASE = re.compile(
    f"(?=[XHDRrJMN])(?P<have>(?:Xr?)?Hr?)?(?P<negation>Xr?)?(?P<determiner>D{{0,3}}+)(?P<forms>{FORMS})?(?P<noun>{NOUN})"
)
PLAIN_PREDICATE = re.compile(f"(?P<verb>(?:[rXH]{{0,4}}+V){{1,2}})(?P<forms>{FORMS})")
PREDICATE = re.compile(
    f"(?P<others>(?:,D?{NOUN}){{0,4}},?CD?{NOUN})?"  # "food and service were good"
    f"(?:PD{{0,2}}J?{NOUN}){{0,2}}"  # "the view from our room was good"
    f"{PLAIN_PREDICATE.pattern}"
)
VERBLESS = re.compile(f"(?P<verb>)(?P<forms>{FORM}(?:[CO]{FORM})?)(?=[,.C]|$)")  # "rooms very clean"
ONE_FORM = re.compile(f"(?P<link>[,CO]*)(?P<form>{FORM})")
OBJECT = re.compile(f"{NOUN}(?![rX]{{0,2}}V)")
IN_WISH = re.compile("W[^,.C]*$")
WISH_WORDS = 8


@dataclass(frozen=True, slots=True)
class Pattern:
    kind: Literal["A", "B", "C"]
    negation: str
    """Such as "not" or "far from"; empty where there is none."""
    adverbs: tuple[str, ...]
    adjective: str
    """Empty in "has a bar" and "no lift"."""
    noun: str
    start: int
    end: int
    """Where the opinion words are in the sentence."""

    @property
    def phrase(self) -> str:
        """The canonical form: "not very clean room", or "have nice pool" for pattern C."""
        have = "have" if self.kind == "C" else ""
        opening = (have, "no") if self.negation == "no" else (self.negation, have)
        return " ".join(filter(None, (*opening, *self.adverbs, self.adjective, self.noun)))

    @property
    def gist(self) -> str:
        """The phrase without "have" and words of degree, so that "very friendly staff" counts as "friendly staff"."""
        negation = self.negation and ("no" if self.negation == "no" or self.kind == "C" else "not")
        adverbs = [word for word in self.adverbs if word not in DEGREES and not (negation and word == "too")]
        return " ".join(filter(None, (negation, *adverbs, self.adjective, self.noun)))


def parse(sentence: Tagged, roles: str, *, strict: bool = False) -> Iterator[Pattern]:
    """A pattern for each adjective and noun. `strict` leaves out the forms that the thesis's grammar lacks."""
    predicated: set[int] = set()
    subjects_end = 0
    for phrase in NOUN_PHRASE.finditer(roles):
        if IN_WISH.search(roles, max(0, phrase.start() - WISH_WORDS), phrase.start()):
            continue
        noun = " ".join(sentence.words[slice(*phrase.span("noun"))]).replace(" '", "'")
        kind: Literal["A", "C"] = "C" if phrase["have"] else "A"
        negators = _having("X", roles, phrase.start(), phrase.start("determiner"))
        if phrase["forms"]:
            for form in _forms(roles, *phrase.span("forms"), negators):
                if form[-1] not in predicated:
                    yield _pattern(kind, sentence, roles, form, noun)
        elif kind == "C" or (negators and not strict):
            yield _pattern(kind, sentence, roles, [*negators, phrase.end() - 1], noun)

        before = roles[phrase.start() - 1] if phrase.start() else "."
        bare = not (phrase["forms"] or phrase["have"] or negators)
        predicate = (PLAIN_PREDICATE if strict else PREDICATE).match(roles, phrase.end())
        if not (predicate or strict) and bare and before in ".,C":
            predicate = VERBLESS.match(roles, phrase.end())
        if not predicate or before == "P":
            continue
        if predicate.groupdict().get("others"):
            # In "we liked the pool and the rooms were clean", the pool is not a subject.
            if not (bare and (before == "." or phrase.start() < subjects_end)):
                continue
            subjects_end = predicate.end("others")
        forms = _forms(roles, *predicate.span("forms"), negators + _having("X", roles, *predicate.span("verb")))
        if OBJECT.match(roles, predicate.end()):
            forms.pop()  # in "the room was clean, great location", the last adjective has a noun of its own
        for form in forms:
            predicated.add(form[-1])
            yield _pattern("B", sentence, roles, form, noun)


def _forms(roles: str, start: int, end: int, negators: list[int]) -> list[list[int]]:
    """The positions of each adjectival form's words. Negation carries over "or", but not "and" or "but"."""
    forms = []
    for match in ONE_FORM.finditer(roles, start, end):
        if match["link"] and "O" not in match["link"]:
            negators = []
        own = _having("X", roles, *match.span("form"))
        # Two negations cancel, as in "no room was not clean".
        negators = [] if own and negators and not match["link"] else own or negators
        forms.append(negators + _having("RJ", roles, *match.span("form")))
    return forms


def _having(wanted: str, roles: str, start: int, end: int) -> list[int]:
    return [index for index in range(start, end) if roles[index] in wanted]


def _pattern(kind: Literal["A", "B", "C"], sentence: Tagged, roles: str, form: list[int], noun: str) -> Pattern:
    negation, adverbs, adjective = ([sentence.words[index] for index in form if roles[index] == role] for role in "XRJ")
    return Pattern(
        kind,
        negation="not" if negation == ["neither"] else " ".join(negation),
        adverbs=tuple(dict.fromkeys(adverbs)),
        adjective="".join(adjective),
        noun=noun,
        start=sentence.spans[form[0]][0],
        end=sentence.spans[form[-1]][1],
    )
