"""A GURPS attack in a stat line: a name, a level, the damage of each mode, and statistics in any order."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz.distance import OSA

from bot.rules.entries import bracketed, capitalised, split
from bot.rules.items import Item
from bot.rules.sheet import Attack
from bot.rules.weapon_damage import FLAGS, TYPES
from bot.sheets.arms import SHIELD, with_statistics
from bot.sheets.combat import DAMAGE_WORDS, damage_text
from bot.sheets.draft import ENTRY_TEXT
from bot.sheets.gurps_text import STAT
from bot.sheets.text_draft import TextDraft

EXAMPLE = "Carbine (14): 4d pi, Acc 4, Range 400/3000, RoF 10, Shots 30+1(3), Bulk -4, Rcl 2"
_DICE = r"(?:\d{1,4}d6?|d6)(?: ?[x×*] ?\d{1,4})?(?: ?[+-] ?\d{1,4}(?![\dd]))?"
_TYPE = rf"(?:{'|'.join(DAMAGE_WORDS)}|{TYPES})"
_BY_STRENGTH = r"(?:thr(?:ust)?|sw(?:ing)?)(?: ?[+-] ?\d{1,4}d?)?"
_DIVISOR = r"(?: ?\((?:\d{0,3}\.?\d{1,2}|∞)\))?"
_FRAGMENTS = rf"(?: ?\[{_DICE}(?: cut)?\])?"
_TYPED = (
    rf"(?:{_DICE}|{_BY_STRENGTH}|\d{{1,4}}){_DIVISOR}{_FRAGMENTS} ?{_TYPE}(?: (?:{'|'.join(FLAGS)})\b)*{_FRAGMENTS}"
    r"(?:/\d? ?(?:points?|pts?|energy))?"
)
_CARRIED = r"(?:follow[- ]?up|linked)"
_SECOND = rf"(?:(?:(?:\+|plus|and|with) )?{_CARRIED}:? {_TYPED}|(?:\+|plus) {_TYPED}(?: {_CARRIED})?)"
_MODES = "thrust(?:ing)?|swing(?:ing)?|swung|thrown?|thr|sw|stab|slash|bash|butt|slugs?|shot|(?:one|two)-handed"
_DAMAGE = re.compile(
    rf"(?:(?P<mode>{_MODES})(?::| for)? )?(?:(?:damage|dmg):? )?(?P<typed>{_TYPED}(?: {_SECOND}){{0,2}})(?: damage)?"
    rf"(?: \((?P<after>{_MODES})\))?"
    rf"|(?P<label>(?:damage|dmg):? )?(?P<bare>(?:{_DICE}|{_BY_STRENGTH}(?<=\d)|thr$|sw$){_DIVISOR})(?![\w/+]|-\w)",
    re.IGNORECASE,
)
_FOLLOW_UP = re.compile(_SECOND, re.IGNORECASE)
_SPELLINGS = {
    "Reach": "reach",
    "Parry": "parry",
    "Block": "block",
    "Acc": "accuracy|acc",
    "Half": "1/2d|half damage",
    "Max": "max(?:imum)?(?: range)?",
    "Range": "range",
    "RoF": "rof|rate of fire",
    "Shots": "shots",
    "Bulk": "bulk",
    "Rcl": "rcl|recoil",
    "ST": r"(?:min(?:imum)? ?)?st",
    "Weight": "weight|wt",
    "Level": "skill|level|to hit",
}
_LABEL = "|".join(f"(?P<{label}>{spellings})" for label, spellings in _SPELLINGS.items())
_VALUE = (
    r"(?:no|jet|n/a)\b|(?:[+-]|[x×]|st ?[x×])?\.?(?:\d|[ct]\b)(?:[\w+*!#†‡×.-]|, ?(?=\d\*?(?:$|,))|,(?=\d)| ?/ ?"
    r"| ?\(\d+i?\)| (?:yds?|yards?|m|mi|miles?|lbs?|kg)\b)*"
)
_STATISTIC = re.compile(rf"(?:{_LABEL})[:=]? ?(?P<value>{_VALUE})(?<![,/])", re.IGNORECASE)
_OWN_LABEL = re.compile(
    r"(?:reach|acc|accuracy|range|rof|rate of fire|shots|bulk|rcl|recoil|1/2d|min(?:imum)? ?st)(?![a-z])", re.IGNORECASE
)
_WORD = re.compile(
    r"(?:(?P<ranged>ranged)|(?P<hands>two[- ]hand(?:ed|s))|melee)\b|(?:skill|uses):? (?P<skill>\D+)$", re.I
)
_SLIPPED = ("acc", "rof", "rcl", "bulk", "shots", "reach", "range")
_MORE_REACH = re.compile(r"\d\*?")
_JOINT = re.compile(r"(?:(?:or|and|with) |[:/,;-] ?| )*", re.IGNORECASE)
_LEVEL = re.compile(
    r" ?\((?:skill:? |(?P<skill>[^\d()]+?(?: \([^\d()]+\))?)[ -])?(?P<level>\d{1,3})(?: or \d+)?\)(?P<colon> ?:)?"
    r"|(?:[ -]|: ?| - )(?:skill:? )?(?P<bare>\d{1,3})(?=$|[ :])|(?=: ?| )",
    re.IGNORECASE,
)
_HINT = re.compile(rf"\) ?:|\dd|d6|\b(?:thr|sw)|\d ?{_TYPE}|\b(?:{'|'.join(_SPELLINGS.values())})\b", re.IGNORECASE)
_RANGED = ("Acc", "Range", "Half", "Max", "RoF", "Shots", "Bulk", "Rcl")
_MELEE = ("Reach", "Parry", "Block")
_LONGEST_NAME = 8


class Head(NamedTuple):
    name: str
    level: int | None
    skill: str
    rest: str
    is_certain: bool
    """It has the form Name (14): which only an attack has."""


@dataclass
class _Mode:
    damage: str = ""
    name: str = ""
    written: dict[str, str] = field(default_factory=dict)

    @property
    def is_ranged(self) -> bool | None:
        if self.name == "Thrown" or any(label in self.written for label in ("Ranged", *_RANGED)):
            return True
        return False if any(label in self.written for label in _MELEE) else None


def is_stray(entry: str) -> bool:
    """Whether an entry is a figure that only a weapon has."""
    return bool(_OWN_LABEL.match(entry) and _STATISTIC.match(entry)) or _is_damage(entry)


def _is_botched(text: str) -> bool:
    """Whether a text that is no statistic was meant for one, as "Acc four" and "Rlc 2" were."""
    word, *rest = text.lower().split() or [""]
    is_slip = len(rest) == 1 and not rest[0].isalpha() and any(OSA.distance(word, label) == 1 for label in _SLIPPED)
    return is_slip or (len(rest) == 1 and _OWN_LABEL.fullmatch(word) is not None)


def _is_damage(text: str) -> bool:
    """Damage 1d with no type is the character's own thrust."""
    found = _DAMAGE.match(text)
    return found is not None and not found["label"]


