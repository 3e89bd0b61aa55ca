"""DR in a stat line: DR 12*, DR 6 innate, Mail DR 4 torso, DR 5 on torso, 2 on arms, DR 4 (2 vs. crushing)."""

import re

from msgspec.structs import replace

from bot.rules.entries import bracketed, split
from bot.rules.gurps.body import SKULL_DR
from bot.rules.sheet import Armour
from bot.sheets.combat import damage_types, is_flexible, places, read_dr
from bot.sheets.draft import Draft
from bot.sheets.text_draft import QUALIFIER, Layer, TextDraft

_FIGURE = r"(?P<figure>\d+(?:/\d+)?\*?(?:\+\d+(?:/\d+)?\*?)*(?:,\d+\*?)*)[†‡]?(?![\w.])"
_LABELLED = re.compile(
    rf"(?P<before>(?:[^\W\d][^\d()]{{0,40}}? )??)(?P<open>\()?(?:DR|armou?r(?! \(?DR))(?: ?[:=] ?| |-)?{_FIGURE}", re.I
)
_FURTHER = re.compile(rf"(?P<before>(?:[^\W\d][^\d()]{{0,40}}? )??)(?:DR:? )?(?P<plus>\+)?{_FIGURE}", re.IGNORECASE)
_WORD = re.compile(r"[ /,&:-]*([^\W\d]+(?:-[^\W\d]+)*)\.?")
_INNATE = ("innate", "natural", "skin", "hide", "scales", "fur", "carapace", "shell", "chitin")
_ELSEWHERE = ("elsewhere", "rest", "otherwise", "else", "other", "others")
_PLAIN = (
    *("flexible", "on", "in", "at", "over", "to", "for", "the", "and", "or", "only", "tough", "thick", "all", "worn"),
    *("everywhere", "locations", "vs", "versus", "against", "limited", "damage", "attacks", "but", "light", "heavy"),
    *("armor", "armour", "leather", "mail", "chain", "chainmail", "plate", "scale", "cloth", "steel", "suit", "from"),
)
_PIECES = {
    **dict.fromkeys(("helm", "helmet", "cap", "coif"), "skull"),
    **dict.fromkeys(("breastplate", "cuirass", "corselet", "vest"), "torso"),
    "boots": "foot",
    "gloves": "hand",
    "gauntlets": "hand",
    "greaves": "leg",
    "leggings": "leg",
    "sleeves": "arm",
}
_NOT_WORN = ("shield", "buckler", "cover", "wall", "door", "vehicle")
_ADVICE = "Write it as in DR 3, DR 4 torso or DR 2 vs. crushing."


def read_entry(draft: TextDraft, entry: str, *, follows: bool, is_trait: bool = False, sure: bool = True) -> str | None:
    """Take DR from the start of an entry and return the rest, or return None if it does not start with DR.

    An entry that `follows` one of DR needs no label: "2 on arms". A trait's DR against one thing adds to the rest.
    """
    found = _LABELLED.match(entry)
    if found is None:
        return _read_further(draft, entry) if follows and draft.layers else None
    before, rest = _words(found["before"]), entry[found.end() :]
    if found["open"] and (inner := bracketed(entry[found.start("open") :])):
        rest = f" ({entry[found.end() :].partition(')')[0].strip(' ,;')}) {inner[1]}"
    after, rest = _known_words(rest)
    remarks, further = list[str](), list[str]()
    while inner := bracketed(rest):
        for part in split(inner[0]):
            (further if re.search(r"\d", part) else remarks).append(part)
        more, rest = _known_words(inner[1])
        after += more
    unknown = [remark for remark in remarks if not all(map(_is_known, _words(remark)))]
    if (
        _is_conditional(after, rest)
        or any(word in _NOT_WORN or QUALIFIER.match(f"{word} ") for word in before[-1:])
        or any(QUALIFIER.match(remark) or "only" in _words(remark) or "limited" in _words(remark) for remark in unknown)
    ):
        draft.cannot_read(entry, _ADVICE)
        return ""
    words = [*before, *after, *(word for remark in remarks if remark not in unknown for word in _words(remark))]
    sure = sure and not unknown and all(map(_is_known, before))
    if layer := _take(draft, entry, found["figure"], words, sure=sure):
        layer.adds = is_trait
        unknown += [part for part in further if _read_further(draft, part, layer) != ""]
    draft.unread += [f"“{remark}” after DR {found['figure']}" for remark in unknown]
    return rest


def _read_further(draft: TextDraft, text: str, main: Layer | None = None) -> str | None:
    """DR that says where or against what it differs from the one before, or more places for that one."""
    last = main or draft.layers[-1]
    if (found := _FURTHER.match(text)) is None:
        words, rest = _known_words(text)
        if rest or not (last.places and _places(words)):
            return None
        last.places += _places(words)
        return ""
    after, rest = _known_words(text[found.end() :])
    if (inner := bracketed(rest)) and all(map(_is_known, _words(inner[0]))):
        after, rest = after + _words(inner[0]), inner[1]
    words = [*_words(found["before"]), *after]
    if (
        rest
        or not all(map(_is_known, words))
        or not ("DR" in found[0] or _places(words) or _kinds(words) or {*words} & {*_ELSEWHERE})
    ):
        return None
    if layer := _take(draft, text, found["figure"], words, sure=last.sure):
        layer.adds = bool(found["plus"])
        layer.places = layer.places or (last.places if layer.kinds else [])
        if layer.places == ["skull"] and not last.places and layer.armour.dr == last.armour.dr + SKULL_DR:
            # This figure is the whole, with the skull's own DR in it.
            draft.layers.pop()
    return ""


