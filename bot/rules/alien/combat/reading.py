"""How an attack or a manoeuvre is read: `Carbine at Stalker medium full auto`, `cover 4`, `run to Guard 2`."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.rules.alien.combat.arms import UNARMED
from bot.rules.alien.combat.conduct import MANOEUVRES
from bot.rules.alien.combat.declaring import SIGNATURE
from bot.rules.alien.combat.manoeuvre import Manoeuvre
from bot.rules.alien.combat.order import COVERS, RANGE_DICE, SIGHT, Order, Stunt, Way
from bot.rules.alien.notation import check_help
from bot.rules.alien.talents import KNACK_DICE, LONG_HAUL, SITUATIONS, Situation, require_talent
from bot.rules.alien_arms import MOST_RATING, Band
from bot.rules.character import Character
from bot.rules.common.targets import take_loose_target, take_names
from bot.rules.common.together import Unable
from bot.rules.dice import bounded
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.reader import LENGTH, Vocabulary, Words, phrase
from bot.rules.scene import Scene
from bot.rules.text import fold, listed, matches


def _vocabulary(manoeuvres: Iterable[Manoeuvre]) -> Vocabulary[str]:
    # Of two that begin alike, such as "run" and "run away", the longer is tried first.
    return Vocabulary("action", {each.words: each.key for each in sorted(manoeuvres, key=lambda each: -len(each.key))})


DEEDS = _vocabulary(each for each in MANOEUVRES.values() if each.key != "attack")
ATTACKS = _vocabulary(MANOEUVRES[key] for key in ("shove", "coup de grâce", "break free"))
_BANDS = Vocabulary(
    "range",
    {
        "(?:range )?(?:engaged|point[- ]blank)(?: range)?|close range": Band.ENGAGED,
        **{rf"(?:range )?{band.name}(?: range)?": band for band in Band if band is not Band.ENGAGED},
    },
)
_WAYS = Vocabulary(
    "option",
    {
        "aim(?:ed|ing)?": Way.AIMED,
        "full[- ]?auto|burst|auto(?:matic|fire)?": Way.FULL_AUTO,
        "rapid(?: fire)?": Way.RAPID,
        "hard(?: hitter)?": Way.HARD,
        "subdue": Way.SUBDUE,
        "large(?: target)?": Way.LARGE,
        "small(?: target)?": Way.SMALL,
        "dim(?: light)?": Way.DIM,
        "dark(?:ness)?": Way.DARK,
        "unaware|defen[cs]eless": Way.UNAWARE,
        "ambush": Way.AMBUSH,
        "fast": Way.FAST,
        "no push|don't push|without pushing": Way.NO_PUSH,
        "blocked|blocks": Way.BLOCKED,
        "anyway|overruled?": Way.ANYWAY,
    },
)
_RESTATED = {Way.AIMED: 2, Way.FULL_AUTO: 2, Way.RAPID: -2, Way.HARD: 2, Way.SUBDUE: 2, Way.AMBUSH: 2}
_STUNTS = Vocabulary(
    "stunt",
    {
        "swap(?: cards?| initiative)?": Stunt.SWAP,
        "disarm|drop(?: item| weapon)?": Stunt.DROP,
        "knock(?: them)? (?:prone|down)|knockdown|trip": Stunt.PRONE,
        "(?:push|knock|drive) ?back": Stunt.PUSH_BACK,
        "grapple|grab": Stunt.GRAPPLE,
        "pin(?: down)?": Stunt.PIN,
    },
)
_COVERS = Vocabulary(
    "cover",
    {
        "armou?red bulkhead": COVERS["armoured bulkhead"],
        "outer (?:bulkhead|hull)": COVERS["outer bulkhead"],
        "(?:inner )?bulkhead": COVERS["inner bulkhead"],
        "(?:open )?door": COVERS["door"],
        "furniture": COVERS["furniture"],
        "shrub(?:s|bery)?": COVERS["shrubs"],
    },
)
_COVER_FIGURE = phrase(r"(?:cover|rating)(?: of)? (\d+)")
_BARE_FIGURE = phrase(r"(?<![+-])(?<![+-] )(\d+)")
_LENGTH = phrase(LENGTH)
_BARE_HANDS = ("unarmed", "punch", "kick", "fist", "fists", "bare hands")
_FILLER = phrase(
    "at|with|using|to|towards?|the|and|then|on|an?|my|in|is|of|from|for|behind|again|against|stunt"
    "|attacks?|hit|shoot|shot|fire|strike|stab|throw|swing"
)
_SUGGESTED = (*Way, *Stunt, *COVERS, *(band.name.lower() for band in Band))
_FIELDS = {"weapon": "a weapon", "targets": "a target", "band": "a range", "stunts": "a stunt", "cover": "cover"}
_FIELDS |= {"situations": "a talent", "modifiers": "a modifier"}
ATTACK_WORDS = (_BANDS.pattern, _WAYS.pattern, _STUNTS.pattern)


def weapons_by_name(who: Character) -> dict[str, str]:
    """What each folded name of an attack means."""
    weapons = {fold(weapon.name): weapon.name for weapon in who.sheet.weapons}
    if who.sheet.creature is None:
        return dict.fromkeys(_BARE_HANDS, UNARMED.name) | weapons
    rows = {fold(row.name): row.name for row in who.sheet.creature.attacks}
    return dict.fromkeys((SIGNATURE, "signature attack"), SIGNATURE) | rows | weapons


def _take_deed(words: Words, deeds: Vocabulary[str]) -> str:
    """The first that is named, since a later word may be one of its options, as in "cover door"."""
    found = next((each for each in deeds.pattern.finditer(words.left) if not words.in_reason(each.start())), None)
    if found is None:
        return ""
    words.claim_name(found.span())
    return deeds.meaning(found)


def _take_cover(words: Words, deed: str) -> int | None:
    found = words.take(_COVER_FIGURE, "cover") or (words.take(_BARE_FIGURE, "cover") if deed == "cover" else None)
    kind = words.one(_COVERS, in_reasons=False)
    if found and bounded(found[1]) > MOST_RATING:
        raise Refusal(f"Cover is at most {MOST_RATING}.")
    if kind:
        words.take_all(phrase("cover"))
    return bounded(found[1]) if found else kind


def _take_ways(words: Words, scene: Scene) -> tuple[list[Way], list[Modifier]]:
    """A figure before a word for light or size stands in the place of the rule's own."""
    ways, given = sorted(words.every(_WAYS)), []
    for way in tuple(ways):
        if way in _RESTATED:
            words.absorb(way, _RESTATED[way])
        elif way in SIGHT and (figure := words.absorb(way)) is not None:
            ways.remove(way)
            given.append(Modifier(figure, way))
    for pair in ((Way.LARGE, Way.SMALL), (Way.DIM, Way.DARK)):
        if all(way in ways for way in pair):
            raise Refusal(f"That says both {listed(pair)}.")
    if (own := [way for way in ways if way in (Way.ANYWAY, Way.BLOCKED)]) and not scene.caller.is_gm:
        raise Refusal(f"Only the GM can say “{own[0]}”.")
    return ways, given


