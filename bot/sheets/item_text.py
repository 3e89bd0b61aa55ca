"""An item in a stat line: Bolts 20, 20 bolts, Water 10 qt, Rope (5 lb), Powerstone 3/10."""

import re
from contextlib import suppress

from bot.rules import units
from bot.rules.errors import Refusal
from bot.rules.items import QUARTS, Item
from bot.rules.text import fold
from bot.sheets.entries import capitalised, split
from bot.sheets.text_draft import TextDraft

_GOODS = re.compile(
    r"\b(?:(?:arrow|bolt|quarrel|bullet|round|shell|cartridge|dart|stone|magazine|mag|clip|reload|grenade|ration|meal"
    r"|potion|bandage|coin|credit|dollar|flare|candle|rope|spike|flask|scroll|dose|pill|medkit|canteen|blanket|tent"
    r"|backpack|lantern|cell)s?|torch(?:es)?|batter(?:y|ies)|ammo|ammunition|water|food|oil|fuel|gold|silver|copper"
    r"|money|cash|gp|sp|xp|cp|character points|knives)$"
)
_AMOUNT = r"\d{1,9}(?:[.,]\d{1,3}){0,2}"
_VOLUME = r"qts?|quarts?|gal|gallons?|l|lit(?:re|er)s?|pints?"
_UNITS = {unit[0]: unit for unit in QUARTS}
_AFTER = re.compile(
    rf"(?P<name>.+?)(?::? (?P<times>[x×] ?)?|: ?)(?P<count>{_AMOUNT})(?: ?(?P<unit>{_VOLUME}))?", re.IGNORECASE
)
_BEFORE = re.compile(
    rf"(?P<count>{_AMOUNT})(?: ?(?P<times>[x×])| ?(?P<unit>{_VOLUME})(?: of)?)? "
    r"(?!(?:yards?|yds?|f(?:ee|oo)?t|m|mm|met(?:er|re)s?|lbs?|kg|days?|points?|pts?|gauge)\b)(?P<name>\D.*)",
    re.IGNORECASE,
)
_MONEY = re.compile(rf"\$ ?({_AMOUNT})")
_STONE = re.compile(r"(.*power ?stone) \(?(?:(\d{1,4}) ?/ ?)?(\d{1,4})(?: (?:energy|points?|pts?))?\)?", re.IGNORECASE)
_REMARKS = re.compile(r"(.+?) ?\(([^()]*)\)(:? [x×]? ?\d+)?")
_POUNDS = re.compile(r"(?:(?:weight|wt):? (\d[\d.,/]*(?: ?[a-z]+)??)|(\d[\d.,/]* ?(?:lb|pound|kg|oz)s?))\.?( each)?")
_USES = re.compile(r"(?:(\d{1,4}) ?/ ?)?(\d{1,4}) (?:uses|charges|doses)")
_ALIEN_WEIGHT = re.compile(r"weight:? (\d[\d./]{0,5})|(tiny|light|regular|heavy)")
_ALIEN_WEIGHTS = {"tiny": 0, "light": 0.5, "regular": 1, "heavy": 2}


def is_goods(name: str) -> bool:
    """Whether a name is that of something which people commonly count."""
    return _GOODS.search(fold(name.partition("(")[0])) is not None


def read_item(draft: TextDraft, entry: str, *, listed: bool) -> bool:
    """Take an entry as an item, if it is `listed` under a heading for gear or its form shows that it is one."""
    if stone := _STONE.fullmatch(entry):
        left, most = int(stone[2] or stone[3]), int(stone[3])
        draft.items.append(Item(capitalised(stone[1]), uses=min(left, most), max_uses=most))
        return True
    if money := _MONEY.fullmatch(entry):
        draft.items.append(Item("Money", units.number(money[1])))
        return True
    name, count, unit, weight, is_each, carried, uses, others = entry, None, "", None, False, True, (0, 0), []
    if remarks := _REMARKS.fullmatch(entry):
        name = remarks[1] + (remarks[3] or "")
        for part in split(remarks[2]):
            said = part.lower()
            if (weighed := weight_in(said, draft.game)) is not None:
                weight, is_each = weighed, said.endswith("each")
            elif charges := _USES.fullmatch(said):
                uses = int(charges[1] or charges[2]), int(charges[2])
            elif said in ("not carried", "stored", "stowed"):
                carried = False
            elif said.lstrip("x×").isdecimal() and listed:
                count = units.number(said.lstrip("x×"))
            elif not _MONEY.fullmatch(said):
                others.append(part)
    is_plain = weight is None and carried and not uses[1]
    if found := _BEFORE.fullmatch(name) or _AFTER.fullmatch(name):
        is_marked = bool(found["times"] or found["unit"])
        is_plain &= not (is_marked or (found.re is _BEFORE and is_goods(found["name"])))
        # In print, the number of a Colt 45 is part of its name.
        if is_marked or draft.typed or found.re is _BEFORE or is_goods(found["name"]) or found["name"].endswith("s"):
            name, count = found["name"], units.number(found["count"])
            unit = _UNITS.get((found["unit"] or " ")[0].lower(), "")
    if is_plain and not listed:
        return False
    if weight and count and not (draft.typed or is_each or draft.game == "alien"):
        # A printed list gives the weight of the lot.
        weight /= count
    name = capitalised(name) + (f" ({', '.join(others)})" if others else "")
    draft.items.append(Item(name, 1 if count is None else count, weight or 0, carried, unit, *uses))
    return True


def weight_in(remark: str, game: str) -> float | None:
    """The weight that a lower-case remark gives, such as "5 lb" in GURPS, and "weight 1/2" or "heavy" in ALIEN."""
    with suppress(Refusal):
        if game == "gurps" and (pounds := _POUNDS.fullmatch(remark)):
            return units.weight(pounds[1] or pounds[2], "lb")
        if game == "alien" and (found := _ALIEN_WEIGHT.fullmatch(remark)):
            return units.number(found[1]) if found[1] else _ALIEN_WEIGHTS[found[2]]
    return None
