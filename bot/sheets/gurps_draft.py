"""The steps that every reader of a GURPS file shares."""

import re
from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from bot.rules.errors import Refusal
from bot.rules.gurps.body import SKULL_DR
from bot.rules.gurps.stats import PRIMARY, encumbrance_level, stats
from bot.rules.items import Item, carried_weight
from bot.rules.sheet import Armour, Attack, Trait
from bot.rules.spells import Spell
from bot.rules.text import fold, listed
from bot.rules.units import amount
from bot.sheets.arms import SkillFinder, with_statistics
from bot.sheets.combat import LOCATIONS, damage_text, places, read_dr
from bot.sheets.draft import SPELL_TEXT, Draft, label
from bot.sheets.loose import figure, pounds, text_of, whole
from bot.sheets.reading import Reading
from bot.sheets.skill_names import split_tech_level
from bot.sheets.spell_text import with_upkeep_apart
from bot.sheets.traits import LEVELLED

_BASES = (*PRIMARY, "will", "per")
_DERIVED = ("hp", "fp", "will", "per", "basic_speed", "basic_move", "dodge")
_ENCUMBERED = ("Climbing", "Stealth", "Swimming")
_RELATIVE_LEVEL = re.compile(r"(st|dx|iq|ht)([+-]\d{1,3})?")
_GRADED = re.compile(r"(?:\+\d+|immunity)$")
_UNARMED = ("natural attacks", "natural", "unarmed")
_RELATIVE = re.compile(r"(thr|sw)(?:ust|ing)?\b ?([+-] ?\d{1,4}(?!d))?", re.IGNORECASE)
_RESISTED = re.compile(r"[/;] ?R-(.+)")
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

    def _level(self, name: str, level: object) -> int | None:
        number = max(whole(level) or 0, 0)
        if name and not number:
            self.unread.append(f"{split_tech_level(name)[0]} has no level")
        return number if name else None

    def take_skill(self, name: str, level: object, *kinds: object) -> None:
        """`kinds` are texts such as "DX/A" or "IQ+1", of which one may name the attribute."""
        if not (number := self._level(name, level)):
            return
        name = self.add_skill(name, number, _base(kinds))
        if name.partition(" (")[0] in _ENCUMBERED:
            # The relative level leaves encumbrance out, so whatever the level falls short by is that penalty.
            for relative in filter(None, (_RELATIVE_LEVEL.fullmatch(text_of(kind).lower()) for kind in kinds)):
                burden = int(self.attributes.get(relative[1], 0)) + int(relative[2] or 0) - number
                if burden > 0:
                    self.skill_burdens[name] = burden

    def take_spell(self, name: str, level: object, kinds: tuple[object, ...], **written: object) -> None:
        """`written` has the fields of a Spell. With no `upkeep`, the texts are GCA's, in which "4/2" gives both."""
        if not (number := self._level(name, level)):
            return
        texts = {field: text_of(text)[:SPELL_TEXT] for field, text in written.items()}
        if resisted := _RESISTED.search(texts["classes"]):
            texts["classes"], texts["resisted"] = texts["classes"][: resisted.start()], resisted[1]
        spell = Spell(self.spell_name(name), **texts)
        if written.get("upkeep") is None:
            spell = with_upkeep_apart(spell)
            spell = replace(spell, upkeep=spell.upkeep or ("-" if spell.cost[:1].isdigit() else ""))
        self.add_spell(spell, number, _base(kinds))

    def wielding_levels(self) -> dict[str, int | float]:
        """What a weapon may be used at: each skill, and DX."""
        return self.skills | {"DX": self.attributes.get("dx", 10)}

    def take_attack(
        self, weapon: str, mode: str, level: object, damage: str, *, ranged: bool, skill: str = "", **written: object
    ) -> None:
        """`written` has the statistics by their labels, such as Acc."""
        if mode and weapon.lower() in (*_UNARMED, mode.lower()):
            weapon, mode = mode, ""
        name, number = f"{weapon} ({mode})" if mode else weapon, max(whole(level) or 0, 0) or None
        if not (name and (number or damage)):
            return
        # Foundry shows a dagger that it read from XML as its UTF-8 bytes.
        texts = {key: text_of(text).replace("â€¡", "‡").replace("â€", "†") for key, text in written.items()}
        texts = {key: text for key, text in texts.items() if not (ranged and key in ("Parry", "Block"))}
        bare = Attack(name, number, self._absolute(damage_text(damage)), ranged=ranged, mode=mode, skill=skill)
        attack, unreadable = with_statistics(bare, texts)
        if attack.weight is None and (item := next((item for item in self.items if item.name == weapon), None)):
            attack = replace(attack, weight=item.weight or None)
        self.add_attack(attack)
        self.unread += [f"{key} “{texts[key]}” of {name}" for key in unreadable]
        if number is None:
            self.unread.append(f"{name} has no skill level")

    def take_item(
        self, name: str, count: object, weight: object, *, carried: bool, uses: object = 0, most: object = 0
    ) -> None:
        """`weight` is that of one, without its contents."""
        each, quantity = pounds(weight or 0), figure(count)
        if each is None:
            self.unread.append(f"The weight of {name}")
        left, full = (max(whole(value) or 0, 0) for value in (uses, most))
        if name or each:
            quantity = 1 if quantity is None else max(quantity, 0)
            self.items.append(Item(name or "Unnamed", quantity, each or 0, carried, uses=left, max_uses=full))

    def take_reserve(self, most: object, current: object) -> None:
        """An Energy Reserve that the file keeps as a pool. Any trait of that name is the same reserve."""
        if (level := whole(most) or 0) > 0:
            if not any(trait.name == "Energy Reserve" for trait in self.traits):
                self.traits.append(Trait("Energy Reserve", level))
            left = whole(current)
            self.reserve = None if left is None else min(max(left, 0), level)

    def note_missing_db(self) -> None:
        """For formats that have no field for it."""
        if not self.shields and (blocker := next((attack for attack in self.attacks if attack.block), None)):
            self.unread.append(f"The DB of {blocker.weapon}. Set it as DB 2, or DB 2 included if Dodge holds it")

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
        self._weigh_items()
        name_skills(self)
        note_gaps(self)
        return super().finish()

    def _weigh_items(self) -> None:
        """The items make up the load, unless the file states a level of encumbrance that they do not come to."""
        self.listed_weight = carried_weight(self.items)
        if not self.listed_weight or "load" in self.attributes:
            return
        level = encumbrance_level(self.listed_weight, stats(self.sheet())["basic_lift"])
        if self.attributes.get("encumbrance", level) == level:
            self.attributes.pop("encumbrance", None)
            self.attributes["load"] = self.listed_weight
        else:
            weight = amount(self.listed_weight, "lb")
            self.unread.append(f"Why the file's encumbrance, which is used, does not fit its {weight} of gear")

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
        # Whatever covers the torso covers the vitals (B399), though GCA leaves them at 0.
        if "torso" in self.armour and "vitals" in self.armour and not self.armour["vitals"].dr:
            self.armour["vitals"] = self.armour["torso"]
        if "torso" in self.armour and len(self.armour) < len(LOCATIONS):
            self.armour["all"] = self.armour["torso"]


