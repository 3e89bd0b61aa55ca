"""The many ways in which books and GMs word a poison or disease, brought to the few that `reading` takes."""

import re
from collections.abc import Callable

from bot.rules.errors import Refusal
from bot.rules.gurps.illness.agent import EFFECT_NAMES, SYNONYMS

UNIT = "second|minute|hour|day|week|month"
ILL = "|".join(EFFECT_NAMES)
ATTRIBUTE = "st|dx|iq|ht"
DELIVERY = r"blood|contact|digestive|follow[- ]up|respiratory|(?:sense|vision|hearing|smell)[- ]based"

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen twenty"
)
_WORDS = {
    **{word: str(value) for value, word in enumerate(_COUNTING.split())},
    **SYNONYMS,
    "thirty": "30",
    "half": "1/2",
    "followup": "follow-up",
    "injected": "follow-up",
    "ingested": "digestive",
    "swallowed": "digestive",
    "inhaled": "respiratory",
    "airborne": "respiratory",
    "onset": "delay",
    "irresistible": "no roll",
}
_PARTS = {"third": 3, "quarter": 4}
_FRACTION = r"\d+/\d+"
_NEXT = r"(?:,? (?:and|or) |, )"
_HARM = rf"(?:{ILL}|-\d+ (?:to )?(?:{ATTRIBUTE})|(?:{ATTRIBUTE}) ?-\d+)\b"
_LOSING = r"(?:at|after(?: losing)?|(?:a victim |anyone )?who loses)"
_OF_POOL = r"(?: (?:of )?(?:his |her |their )?[hf]p)?(?: lost)?"
_HAS = r"[:,]? (?:has |suffers |is )?"


def _graded(found: re.Match[str]) -> str:
    fractions, penalties = re.findall(_FRACTION, found[1]), re.findall(r"-\d+", found[2])
    if len(fractions) != len(penalties):
        raise Refusal("Give as many penalties as fractions of HP.")
    return ", ".join(f"{by} {found[3]} at {fraction}" for fraction, by in zip(fractions, penalties, strict=True))


def _each(harms: str, term: str) -> str:
    return ", ".join(f"{harm}{term}" for harm in re.findall(_HARM, harms))


_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\b20[- ]([1-9])\b", r"2\1"),
    (r"1/2[- ](?:an )?hour", "30 minute"),
    (r"\b(?:a|([123]))[- ](third|quarter)s?\b", lambda found: f"{found[1] or 1}/{_PARTS[found[2]]}"),
    (r"(\d) ?%", r"\1/100"),
    (r"twice (?:a day|daily)", "every 12 hours"),
    (r"every other", "every 2"),
    (rf"\ban? ({UNIT})(?='?s? (?:delay|incubation))", r"1 \1"),
    (rf"\b(of|for|delay:?) an? ({UNIT})\b", r"\1 1 \2"),
    (rf"(?:\b(?:once )?an? |/ ?)({UNIT}|min|hr|sec)\b", r" every 1 \1"),
    (r"(?:non-?|not )contagious|contagion:? (?:none|no)\b", ""),
    (r"contagion:? high(?:ly)?(?: contagious)?", "highly contagious"),
    (r"contagion:? mild(?:ly)?(?: contagious)?|mildly contagious", "contagious"),
    (r"\b(?:vector|delivery|resistance(?: roll)?|symptoms?|effects?):", ","),
    (r"\bdamage: ?([\dd+-]+)(?= ?(?:[,;.]|$))", r"\1 toxic"),
    (r"\bdamage:", ","),
    (r"\bcycles: ?(\d+(?: hourly| daily| weekly)?)(?: cycles)?", r"\1 cycles"),
    (r"\b(?:falls?|goes|go|becomes?) (?:to )?(?=asleep|unconscious|blind)", ""),
    (r"for (?:the )?time (?:spent )?in (?:the )?[a-z]+,? plus", "for"),
    (rf"for (?:a number of )?({UNIT})s equal to", r"for 1 \1 x"),
    (r"(?:[x×*]|times) ?(?:the )?(?:margin(?: of failure)?|mof)\b|per point of (?:failure|margin)", "x margin"),
    (rf"\(({_FRACTION}){_OF_POOL}\)", r"at \1"),
    (
        rf"{_LOSING} ({_FRACTION}(?:{_NEXT}{_FRACTION})+){_OF_POOL}{_HAS}"
        rf"(-\d+(?:{_NEXT}-\d+)+) (?:to )?({ATTRIBUTE})\b",
        _graded,
    ),
    (rf"(-\d+) (?:to )?({ATTRIBUTE})(?: and |/)({ATTRIBUTE})\b(?! ?[+-])", r"\1 \2 and \1 \3"),
    (
        rf"(?:^ ?|(?<=[,;.]) ){_LOSING} ({_FRACTION}){_OF_POOL}{_HAS}({_HARM}(?: and {_HARM})*)",
        lambda found: " " + _each(found[2], f" at {found[1]}"),
    ),
    (rf" {_LOSING} ({_FRACTION}){_OF_POOL}", r" at \1"),
    (
        rf"(?<![a-z\d])((?!ht ?-){_HARM}(?: and {_HARM})+)( at {_FRACTION}| for [^,;.|]+)",
        lambda found: _each(found[1], found[2]),
    ),
    (rf"[.;] as (?:an? )?(?={DELIVERY})", " | "),
]
_COMPILED = [(re.compile(pattern), rewrite) for pattern, rewrite in _REWRITES]


def plain_wording(name: str, line: str) -> str:
    """A clean line in lower case, less any heading such as "Arsenic (TL1):"."""
    text = re.sub(rf"^{re.escape(name.lower())} ?(?:\(tl ?\d+\))?:", "", line.lower())
    text = re.sub(r"[a-z]+", lambda word: _WORDS.get(word[0], word[0]), text)
    for pattern, rewrite in _COMPILED:
        text = " ".join(pattern.sub(rewrite, text).split())
    return text
