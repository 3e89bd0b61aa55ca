"""How an attack or a manoeuvre is read: `Carbine at Stalker medium full auto`, `cover 4`, `run to Guard 2`."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.rules.alien.combat.arms import UNARMED, by_promise, weapon_named, why_useless
from bot.rules.alien.combat.attacks import why_unfit
from bot.rules.alien.combat.conduct import MANOEUVRES
from bot.rules.alien.combat.declaring import SIGNATURE
from bot.rules.alien.combat.manoeuvre import REMARK, Manoeuvre
from bot.rules.alien.combat.order import COVERS, RANGE_DICE, SIGHT, WAY_DICE, Order, Stunt, Way
from bot.rules.alien.combat.ranges import range_between
from bot.rules.alien.combat.sneaking import AMBUSH_DICE
from bot.rules.alien.combat.stance import AIM_DICE
from bot.rules.alien.combat.vocabulary import (
    BANDS,
    COVER_KINDS,
    CREATURE,
    FILLER,
    NEAREST,
    PRONOUNS,
    STUNTS,
    VERBS,
    WAYS,
    Verb,
)
from bot.rules.alien.notation import check_help
from bot.rules.alien.talents import KNACK_DICE, LONG_HAUL, SITUATIONS, Situation, require_talent
from bot.rules.alien_arms import MOST_RATING, Band
from bot.rules.character import Character
from bot.rules.common.targets import foes_of, take_loose_target, take_names, take_part_name
from bot.rules.common.together import Unable
from bot.rules.common.visibility import known_characters
from bot.rules.dice import bounded
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.reader import LENGTH, Words, phrase
from bot.rules.scene import Scene
from bot.rules.text import fold, listed, matches


class Deeds:
    """The manoeuvres that a command knows."""

    def __init__(self, manoeuvres: Iterable[Manoeuvre]) -> None:
        self._patterns = {each.key: phrase(each.words) for each in manoeuvres}
        self.pattern = phrase("|".join(MANOEUVRES[key].words for key in self._patterns))

    def take(self, words: Words) -> str:
        """The first that is named, since a later word may be one of its options, as in "cover door"."""
        first = next((each for each in self.pattern.finditer(words.left) if not words.in_reason(each.start())), None)
        if first is None:
            return ""
        # Of two that begin alike, such as "run" and "run away", the longer is meant.
        start = first.start()
        ends = {key: found.end() for key, each in self._patterns.items() if (found := each.match(words.left, start))}
        key = max(ends, key=ends.__getitem__)
        words.claim_name((start, ends[key]))
        return key


DEEDS = Deeds(each for each in MANOEUVRES.values() if each.key != "attack")
ATTACKS = Deeds(MANOEUVRES[key] for key in ("shove", "coup de grâce", "break free"))
_RESTATED = WAY_DICE | {Way.AIMED: AIM_DICE, Way.AMBUSH: AMBUSH_DICE}
_COVER = phrase("cover")
_COVER_FIGURE = phrase(r"(?:cover|rating)(?: of)? (\d+)")
_BARE_FIGURE = phrase(r"(?<![+-])(?<![+-] )(\d+)")
_FROM_BEHIND = phrase(r"from behind(?! (?:the|an?|cover)\b)|in the back")
_LENGTH = phrase(LENGTH)
_DEFENCE = phrase("block|dodge|parry")
_BARE_HANDS = ("unarmed", "punch", "kick", "fist", "fists", "bare hands")
_SUGGESTED = (*Way, *Stunt, *COVERS, *(band.name.lower() for band in Band))
_FIELDS = {"weapon": "a weapon", "targets": "a target", "band": "a range", "stunts": "a stunt", "cover": "cover"}
_FIELDS |= {"situations": "a talent", "modifiers": "a modifier"}
_SHORTEST_PART = 3
_ONE_ACTION = "Give one action in each command."
ATTACK_WORDS = (BANDS.pattern, WAYS.pattern, STUNTS.pattern)


def _short_names(who: Character) -> dict[str, str]:
    """The ends of names that fit only one weapon, so that "torch" is the Cutting Torch before it is a verb."""
    meanings: dict[str, list[str]] = {}
    for weapon in who.sheet.weapons:
        parts = fold(weapon.name).split()
        for start in range(1, len(parts)):
            meanings.setdefault(" ".join(parts[start:]), []).append(weapon.name)
    return {end: names[0] for end, names in meanings.items() if len(names) == 1 and _is_a_word(end)}


def _is_a_word(text: str) -> bool:
    return len(text) >= _SHORTEST_PART and not text.isdecimal()


def weapons_by_name(who: Character) -> dict[str, str]:
    """What each folded name of an attack means."""
    weapons = _short_names(who) | {fold(weapon.name): weapon.name for weapon in who.sheet.weapons}
    if who.sheet.creature is None:
        return dict.fromkeys(_BARE_HANDS, UNARMED.name) | weapons
    rows = {fold(row.name): row.name for row in who.sheet.creature.attacks}
    return dict.fromkeys((SIGNATURE, "signature attack"), SIGNATURE) | rows | weapons


def _take_cover(words: Words, deed: str) -> int | None:
    found = words.take(_COVER_FIGURE, "cover") or (words.take(_BARE_FIGURE, "cover") if deed == "cover" else None)
    kind = words.one(COVER_KINDS, in_reasons=False)
    if found and bounded(found[1]) > MOST_RATING:
        raise Refusal(f"Cover is at most {MOST_RATING}.")
    if words.take_all(_COVER, in_reasons=False) and not (found or kind):
        raise Refusal("Say what the cover is, as in behind a door, or give its rating, as in cover 3.")
    return bounded(found[1]) if found else kind


def _take_ways(words: Words, scene: Scene) -> tuple[list[Way], list[Modifier]]:
    """A figure before a word for light or size stands in the place of the rule's own."""
    ways, given = sorted(words.every(WAYS)), []
    for way in tuple(ways):
        if way in _RESTATED:
            words.absorb(way, _RESTATED[way])
        elif way in SIGHT and (figure := words.absorb(way)) is not None:
            ways.remove(way)
            given.append(Modifier(figure, way))
    for pair in ((Way.LARGE, Way.SMALL), (Way.DIM, Way.DARK), (Way.SINGLE, Way.FULL_AUTO)):
        if all(way in ways for way in pair):
            raise Refusal(f"That says both {listed(pair)}.")
    if (own := [way for way in ways if way in (Way.ANYWAY, Way.BLOCKED)]) and not scene.caller.is_gm:
        raise Refusal(f"Only the GM can say “{own[0]}”.")
    return ways, given