def _base(kinds: tuple[object, ...]) -> str:
    starts = (re.split("[/+-]", text_of(kind).lower())[0] for kind in kinds)
    return next((start for start in starts if start in _BASES), "")


def name_skills(draft: Draft) -> None:
    """Give each attack that has no skill the one that its name points to."""
    if not all(attack.skill for attack in draft.attacks):
        find = SkillFinder({name: level for name, level in draft.skills.items() if name not in draft.spells})
        draft.attacks = [replace(attack, skill=attack.skill or find(attack)) for attack in draft.attacks]


def note_gaps(draft: Draft) -> None:
    for trait in draft.traits:
        if trait.name == "Resistant" and not _GRADED.search(trait.detail):
            draft.unread.append(f"The grade of Resistant ({trait.detail}) is not given, so +3 is used")
        elif "Damage Reduction" in trait.detail.split("; "):
            draft.unread.append("The divisor of Damage Reduction. Set it as Damage Reduction 2")
    if missing := [label(key) for key in PRIMARY if key not in draft.attributes]:
        draft.unread.append(f"No {listed(missing, 'or')} is given, so 10 is used")
    if missing := [label(key) for key in _DERIVED if key not in draft.attributes]:
        draft.unread.append(f"No {listed(missing, 'or')} is given, so the rules work it out")
    if not draft.armour and not any(gap.startswith("DR ") for gap in draft.unread):
        draft.unread.append("No DR is given, so it is 0")
