"""A GURPS stat line, or one paragraph of a stat block: ST 11, HP 3/14, DR 3, Stealth 14, High Pain Threshold."""

import re

from msgspec.structs import replace

from bot.rules import units
from bot.rules.errors import Refusal
from bot.rules.sheet import Armour, Attack
from bot.rules.text import fold
from bot.sheets.combat import damage_text, places, read_dr
from bot.sheets.draft import Draft, label, skill_name
from bot.sheets.entries import give, give_skill, split
from bot.sheets.traits import LEVELLED, read_trait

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
        "parry": "parry",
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
    r"|attributes|secondary (?:characteristics|attributes)|attacks|weapons)(?: ?: ?|$)",
    re.IGNORECASE,
)
_DICE = r"(?:\d+d|d6|thr\b|sw\b|thrust\b|swing\b)"
ATTACK = re.compile(
    rf"(?P<name>[^:;]+?) ?(?:\((?P<level>\d{{1,3}})\) ?:?|[ -](?P<bare>\d{{1,3}}) ?:|:) ?(?={_DICE})", re.IGNORECASE
)
_MODE = re.compile(_DICE, re.IGNORECASE)
_NEXT_MODE = re.compile(rf" or (?={_DICE})", re.IGNORECASE)
_WEAPON_FIGURE = re.compile(r"(?:reach|acc|range|ranged|rof|shots|bulk|rcl|1/2d|max)\b|[\dC]\*?$", re.IGNORECASE)
_RANGED = re.compile(r"\b(?:acc|range|ranged|rof)\b", re.IGNORECASE)
_NUMBER = re.compile(r"([+-]?) ?(\d{1,12}(?:[.,]\d{1,6})?)(?: ?/ ?(\d{1,12})|\^|\+\d)?[*†‡]*(?: ?\([^()]*\))?(?: |$)")
_WEIGHT = re.compile(r"[\d.,]+(?: ?(?:lbs?|pounds?|kgs?|kilos?|tons?)\b)?", re.IGNORECASE)
_DAMAGE = re.compile(r"(\d+d6?(?:[+-]\d+)?)(?: ?/ ?(\d+d6?(?:[+-]\d+)?))?", re.IGNORECASE)
_DR_FIGURE = re.compile(r"\d+(?:/\d+)?\*?(?:\+\d+(?:/\d+)?\*?)*(?:,\d+\*?)*")
_DR_WORDS = re.compile(r"[ (]*([a-z]+)\b[ )/]*", re.IGNORECASE)
_INNATE, _SOFT = ("innate", "natural", "skin", "hide"), ("flexible", "skin")
_DR_FILLER = ("on", "the", "and", "only", "tough", "all", "worn", "elsewhere")
_SKILL = re.compile(
    r"(?P<name>(?:[^\d()]|\([^()]*\)|(?<=TL)\d+|(?<=TL\d)\d|(?<=\d)\+\d|\d(?=[a-z]))+?)"
    r"(?: \((?:E|A|H|VH)\))?(?: (?P<base>ST|DX|IQ|HT|Will|Per)(?:/(?:E|A|H|VH))?(?: ?[+-]\d+)?(?= ?[ -] ?\d))?"
    r" ?(?P<joint>[-:= ]?) ?(?<!TL)(?<!\d)(?P<level>\d{1,9})[*†‡]*(?: (?!\()|$)",
    re.IGNORECASE,
)
_BUILD = re.compile(r"[\d\W]+(?:lbs?|kg|cm|m|points|pts)?", re.IGNORECASE)
_OTHER_GAME = ("agility", "wits")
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


def read_attack_line(draft: Draft, line: str, attack: re.Match[str]) -> None:
    """A line that holds one attack. Whatever follows the damage is a mode, a figure or a remark."""
    damage, *details = split(line[attack.end() :])
    _attack(draft, attack, damage)
    for entry in details:
        _attack_detail(draft, entry)


def _entry(draft: Draft, entry: str, section: str) -> None:
    while entry := entry.strip():
        if (stat := STAT.match(entry)) and not (section == "traits" and stat["label"].lower() != "dr"):
            entry = _stat(draft, stat, entry[stat.end() :])
        elif attack := ATTACK.match(entry):
            return _attack(draft, attack, entry[attack.end() :])
        elif _BUILD.fullmatch(entry):
            if entry.isdigit():
                draft.unread.append(f"“{entry}” has no name")
            return None
        elif section != "traits" and (skill := _SKILL.match(entry)) and _is_skill(skill, section):
            give_skill(draft, skill_name(skill["name"]), int(skill["level"]), (skill["base"] or "").lower())
            entry = entry[skill.end() :]
        else:
            return _trait(draft, entry, section)
    return None


