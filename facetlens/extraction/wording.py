"""The words that sites put around reviews, in the languages that most shops use."""

import re


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_CJK = "\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f"
# Scripts without spaces count one character as one word.
WORD = re.compile(rf"[{_CJK}]|[^\W\d_{_CJK}]+")

_EXPAND = (
    r"(read|show|see|view) (more|less|all|(the )?(full|whole|entire|complete) (review|text))|continue reading"
    r"|(lire|voir|afficher|en savoir) (la suite|plus|moins)|(mehr|weniger) (lesen|anzeigen|erfahren)|weiterlesen"
    r"|(leer|ver|mostrar|ler) (más|menos|mais)|(leggi|mostra) (di più|tutto|altro|meno)|(lees|toon) (meer|minder)"
    r"|(czytaj|pokaż) (więcej|mniej)|läs mer|читать (далее|полностью)|続きを読む|もっと見る"
)
CONTROL = _any(
    rf"\W*({_EXPAND}|more|less|expand|collapse|plus|moins|mehr|weniger|más|menos|mais|altro|meer|więcej|ещё|更多"
    r"|(see|show|view) (original|translation)|translate( review)?( to \w+)?|loading"
    r"|report( abuse)?|permalink|(star(_\w+)? ?)+)\W*"
)
TRAILING_CONTROL = _any(rf"(?<=[.…!?]) ?(?:{_EXPAND})\W{{0,3}}$|(?:(?<=…)|(?<=\.\.\.)) ?more$")
NO_TEXT = _any(
    r"\W*(there are no comments available for this review|no (comments?|review text)( (was )?(left|provided|given))?"
    r"|(this|the) (user|customer|guest|reviewer) (did not|didn.t|only) (write|leave|left) .{0,50}|n/a)\W*"
)
TRANSLATED = _any(
    r"\W*((automatically |machine )?translated (by|from|with) \w+( translate| (by|with) \w+)?"
    r"|(traduit par|übersetzt von|traducido por|tradotto da|traduzido pelo|vertaald door) \w+)(\) ?|\W*$)"
)
NOTICE = _any(
    r"\[this review was collected [^\]]{0,60}\] ?"
    r"|(this (review|response) is the subjective opinion|originally posted on"
    r"|(\d+|one)( of \d+)? (people|person|customers?|users?) found this|was this (review )?(helpful|useful)"
    r"|review collected (in partnership|by))\b.*"
)
ORIGINAL = _any(r"\W*(original( review| text)?|avis d.origine|originale|origineel)(\)|:|\W*$)")

_OWNER = (
    r"(owner|seller|store|shop|merchant|business|company|hotel|property|host|manage(r|ment)|brand|vendor|developer)"
)
REPLY = _any(
    r"\W*((an? )?(response|reply|answer) (from|by) |comment from "
    rf"|({_OWNER}(.?s)? |our |official ){{1,2}}(response|reply|answer)"
    r"|business owner information|previous review\W*$|(\S+ ){0,5}(replied|responded)( on .{6,20}| .{3,15} ago)?\W*$"
    r"|(réponse (de|du)|antwort (von|vom|des|der)|respuesta (de|del)|risposta (di|del|da|dal)|resposta (de|do|da)"
    r"|(reactie|antwoord) van|odpowiedź|svar (från|fra)|ответ)\b|(\S+ ){1,5}(a répondu|antwortete|respondió)\W*$)"
)
OWNER = _any(rf"\b{_OWNER}(.?s)? (response|reply|answer|information)\W*$|from the {_OWNER}\W*$")
GREETING = _any(
    r"\W*(dear |(hi|hello|hey|bonjour|hallo|hola|ciao)\b.{0,40}(thank|sorry|merci|dank|gracias|grazie)|cher |chère "
    r"|sehr geehrte|liebe(r|/r)? \w+.{0,20},|estimad|gentile "
    r"|we('re|’re| are) (so |very |really )?(sorry|glad|thrilled)"
    r"|thank(s| you)[\w ]{0,16} for (your|the|taking|sharing|leaving) [\w ]{0,16}(review|feedback|time|words|rating))"
)

