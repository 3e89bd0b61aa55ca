"""The labelled figures of a GURPS stat line: ST 11, HP 3/14, Load 18 kg, Damage 1d/2d-1, DB 2."""

import re

from bot.rules import units
from bot.rules.entries import capitalised
from bot.rules.errors import Refusal
from bot.rules.gurps.stats import stats
from bot.rules.text import fold
from bot.rules.weapons import Shield
from bot.sheets.draft import label
from bot.sheets.text_draft import QUALIFIER, TextDraft

KEYS = {
    spelling: key
    for key, spellings in {
        "st": "st, str, strength",
        "dx": "dx, dex, dexterity",
        "iq": "iq, int, intelligence",
        "ht": "ht, health",
        "hp": "hp, hit points, max hp",
        "fp": "fp, fatigue points, fatigue, max fp",
        "will": "will",
        "per": "per, perception",
        "basic_speed": "basic speed, speed",
        "basic_move": "basic move, ground move, move",
        "dodge": "dodge",
        "basic_lift": "basic lift, bl",
        "sm": "sm, size modifier, size",
        "tl": "tl, tech level",
        "age": "age",
        "load": "load",
        "encumbrance": "encumbrance, enc",
        "vision": "vision",
        "hearing": "hearing",
        "taste_smell": "taste/smell, taste and smell",
        "touch": "touch",
        "fright_check": "fright check",
        "dr": "dr",
        "damage": "damage, dmg",
        "thrust": "thrust, thr",
        "swing": "swing, sw",
        "parry": "parry, parry/block",
        "block": "block",
    }.items()
    for spelling in spellings.split(", ")
}
_ENCUMBRANCE = {"none": 0, "light": 1, "medium": 2, "heavy": 3, "extra heavy": 4, "x heavy": 4}
_LABEL = "|".join(sorted(KEYS, key=len, reverse=True))
_WORD_VALUE = r"(?<![a-z])(?:n/a|none|light|medium|heavy|(?:extra|x)[ -]heavy)\b"
STAT = re.compile(
    rf"(?<![\w/])(?P<current>current )?(?P<label>{_LABEL}) ?[:=]? ?(?=[+-]? ?\.?\d|-(?: |$)|{_WORD_VALUE})",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"([+-]?) ?(\d [13]/[24]|\d{1,12}(?:[.,]\d{1,6})?)(?: ?/ ?(\d{1,12})|\^|\+(\d))?")
_WEIGHT = re.compile(r"([+-]?) ?([\d.,]+(?: ?(?:lbs?|pounds?|kgs?|kilos?|tons?)\b)?)\.?", re.IGNORECASE)
_DAMAGE = re.compile(
    r"(\d+d6?(?:[+-]\d+)?)(?: (?:thr|thrust))?(?: ?/ ?(\d+d6?(?:[+-]\d+)?)(?: (?:swing|sw)\b)?)?", re.I
)
_DEFENCE = re.compile(r"-?(\d{1,3})[UF]?", re.IGNORECASE)
_AFTER = re.compile(r"[*†‡]*(?: years?(?: old)?\b)?(?: ?\(([^()]*)\))?(?: |$)")
_INCLUDED = r"(?:includ(?:es|ed|ing)|incl\.?|counted|with)"
_DB = re.compile(
    rf"(?:(?P<before>{_INCLUDED}) |(?P<name>[^\d()]+?):? \(?)?(?:DB|defen[cs]e bonus):? ?\+?(?P<db>\d{{1,2}})\b"
    rf"(?:,? \(?(?P<after>{_INCLUDED})\b)?\)?",
    re.IGNORECASE,
)
UNNAMED_SHIELD = "Shield"
_POOLS = ("hp", "fp")
_LOWEST_HYPHENATED = 5


def read_shield(draft: TextDraft, entry: str) -> str | None:
    """Take a DB from the start of an entry and return the rest, or return None if it has none."""
    if (found := _DB.match(entry)) is None:
        return None
    shield = Shield(
        capitalised(found["name"] or UNNAMED_SHIELD), int(found["db"]), bool(found["before"] or found["after"])
    )
    # A DB beside the defences and a shield among the gear are one shield.
    for twin in draft.shields:
        if twin.db == shield.db and UNNAMED_SHIELD in (twin.name, shield.name):
            draft.shields.remove(twin)
            name = shield.name if twin.name == UNNAMED_SHIELD else twin.name
            shield = Shield(name, shield.db, shield.counted or twin.counted)
            break
    draft.shields.append(shield)
    rest = entry[found.end() :]
    return f"{shield.name} ({rest.lstrip(',; ')}" if found[0].count("(") > found[0].count(")") else rest