def read_order(scene: Scene, who: Character, text: str, deeds: Vocabulary[str]) -> Order:
    words, known = Words(text), weapons_by_name(who)
    targets, named = take_names(words, scene, known)
    deed = _take_deed(words, deeds)
    if length := words.take(_LENGTH, "range"):
        raise Refusal(f"In ALIEN a range is engaged, short, medium, long or extreme, and not “{length[0]}”.")
    situations, stunts = sorted(words.every(SITUATIONS)), sorted(words.every(_STUNTS))
    for situation in situations:
        words.absorb(situation, KNACK_DICE)
    if Situation.LONG_HAUL in situations:
        require_talent(who, LONG_HAUL)
    if band := words.one(_BANDS):
        words.absorb(_BANDS.kind, RANGE_DICE[band])
    cover, (ways, given) = _take_cover(words, deed), _take_ways(words, scene)
    targets += take_loose_target(words, scene)
    words.take_all(_FILLER, in_reasons=False)
    given += words.modifiers()
    check_help(given)
    deed = deed or ("attack" if deeds is ATTACKS else "range" if band else "")
    if not deed:
        words.finish([key for key in MANOEUVRES if key != "attack"])
        raise Refusal("Say what to do, such as aim, cover 4, overwatch, reload or retreat. An attack is /attack.")
    weapons = list(dict.fromkeys(known[name] for name in named))
    if words.rest():
        _read_rest(scene, who, words, MANOEUVRES[deed], weapons, targets)
    if len(weapons) > 1:
        raise Refusal(f"That names {listed(weapons)}, and one action uses one weapon.")
    ids = tuple(dict.fromkeys(each.id for each in targets))
    order = Order(deed, "".join(weapons), ids, band, tuple(ways), tuple(stunts), cover, tuple(situations))
    return _checked(replace(order, modifiers=tuple(given)))


def _read_rest(
    scene: Scene, who: Character, words: Words, manoeuvre: Manoeuvre, weapons: list[str], targets: list[Character]
) -> None:
    """What is left may be a weapon or a target that is not named in full."""
    rest, known = words.rest(), weapons_by_name(who)
    if not weapons and "weapon" in manoeuvre.takes and (near := {known[each]: 0 for each in matches(rest, known)}):
        if len(near) > 1:
            raise Refusal(f"“{rest}” could be {listed(near, 'or')}. Which weapon?")
        weapons += near
    elif not weapons and manoeuvre.key == "attack" and not matches(rest, _SUGGESTED):
        raise Unable(who, f"has no attack called “{rest}”, only {listed(dict.fromkeys(known.values()))}")
    elif not targets and "targets" in manoeuvre.takes and manoeuvre.key != "attack":
        targets.append(scene.caller.named(rest))
    else:
        words.finish(_SUGGESTED)


def _checked(order: Order) -> Order:
    takes = MANOEUVRES[order.deed].takes
    stray = [name for field, name in _FIELDS.items() if getattr(order, field) and field not in takes]
    stray += [f"“{way}”" for way in order.ways if way not in takes and way is not Way.ANYWAY]
    if stray:
        raise Refusal(f"“{order.deed}” has no use for {listed(stray, 'or')}. Give one action in each command.")
    return order
