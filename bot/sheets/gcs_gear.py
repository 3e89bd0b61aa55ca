"""The equipment, weapons and shields of a GURPS Character Sheet file."""

import re

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.items import carried_weight
from bot.rules.weapons import Shield
from bot.sheets.arms import SHIELD, is_defence_bonus, wielding_skill
from bot.sheets.gcs_file import Calc, Row, Weapon
from bot.sheets.gurps_draft import GurpsDraft
from bot.sheets.loose import dig, figure, pounds, text_of, whole

_STATISTICS = {
    "Reach": "reach",
    "ST": "strength",
    "Acc": "accuracy",
    "Range": "range",
    "RoF": "rate_of_fire",
    "Shots": "shots",
    "Bulk": "bulk",
    "Rcl": "recoil",
}


def qualifier(value: object) -> str:
    return text_of(dig(value, "qualifier") or value)


def take_items(draft: GurpsDraft, rows: tuple[Row, ...], *, carried: bool, copies: float = 1) -> None:
    """Each row and what it holds, weighed so that together they come to the row's stored total.

    `copies` is how many there are of whatever holds the rows.
    """
    for row in rows:
        given = figure(row.quantity)
        count, first = copies * (1 if given is None else given), len(draft.items)
        total = pounds(row.calc.extended_weight)
        weight = next((each for each in (row.calc.weight, row.weight, row.base_weight) if each is not None), 0)
        if total is not None and given != 0 and not row.children:
            weight = f"{total / (given or 1):f}"
        name = row.filled(row.description) or "Unnamed"
        draft.take_item(name, count, weight, carried=carried, uses=row.uses, most=row.max_uses)
        if row.children:
            take_items(draft, row.children, carried=carried, copies=count)
            if total is not None and count > 0:
                _fit(draft, first, total * copies)


def _fit(draft: GurpsDraft, first: int, total: float) -> None:
    """A container that lightens its contents, as a barrow does, gives them their lighter weights."""
    container, *contents = draft.items[first:]
    held = carried_weight(replace(item, carried=True) for item in contents)
    own = min(total, container.weight * container.quantity)
    if held + own > total + 0.001 and held:
        draft.items[first + 1 :] = [replace(item, weight=item.weight * (total - own) / held) for item in contents]
    else:
        own = max(0, total - held)
    draft.items[first] = replace(container, weight=own / container.quantity)


def take_attacks(draft: GurpsDraft, rows: list[Row]) -> None:
    levels = draft.wielding_levels()
    for row in rows:
        name = row.filled(row.name or row.description)
        for weapon in row.weapons:
            if weapon.hide:
                continue
            calc = weapon.calc
            if calc == Calc():
                draft.unread.append(f"{name} has no attack level or damage")
            draft.take_attack(
                name,
                row.filled(weapon.usage),
                calc.level,
                text_of(calc.damage),
                ranged=weapon.type == "ranged_weapon" if weapon.type else weapon.id.startswith("W"),
                skill=wielding_skill(_defaults(row, weapon), levels),
                # Outside `calc`, a Parry is a modifier.
                Parry=calc.parry or re.sub(r"^(?=\d)", "+", text_of(weapon.parry)),
                Block=calc.block,
                **{label: getattr(calc, key) or getattr(weapon, key) for label, key in _STATISTICS.items()},
            )


def _defaults(row: Row, weapon: Weapon) -> dict[str, int]:
    options = {}
    for default in weapon.defaults:
        name, speciality = qualifier(default.name), qualifier(default.specialization)
        if default.type in ("skill", "dx"):
            title = "DX" if default.type == "dx" else row.filled(f"{name} ({speciality})" if speciality else name)
            options[title] = whole(default.modifier) or 0
    return options


def take_shields(draft: GurpsDraft, worn: list[Row]) -> None:
    """GCS has added a DB to the defences if it is a bonus to Dodge, and has not if it is a conditional modifier."""
    for row in worn:
        if SHIELD.search(row.description) or any(whole(weapon.calc.block) for weapon in row.weapons):
            features = [bonus for part in (row, *row.modifiers_on) for bonus in part.features]
            counted = sum(row.amount(bonus) for bonus in features if bonus.attribute == "dodge")
            waiting = sum(row.amount(bonus) for bonus in features if is_defence_bonus(bonus.situation))
            for db, is_counted in ((counted, True), (waiting, False)):
                if 1 <= db <= limits.NUMBER:
                    draft.shields.append(Shield(row.filled(row.description), int(db), is_counted))