def _is_detail(text: str) -> bool:
    text = _unjoined(text.lstrip(" :-("))
    return bool(_DAMAGE.match(text) or _STATISTIC.match(text) or _WORD.match(text))


def _unjoined(text: str) -> str:
    return _JOINT.sub("", text, count=1)


def head_of(entry: str, following: str = "") -> Head | None:
    """The name and level that an entry begins with, if what comes next, in it or `following` it, is an attack's."""
    if not _HINT.search(f"{entry} {following}"):
        return None
    for found in _LEVEL.finditer(entry, 1, ENTRY_TEXT):
        name, rest = entry[: found.start()].strip(" :-"), entry[found.end() :]
        if not name or name.count("(") != name.count(")") or ":" in name or len(name.split()) > _LONGEST_NAME:
            continue
        level = found["level"] or found["bare"]
        is_certain = bool(found["colon"]) and not found["skill"]
        if level:
            is_attack = is_certain or (_is_detail(rest) if rest else _is_damage(following))
        else:
            later = _LEVEL.match(entry, found.start() + 1)
            is_attack = _is_detail(rest) and (rest[0] == ":" or _is_damage(_unjoined(rest.lstrip(" ("))))
            is_attack &= not (later and later["level"])
        if is_attack:
            return Head(name, int(level) if level else None, found["skill"] or "", rest, is_certain)
    return None


def has_damage(text: str) -> bool:
    return any(_is_damage(text[start.start() :]) for start in re.finditer(r"(?<![\w.+-])\w", text))


def details_after(draft: TextDraft, head: Head, entries: deque[str], is_remark: Callable[[str], bool]) -> list[str]:
    """Take from `entries` those that say more about the attack."""
    details: list[str] = []
    is_armed = has_damage(head.rest)
    while entries:
        entry = _unjoined(entries[0])
        statistic = _STATISTIC.match(entry)
        if _MORE_REACH.fullmatch(entry):
            belongs = "reach" in " ".join([head.rest, *details[-2:]]).lower()
        elif statistic and statistic["Block"]:
            belongs = SHIELD.search(head.name) is not None
        elif statistic and statistic["ST"] and len(statistic["ST"]) == 2 and statistic["value"].isdecimal():
            # A bare ST is the character's, unless they have one already or more of the weapon follows.
            belongs = "st" in draft.attributes or (len(entries) > 1 and bool(_OWN_LABEL.match(entries[1])))
        elif (
            statistic
            or _is_damage(entry)
            or _FOLLOW_UP.match(entries[0])
            or _WORD.fullmatch(entry)
            or _is_botched(entry)
        ):
            belongs = True
        else:
            belongs = (not is_armed and bool(_DAMAGE.match(entry))) or is_remark(entries[0])
        if not belongs:
            break
        details.append(entries.popleft())
        is_armed = is_armed or has_damage(entry)
    return details


