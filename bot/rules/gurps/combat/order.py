"""An attack as it was asked for, and how that is read: `Broadsword at Goblin 2 to neck, deceptive 1`."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import units
from bot.rules.character import Character
from bot.rules.common.targets import is_aimed, take_loose_target, take_names, take_part_name
from bot.rules.common.together import Unable
from bot.rules.common.visibility import known_characters
from bot.rules.dice import bounded, split_dice
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.aiming import take_aim, take_location
from bot.rules.gurps.body import PARTS
from bot.rules.gurps.combat.arms import modes_by_name, named_modes
from bot.rules.gurps.rolls.senses import range_penalty
from bot.rules.gurps.rolls.skills import rollable
from bot.rules.notation import take_known, take_level
from bot.rules.reader import LENGTH, Vocabulary, Words, phrase
from bot.rules.scene import Scene
from bot.rules.tags import Tag
from bot.rules.text import fold
from bot.rules.weapon_damage import FLAGS, TYPE_NAMES, TYPES, Damage, read_damage

Style = Literal["attack", "determined", "strong", "double", "feint", "move"]
Facing = Literal["front", "side", "shield side", "weapon side", "behind"]
Wrestling = Literal["grapple", "break free", "takedown", "pin"]

ALL_OUT = phrase("all[- ]?out(?: attack)?|aoa")
_ALL_OUT_KINDS = Vocabulary[Style](
    "manoeuvre", {"determined": "determined", "strong": "strong", "double": "double", "feint": "feint"}
)
_MOVING = phrase("move (?:and|&) attack|on the run|charges?|charging")
_OPTIONS = Vocabulary(
    "option",
    {
        "rapid strikes?": "rapid",
        "flurry(?: of blows)?": "flurry",
        "mighty blows?": "mighty",
        "off[- ]?hand(?:ed)?": "off hand",
        "dual(?:[- ](?:weapons?|wield))?(?: attack)?|(?:two|both) weapons": "dual",
        "one[- ]handed": "one-handed",
        "chinks?(?: in (?:the )?armou?r)?": "chinks",
        "braced": "braced",
        "unseen": "unseen",
        "half[- ](?:hidden|cover(?:ed)?)": "half-hidden",
        "(?:at )?the ground": "ground",
        "shooting blind|blindly": "blind",
        "(?:in )?close combat": "close",
        "full[- ]auto": "full auto",
        "suppressi(?:on|ve)(?: fire)?": "suppression",
        "anyway|overruled?": "anyway",
        "again": "again",
    },
)
RESTATED = {"rapid": -6, "flurry": -3, "off hand": -4, "dual": -4, "half-hidden": -2, "ground": 4}
_FACINGS = Vocabulary[Facing](
    "direction",
    {
        "from (?:behind|the rear|the back)|behind|in the back|backstab": "behind",
        "(?:from )?(?:the )?shield side|from (?:the )?left": "shield side",
        "(?:from )?(?:the )?weapon side|from (?:the )?right": "weapon side",
        "from (?:the )?(?:side|flank)|flanking|run[- ]?around": "side",
        "from (?:the )?front": "front",
    },
)
_HOLDS = Vocabulary[Wrestling](
    "hold", {"grapple|grab": "grapple", "break(?: free| loose)": "break free", "take ?down": "takedown", "pin": "pin"}
)
_MANNERS = Vocabulary(
    "way of striking", {"sw|swing|swung|slash": "swung", "thr|thrust|stab": "thrust", "thrown?": "thrown"}
)
_OWN_DAMAGE = phrase(rf"(?:\d+d6?|sw|thr)(?: ?[+-] ?\d+)? ?(?:\([\d.]+\))? ?(?:{TYPES})(?: (?:{'|'.join(FLAGS)}))*")
_SPEED = phrase(r"(?:speed |moving (?:at )?|doing )?(\d[\d.,]* ?(?:(?:yd|m|km|ft)/[sh]|mph|kph))|speed (\d[\d.,]*)")
_RANGE = phrase(
    rf"(?:(?:at |from )?(?:range|distance) |at |from )?({LENGTH})(?: away| range)?"
    r"|(?:at )?(?:range|distance) (\d[\d.,]*)"
)
_SHOTS = phrase(r"(\d+) ?(?:shots?|rounds?|shells?)|rof (\d+)")
_THROUGH = phrase(r"through (?:cover )?(?:of )?dr ?(\d+)(?: cover)?")
_IN_THE_WAY = phrase(r"(\d+|one|someone) (?:people |person |friends? )?in the way")
_DECEPTIVE = phrase(r"deceptive(?: attack)?(?: (\d+)| ?-(\d+)(?= *(?:[\0+,-]|$)))?")
_DARKNESS = phrase(r"(darkness|dark|fog|smoke) ?-? ?(\d+)")
_FIRE = phrase("fire")
_FILLER = phrase("at|with|using|to|the|and|on|an?|my|in|i|attacks?|hit|shoot|fire|strike|against|by|him|her|them|it")
_SUGGESTED = (
    *("all-out attack", "determined", "strong", "double", "move and attack", "rapid strike", "flurry of blows"),
    *("mighty blows", "deceptive", "off hand", "dual weapon", "chinks", "braced", "from behind", "grapple", *PARTS),
)
ATTACK_WORDS = (ALL_OUT, _MOVING, _OPTIONS.pattern, _FACINGS.pattern, _RANGE, _SPEED, _SHOTS, _THROUGH, _DECEPTIVE)
"""Any of these makes a /roll of a weapon an attack."""


class Order(Struct, frozen=True, omit_defaults=True):
    weapons: tuple[str, ...] = ()
    """As they were typed. With none, it is the one used last."""
    level: int | None = None
    manner: str = ""
    """Swung, thrust, thrown or a damage type, to choose among a weapon's modes."""
    damage: Damage | None = None
    hold: Wrestling | None = None
    targets: tuple[int, ...] = ()
    location: str = "torso"
    aim: int = 0
    """The penalty for the location."""
    style: Style = "attack"
    options: tuple[str, ...] = ()
    deceptive: int = 0
    facing: Facing = "front"
    yards: float | None = None
    speed: float = 0
    shots: int | None = None
    cover: int | None = None
    """The DR of what is shot through."""
    modifiers: tuple[Modifier, ...] = ()


