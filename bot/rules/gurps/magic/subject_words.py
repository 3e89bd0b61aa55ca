"""Where a spell's subject is read otherwise than an attack's target."""

import re

from bot.rules.character import Character
from bot.rules.common.visibility import known_characters
from bot.rules.gurps.magic.book import spells_by_name
from bot.rules.reader import Words
from bot.rules.scene import Scene
from bot.rules.text import fold, matches

_NOUN = r"[^\0,+\d]{1,40}?"
_GROUPS = ("party", "crew")
_LAST_NUMBER = re.compile(r"(?<= )\d+$")


def thing_before(known_words: str) -> re.Pattern[str]:
    """The pattern of a thing, whose name has at least one word and stops at any of these."""
    return re.compile(
        rf"\b(?:on|at(?! an? )) (?P<thing>(?:(?P<mine>my)|the|an?|this|that|(?P<owner>{_NOUN})'s) (?P<noun>{_NOUN}))"
        rf"(?= (?:{known_words})\b| ?[\0,]| ?[+-] ?\d| \d|$)",
        re.IGNORECASE,
    )


def take_thing(words: Words, scene: Scene, who: Character, pattern: re.Pattern[str]) -> tuple[str, list[Character]]:
    """A subject with no sheet, such as "the door", and its owner. Take it first, since "my shield" is no spell."""
    found = pattern.search(words.left)
    if found is None or words.in_reason(found.start()):
        return "", []
    spell = words.find_name(spells_by_name(who.sheet))
    if spell and spell[1][0] < found.start() < spell[1][1]:
        return "", []
    if not (found["mine"] or found["owner"]) and _is_someone(scene, found["noun"]):
        return "", []
    words.claim_name(found.span())
    if found["mine"]:
        return f"their {found['noun']}", [who]
    return found["thing"], [scene.caller.named(found["owner"].removeprefix("the "))] if found["owner"] else []


def _is_someone(scene: Scene, noun: str) -> bool:
    names = {*_GROUPS, *(fold(name) for each in known_characters(scene) for name in (each.name, each.group) if name)}
    return bool(matches(noun, names) or Words(noun).find_name(names))


def take_energy_after_friend(words: Words, scene: Scene) -> str:
    """The 3 of "Major Healing Mara 3". After a foe's name, a number is more likely a slip for another of its kind."""
    if (number := _LAST_NUMBER.search(words.left)) is None:
        return ""
    before, known = f" {fold(words.left[: number.start()])}", known_characters(scene)
    for name in (fold(each.name) for each in known if each.in_party):
        if before.endswith(f" {name}") and not any(fold(each.name).startswith(f"{name} ") for each in known):
            return words.claim_name(number.span())
    return ""
