"""What every GURPS reader does with a weapon's statistics."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from bot.rules.gurps.rolls.catalogue import family
from bot.rules.sheet import Attack
from bot.rules.text import fold
from bot.rules.units import amount
from bot.rules.weapons import Accuracy, Bulk, MinimumST, Parrying, Range, RateOfFire, Reach, Recoil, Shots
from bot.sheets.loose import pounds
from bot.sheets.skill_names import KNOWN_SKILLS

_READERS: dict[str, tuple[str, Callable[[str], object]]] = {
    "Reach": ("reach", Reach.read),
    "Acc": ("accuracy", Accuracy.read),
    "Range": ("range", Range.read),
    "RoF": ("rate", RateOfFire.read),
    "Shots": ("shots", Shots.read),
    "ST": ("strength", MinimumST.read),
    "Bulk": ("bulk", Bulk.read),
    "Rcl": ("recoil", Recoil.read),
    "Weight": ("weight", pounds),
}
LABELS = ("Parry", "Block", *_READERS)
SHIELD = re.compile("shield|buckler|cloak", re.IGNORECASE)
_BLANK = ("", "-", "n/a", "no", "none")
_ZERO_IS_BLANK = ("ST", "Rcl", "Range", "RoF", "Shots")
_LIMBS = ("punch", "kick", "bite", "claw", "claws", "fist")
_SCORE = re.compile(r"[1-9]\d{0,2}")
_DEFENCE_BONUS = re.compile(r"\bDB\b|defen[cs]e bonus|dodge.{1,12}parry.{1,12}block", re.IGNORECASE)


def with_statistics(attack: Attack, written: Mapping[str, str]) -> tuple[Attack, list[str]]:
    """An attack with statistics given by label, such as {"Acc": "4+2"}, and the labels that could not be read."""
    fields: dict[str, Any] = {}
    unreadable = []
    for label, text in written.items():
        if label == "Parry":
            score = _SCORE.match(text)
            parry = Parrying.read(text)
            fields["parry"], fields["parrying"] = parry or (int(score[0]) if score else None, Parrying())
            unreadable += [] if parry else [label]
        elif label == "Block":
            fields["block"] = int(score[0]) if (score := _SCORE.match(text)) else None
        elif text.lower() not in _BLANK and not (text == "0" and label in _ZERO_IS_BLANK):
            field, read = _READERS[label]
            fields[field] = read(text)
            unreadable += [label] if fields[field] is None else []
    return replace(attack, **fields), unreadable


def statistics(attack: Attack) -> Iterator[str]:
    """The statistics that an attack has, as a stat line gives them."""
    if attack.parry or attack.parrying != Parrying():
        yield f"Parry {attack.parrying.shown(attack.parry)}"
    if attack.block:
        yield f"Block {attack.block}"
    for label, (field, _) in _READERS.items():
        if (value := getattr(attack, field)) is not None:
            is_only_hands = field == "strength" and not value.st
            yield "two-handed" if is_only_hands else f"{label} {amount(value, 'lb') if field == 'weight' else value}"


def is_defence_bonus(situation: str) -> bool:
    """Whether the wording of a conditional modifier is that of a shield's DB."""
    return _DEFENCE_BONUS.search(situation) is not None


def wielding_skill(options: Mapping[str, int], levels: Mapping[str, float]) -> str:
    """Which of a weapon's defaults, each with its modifier, is its skill. `levels` has skills and "DX".

    A limb uses whichever gives the best level. A weapon keeps its own skill, even for someone who uses it at default.
    """
    usable = {name: levels[name] + modifier for name, modifier in options.items() if name in levels}
    if options.get("DX", -4) < -2 and (own := [name for name, modifier in options.items() if modifier >= 0]):
        return max(own, key=lambda name: usable.get(name, -100))
    return max(usable, key=lambda name: (usable[name], name != "DX"), default="")


class SkillFinder:
    """Finds a weapon's skill from its name, for sources that do not give it."""

    def __init__(self, skills: Mapping[str, int]) -> None:
        self._skills = skills
        self._by_ending = {family(name): name for name in (*KNOWN_SKILLS, *skills)}
        self._by_speciality = {
            fold(name.partition("(")[2]): name for name in skills if family(name) in ("guns", "beam weapons", "gunner")
        }
        self._thrown = {fold(name.partition("(")[2]): name for name in skills if family(name) == "thrown weapon"}

    def __call__(self, attack: Attack) -> str:
        words = fold(re.split("[,(]", attack.weapon)[0]).split()
        endings = [" ".join(words[start:]) for start in range(max(0, len(words) - 4), len(words))]
        if words and words[-1] in _LIMBS:
            level = (attack.level or 0) + (2 if words[-1] == "kick" else 0)
            return next((name for name in ("Karate", "Boxing", "Brawling") if self._skills.get(name) == level), "")
        # A longbow is a bow.
        endings += [ending for ending in ("bow", "spear", "staff", "knife") if words and words[-1].endswith(ending)]
        is_thrown = attack.mode.lower() == "thrown" or (attack.shots is not None and attack.shots.thrown)
        for table in (self._thrown,) if is_thrown else (self._by_speciality, self._by_ending):
            for ending in endings:
                name = table.get(ending)
                if name and (ending == endings[0] or self._skills.get(name) == attack.level):
                    return name
        return ""
