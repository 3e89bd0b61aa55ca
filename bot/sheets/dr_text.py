"""DR in a stat line: DR 3, DR 12*, DR 6 innate, DR 4 torso, Skull DR 5, or DR 5 on torso, 2 on arms."""

import re

from msgspec.structs import replace

from bot.rules.gurps.body import SKULL_DR
from bot.rules.sheet import Armour
from bot.sheets.combat import is_flexible, places, read_dr
from bot.sheets.draft import Draft

_FIGURE = r"\d+(?:/\d+)?\*?(?:\+\d+(?:/\d+)?\*?)*(?:,\d+\*?)*"
_ENTRY = re.compile(rf"(?:(?P<before>[a-z]+) )??(?P<label>DR ?[:=]? ?)?(?P<figure>{_FIGURE})(?![\w.])", re.IGNORECASE)
_WORD = re.compile(r"[ (]*([a-z]+)\b(?: ?[),/])?", re.IGNORECASE)
_REMARK = re.compile(r" ?\([^()]*\)|[^()]*\)")
_INNATE = ("innate", "natural", "skin", "hide", "scales", "fur")
_OTHER_WORDS = ("flexible", "on", "the", "and", "only", "tough", "all", "worn", "elsewhere")


def read_entry(draft: Draft, entry: str) -> str | None:
    """Take DR from the start of an entry and return the rest, or return None if it does not start with DR."""
    found = _ENTRY.match(entry)
    if found is None or (found["before"] and not (found["label"] and _is_known(found["before"]))):
        return None
    words, rest = [found["before"].lower()] if found["before"] else [], entry[found.end() :]
    while (word := _WORD.match(rest)) and _is_known(word[1]):
        words.append(word[1].lower())
        rest = rest[word.end() :]
    covered = places(" ".join(words))
    if not found["label"] and not (draft.armour and (covered or "elsewhere" in words)):
        return None
    figure = found["figure"]
    if re.match(r" (?:vs|against)\b", rest):
        draft.unread.append(f"“{entry}”")
        return ""
    armour = read_dr(figure)
    if armour is None or "," in figure:
        draft.unread.append(f"DR {figure} does not say which figure covers what, so none is used. Set it as DR 4 torso")
        return rest
    innate = armour.dr if any(word in _INNATE for word in words) else 0
    layer = replace(armour, flexible=armour.flexible or is_flexible(" ".join(words)), innate=innate)
    for place in dict.fromkeys([*covered, *(["vitals"] if "torso" in covered else [])] or ["all"]):
        if place != "vitals" or "vitals" in covered or place not in draft.armour:
            _lay(draft, place, layer)
    if remark := _REMARK.match(rest):
        draft.unread.append(f"“{remark[0].strip(' ()')}” after DR {figure}")
        return rest[remark.end() :]
    return rest


def _is_known(word: str) -> bool:
    return bool(places(word)) or word.lower() in (*_INNATE, *_OTHER_WORDS)


def _lay(draft: Draft, place: str, layer: Armour) -> None:
    """Worn armour lies over innate DR, whichever is written first, and any helmet over the skull's own DR (B399)."""
    if place == "all" and layer.innate:
        draft.armour = {key: _stacked(layer, worn) for key, worn in draft.armour.items()}
        draft.armour.setdefault("all", layer)
        return
    under = draft.armour.get("all")
    if under and under.innate and not layer.innate:
        layer = _stacked(Armour(under.innate, flexible=under.flexible, innate=under.innate), layer)
    if place == "skull":
        layer = _stacked(Armour(SKULL_DR, flexible=True, innate=SKULL_DR), layer)
    draft.armour[place] = layer


def _stacked(under: Armour, over: Armour) -> Armour:
    kinds = under.against | over.against
    against = {kind: under.against.get(kind, under.dr) + over.against.get(kind, over.dr) for kind in kinds}
    return Armour(under.dr + over.dr, against, under.flexible and over.flexible, under.innate + over.innate)


def count_trait(draft: Draft) -> None:
    """A printed DR already holds the Damage Resistance trait, which alone gives DR where none is printed."""
    for trait in draft.traits:
        if trait.name == "Damage Resistance":
            printed = draft.armour.get("all") or Armour(trait.level)
            flexible = printed.flexible or (is_flexible(trait.detail) and printed.dr == trait.level)
            draft.armour["all"] = replace(printed, flexible=flexible, innate=min(printed.dr, trait.level))
