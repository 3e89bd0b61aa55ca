"""How a casting is read: `Sleep on Ogre 2 yd`, `Create Fire radius 3, keep up`, `Armor cost 6: DR +3`."""

import re
from typing import Literal

from msgspec.structs import replace

from bot.rules import limits, units
from bot.rules.character import Character
from bot.rules.common.effects import read_effect
from bot.rules.common.targets import take_loose_target, take_names, take_part_name
from bot.rules.common.together import Unable
from bot.rules.dice import bounded
from bot.rules.effect_terms import Changes
from bot.rules.errors import Refusal
from bot.rules.gurps.combat.order import take_range
from bot.rules.gurps.fatigue.reserve import RESERVE
from bot.rules.gurps.magic.book import known_spell, spells_by_name
from bot.rules.gurps.magic.energy import fullest_stone, stones
from bot.rules.gurps.magic.healing import heals
from bot.rules.gurps.magic.order import Answers, Funds, Order
from bot.rules.gurps.magic.subject_words import take_energy_after_friend, take_thing, thing_before
from bot.rules.reader import LENGTH, Vocabulary, Words, phrase
from bot.rules.scene import Scene
from bot.rules.text import choose, fold, listed, matches
from bot.rules.weapon_damage import FLAGS, TYPES, read_damage

Deed = Literal["cast", "maintain", "keep", "lapse", "end", "end all", "continue", "remember", "join", "oppose"]

_DEEDS = Vocabulary[Deed](
    "thing to do",
    {
        "stop (?:keeping|maintaining)(?: up)?|lapse|expire|run out": "lapse",
        "ke(?:ep|pt)(?: it)?(?: up| on| going)?(?: while able)?": "keep",
        "maintain(?:ed)?(?: it)?": "maintain",
        "(?:end|cancel|dismiss|drop|stop) (?:all|everything|every)(?: my)?(?: spells?)?": "end all",
        "end|cancel|dismiss|drop|stop": "end",
        "continue|go on|enlarge": "continue",
        "remember": "remember",
        "join(?: in)?": "join",
        "oppose": "oppose",
    },
)
_OPTIONS = Vocabulary(
    "option",
    {
        "unseen|out of sight": "unseen",
        "willing(?:ly)?": "willing",
        "concentrat(?:e|ing|ion)": "concentrated",
        "(?:as an? |by )?(?:ceremon(?:y|ial|ially))": "ceremonial",
        "anyway": "overdraw",
        "(?:max|maximum|full)(?: energy| power| strength)?": "utmost",
        "(?:by )?touch(?:ing|ed)?": "touch",
        "(?:my|him|her|them)?self|me": "self",
        "hp": "hp",
        "fp": "fp",
        "(?:energy )?reserve|er": "reserve",
        "(?:power ?)?stone": "stone",
    },
)
_SPAN = r"(?:\d[\d.]* ?|an? )(?:s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?|years?)"
_ATTRIBUTE = r"(?:st|dx|iq|ht|will|per)"
_NO_UNIT = rf"(?!{LENGTH}\b)"
_COUNTED = phrase(r"(?<![+.,/-])(\d+) ?(points?|pts?|fp|hp|supporters?|opponents?)")
# In "Goblin 2 energy 3" the 2 is part of a name.
_ENERGY_LAST = phrase(rf"(?<![+.,/-])(\d+) ?(energy)(?![:=]? ?{_NO_UNIT}\d)")
_ENERGY_FIRST = phrase(rf"(energy|costs?)[:=]? ?{_NO_UNIT}(\d+)(?![.,/]\d)")
_RADIUS = phrase(rf"radius(?: of|:)? ?({LENGTH}|\d[\d.]*)|({LENGTH}) radius(?!:? ?\d)")
_SIZE = phrase(r"(?:sm|size) ?([+-]?\d+)")
_BARE = re.compile(r"(?<![\w.,/+-])(?<![+-] )(\d+)(?![\w/]|[.,]\d)")
_FACTS = {
    "classes": phrase(r"class:? (\w+(?:/\w+)?)"),
    "upkeep": phrase(r"upkeep:? (\d+|same|half|none)"),
    "time": phrase(rf"(?:(?:casting )?time|takes):? ({_SPAN}|instant)"),
    "duration": phrase(rf"(?:lasts|lasting|duration):? ({_SPAN}|instant|permanent|indefinite|until ended)"),
    "resisted": phrase(rf"resisted by ({_ATTRIBUTE}(?: or {_ATTRIBUTE}|[+-]\d+|\+magery)?|none)"),
    "damage": phrase(rf"(?:damage:? )?(\d+d(?:[+-]\d+)? ?(?:\([\d.]+\))? ?(?:{TYPES})(?: (?:{'|'.join(FLAGS)}))*)"),
}
_JOINING = "and|at|on|with|from|using|paying|for"
_FILLER = phrase(f"{_JOINING}|cast|let|to|the|an?|my|of|it|up|spell|around|under|over|against|away")
_THING = thing_before(
    f"{_JOINING}|{_DEEDS.pattern.pattern}|(?!stone){_OPTIONS.pattern.pattern}"
    "|radius|energy|costs?|sm|size|class|upkeep|time|takes|lasts|lasting|duration|resisted"
)
_PAYING_HP = phrase(r"(?:from|paying|using|with) \d+ ?hp")
_FIGURES_OF_AN_EFFECT = ("dr", "st", "dx", "iq", "ht", "move", "dodge")
_SUGGESTED = ("radius", "energy", "unseen", "willing", "keep up", "concentrating", "ceremonial", "powerstone")
_EFFECT = re.compile(r"(?<!energy)(?<!cost)(?<!radius)(?<!upkeep)(?<!time)(?<!lasts)(?<!class)(?<!damage):", re.I)