def read_attack(draft: TextDraft, head: Head, details: list[str]) -> list[str]:
    """Returns any of the character's own figures that ran on after the attack's."""
    modes, notes = [_Mode()], list[str]()
    for detail in details:
        _read_detail(detail, modes, notes)
    figures = [note for note in notes if draft.typed and STAT.match(note)]
    notes = [note for note in notes if note not in figures]
    if not modes[0].damage and notes:
        modes[0].damage = notes.pop(0)[:ENTRY_TEXT]
    for note in notes:
        if _is_botched(note):
            draft.cannot_read(note, f"Write a weapon as in {EXAMPLE}.")
    kinds = [mode.is_ranged for mode in modes]
    for mode, kind in zip(modes, kinds, strict=True):
        ranged = kind if kind is not None else True in kinds and False not in kinds and not _has_thrown(modes)
        # A statistic that is given once serves every mode that it could belong to.
        shared = {label: text for other in reversed(modes) for label, text in other.written.items()}
        written = {label: text for label, text in shared.items() if label not in (_MELEE if ranged else _RANGED)}
        _add(draft, head, mode, written | mode.written, "; ".join(notes)[:ENTRY_TEXT], ranged=ranged)
    if weight := draft.attacks[-1].weight:
        draft.items.append(Item(capitalised(head.name), weight=weight))
    return figures


def _has_thrown(modes: list[_Mode]) -> bool:
    return any(mode.name == "Thrown" for mode in modes)


def _add(draft: TextDraft, head: Head, mode: _Mode, written: dict[str, str], notes: str, *, ranged: bool) -> None:
    level, skill, half, most = (written.pop(label, "") for label in ("Level", "Skill", "Half", "Max"))
    written.pop("Ranged", None)
    if most := most or written.get("Range", ""):
        written["Range"] = f"{half}/{most}" if half else most
    elif half:
        notes = "; ".join(filter(None, (f"1/2D {half}", notes)))
    if written.pop("Hands", "") and not written.get("ST", "").endswith(("†", "‡")):
        written["ST"] = f"{written.get('ST', 0)}†"
    name = f"{head.name} ({mode.name})" if mode.name else head.name
    number = int(level) if level.isdecimal() and len(level) < 4 else head.level
    bare = Attack(name, number, mode.damage, ranged=ranged, mode=mode.name, skill=skill or head.skill, notes=notes)
    attack, unreadable = with_statistics(bare, written)
    for label in unreadable:
        draft.cannot_read(f"{label} {written[label]}", f"Write a weapon as in {EXAMPLE}.")
    draft.add_attack(attack)


def _read_detail(text: str, modes: list[_Mode], notes: list[str]) -> None:
    if _MORE_REACH.fullmatch(text) and "Reach" in modes[-1].written:
        modes[-1].written["Reach"] += f",{text}"
        return
    if modes[-1].damage and (second := _FOLLOW_UP.match(text)):
        modes[-1].damage += f" {damage_text(second[0].lower())}"
        text = text[second.end() :]
    while text := _unjoined(whole := text):
        found: re.Match[str] | None
        if inner := bracketed(text):
            for part in split(inner[0]):
                _read_detail(part, modes, notes)
            text = inner[1]
            continue
        if found := _DAMAGE.match(text):
            _take_damage(found, modes)
        elif found := _STATISTIC.match(text):
            label = next(label for label in _SPELLINGS if found[label])
            if modes[-1].written.setdefault(label, found["value"]) != found["value"]:
                notes.append(found[0])
        elif found := _WORD.match(text):
            if found.lastgroup:
                modes[-1].written[found.lastgroup.title()] = found[found.lastgroup]
        else:
            if not modes[-1].damage and (found := re.search(rf"(?<![\w.]){_TYPED}", text, re.IGNORECASE)):
                modes[-1].damage = damage_text(found[0].lower())
            notes.append(whole.strip(" :/,;-"))
            return
        text = text[found.end() :]


def _take_damage(found: re.Match[str], modes: list[_Mode]) -> None:
    if modes[-1].damage:
        modes.append(_Mode())
    name = (found["mode"] or found["after"] or "").lower()
    usual = (
        "Thrown" if name.startswith("throw") else "Thrust" if name[:3] == "thr" else "Swing" if name[:2] == "sw" else ""
    )
    modes[-1].damage, modes[-1].name = (
        damage_text((found["typed"] or found["bare"]).lower()),
        usual or name.capitalize(),
    )