def _take(draft: TextDraft, text: str, figure: str, words: list[str], *, sure: bool) -> Layer | None:
    armour = read_dr(figure)
    if armour is None or "," in figure:
        draft.unread.append(f"DR {figure} does not say which figure covers what, so none is used. Set it as DR 4 torso")
        return None
    innate = armour.dr if any(word in _INNATE for word in words) else 0
    armour = replace(armour, flexible=armour.flexible or is_flexible(" ".join(words)), innate=innate)
    draft.layers.append(Layer(text, armour, _places(words), _kinds(words), sure=sure))
    return draft.layers[-1]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text.lower())


def _known_words(text: str) -> tuple[list[str], str]:
    """The words about DR that `text` begins with, and the rest."""
    words: list[str] = []
    while (word := _WORD.match(text)) and all(map(_is_known, _words(word[1]))):
        words += _words(word[1])
        text = text[word.end() :]
    return words, text.strip()


def _is_known(word: str) -> bool:
    return word in (*_INNATE, *_ELSEWHERE, *_PLAIN) or bool(_places([word]) or _kinds([word]))


def _is_conditional(words: list[str], rest: str) -> bool:
    """Whether the words that are not known say when the DR holds, as in "vs. magic" or "when curled up"."""
    dangles = bool(words) and words[-1] != "only" and QUALIFIER.match(f"{words[-1]} ") is not None
    return bool(rest) and (
        dangles or QUALIFIER.match(rest) is not None or (rest[0].islower() and not re.search(r"\d", rest))
    )


def _places(words: list[str]) -> list[str]:
    return places(" ".join(words)) or [_PIECES[word] for word in words if word in _PIECES]


def _kinds(words: list[str]) -> tuple[str, ...]:
    return damage_types(" ".join(words))


def settle(draft: TextDraft) -> None:
    """Turn the layers into armour. Their order does not matter, and a doubtful one only fills a gap."""
    seen: dict[tuple[str, bool], Layer] = {}
    plain = [layer for layer in draft.layers if not layer.kinds]
    for layer in sorted(plain, key=lambda layer: not layer.sure):
        if not (layer.sure or draft.typed) and any(first.sure for first in seen.values()):
            draft.pass_over(layer.text)
            continue
        for place in dict.fromkeys(layer.places or ["all"]):
            first = seen.setdefault((place, bool(layer.armour.innate)), layer)
            draft.check_same("DR", first.armour.dr, layer.armour.dr)
    for (place, _), layer in sorted(seen.items(), key=lambda pair: (pair[0][0] != "all", not pair[0][1])):
        _lay(draft, place, layer.armour)
    if "torso" in draft.armour:
        draft.armour.setdefault("vitals", draft.armour["torso"])
    _count_trait(draft)
    for layer in draft.layers:
        if layer.kinds:
            if draft.before and "all" not in draft.armour:
                draft.armour = draft.before.armour | draft.armour
            _split(draft, layer)


def _split(draft: Draft, layer: Layer) -> None:
    """Give the layer's figure to its damage types, and leave the DR against the rest as it is."""
    general = draft.armour.get("all", Armour(0))
    for place in layer.places or dict.fromkeys(["all", *draft.armour]):
        bone = SKULL_DR if place == "skull" else 0
        armour = draft.armour.get(place) or replace(general, dr=general.dr + bone, innate=general.innate + bone)
        if armour.dr > bone or place == "all" or layer.places or layer.adds:
            whole = layer.armour.dr + (armour.dr if layer.adds else bone)
            draft.armour[place] = replace(armour, against=armour.against | dict.fromkeys(layer.kinds, whole))
    if "torso" in layer.places:
        draft.armour["vitals"] = draft.armour["torso"]


def _lay(draft: Draft, place: str, layer: Armour) -> None:
    """Worn armour lies over innate DR, and any helmet over the skull's own DR (B399)."""
    under = draft.armour.get(place) or draft.armour.get("all")
    if under and under.innate and not layer.innate:
        layer = _stacked(Armour(under.innate, flexible=under.flexible, innate=under.innate), layer)
    if place == "skull":
        layer = _stacked(Armour(SKULL_DR, flexible=True, innate=SKULL_DR), layer)
    draft.armour[place] = layer


def _stacked(under: Armour, over: Armour) -> Armour:
    kinds = under.against | over.against
    against = {kind: under.against.get(kind, under.dr) + over.against.get(kind, over.dr) for kind in kinds}
    return Armour(under.dr + over.dr, against, under.flexible and over.flexible, under.innate + over.innate)


def _count_trait(draft: Draft) -> None:
    """A printed DR already holds the Damage Resistance trait, which alone gives DR where none is printed."""
    for trait in draft.traits:
        if trait.name == "Damage Resistance":
            printed = draft.armour.get("all") or Armour(trait.level)
            flexible = printed.flexible or (is_flexible(trait.detail) and printed.dr == trait.level)
            draft.armour["all"] = replace(printed, flexible=flexible, innate=min(printed.dr, trait.level))