def _take_described(words: Words, scene: Scene, who: Character) -> list[Character]:
    """A target that is not named: the only creature, or the nearest foe."""
    creatures = [each for each in known_characters(scene) if each.sheet.creature and each.is_present]
    if len(creatures) == 1 and words.take_all(CREATURE, in_reasons=False):
        return creatures
    if (foes := foes_of(scene, who)) and words.take_all(NEAREST, in_reasons=False):
        return [min(foes, key=lambda foe: range_between(who, foe))]
    return []


def read_order(scene: Scene, who: Character, text: str, deeds: Deeds) -> Order:
    words, known = Words(text), weapons_by_name(who)
    targets, named = take_names(words, scene, known)
    deed = deeds.take(words) or ("attack" if deeds is ATTACKS else "")
    manoeuvre = MANOEUVRES[deed or "range"]
    takes = manoeuvre.takes
    if length := words.take(_LENGTH, "range"):
        raise Refusal(f"In ALIEN a range is engaged, short, medium, long or extreme, and not “{length[0]}”.")
    if manoeuvre.is_attack and (behind := words.take_all(_FROM_BEHIND, in_reasons=False)):
        raise Refusal(f"ALIEN has no rule for “{behind[0][0]}”. If the target does not see it coming, say unaware.")
    situations, stunts = sorted(words.every(SITUATIONS)), sorted(words.every(STUNTS))
    for situation in situations:
        words.absorb(situation, KNACK_DICE)
    if Situation.LONG_HAUL in situations:
        require_talent(who, LONG_HAUL)
    if band := words.one(BANDS):
        words.absorb(BANDS.kind, RANGE_DICE[band])
    cover = _take_cover(words, deed) if "cover" in takes else None
    ways, given = _take_ways(words, scene)
    verb = None if REMARK in takes else words.one(VERBS, in_reasons=False)
    targets += [] if targets else _take_described(words, scene, who)
    words.take_all(PRONOUNS, in_reasons=False)
    targets += [] if REMARK in takes else take_loose_target(words, scene)
    words.take_all(FILLER, in_reasons=False)
    given += words.modifiers()
    check_help(given)
    if verb and not manoeuvre.is_attack:
        raise Refusal(f"An attack is /attack, which can include aimed or charge. {_ONE_ACTION}")
    if not (deed or band):
        if _DEFENCE.search(words.left):
            raise Refusal("A block is offered when an attack is declared. Answer then, by its button or /defend.")
        words.finish([key for key in MANOEUVRES if key != "attack"])
        raise Refusal("Say what to do, such as aim, cover 4, overwatch, reload or retreat. An attack is /attack.")
    weapons = list(dict.fromkeys(known[name] for name in named))
    remark = _read_rest(scene, who, words, manoeuvre, weapons, targets) if words.rest() or words.reasons else ""
    if len(weapons) > 1:
        raise Refusal(f"That names {listed(weapons)}, and one action uses one weapon.")
    if Way.UNAWARE in ways and not (scene.caller.is_gm or (targets and all(each.state.npc for each in targets))):
        raise Refusal("“Unaware” needs the name of an NPC. Only the GM can say it of a player character.")
    ids = tuple(dict.fromkeys(each.id for each in targets))
    order = Order(manoeuvre.key, "".join(weapons), ids, band, tuple(ways), tuple(stunts), cover, tuple(situations))
    order = _checked(replace(order, modifiers=tuple(given), remark=remark))
    return _suited_to(verb, who, order) if verb and deed == "attack" and not who.sheet.creature else order