def read_figure(draft: TextDraft, stat: re.Match[str], text: str) -> str:
    """Take the figure after a label from the start of `text`, and return the rest."""
    # Matching without case also lets the Turkish İ and ı through.
    key = KEYS[re.sub("(?i)i", "i", stat["label"]).lower()]
    if word := re.match(rf"{_WORD_VALUE}(?: \(\d\))?|-(?: |$)(?!\d)", text, re.IGNORECASE):
        if key == "encumbrance" and (level := _ENCUMBRANCE.get(fold(word[0].partition("(")[0]))) is not None:
            draft.give(key, level, label(key))
        elif draft.typed and fold(word[0]) not in ("n a", "none", "-"):
            draft.cannot_read(stat[0] + text, "Give a number, or a level as in Encumbrance light.")
        return text[word.end() :]
    forms = dict.fromkeys(("damage", "thrust", "swing"), _DAMAGE) | {"parry": _DEFENCE, "block": _DEFENCE}
    figure = (forms | {"load": _WEIGHT, "basic_lift": _WEIGHT}).get(key, _NUMBER).match(text)
    after = _AFTER.match(text, figure.end()) if figure else None
    if figure is None or after is None or key == "dr" or QUALIFIER.match(text, after.end()):
        draft.cannot_read(stat[0] + text)
        return ""
    remark = after[1] or ""
    if remark and read_shield(draft, remark) == "":
        remark = ""
    if figure.re is _DAMAGE:
        given = {"swing" if key == "swing" else "thrust": figure[1]} | ({"swing": figure[2]} if figure[2] else {})
        draft.damage = given | draft.damage
    elif figure.re is _DEFENCE:
        _defence(draft, stat, figure, remark)
    else:
        _number(draft, key, stat, figure, sure=not remark)
    if remark and not (figure.re is _DEFENCE and remark.istitle()):
        draft.unread.append(f"“{remark}” after {stat[0]}{figure[0]}")
    return text[after.end() :]


def _defence(draft: TextDraft, stat: re.Match[str], figure: re.Match[str], remark: str) -> None:
    """Of the Parries with several weapons the best is kept, but not one that holds only sometimes."""
    if figure[0].startswith("-") and not _is_hyphenated(draft, stat, int(figure[1])):
        return draft.cannot_read(stat[0] + figure[0], "Give the score itself, as in Parry 10.")
    for name in stat["label"].title().split("/"):
        if not (name in draft.skills and remark and not remark.istitle()):
            draft.add_skill(name, int(figure[1]))
    return None


def _is_hyphenated(draft: TextDraft, stat: re.Match[str], value: float) -> bool:
    """Whether a minus is only the hyphen of ST-12."""
    return draft.before is None and not stat["current"] and stat[0][-1].isalpha() and value >= _LOWEST_HYPHENATED


def _number(draft: TextDraft, key: str, stat: re.Match[str], figure: re.Match[str], *, sure: bool) -> None:
    sign, entry, second = figure[1], stat[0] + figure[0], None
    if figure.re is _WEIGHT:
        value = units.weight(figure[2], "lb")
    else:
        value, second = units.number(figure[2]) + int(figure[4] or 0), figure[3]
        if value % 1 and key not in ("basic_speed", "age"):
            raise Refusal(f"{label(key)} is a whole number, not {figure[2]}.")
    if sign == "-" and key != "sm" and not second and _is_hyphenated(draft, stat, value):
        sign = ""
    value *= -1 if sign == "-" else 1
    if key in _POOLS and sign != "+" and (stat["current"] or second):
        draft.give_pool(key, int(value), second, label(key))
    elif sign and key != "sm" and draft.before is not None:
        draft.give(key, _present(draft, key, stat, entry) + value, label(key), is_change=True)
    elif key == "fright_check" and (sign or not value):
        draft.unread.append(f"Fright Check {sign}{figure[2]}, which is a modifier for those who meet it")
    elif sign == "+" and key not in ("sm", "load"):
        draft.cannot_read(entry, f"Give the figure itself, as in {label(key)} 12.")
    else:
        draft.give(key, value, label(key), sure=sure)
        if second:
            draft.unread.append(f"The second figure of {entry}")


def _present(draft: TextDraft, key: str, stat: re.Match[str], entry: str) -> float:
    """The figure that a signed one changes."""
    known = stats(draft.before or draft.sheet())
    if key in _POOLS and not stat["label"].lower().startswith("max"):
        pool = label(key)
        raise Refusal(f"For “{entry}” now, use /{key} change. For the maximum, write max {pool} +1 or {pool} 12.")
    if key == "load" and "load" not in known and known["encumbrance"]:
        raise Refusal("That sheet has a level of encumbrance and no load to change. Give it whole, as in Load 40 lb.")
    if key != "load" and key not in known:
        raise Refusal(f"That sheet has no {label(key)} to change. Give the figure itself.")
    return known.get(key, 0)
