"""An item in a stat line: Bolts 20, 20 bolts, Water 10 qt, Rope (5 lb), Powerstone 3/10."""

import re

from msgspec.structs import replace

from bot.rules import units
from bot.rules.entries import capitalised
from bot.rules.food_and_water import with_usual_weight
from bot.rules.item_notation import MONEY, STONE, count_in, remarks_in
from bot.rules.items import Item
from bot.rules.text import fold
from bot.sheets.text_draft import TextDraft

_GOODS = re.compile(
    r"\b(?:(?:arrow|bolt|quarrel|bullet|round|shell|cartridge|dart|stone|magazine|mag|clip|reload|grenade|ration|meal"
    r"|potion|bandage|coin|credit|dollar|flare|candle|rope|spike|flask|scroll|dose|pill|medkit|canteen|blanket|tent"
    r"|backpack|lantern|cell)s?|torch(?:es)?|batter(?:y|ies)|ammo|ammunition|water|food|oil|fuel|gold|silver|copper"
    r"|money|cash|gp|sp|xp|cp|character points|knives)$"
)


def is_goods(name: str) -> bool:
    """Whether a name is that of something which people commonly count."""
    return _GOODS.search(fold(name.partition("(")[0])) is not None


def read_item(draft: TextDraft, entry: str, *, listed: bool) -> bool:
    """Take an entry as an item, if it is `listed` under a heading for gear or its form shows that it is one."""
    if stone := STONE.fullmatch(entry):
        left, most = int(stone[2] or stone[3]), int(stone[3])
        draft.items.append(Item(capitalised(stone[1]), uses=min(left, most), max_uses=most))
        return True
    if money := MONEY.fullmatch(entry):
        draft.items.append(Item("Money", units.number(money[1])))
        return True
    name, remarks = remarks_in(entry, draft.game, may_count=listed)
    count, unit, weight = remarks.count, "", remarks.weight or 0
    is_plain = remarks.weight is None and remarks.carried is None and remarks.uses is None
    if found := count_in(name):
        is_marked = found.times or bool(found.unit)
        is_plain &= not (is_marked or (found.count_first and is_goods(found.name)))
        # In print, the number of a Colt 45 is part of its name.
        if is_marked or draft.typed or found.count_first or is_goods(found.name) or found.name.endswith("s"):
            name, count, unit = found.name, found.count, found.unit
    if is_plain and not listed:
        return False
    if count and not (draft.typed or remarks.each or draft.game == "alien"):
        # A printed list gives the weight of the lot.
        weight /= count
    item = Item(remarks.naming(capitalised(name)), 1 if count is None else count, weight, remarks.carried is not False)
    uses, most = remarks.uses or (0, 0)
    item = replace(item, unit=unit, uses=uses, max_uses=most)
    draft.items.append(with_usual_weight(item, draft.game) if remarks.weight is None else item)
    return True