def _suited_to(verb: Verb, who: Character, order: Order) -> Order:
    """The order with a weapon that its verb fits, so that nobody stabs with a rifle."""
    weapons = [weapon_named(who, order.weapon)] if order.weapon else by_promise(who)
    if not (fitting := [each for each in weapons if verb.fits(each)]):
        raise Unable(who, f"can't {verb.name} {order.weapon}" if order.weapon else f"has no weapon to {verb.name}")
    best = min(fitting, key=lambda each: bool(why_useless(who, each) or why_unfit(each, order)))
    return replace(order, weapon=best.name)


def _take_part_of_weapon(words: Words, who: Character, named: list[str]) -> list[str]:
    """The weapon that is meant by some words of its name, or by a slip for it."""
    known = {name: weapon for name, weapon in weapons_by_name(who).items() if weapon in named or not named}
    parts = {part for name in known for part in name.split() if named or _is_a_word(part)}
    typed = []
    while found := words.find_name(parts):
        typed.append(words.claim_name(found[1]))
    if typed:
        near = [name for name in known if all(fold(part) in name.split() for part in typed)]
        if not near:
            raise Refusal(f"“{listed(typed)}” are not one weapon, and one action uses one.")
    elif near := matches(words.rest(), known) if _is_a_word(words.rest()) and not named else []:
        typed = [words.rest()]
        words.take_rest()
    if len(weapons := list(dict.fromkeys(known[name] for name in near))) > 1:
        raise Refusal(f"“{' '.join(typed)}” could be {listed(weapons, 'or')}. Which weapon?")
    return weapons


def _read_rest(
    scene: Scene, who: Character, words: Words, manoeuvre: Manoeuvre, weapons: list[str], targets: list[Character]
) -> str:
    """What is left may be a weapon or a target that is not named in full, or else a remark, which is returned."""
    takes = manoeuvre.takes
    # In "overwatch the big door", one word of a Big Knife is no weapon.
    is_remark = REMARK in takes and not weapons and not matches(words.rest(), weapons_by_name(who))
    if len(weapons) < 2 and "weapon" in takes and not is_remark:
        weapons[:] = _take_part_of_weapon(words, who, weapons) or weapons
    if lacks_target := "targets" in takes and not targets:
        targets += take_part_name(words, scene)
    if not (rest := words.rest()) or (REMARK in takes and not any(map(str.isdecimal, rest))):
        return rest
    if manoeuvre.key == "attack" and (other := DEEDS.pattern.fullmatch(rest)):
        raise Refusal(f"“{other[0]}” is for /maneuver. {_ONE_ACTION}")
    if not weapons and manoeuvre.key == "attack" and not matches(rest, _SUGGESTED):
        known = listed(dict.fromkeys(weapons_by_name(who).values()))
        raise Unable(who, f"has no attack called “{rest}”, only {known}. /character set adds one")
    if lacks_target and manoeuvre.key != "attack":
        raise Refusal(f"Nobody here is called “{rest}”. A place or a remark goes after //.")
    words.finish(_SUGGESTED)
    return ""


def _checked(order: Order) -> Order:
    takes = MANOEUVRES[order.deed].takes
    stray = [name for field, name in _FIELDS.items() if getattr(order, field) and field not in takes]
    stray += [f"“{way}”" for way in order.ways if way not in takes and way is not Way.ANYWAY]
    if stray:
        raise Refusal(f"“{order.deed}” has no use for {listed(stray, 'or')}. {_ONE_ACTION}")
    return order
