"""A GURPS stat line, or one paragraph of a stat block: ST 11, HP 3/14, DR 3, Stealth 14, High Pain Threshold."""

import re

from msgspec.structs import replace

from bot.rules import units
from bot.rules.errors import Refusal
from bot.rules.sheet import Attack
from bot.rules.text import fold
from bot.sheets import dr_text
from bot.sheets.applied import known_spelling
from bot.sheets.combat import damage_text
from bot.sheets.draft import ENTRY_TEXT, Draft, label, skill_name
from bot.sheets.entries import TYPED, capitalised, give, give_pool, split
from bot.sheets.traits import LEVELLED, SELF_CONTROLLED, read_trait

EXAMPLE = "Mara: ST 11, HT 12, HP 14, DR 3, Stealth 14, High Pain Threshold"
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
_TRAIT_LIST = r"(?:traits|advantages|disadvantages|ads|disads|perks|quirks|features|talents|languages)"
HEADING = re.compile(
    rf"(?:(?P<traits>{_TRAIT_LIST}(?:(?: ?[/&] ?| and ){_TRAIT_LIST})*)|(?P<skills>skills|spells|techniques)"
    r"|(?P<notes>notes?|class|equipment|gear|description|tactics|combat effectiveness rating)"
    r"|attributes|secondary (?:characteristics|attributes)|social background|attacks|weapons)(?: ?: ?|$)",
    re.IGNORECASE,
)
_DICE = r"(?:\d+d|d6|thr\b|sw\b|thrust\b|swing\b)"
_ATTACK = re.compile(
    rf"(?P<name>[^:;]+?) ?(?:\((?P<level>\d{{1,3}})\) ?:?|[ -](?P<bare>\d{{1,3}}) ?:|:) ?(?={_DICE})", re.IGNORECASE
)
_ATTACK_LINE = re.compile(r"(?P<name>[^:;]+?) ?\((?P<level>\d{1,3})(?: or \d+)?\) ?: ?")
_TYPED_DICE = re.compile(
    r"(?<![\d.])\d{1,4}d6?(?:[+x×-]\d{1,4})?(?:\([\d.]{1,5}\))? "
    r"(?:pi\+\+|pi[+-]|(?:pi|cr|cut|imp|burn|cor|tox|fat)\b)(?: ex\b)?"
)
_SIDE_EFFECT = re.compile(r"follow-up|linked| \+ ", re.IGNORECASE)
_PARRY = re.compile(r"\bparry:? (\d{1,3})", re.IGNORECASE)
LOOKS = re.compile(
    r"(?:height|weight|race|sex|gender|hair|eyes|player|occupation|career) ?:|[hw]eight \d", re.IGNORECASE
)
_MODE = re.compile(_DICE, re.IGNORECASE)
_NEXT_MODE = re.compile(rf" or (?={_DICE})", re.IGNORECASE)
_WEAPON_FIGURE = re.compile(r"(?:reach|acc|range|ranged|rof|shots|bulk|rcl|1/2d|max)\b|[\dC]\*?$", re.IGNORECASE)
_RANGED = re.compile(r"\b(?:acc|range|ranged|rof)\b", re.IGNORECASE)
_NUMBER = re.compile(
    r"([+-]?) ?(\d [13]/[24]|\d{1,12}(?:[.,]\d{1,6})?)(?: ?/ ?(\d{1,12})|\^|\+(\d))?[*†‡]*(?: ?\([^()]*\))?(?: |$)"
)
_WEIGHT = re.compile(r"[\d.,]+(?: ?(?:lbs?|pounds?|kgs?|kilos?|tons?)\b)?", re.IGNORECASE)
_DAMAGE = re.compile(r"(\d+d6?(?:[+-]\d+)?)(?: ?/ ?(\d+d6?(?:[+-]\d+)?))?", re.IGNORECASE)
_BASE = "ST|DX|IQ|HT|Will|Per"
_SKILL = re.compile(
    r"(?P<name>(?:[^\d()]|\([^()]*\)|(?<=TL)\d{1,2}(?:\+\d)?|(?<![^ ])\d(?=[a-z]))+?)"
    rf"(?: (?:\((?:E|A|H|VH)\)|(?:{_BASE})/(?:E|A|H|VH))(?: (?P<base>{_BASE})(?: ?[+-]\d+)?)?"
    rf"| (?P<relative>{_BASE})[+-]\d+)?"
    r" ?[-:= ]? ?(?<!TL)(?<!\d)(?P<level>\d{1,9})[*†‡]*(?: \((?P<remark>[^()]*)\))?(?: |$)",
    re.IGNORECASE,
)
_BUILD = re.compile(r"[\d\W]+(?:lbs?|kg|cm|m|points|pts|tons?)?", re.IGNORECASE)
_JOINT = re.compile(r"^(?:and|or|one of) ")
_INNATE_DR = re.compile(r"DR (\d+(?: \((?:tough skin|flexible)\))?)", re.IGNORECASE)
_OTHER_GAME = ("agility", "wits")
_NUMBERED_TRAITS = {*LEVELLED, *SELF_CONTROLLED}
_LONGEST_NAME = 6