def _is_skill(skill: re.Match[str], section: str) -> bool:
    if fold(skill["name"]) in _OTHER_GAME:
        raise Refusal(f"{skill['name']} belongs to ALIEN, and this table plays GURPS. Try {EXAMPLE}.")
    return section == "skills" or fold(read_trait(skill["name"]).name) not in LEVELLED


def _trait(draft: Draft, entry: str, section: str) -> None:
    trait = read_trait(entry)
    first, _, rest = entry.lower().partition(" ")
    if not section and first in KEYS and (not rest or len(first) == 2):
        raise Refusal(f"I can't read “{entry}”. Give a number, as in {EXAMPLE}.")
    if section == "skills" or (not section and len(trait.name.split()) > _LONGEST_NAME):
        draft.unread.append(f"“{entry}”")
        return
    draft.traits.append(trait)
    if trait.name == "Damage Resistance":
        draft.armour.setdefault("all", Armour(trait.level, flexible="skin" in trait.detail.lower(), innate=trait.level))


def _stat(draft: Draft, stat: re.Match[str], text: str) -> str:
    """Take one labelled figure from the start of `text`, and return the rest."""
    key = KEYS[stat["label"].lower()]
    if word := re.match(rf"{_WORD_VALUE}(?: \(\d\))?|-(?: |$)(?!\d)", text, re.IGNORECASE):
        if key == "encumbrance" and (level := _ENCUMBRANCE.get(fold(word[0].partition("(")[0]))) is not None:
            give(draft, key, level, label(key))
        return text[word.end() :]
    if key == "dr" and (figure := _DR_FIGURE.match(text)):
        return _dr(draft, figure[0], text[figure.end() :])
    if key in ("damage", "thrust", "swing") and (dice := _DAMAGE.match(text)):
        draft.damage |= {"swing" if key == "swing" else "thrust": dice[1]} | ({"swing": dice[2]} if dice[2] else {})
        return text[dice.end() :]
    if key in ("load", "basic_lift") and (weight := _WEIGHT.match(text)):
        give(draft, key, units.weight(weight[0], "lb"), label(key))
        return text[weight.end() :]
    if key in ("parry", "block") and (defence := re.match(r"(\d{1,3})\S*(?: ?\([^()]*\))?", text)):
        give_skill(draft, label(key), int(defence[1]))
        return text[defence.end() :]
    number = _NUMBER.match(text)
    if number is None or key in ("dr", "damage", "thrust", "swing", "parry", "block"):
        raise Refusal(f"I can't read “{stat[0]}{text}”. Write it as in {EXAMPLE}.")
    value = units.number(number[2]) * (-1 if number[1] == "-" else 1)
    if value % 1 and key not in ("basic_speed", "age"):
        raise Refusal(f"{label(key)} is a whole number, not {number[2]}.")
    if key in ("hp", "fp") and (stat["current"] or number[3]):
        draft.pools[key] = int(value)
        if number[3]:
            give(draft, key, int(number[3]), label(key))
    else:
        give(draft, key, value, label(key))
    return re.sub(r"^years?(?: old)?\b", "", text[number.end() :])


def _dr(draft: Draft, figure: str, rest: str) -> str:
    words: list[str] = []
    while (word := _DR_WORDS.match(rest)) and (places(word[1]) or word[1].lower() in (*_INNATE, *_SOFT, *_DR_FILLER)):
        words.append(word[1].lower())
        rest = rest[word.end() :]
    armour = read_dr(figure)
    if armour is None or "," in figure:
        draft.unread.append(f"DR {figure} does not say which figure covers what, so none is used. Set it as DR 4 torso")
        return rest
    armour = replace(
        armour,
        flexible=armour.flexible or any(word in _SOFT for word in words),
        innate=armour.dr if any(word in _INNATE for word in words) else 0,
    )
    covered = places(" ".join(words)) or ["all"]
    for place in covered:
        # The skull's own DR 2 lies under any helmet (B399).
        bone = 2 if place == "skull" else 0
        against = {kind: dr + bone for kind, dr in armour.against.items()}
        draft.armour[place] = replace(armour, dr=armour.dr + bone, against=against, innate=armour.innate + bone)
    if "torso" in covered:
        draft.armour.setdefault("vitals", armour)
    if remark := re.match(r" ?\([^()]*\)|[^()]*\)", rest):
        draft.unread.append(f"“{remark[0].strip(' ()')}” after DR {figure}")
        return rest[remark.end() :]
    return rest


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
    elif parry := re.match(r"parry:? (\d{1,3})", entry, re.IGNORECASE):
        draft.attacks[-1] = replace(last, parry=int(parry[1]))
    elif _WEAPON_FIGURE.match(entry):
        draft.attacks[-1] = replace(last, ranged=last.ranged or bool(_RANGED.search(entry)))
    else:
        return False
    return True
