"""A roll as people say it: `Stealth-2`, `Will roll`, `IQ-based Stealth`, `Spear to the face`, `HT against poison`."""

import re
from collections.abc import Container

from msgspec import structs

from bot.rules.character import Character
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.body import PLACES, SIDED, TO_HIT, part_of
from bot.rules.gurps.rolls.skills import NOBODY, action_tags, at_level, based_on, find_skill, find_unseen, rollable
from bot.rules.gurps.rolls.success import ATTRIBUTE_LABELS, Skill, Unable, resisting
from bot.rules.gurps.traits import immune
from bot.rules.notation import Attempt, read_attempt
from bot.rules.sheet import Sheet
from bot.rules.tags import Tag
from bot.rules.text import fold

# The roll tag that traits answer to, by what a HT or Will roll is said to be against.
_RESISTED = {tag.value: tag for tag in (Tag.POISON, Tag.DISEASE, Tag.INFECTION, Tag.DEATH, Tag.KNOCKDOWN)}
_RESISTED |= {"stun": Tag.STUN, "torture": Tag.TORTURE, "unconsciousness": Tag.CONSCIOUSNESS}
_RESISTED |= {"intimidation": Tag.INTIMIDATED}
_ATTRIBUTE = "|".join(ATTRIBUTE_LABELS)
_AGAINST = re.compile(rf" (?:against|to resist) ({'|'.join(_RESISTED)})\b", re.IGNORECASE)
_TO_WAKE = re.compile(r" to wake(?: up)?\b", re.IGNORECASE)
_FILLER = re.compile(r"(?:(?<!fright) check| roll| test)?(?: at)?$", re.IGNORECASE)
_BASED = re.compile(rf"^({_ATTRIBUTE})[ -]based | based on ({_ATTRIBUTE})$| ?\(({_ATTRIBUTE})(?:[ -]based)?\)$", re.I)
_PLACE = rf"(left |right )?({'|'.join(PLACES)})$"
_AIMED = re.compile(rf" (?:to|at|in) (?:the )?{_PLACE}", re.IGNORECASE)
_REASON = re.compile(rf"(?:(?:to|at|in|for) )?(?:the )?{_PLACE}", re.IGNORECASE)

Reading = tuple[Skill, tuple[Modifier, ...]]


def is_resistance(body: str, versus: str) -> bool:
    """Whether "`body` vs `versus`" is one roll, as in HT-2 vs poison, and no contest."""
    return bool(re.match(r"(?:ht|health|will)\b", body, re.IGNORECASE) and _AGAINST.match(f" against {versus}"))


def _without(pattern: re.Pattern[str], side: Attempt, known: Container[str]) -> tuple[Attempt, re.Match[str] | None]:
    """The attempt less the words of its name that fit a pattern, unless the sheet has that very name."""
    found = None if fold(side.name) in known else pattern.search(side.name)
    if not (found and found[0]):
        return side, None
    rest = read_attempt(side.name[: found.start()] + side.name[found.end() :], known)
    level = side.level if rest.level is None else rest.level
    return Attempt(rest.name, level, (*rest.modifiers, *side.modifiers)), found


def _location(found: re.Match[str]) -> str:
    part = PLACES[found[2].lower()]
    return f"{found[1].lower()}{part}" if found[1] and part in SIDED else part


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
    if threat := _AGAINST.search(text):
        skill, given = read_skill(who, text[: threat.start()] + text[threat.end() :], unseen=unseen)
        return _resisting(None if unseen else who, skill, threat[1].lower()), given
    if words := _TO_WAKE.search(text):
        skill, given = read_skill(who, text[: words.start()] + text[words.end() :], unseen=unseen)
        return _waking(skill), given
    side = read_attempt(text, known)
    side, _ = _without(_FILLER, side, known)
    side, aim = _without(_AIMED, side, known)
    side, base = _without(_BASED, side, known)
    skill, given = _find(who, sheet, side), side.modifiers
    if base:
        attribute = next(filter(None, base.groups())).lower()
        skill = _rebased(who.sheet if who else sheet, skill, attribute, level_given=side.level is not None)
    if aim:
        if skill.tags and skill.tags.isdisjoint((Tag.DX, Tag.ATTACK)):
            raise Refusal(f"{skill.name} is no attack, so it takes no hit location.")
        location = _location(aim)
        return _aimed(skill, location), (Modifier(TO_HIT[part_of(location)], location), *given)
    # In "Spear-5 face" the user has taken the penalty, and only the wound is left to place.
    if skill.damage and (aim := next(filter(None, (_REASON.match(each.source) for each in given)), None)):
        skill = _aimed(skill, _location(aim))
    return skill, given
