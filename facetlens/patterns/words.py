"""The closed classes of English words that the grammar needs and Penn's tags do not tell apart."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Valence shifters: they reverse, strengthen or weaken an adjective.
NEGATIONS = _words("not no never neither hardly barely scarcely")
TWO_WORD_NEGATIONS = frozenset({("far", "from"), ("less", "than"), ("anything", "but"), ("no", "longer")})
INTENSIFIERS = _words(
    """very really so extremely incredibly super quite pretty absolutely totally completely truly highly amazingly
    exceptionally especially particularly perfectly surprisingly terribly awfully unbelievably ridiculously utterly
    remarkably extraordinarily wonderfully seriously spotlessly immaculately impeccably genuinely most"""
)
DIMINISHERS = _words("slightly somewhat fairly rather relatively kinda bit")
TWO_WORD_DIMINISHERS = frozenset({("a", "bit"), ("a", "little"), ("a", "tad"), ("kind", "of"), ("sort", "of")})
DEGREES = INTENSIFIERS | DIMINISHERS | {word for pair in TWO_WORD_DIMINISHERS for word in pair}

HAVE = _words("have has had having 've")
BE = _words("be is are was were been being am 're")
DO = _words("do does did")
LINKING_VERBS = BE | _words(
    """look looks looked feel feels felt seem seems seemed appear appears appeared remain remains remained become
    becomes became get gets got smell smells smelled smelt taste tastes tasted sounds sounded works worked"""
)
# The Brown corpus tags these as determiners, and Penn as adjectives.
QUANTIFIERS = _words(
    "other many few several same own such only next last first second third more less various enough whole entire"
)
SUBORDINATORS = _words("that because although though while whilst since as when where however overall")
# What follows one of these was wanted, imagined or compared with, and not found.
WISHES = _words(
    """if unless whether would 'd could should might wish wished want wants wanted expect expected expecting ask asked
    asking request requested need needs needed hope hoped hoping prefer preferred instead than without supposed
    promised lack lacks lacked lacking"""
)
FILLERS = _words("also always all both just still itself themselves here there even definitely certainly usually")
# Adverbs that make an adjective of a participle: "well located", "poorly maintained".
MANNERS = _words(
    """well poorly badly nicely beautifully tastefully conveniently centrally ideally perfectly reasonably moderately
    cheaply newly freshly recently elegantly solidly good over"""
)

# Phrases on these words tell a reader nothing: "good thing", "no doubt", "able staff".
EMPTY_NOUNS = _words(
    """thing things one ones bit lot lots way ways part idea day days week weeks year years month months hour hours
    minute minutes everything something nothing anything everyone everybody anyone someone nobody none review reviews
    doubt matter means reason point fact kind sort type number amount couple rest end thanks luck fan side note comment
    comments news need use example pros cons today question surprise mind difference friend friends husband wife son
    daughter family mine morning plus etc offense brainer overnight manner"""
)
EMPTY_ADJECTIVES = _words(
    """able unable sure due worth aware glad sorry ready willing likely possible necessary important available
    different similar concerned interested worried surprised lucky careful present close full open right true"""
)