_LABEL = r"\W{{0,3}}({})\s?(\W{{0,3}}$|[:：]\s*)"
PROS = _any(
    _LABEL.format(
        r"pros?|liked|likes?(?=:)|positives?|the good|advantages"
        r"|what (i|do you|did you) liked?( best| most)?( about [^?]+)?"
        r"|avantages|points? (forts?|positifs?)|les plus|vorteile|positiv|ventajas|a favor|lo mejor|pregi|vantaggi|prós"
        r"|pluspunten|voordelen|zalety|плюсы|достоинства"
    )
)
CONS = _any(
    _LABEL.format(
        r"cons?|disliked|dislikes?(?=:)|negatives?|the bad|disadvantages"
        r"|what (i|do you|did you) (disliked?|(did ?n.t|not) like)( about [^?]+)?|inconvénients"
        r"|points? (faibles?|négatifs?)|les moins|nachteile|negativ|[ck]ontras?|desventajas|en contra|lo peor|contro"
        r"|difetti|svantaggi|minpunten|nadelen|wady|минусы|недостатки"
    )
)
OVERALL = _any(r"overall|total|gesamt|global|general|^\W*(rating|rated|score|stars?|note|bewertung)\W*$")

REVIEWS = _any(
    r"\b(reviews|testimonials|feedback|ratings|avis|opinion[ies]+|opini[eõ]\w*|reseñas|valoraciones|recensioni"
    r"|avaliaç\w+|beoordelingen|recenzj?e|recensioner|omdömen|anmeldelser|отзывы"
    r"|(customers|guests|people) (say|are saying)|(customer|1) review)\b"
    r"|bewertungen|rezensionen|erfahrungen|レビュー|口コミ|评价|評價|리뷰|후기"
)
BUYER = _any(
    r"(verified|certified|confirmed) (purchase|buyer|customer|owner|guest|stay|review)|achat vérifié|acheteur vérifié"
    r"|verifizierter k[aä]uf|compra verificada|acquisto verificato|date of (stay|experience|visit)"
    r"|^\W*(not |non )?(recommended|recommandé)$|(i|would)( do not| don.t)? recommend this (product|item)\W*$"
)
PRICE = re.compile(r"[$€£¥₹]\s?\d|\d\s?([$€£₽円]|zł|kr\b|CHF|USD|EUR)")
BYLINE = _any(
    r"\W*((reviewed|posted|written|submitted|review) )?(by|par|von|por|door)\s\S+( \S+){0,7}$|[-–—~] ?\w.{0,40}$"
)
# Tells a title in title case ("Great Value") from a person's name.
VERDICT = _any(
    r"\b(great|good|love[ds]?|lovely|perfe[ck]t\w*|excel+ent\w*|best|amazing|awesome|nice|fantastic|wonderful|superb?"
    r"|beautiful|brilliant|exceptional|outstanding|happy|bad|poor|terrible|awful|worst|disappoint\w+|not|very|too"
    r"|ok|okay|fine|fair|average|quality|value|product|service|stars?|recommend\w*|works?|comfortable|easy|fast|top"
    r"|gut|sehr|très|bien|bon|parfait|muy|buen[oa]?|ottim[oa])\b"
)
# Someone is speaking of their own experience.
VOICE = _any(
    rf"{VERDICT.pattern}|\b(i|my|me|we|was|were|je|j.ai|mon|nous|ich|mein\w*|wir|mi|nos|ho|molto|muito|ik|zeer|jag|jeg"
    r"|bardzo|polecam|очень|я)\b|です|ました|很|요\b"
)
NEXT = _any(
    r"\W*(go to )?(next( page)?|(page )?suivante?|weiter|nächste( seite)?|(página )?siguiente|avanti"
    r"|successiv[ao]|próxim[ao]|volgende|następna|nästa|далее|次へ|下一页)\W*$|\s*[›>→»]\s*$"
)
COUNT = _any(
    r"^\d\d[\d.,]*k?$|\(\d[\d.,]*k?\)|\d[\d.,]*k? (\w+ )?(reviews|ratings|avis|bewertungen|opiniones|recensioni)\b"
)
ABOUT_REVIEWS = _any(rf"{REVIEWS.pattern}|(write|leave|add) a review|first to review|share your|out of 5")
DISCUSSION = _any(r"comment|kommentar|comentario|replies|responses|thoughts on|discussion|questions|q ?& ?a|faq")
