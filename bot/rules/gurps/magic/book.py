"""What is known of a caster's spells: the sheet's words, and the answers given where those fall short."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.condition import Condition
from bot.rules.effect_terms import Changes
from bot.rules.errors import Refusal
from bot.rules.gurps.magic.order import Answers, Unanswered
from bot.rules.gurps.rolls.catalogue import family
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet, per_sheet
from bot.rules.spells import (
    CastingTime,
    Cost,
    Lasting,
    Resistance,
    Spell,
    SpellClass,
    Upkeep,
    read_classes,
    read_cost,
    read_duration,
    read_resistance,
    read_time,
    read_upkeep,
)
from bot.rules.text import fold

T = TypeVar("T")
MINOR_HEALING, MAJOR_HEALING, GREAT_HEALING = "minor healing", "major healing", "great healing"
LEND_ENERGY, RECOVER_ENERGY = "lend energy", "recover energy"
_BUILT_IN_COSTS = {MINOR_HEALING: "1-3", MAJOR_HEALING: "1-4", GREAT_HEALING: "20", LEND_ENERGY: "1-100"}
_UNSTATED = ("", "-")


class Spellbook(Condition):
    """It is kept apart from the sheet, so that importing the sheet again loses nothing."""

    name = "spellbook"
    shown = False

    answers: dict[str, Answers] = {}


@per_sheet
def spells_by_name(sheet: Sheet) -> dict[str, list[Spell]]:
    """By the folded name, whole or shortened."""
    short: dict[str, list[Spell]] = {}
    for spell in sheet.spells:
        for key in {family(spell.name), spell.key}:
            short.setdefault(key, []).append(spell)
    return short | {fold(spell.name): [spell] for spell in sheet.spells}


def has_spell(who: Character, name: str) -> bool:
    return fold(name) in spells_by_name(who.sheet)


def public_name(caster: Character, spell: str) -> str:
    """Which spells an NPC knows is part of its sheet."""
    return "a spell" if caster.state.npc else spell


class KnownSpell(Struct, frozen=True):
    """Each property raises `Unanswered` if neither the sheet nor an answer settles it."""

    written: Spell
    level: int
    answers: Answers

    @property
    def name(self) -> str:
        return self.written.name

    @property
    def key(self) -> str:
        return self.written.key

    @property
    def built_in(self) -> bool:
        """Whether it is one of the healing spells, which take effect by themselves."""
        return self.key in _BUILT_IN_COSTS

    def _read(self, field: str, read: Callable[[str], T | None], unstated: T | None = None) -> T:
        written, answer = getattr(self.written, field), getattr(self.answers, field)
        found = read(written) if written else None
        if found is None:
            found = read(answer) if answer else None if written else unstated
        if found is None:
            raise Unanswered(field)
        return found

    @property
    def classes(self) -> tuple[SpellClass, ...]:
        return (SpellClass.REGULAR,) if self.built_in else self._read("classes", read_classes, (SpellClass.REGULAR,))

    @property
    def area(self) -> bool:
        return SpellClass.AREA in self.classes

    @property
    def missile(self) -> bool:
        return SpellClass.MISSILE in self.classes

    @property
    def cost(self) -> Cost | None:
        """None where it is whatever the caster says."""
        if self.missile and self.written.cost.lower() in ("", "varies"):
            return Cost(Fraction(1), Fraction(1), by_magery=True)
        return read_cost(_BUILT_IN_COSTS.get(self.key, self.written.cost), area=self.area)

    @property
    def time(self) -> CastingTime:
        usual = 60 if self.key == GREAT_HEALING else 1
        return self._read("time", _one_time, CastingTime(usual, usual))

    @property
    def duration(self) -> int | Lasting:
        """A spell with no duration is instant, unless it has an upkeep or an effect that would need one."""
        if self.built_in:
            return Lasting.INSTANT
        upkeep = self.upkeep
        lasts = self.answers.duration or self.effect or (upkeep and upkeep.possible)
        return (
            self._read("duration", read_duration)
            if lasts or self.written.duration not in _UNSTATED
            else Lasting.INSTANT
        )

    @property
    def upkeep(self) -> Upkeep | None:
        """None until it has been asked for, which can wait until the spell runs out."""
        found = (_one_upkeep(text or "", area=self.area) for text in (self.written.upkeep, self.answers.upkeep))
        return next(filter(None, found), None)

    @property
    def resistance(self) -> Resistance:
        return Resistance() if self.built_in else self._read("resisted", read_resistance, Resistance())

    @property
    def effect(self) -> Changes:
        return self.answers.effect or ()

    @property
    def is_a_boon(self) -> bool:
        return bool(self.effect) and all(change.by > 0 for change in self.effect)


def _one_time(text: str) -> CastingTime | None:
    """A span such as 1-3 sec does not say how long this casting takes."""
    found = read_time(text)
    return found if found and found.least == found.most else None


def _one_upkeep(text: str, *, area: bool = False) -> Upkeep | None:
    found = read_upkeep(text, area=area)
    return (
        None
        if found and found.energy and (found.energy.least != found.energy.most or found.energy.by_magery)
        else found
    )


_READERS: dict[str, Callable[[str], object]] = {
    "classes": read_classes,
    "upkeep": _one_upkeep,
    "time": _one_time,
    "duration": read_duration,
    "resisted": read_resistance,
}


def known_spell(who: Character, name: str, told: Answers | None = None) -> KnownSpell:
    """A spell by its name on the sheet, with what is `told` now over what was told before."""
    spell = next((each for each in spells_by_name(who.sheet).get(fold(name), ()) if each.name == name), None)
    if spell is None:
        raise Unable(who, "no longer has that spell")
    book = who.find(Spellbook)
    earlier = book.answers.get(name, Answers()) if book else Answers()
    return KnownSpell(spell, who.sheet.skills[name], told.over(earlier) if told else earlier)


def check_answers(known: KnownSpell, told: Answers) -> None:
    """Refuse an answer that can't be read, or that would count for nothing."""
    for field, read in _READERS.items():
        written, answer = getattr(known.written, field), getattr(told, field)
        if answer and read(answer) is None:
            raise Refusal(f"I can't read “{answer}” in that. Write it as in upkeep 2, time 3 s or lasts 1 min.")
        if answer and written and read(written) not in (None, read(answer)):
            raise Refusal(f"The sheet gives {known.name} as: {known.written}. /character set changes that.")
    if (told.effect or told.duration or told.upkeep) and (known.built_in or known.missile):
        raise Refusal(f"{known.name} takes effect by itself, so it has no duration, upkeep or effect of your own.")
    if (told.classes or told.resisted) and known.built_in:
        raise Refusal(f"{known.name} is a Regular spell, and is not resisted.")
    if told.damage and not known.missile:
        raise Refusal("Only a Missile spell has damage of its own. For any other, the GM uses /damage.")


def remember(scene: Scene, who: Character, name: str, told: Answers) -> None:
    if told == Answers():
        return
    book = scene.ensure(who, Spellbook)
    earlier = book.answers.get(name, Answers())
    if (answers := told.over(earlier)) != earlier:
        book.answers = {spell: each for spell, each in book.answers.items() if has_spell(who, spell)} | {name: answers}
        with scene.secretly(who.state.npc):
            scene.note(who, f"has it noted for {name} from now on: {told}")