def read_line(draft: Draft, line: str, section: str = "") -> str:
    """Read a line that stands under the heading `section`, and return the heading in force after it."""
    after_attack = False
    for entry in split(line):
        if heading := HEADING.match(entry):
            section, entry = heading.lastgroup or "", entry[heading.end() :]
        if section == "notes" or not entry:
            continue
        if not (after_attack and _attack_detail(draft, entry)):
            attacks = len(draft.attacks)
            _entry(draft, entry, section)
            after_attack = len(draft.attacks) > attacks
    return section


def attack_line(line: str) -> re.Match[str] | None:
    head = line[:ENTRY_TEXT]
    return None if HEADING.match(head) else _ATTACK_LINE.match(head) or _ATTACK.match(head)


def read_attack_line(draft: Draft, line: str, attack: re.Match[str]) -> None:
    """A line that holds one attack, with its modes among figures and remarks."""
    text = damage_text(line[attack.end() :])
    sentence = next((part for part in text.split(". ") if _TYPED_DICE.search(part)), "")
    modes = _TYPED_DICE.findall(_SIDE_EFFECT.split(sentence)[0]) or [next(split(text), "")[:ENTRY_TEXT]]
    level, parry = attack["level"] or attack.groupdict().get("bare"), _PARRY.search(text)
    draft.attacks += [
        Attack(
            attack["name"].strip(),
            int(level) if level else None,
            damage,
            int(parry[1]) if parry else None,
            ranged=_RANGED.search(text) is not None,
        )
        for damage in modes
    ]


def _entry(draft: Draft, entry: str, section: str) -> None:
    while entry := _JOINT.sub("", entry.strip()):
        if section == "traits" and (innate := _INNATE_DR.fullmatch(entry)):
            return _trait(draft, f"Damage Resistance {innate[1]}", section)
        if (rest := dr_text.read_entry(draft, entry)) is not None:
            entry = rest
        elif section != "traits" and (stat := STAT.match(entry)):
            entry = _stat(draft, stat, entry[stat.end() :])
        elif attack := _ATTACK.match(entry):
            return _attack(draft, attack, entry[attack.end() :])
        elif LOOKS.match(entry) or (_BUILD.fullmatch(entry) and not entry.isdigit()):
            return None
        elif section != "traits" and (skill := _SKILL.match(entry)):
            if section == "skills" or _trait_named(skill["name"]) not in _NUMBERED_TRAITS:
                _skill(draft, skill)
            else:
                _trait(draft, skill[0], section)
            entry = entry[skill.end() :]
        else:
            return _trait(draft, entry, section)
    return None


def _trait_named(text: str) -> str:
    name = read_trait(text).name
    return fold(known_spelling(name, "gurps") or name)


def _skill(draft: Draft, skill: re.Match[str]) -> None:
    name, remark = skill_name(skill["name"]), skill["remark"] or ""
    if fold(name) in _OTHER_GAME:
        raise Refusal(f"{name} belongs to ALIEN, and this table plays GURPS. Try {EXAMPLE}.")
    if "(" not in name and remark.istitle():
        name = f"{name} ({remark})"
    draft.add_skill(capitalised(name), int(skill["level"]), (skill["base"] or skill["relative"] or "").lower())