def split_effect(who: Character, text: str) -> tuple[str, str | None]:
    """The casting, and any effect that follows a colon. A colon may also be part of a spell's name."""
    words = Words(text)
    named = words.find_name(spells_by_name(who.sheet))
    start, end = named[1] if named else (0, 0)
    colon = next((each for each in _EFFECT.finditer(words.typed) if not start <= each.start() < end), None)
    return (words.typed[: colon.start()], words.typed[colon.end() :]) if colon else (text, None)


def _effect(scene: Scene, who: Character, text: str) -> Changes:
    if len(text) > limits.ROLL_TEXT:
        raise Refusal(f"That is past the limit of {limits.ROLL_TEXT} characters.")
    return () if not text.strip() or fold(text) == "none" else read_effect(scene.ruleset, text, [who.sheet])


def _note_figure(figures: dict[str, int], word: str, digits: str) -> None:
    word = word.lower().removesuffix("s")
    kind = word if word in ("hp", "supporter", "opponent") else "energy"
    if figures.setdefault(kind, bounded(digits)) != bounded(digits):
        raise Refusal(f"That gives two figures for {kind}: {figures[kind]} and {digits}. Which is it?")


def _take_answers(words: Words) -> Answers:
    said = {field: found[1].lower() for field, pattern in _FACTS.items() if (found := words.take(pattern, field))}
    if "damage" in said and read_damage(said["damage"]) is None:
        raise Refusal(f"I can't read “{said['damage']}” as damage, such as 1d+1 imp.")
    duration = said.get("duration")
    return Answers(
        classes=said.get("classes"),
        upkeep=said.get("upkeep"),
        time=said.get("time"),
        duration="indefinite" if duration == "until ended" else duration,
        resisted=said.get("resisted"),
        damage=said.get("damage"),
    )


def _funds(who: Character, options: set[str], hp: int | None, stone: str) -> Funds:
    if "reserve" in options and RESERVE not in who.state.pools:
        raise Unable(who, "has no Energy Reserve")
    item = next((each for each in stones(who) if fold(each.name) == stone), None) or fullest_stone(who)
    if (stone or "stone" in options) and not (item and item.uses):
        raise Unable(who, "carries no such Powerstone with energy in it")
    return Funds(
        hp if hp is not None else None if "hp" in options else 0,
        item.name if item and (stone or "stone" in options) else "",
        "fp" in options and "reserve" not in options,
        "overdraw" in options,
    )


