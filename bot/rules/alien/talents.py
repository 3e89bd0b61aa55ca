"""Talents that help only in some situations, and what can be used only now and then (pp. 74-79)."""

from collections.abc import Collection
from enum import StrEnum

from bot.rules.alien.stats import TURN
from bot.rules.alien_arms import AlienWeapon
from bot.rules.character import Character, Seen
from bot.rules.common.quiet import attach_quietly
from bot.rules.condition import Condition, Phase
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.reader import Vocabulary
from bot.rules.scene import Scene
from bot.rules.text import fold, listed, matches

PAGE = "pp. 74-79"
KNACK_DICE = 2
LONG_HAUL = "The Long Haul"


class Situation(StrEnum):
    SNEAKING = "sneaking"
    WEIGHTLESS = "weightless"
    WATCHING = "against a sneak attack"
    DEFYING = "against orders"
    SPACEWALK = "spacewalk"
    SHIP_REPAIR = "ship repair"
    SPACE_COMBAT = "space combat"
    SPEED = "changing speed"
    OWN_CRAFT = "own craft"
    THREAT = "threat"
    BLOCK = "block"
    SPECIALITY = "specialist"
    LONG_HAUL = "long haul"


SITUATIONS = Vocabulary(
    "situation",
    {
        "against (?:an? )?(?:sneak attacks?|ambush)|watchful": Situation.WATCHING,
        "sneak(?:ing)?|stealthy?": Situation.SNEAKING,
        "weightless|zero[- ]?g(?: training)?": Situation.WEIGHTLESS,
        "against orders|hothead": Situation.DEFYING,
        "space ?walk(?:ing)?|eva(?: specialist)?": Situation.SPACEWALK,
        "ship repairs?|spaceship mechanic": Situation.SHIP_REPAIR,
        "space combat|spaceship gunner": Situation.SPACE_COMBAT,
        "changing speed|full throttle": Situation.SPEED,
        "own (?:craft|ship)|like the back of your hand": Situation.OWN_CRAFT,
        "threat(?:s|en(?:ing)?)?|menacing": Situation.THREAT,
        "(?:weapon )?specialist": Situation.SPECIALITY,
        "(?:the )?long haul": Situation.LONG_HAUL,
    },
)
_TECHNICAL = ("Heavy Machinery", "Comtech")
_KNACKS = {
    Situation.SNEAKING: ("stealthy", ("Mobility",)),
    Situation.WEIGHTLESS: ("zero g training", ("Mobility",)),
    Situation.WATCHING: ("watchful", ("Observation",)),
    Situation.DEFYING: ("hothead", ("Manipulation", "Command")),
    Situation.SPACEWALK: ("eva specialist", _TECHNICAL),
    Situation.SHIP_REPAIR: ("spaceship mechanic", _TECHNICAL),
    Situation.SPACE_COMBAT: ("spaceship gunner", ("Ranged Combat",)),
    Situation.SPEED: ("full throttle", ("Piloting",)),
    Situation.OWN_CRAFT: ("like the back of your hand", ("Piloting",)),
    Situation.SPECIALITY: ("weapon specialist", ("Close Combat", "Ranged Combat")),
}
_STAND_INS = (
    ("Stamina", "stoic", "wits", None),
    ("Manipulation", "take control", "wits", None),
    ("Manipulation", "menacing", "strength", Situation.THREAT),
    ("Close Combat", "flyweight", "agility", Situation.BLOCK),
)


def knacks(who: Character, skill: str, situations: Collection[Situation]) -> list[Modifier]:
    return [
        Modifier(KNACK_DICE, trait.name)
        for situation, (talent, skills) in _KNACKS.items()
        if situation in situations and skill in skills and (trait := who.sheet.trait(talent))
    ]


def other_attributes(who: Character, skill: str, situations: Collection[Situation]) -> list[str]:
    """Those that a talent lets the character use for a skill, in place of its own."""
    return [
        attribute
        for served, talent, attribute, situation in _STAND_INS
        if served == skill and who.sheet.trait(talent) and (situation is None or situation in situations)
    ]


def is_specialist(who: Character, weapon: AlienWeapon) -> bool:
    models = (trait.detail for trait in who.sheet.traits if fold(trait.name) == "weapon specialist")
    return any(matches(model, [weapon.name]) for model in models)


class UsedThisAct(Condition):
    name = "used this Act"
    page = PAGE
    addable = False
    gm_only = True

    used: list[str] = []

    def describe(self, who: Character) -> str:
        return f"{listed(self.used)}; the GM removes this when a new Act begins"


class UsedThisTurn(Condition):
    name = "used this Turn"
    phase = Phase.EXPIRY
    shown = False
    stacks = True

    talent: str = ""


def why_spent(who: Character, thing: str) -> str:
    """Why something that works once in a Turn or an Act cannot be used now, as a phrase."""
    if any(thing in each.used for each in who.every(UsedThisAct)):
        return f"has used {thing} in this Act. For a new Act, the GM removes the condition “{UsedThisAct.name}”"
    return f"has used {thing} in this Turn" if any(each.talent == thing for each in who.every(UsedThisTurn)) else ""


def why_no_talent(who: Character, talent: str) -> str:
    return why_spent(who, talent) if who.sheet.trait(fold(talent)) else f"lacks the talent {talent}"


def require_talent(who: Character, talent: str) -> None:
    if reason := why_no_talent(who, talent):
        raise Refusal(f"{who.name} {reason}.")


def use_for_the_act(scene: Scene, who: Character, thing: str) -> None:
    earlier = [each for record in who.every(UsedThisAct, Seen.ALL) for each in record.used]
    attach_quietly(scene, who, UsedThisAct(used=list(dict.fromkeys([*earlier, thing]))))


def use_for_the_turn(scene: Scene, who: Character, talent: str) -> None:
    scene.attach(who, UsedThisTurn(talent=talent, due=scene.now + TURN))