def _trait(draft: Draft, entry: str, section: str) -> None:
    trait = read_trait(entry)
    trait = replace(trait, name=known_spelling(trait.name, "gurps") or capitalised(trait.name))
    first, _, rest = entry.lower().partition(" ")
    lacks_figure = first in KEYS and (not rest or len(first) == 2)
    stray_figure = re.search(r"\d(?![\dA-Za-z])", trait.name) or (trait.level != 1 and fold(trait.name) not in LEVELLED)
    doubtful = not section and (lacks_figure or stray_figure or len(trait.name.split()) > _LONGEST_NAME)
    if doubtful:
        _cannot_read(draft, entry)
    elif section == "skills":
        draft.unread.append(f"“{entry}”")
    else:
        draft.traits.append(trait)


def _cannot_read(draft: Draft, entry: str) -> None:
    if draft.source == TYPED:
        raise Refusal(f"I can't read “{entry}”. Write it as in {EXAMPLE}.")
    draft.unread.append(f"“{entry}”")


def _stat(draft: Draft, stat: re.Match[str], text: str) -> str:
    """Take one labelled figure from the start of `text`, and return the rest."""
    # Matching without case also lets the Turkish İ and ı through.
    key = KEYS[re.sub("(?i)i", "i", stat["label"]).lower()]
    if word := re.match(rf"{_WORD_VALUE}(?: \(\d\))?|-(?: |$)(?!\d)", text, re.IGNORECASE):
        if key == "encumbrance" and (level := _ENCUMBRANCE.get(fold(word[0].partition("(")[0]))) is not None:
            give(draft, key, level, label(key))
        return text[word.end() :]
    if key in ("damage", "thrust", "swing") and (dice := _DAMAGE.match(text)):
        draft.damage |= {"swing" if key == "swing" else "thrust": dice[1]} | ({"swing": dice[2]} if dice[2] else {})
        return text[dice.end() :]
    if key in ("load", "basic_lift") and (weight := _WEIGHT.match(text)):
        give(draft, key, units.weight(weight[0], "lb"), label(key))
        return text[weight.end() :]
    if key in ("parry", "block") and (defence := re.match(r"(\d{1,3})\S*(?: ?\([^()]*\))?", text)):
        for name in stat["label"].split("/"):
            draft.add_skill(name.title(), int(defence[1]))
        return text[defence.end() :]
    number = _NUMBER.match(text)
    if number is None or key in ("dr", "damage", "thrust", "swing", "parry", "block"):
        _cannot_read(draft, f"{stat[0]}{text}")
        return ""
    value = units.number(number[2]) * (-1 if number[1] == "-" else 1) + int(number[4] or 0)
    if value % 1 and key not in ("basic_speed", "age"):
        raise Refusal(f"{label(key)} is a whole number, not {number[2]}.")
    if key in ("hp", "fp") and (stat["current"] or number[3]):
        give_pool(draft, key, int(value), number[3], label(key))
    elif key == "fright_check" and (number[1] or not value):
        draft.unread.append(f"Fright Check {number[1]}{number[2]}, which is a modifier for those who meet it")
    else:
        give(draft, key, value, label(key))
    return re.sub(r"^years?(?: old)?\b", "", text[number.end() :])


def _attack(draft: Draft, attack: re.Match[str], damage: str) -> None:
    level = attack["level"] or attack["bare"]
    first, *others = _NEXT_MODE.split(damage)
    draft.attacks.append(Attack(attack["name"].strip(), int(level) if level else None, damage_text(first)))
    for mode in others:
        _attack_detail(draft, mode)


def _attack_detail(draft: Draft, entry: str) -> bool:
    """Take an entry that says more about the last attack, if it is one."""
    last = draft.attacks[-1]
    if _MODE.match(entry) and not STAT.match(entry):
        draft.attacks.append(replace(last, damage=damage_text(entry)))
    elif parry := _PARRY.match(entry):
        draft.attacks[-1] = replace(last, parry=int(parry[1]))
    elif _WEAPON_FIGURE.match(entry):
        draft.attacks[-1] = replace(last, ranged=last.ranged or bool(_RANGED.search(entry)))
    else:
        return False
    return True
