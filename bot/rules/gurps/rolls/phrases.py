"""A roll as people say it: `Stealth-2`, `Will roll`, `IQ-based Stealth`, `Spear to the face`, `HT against poison`."""

import re

from msgspec import structs

from bot.rules.character import Character
from bot.rules.common.threats import RESISTED_BY_HT
from bot.rules.common.together import Unable
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.aiming import take_aim
from bot.rules.gurps.rolls.skills import NOBODY, action_tags, at_level, based_on, find_skill, find_unseen, rollable
from bot.rules.gurps.rolls.success import ATTRIBUTE_LABELS, Skill, resisting
from bot.rules.gurps.traits import immune
from bot.rules.notation import Attempt, rest_of_attempt, take_known
from bot.rules.reader import Words, phrase
from bot.rules.sheet import Sheet
from bot.rules.tags import Tag
from bot.rules.text import fold

# The roll tag that traits answer to, by what a HT or Will roll is said to be against.
_RESISTED = RESISTED_BY_HT | {"stun": Tag.STUN, "torture": Tag.TORTURE, "intimidation": Tag.INTIMIDATED}
_ATTRIBUTE = "|".join(ATTRIBUTE_LABELS)
_AGAINST = phrase(rf"(?:against|to resist) ({'|'.join(_RESISTED)})")
_BEFORE_A_MODIFIER = re.compile(r"[+-] ?\d")
_PLAIN = re.compile(r"[a-z]+(?: [a-z]+)?(?: ?[+-]\d+)?", re.IGNORECASE)
_TO_WAKE = phrase("to wake(?: up)?")
_FILLER = phrase(r"check|roll|test|at(?= ?(?:[+-]|\d+ ?(?:$|[+-]))|$)")
_BASED = re.compile(rf"\b({_ATTRIBUTE})[ -]based\b|\bbased on ({_ATTRIBUTE})\b|\(({_ATTRIBUTE})(?:[ -]based)?\)", re.I)

Reading = tuple[Skill, tuple[Modifier, ...]]


def is_resistance(body: str, versus: str) -> bool:
    """Whether "`body` vs `versus`" is one roll, as in HT-2 vs poison, and no contest."""
    return bool(re.match(r"(?:ht|health|will)\b", body, re.IGNORECASE) and _AGAINST.match(f"against {versus}"))


def _aimed(skill: Skill, location: str) -> Skill:
    return structs.replace(skill, damage=tuple(f"{damage} to {location}" for damage in skill.damage))


def _rebased(sheet: Sheet, skill: Skill, attribute: str, *, level_given: bool) -> Skill:
    if Tag.SKILL not in skill.tags:
        raise Refusal("Only a skill can be based on another attribute, as in IQ-based Stealth.")
    level = skill.level if level_given else based_on(sheet, skill, attribute)
    tags = action_tags(attribute, *skill.tags.difference(map(Tag, ATTRIBUTE_LABELS)))
    return structs.replace(skill, name=f"{skill.name} ({ATTRIBUTE_LABELS[attribute]}-based)", level=level, tags=tags)


def _resisting(who: Character | None, skill: Skill, threat: str) -> Skill:
    if Tag.RESIST not in skill.tags:
        raise Refusal(f"It is HT or Will that is rolled against {threat}.")
    if who is not None and immune(who.sheet, _RESISTED[threat]):
        raise Unable(who, f"is immune to {threat}")
    tags = frozenset({_RESISTED[threat], *(tag for tag in skill.tags if tag.value.startswith("resist"))})
    return structs.replace(skill, name=f"{skill.name} against {threat}", tags=tags)


def _waking(skill: Skill) -> Skill:
    """A forced roll, so that a sleeper can make it."""
    if skill.name not in ("IQ", "HT"):
        raise Refusal("It is IQ or HT that is rolled to wake.")
    key = skill.name.lower()
    tags = resisting(key, (Tag(f"{key} to wake"),)).tags
    return structs.replace(skill, name=f"{skill.name} to wake", tags=tags)


def _find(who: Character | None, sheet: Sheet, side: Attempt) -> Skill:
    if side.level is not None:
        return at_level(sheet, side.name, side.level)
    if not side.name:
        raise Refusal("Say what to roll against: a skill, an attribute or a level, as in Stealth-2 or 13.")
    if who is None:
        raise NeedsCharacter
    return (find_unseen if sheet is NOBODY else find_skill)(who, side.name)


def read_skill(who: Character | None, text: str, *, unseen: bool = False) -> Reading:
    """The skill and modifiers in a phrase. With `unseen`, what is refused does not depend on the sheet."""
    sheet = who.sheet if who and not unseen else NOBODY
    known = rollable(sheet)
    before = _BEFORE_A_MODIFIER.split(text, 1)[0]
    whole_name = fold(before) in known
    if who is not None and not unseen and whole_name and _PLAIN.fullmatch(text):
        # Most rolls say no more.
        return find_skill(who, before.strip()), Words(text[len(before) :]).modifiers()
    words = Words(text)
    threat, waking = words.take(_AGAINST, "threat"), words.take(_TO_WAKE, "purpose")
    base = None if whole_name else words.take(_BASED, "attribute")
    name = take_known(words, known)
    attacks = Tag.ATTACK in known[fold(name)].tags if name else False
    aim = take_aim(words, bare=attacks, in_reasons=attacks or not name)
    words.take_all(_FILLER, in_reasons=False)
    side = rest_of_attempt(words, name)
    skill, given = _find(who, sheet, side), side.modifiers
    if base:
        attribute = next(filter(None, base.groups())).lower()
        skill = _rebased(who.sheet if who else sheet, skill, attribute, level_given=side.level is not None)
    if threat:
        skill = _resisting(None if unseen else who, skill, threat[1].lower())
    if waking:
        skill = _waking(skill)
    if aim is None:
        return skill, given
    if skill.tags and skill.tags.isdisjoint((Tag.DX, Tag.ATTACK)):
        raise Refusal(f"{skill.name} is no attack, so it takes no hit location.")
    return _aimed(skill, aim[0]), (Modifier(aim[1], aim[0]), *given)