def _spell_named(who: Character, keys: list[str], loosely: str) -> str:
    index = spells_by_name(who.sheet)
    if not keys and loosely and (skills := matches(loosely, who.sheet.skills)) and not matches(loosely, [*index]):
        entry = f"Spells: {skills[0]} {who.sheet.skills[skills[0]]}"
        raise Unable(who, f"has {skills[0]} as a skill. If it is a spell, import the sheet again, or set {entry}")
    if not keys and loosely:
        if not index:
            raise Unable(who, "knows no spells. /character set adds them, as in Magery 1, Spells: Light 12 (cost 1)")
        return choose(loosely, [spell.name for spell in who.sheet.spells], "spell")
    names = list(dict.fromkeys(spell.name for key in keys for spell in index[key]))
    if len(names) > 1:
        raise Refusal(f"That could be {listed(names[:8], 'or')}. Which spell?")
    return names[0] if names else ""


def read_casting(scene: Scene, who: Character, text: str, energy: int | None, effect: str | None) -> tuple[Deed, Order]:
    """`energy` and `effect` are the options of those names."""
    words, figures, options = Words(text), {} if energy is None else {"energy": energy}, set()
    spells, gems = spells_by_name(who.sheet), {fold(each.name) for each in stones(who)} - {"powerstone"}
    thing, owners = take_thing(words, scene, who, _THING)
    stone = fold(words.claim_name(found[1])) if (found := words.find_name(gems)) else ""
    for each in (*words.take_all(_COUNTED), *words.take_all(_ENERGY_LAST)):
        _note_figure(figures, each[2], each[1])
        options |= {"fp"} if each[2].lower() == "fp" else set()
    if digits := take_energy_after_friend(words, scene):
        _note_figure(figures, "energy", digits)
    subjects, keys = take_names(words, scene, spells)
    for each in words.take_all(_ENERGY_FIRST):
        _note_figure(figures, each[1], each[2])
    told, radius, size = _take_answers(words), words.take(_RADIUS, "radius"), words.take(_SIZE, "size")
    yards = take_range(words) or 0
    words.absorb("range", -round(yards))
    deed = words.one(_DEEDS, in_reasons=False) or "cast"
    options |= words.every(_OPTIONS)
    words.absorb("unseen", -5)
    subjects += [*([who] if "self" in options else []), *take_loose_target(words, scene)]
    words.take_all(_FILLER, in_reasons=False)
    for each in words.take_all(_BARE, in_reasons=False):
        _note_figure(figures, "energy", each[1])
    modifiers = words.modifiers()
    if keys or deed in ("join", "oppose"):
        subjects = subjects or take_part_name(words, scene)
    rest = words.rest()
    if any(fold(said) in _FIGURES_OF_AN_EFFECT for said in (rest, *(each.source for each in modifiers))):
        raise Refusal("What a spell does goes after a colon, as in Armor on Mara: DR +3.")
    if keys:
        words.finish(_SUGGESTED)
    if thing and subjects:
        raise Refusal(f"That names both {subjects[0].name} and {thing}. Which is the subject?")
    subjects += owners
    if "touch" in options and (yards or "unseen" in options):
        raise Refusal("A subject who is touched is at no distance, and need not be seen.")
    if "willing" in options and not scene.caller.is_gm and any(each.state.npc for each in subjects):
        raise Refusal("Only the GM can say that an NPC is willing.")
    if "utmost" in options and "energy" in figures:
        raise Refusal(f"That gives both the most energy and {figures['energy']}. Which is it?")
    spell = _spell_named(who, keys, rest)
    if "hp" in figures and spell and heals(known_spell(who, spell)) and not _PAYING_HP.search(words.typed):
        raise Refusal(f"Are those HP to be healed, or paid? Give the energy, or say “paying {figures['hp']} HP”.")
    return deed, Order(
        spell,
        tuple(dict.fromkeys(each.id for each in subjects)) if subjects or thing else None,
        figures.get("energy"),
        units.length(radius[1] or radius[2], "yd", "radius") if radius else None,
        yards,
        bounded(size[1]) if size else None,
        unseen="unseen" in options,
        willing="willing" in options,
        concentrated="concentrated" in options,
        ceremonial="ceremonial" in options or "supporter" in figures or "opponent" in figures,
        supporters=figures.get("supporter", 0),
        opponents=figures.get("opponent", 0),
        funds=_funds(who, options, figures.get("hp"), stone),
        told=told if effect is None else replace(told, effect=_effect(scene, who, effect)),
        modifiers=tuple((each.value, each.source) for each in modifiers),
        thing=thing,
        utmost="utmost" in options,
    )
