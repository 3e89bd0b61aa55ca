"""Finding what a character rolls against."""

from bot.rules.character import Character
from bot.rules.gurps.stats import stat
from bot.rules.gurps.success import ATTRIBUTE_LABELS, Skill
from bot.rules.sheet import Sheet
from bot.rules.text import choose, fold


def action_tags(attribute: str, *more: str) -> frozenset[str]:
    mental = ("iq",) if attribute in ("will", "per") else ()
    return frozenset({"action", attribute, *mental, *more})


def rollable(sheet: Sheet) -> dict[str, Skill]:
    """Everything on the sheet that can be rolled, by folded name."""
    found: dict[str, Skill] | None = sheet.derived.get("rollable")
    if found is None:
        skills = [
            Skill(name, level, action_tags(sheet.skill_bases.get(name, "dx"), "skill", fold(name.partition("(")[0])))
            for name, level in sheet.skills.items()
        ]
        skills += [Skill(label, stat(sheet, key), action_tags(key)) for key, label in ATTRIBUTE_LABELS.items()]
        found = sheet.derived["rollable"] = {fold(skill.name): skill for skill in skills}
    return found


def find_skill(who: Character, name: str) -> Skill:
    """What `name` means for this character, loosely matched, or a refusal."""
    known = rollable(who.sheet)
    if exact := known.get(fold(name)):
        return exact
    return known[fold(choose(name, [skill.name for skill in known.values()], "skill"))]
