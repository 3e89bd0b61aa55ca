"""The steps that every reader of a GURPS file shares."""

import re
from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from bot.rules.errors import Refusal
from bot.rules.gurps.body import SKULL_DR
from bot.rules.gurps.stats import PRIMARY
from bot.rules.sheet import Armour, Attack, Trait
from bot.rules.text import fold, listed
from bot.sheets.combat import LOCATIONS, damage_text, places, read_dr
from bot.sheets.draft import Draft, label, skill_name
from bot.sheets.loose import text_of, whole
from bot.sheets.reading import Reading
from bot.sheets.traits import LEVELLED

_BASES = (*PRIMARY, "will", "per")
_DERIVED = ("hp", "fp", "will", "per", "basic_speed", "basic_move", "dodge")
_ENCUMBERED = ("Climbing", "Stealth", "Swimming")
_RELATIVE_LEVEL = re.compile(r"(st|dx|iq|ht)([+-]\d{1,3})?")
_GRADED = re.compile(r"(?:\+\d+|immunity)$")
_UNARMED = ("natural attacks", "natural", "unarmed")
_RELATIVE = re.compile(r"(thr|sw)(?:ust|ing)?\b ?([+-] ?\d{1,4}(?!d))?", re.IGNORECASE)
_BASIC_DICE = re.compile(r"(\d+)d6?([+-]\d{1,6})?")


class GurpsDraft(Draft):
    def __init__(self, source: str, name: str) -> None:
        super().__init__("gurps", source, name)

    def take(self, values: Mapping[str, float | None]) -> None:
        self.attributes |= {key: value for key, value in values.items() if value is not None}

    def take_pools(self, hp: object, fp: object) -> None:
        current = {"hp": whole(hp), "fp": whole(fp)}
        self.pools = {key: value for key, value in current.items() if value is not None and key in self.attributes}

    def take_damage(self, thrust: object, swing: object) -> None:
        given = {"thrust": text_of(thrust), "swing": text_of(swing)}
        self.damage = {key: dice for key, dice in given.items() if _BASIC_DICE.fullmatch(dice)}

    def take_skill(self, name: str, level: object, *kinds: object) -> None:
        """`kinds` are texts such as "DX/A" or "IQ+1", of which one may name the attribute."""
        name, number = skill_name(name), whole(level)
        if not name:
            return
        if number is None or number <= 0:
            self.unread.append(f"{name} has no level")
            return
        starts = (re.split("[/+-]", text_of(kind).lower())[0] for kind in kinds)
        self.add_skill(name, number, next((start for start in starts if start in _BASES), ""))
        if name.partition(" (")[0] in _ENCUMBERED:
            # The relative level leaves encumbrance out, so whatever the level falls short by is that penalty.
            for relative in filter(None, (_RELATIVE_LEVEL.fullmatch(text_of(kind).lower()) for kind in kinds)):
                burden = int(self.attributes.get(relative[1], 0)) + int(relative[2] or 0) - number
                if burden > 0:
                    self.skill_burdens[name] = burden

    def take_attack(
        self, weapon: str, mode: str, level: object, damage: str, defences: tuple[object, object], *, ranged: bool
    ) -> None:
        if mode and weapon.lower() in (*_UNARMED, mode.lower()):
            weapon, mode = mode, ""
        name = f"{weapon} ({mode})" if mode else weapon
        skill, parry, block = (max(whole(value) or 0, 0) or None for value in (level, *defences))
        attack = Attack(name, skill, self._absolute(damage_text(damage)), parry, block, ranged)
        if name and (skill or damage):
            self.attacks.append(attack)
            if skill is None:
                self.unread.append(f"{name} has no skill level")

    def _absolute(self, damage: str) -> str:
        """Turn "sw+2 cr" into dice."""
        relative = _RELATIVE.match(damage)
        basic = relative and _BASIC_DICE.fullmatch(self.damage.get("swing" if damage[0] in "sS" else "thrust", ""))
        if not (relative and basic):
            return damage
        adds = int(basic[2] or 0) + int((relative[2] or "0").replace(" ", ""))
        return damage_text(f"{basic[1]}d{f'{adds:+}' if adds else ''} {damage[relative.end() :]}")

    def take_armour(self, location: str, armour: Armour) -> None:
        """Of two rows for one location, as for a left and a right arm, the first stands."""
        covered = places(location)
        if covered == ["skull"]:
            armour = replace(armour, innate=max(armour.innate, min(armour.dr, SKULL_DR)))
        if len(covered) == 1 or location.lower() == "body":
            for place in covered:
                if self.armour.setdefault(place, armour).dr != armour.dr and len(covered) == 1:
                    self.unread.append(f"{location} has DR {armour.dr}, but {self.armour[place].dr} serves for both")
        else:
            self.armour.setdefault(f"?{location}", armour)

    def take_dr_text(self, location: str, text: str, note: str = "") -> None:
        armour = read_dr(text or "0", note)
        if armour is None:
            self.unread.append(f"DR “{text}” on {location}")
            return
        self.take_armour(location, armour)
        if armour.against and not note:
            lower = "crushing" if len(armour.against) == 1 else "all but piercing and cutting"
            self.unread.append(f"What DR {text} is split by: its second figure is used against {lower}")

    def finish(self) -> Reading:
        if not any(key in self.attributes for key in PRIMARY):
            raise Refusal(f"That {self.source} gives no ST, DX, IQ or HT. Save or export the character again.")
        self._cover_other_locations()
        self._stack_levels()
        note_gaps(self)
        return super().finish()

    def _stack_levels(self) -> None:
        """Levels from a racial template and from the character's own list add up."""
        stacked: dict[tuple[str, str], Trait] = {}
        for trait in self.traits:
            first = stacked.get((trait.name, trait.detail))
            adds = first.level if first and fold(trait.name) in LEVELLED and trait.name != "Resistant" else 0
            stacked[trait.name, trait.detail] = replace(trait, level=trait.level + adds) if adds else trait
        self.traits = list(stacked.values())

    def _cover_other_locations(self) -> None:
        """A body plan may lack some human locations, which then have the torso's DR."""
        others = [self.armour.pop(place) for place in list(self.armour) if place not in (*LOCATIONS, "all")]
        if "torso" not in self.armour and others:
            usual = Counter(armour.dr for armour in others).most_common(1)[0][0]
            self.armour["torso"] = next(armour for armour in others if armour.dr == usual)
            self.unread.append(f"The body has no torso, so a hit there meets its commonest DR, {usual}")
        if "torso" in self.armour and len(self.armour) < len(LOCATIONS):
            self.armour["all"] = self.armour["torso"]


def note_gaps(draft: Draft) -> None:
    for trait in draft.traits:
        if trait.name == "Resistant" and not _GRADED.search(trait.detail):
            draft.unread.append(f"The grade of Resistant ({trait.detail}) is not given, so +3 is used")
    if missing := [label(key) for key in PRIMARY if key not in draft.attributes]:
        draft.unread.append(f"No {listed(missing, 'or')} is given, so 10 is used")
    if missing := [label(key) for key in _DERIVED if key not in draft.attributes]:
        draft.unread.append(f"No {listed(missing, 'or')} is given, so the rules work it out")
    if not draft.armour and not any(gap.startswith("DR ") for gap in draft.unread):
        draft.unread.append("No DR is given, so it is 0")