def forbid(order: Order, who: Character, phrase: str) -> None:
    """Refuse what the rules do not allow, unless the GM has overruled them."""
    if "anyway" not in order.options:
        raise Unable(who, f"{phrase}. The GM can overrule this by adding “anyway”")


def _figure(words: Words, pattern: re.Pattern[str], kind: str) -> str:
    found = words.take(pattern, kind)
    return next(filter(None, found.groups())) if found else ""


def take_range(words: Words) -> float | None:
    distance = _figure(words, _RANGE, "range")
    return units.length(distance, "yd", "range") if distance else None


def _take_style(words: Words) -> Style:
    all_out, moving = words.take(ALL_OUT, "manoeuvre"), words.take(_MOVING, "move")
    # With no "all-out", the "strong" of "-2 strong wind" is a reason.
    kind = words.one(_ALL_OUT_KINDS, in_reasons=all_out is not None)
    if kind == "feint" and not all_out:
        raise Refusal("A Feint is /maneuver feint. To feint and then attack, say all-out feint.")
    if moving and (all_out or kind):
        raise Refusal("A turn has one manoeuvre, and that names All-Out Attack and Move and Attack.")
    style: Style = "move" if moving else kind or ("determined" if all_out else "attack")
    if style == "determined" and words.absorb("manoeuvre", 4) is None:
        words.absorb("manoeuvre", 1)
    words.absorb("move", -4)
    return style


def _take_deceptive(words: Words) -> int:
    """Its steps, each of which is -2 to hit. "deceptive 2", "deceptive -4" and "-4 deceptive" are the same."""
    if (found := words.take(_DECEPTIVE, "deceptive attack")) is None:
        return 0
    if found[1]:
        words.absorb("deceptive attack", -2 * bounded(found[1]))
        return bounded(found[1])
    penalty = bounded(found[2]) if found[2] else -(words.absorb("deceptive attack") or -2)
    if penalty <= 0 or penalty % 2:
        raise Refusal("A Deceptive Attack goes in steps of −2 to hit, as in deceptive 1 or deceptive -4.")
    return penalty // 2


def read_order(scene: Scene, who: Character, text: str) -> Order:
    words = Words(text)
    targets, weapons = take_names(words, scene, named_modes(who))
    if weapons and words.rest().lower() in ("", "at"):
        # Most attacks say no more.
        return Order(tuple(weapons), targets=tuple(each.id for each in targets))
    damage = words.take(_OWN_DAMAGE, "damage")
    speed, yards = _figure(words, _SPEED, "speed"), take_range(words)
    words.absorb("range", range_penalty(yards or 0))
    shots, cover = _figure(words, _SHOTS, "number of shots"), _figure(words, _THROUGH, "cover")
    crowd = _figure(words, _IN_THE_WAY, "number in the way")
    style, options, facing = _take_style(words), words.every(_OPTIONS), words.one(_FACINGS)
    for option in options & RESTATED.keys():
        words.absorb(option, RESTATED[option])
    if "anyway" in options and not scene.caller.is_gm:
        raise Refusal("Only the GM can overrule the rules.")
    location, aim = take_aim(words) or ("torso", 0)
    order = Order(
        damage=read_damage(damage[0]) if damage else None,
        hold=words.one(_HOLDS, in_reasons=False),
        manner=words.one(_MANNERS, in_reasons=False) or _take_type(words),
        location=location,
        aim=aim,
        style=style,
        options=tuple(sorted(options)),
        facing=facing or "front",
        yards=yards,
        speed=units.speed(speed, "yd/s") if speed else 0,
        shots=bounded(shots) if shots else None,
        cover=bounded(cover) if cover else None,
        deceptive=_take_deceptive(words),
    )
    given = [Modifier(-bounded(each[2]), each[1].lower()) for each in words.take_all(_DARKNESS, in_reasons=False)]
    given += [Modifier(-4 * (bounded(crowd) if crowd.isdecimal() else 1), "people in the way")] if crowd else []
    targets += take_loose_target(words, scene)
    return _with_the_rest(scene, words, order, weapons, targets, given)


def is_an_attack(scene: Scene, who: Character, text: str) -> bool:
    """Whether a /roll has words that only an attack takes, such as a range or a target."""
    if " " not in text or split_dice(text)[0] is not None:
        return False
    words, known = Words(text), rollable(who.sheet)
    name = fold(take_known(words, known.keys() | modes_by_name(who.sheet).keys()))
    if name in known and Tag.ATTACK not in known[name].tags:
        return False
    take_location(words, bare=False)
    people = {fold(each.name) for each in known_characters(scene)}
    aimed = (found := words.find_name(people)) and not words.in_reason(found[1][0])
    return bool(aimed or (name and is_aimed(words, scene)) or any(each.search(words.left) for each in ATTACK_WORDS))


def _take_type(words: Words) -> str:
    # In "fire Carbine" the word is no damage type.
    words.take_all(_FIRE, in_reasons=False)
    return words.one(TYPE_NAMES, in_reasons=False) or ""


def _with_the_rest(
    scene: Scene, words: Words, order: Order, weapons: list[str], targets: list[Character], given: list[Modifier]
) -> Order:
    """What is left is modifiers, a level, and a weapon that is not named in full."""
    words.take_all(_FILLER, in_reasons=False)
    level = take_level(words)
    given += words.modifiers()
    if weapons or order.hold:
        targets = targets or take_part_name(words, scene)
        words.finish(_SUGGESTED)
    elif rest := words.rest():
        if level is not None and any(letter.isdecimal() for letter in rest):
            words.finish()
        weapons = [rest]
    ids = tuple(dict.fromkeys(each.id for each in targets))
    return replace(order, weapons=tuple(weapons), level=level, targets=ids, modifiers=tuple(given))
