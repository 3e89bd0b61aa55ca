"""A spell that is on: its condition on the caster, and its effect on each subject (B237-B238)."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.character import Activity, Character, Seen
from bot.rules.common.quiet import forget
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.effect_terms import Changes
from bot.rules.gametime import BEDTIME, HOUR, show_duration, until
from bot.rules.gurps.afflictions.effect import GurpsEffect
from bot.rules.gurps.fatigue.sleep import is_abed
from bot.rules.gurps.magic.book import public_name
from bot.rules.gurps.magic.energy import pay, spare_energy
from bot.rules.scene import Scene
from bot.rules.spells import Upkeep
from bot.rules.tags import Ability
from bot.rules.turns import in_fight

MOST_SPELLS_ON = 20


class Terms(Struct, frozen=True, omit_defaults=True):
    """What one casting leaves behind."""

    spell: str = "magic"
    on_the_clock: bool = True
    """False for an instant or permanent spell, whose effect stays until it is removed."""
    seconds: int | None = 60
    """None for a spell that lasts until it is ended."""
    maintainable: bool = True
    upkeep: int | None = None
    """None until the caster has been asked."""
    cost: int = 0
    """This and the next two are the casting's, before skill lowered it, for working out the upkeep."""
    scale: int | float = 1
    discount: int = 0
    area: bool = False
    blind: bool = False
    kept: bool = False
    concentrated: bool = False
    changes: Changes = ()
    thing: str = ""

    def with_upkeep(self, upkeep: Upkeep) -> "Terms":
        energy = upkeep.energy.least * self.scale if upkeep.energy else self.cost * (upkeep.share or 0)
        return replace(self, maintainable=upkeep.possible, upkeep=max(0, whole_energy(energy) - self.discount))


def whole_energy(energy: float | Fraction) -> int:
    return math.ceil(round(float(energy), 6))


def subjects_of(scene: Scene, numbers: Sequence[int]) -> list[Character]:
    """Those who are still at the table."""
    return [scene.characters[number] for number in numbers if number in scene.characters]


def is_senseless(who: Character) -> bool:
    """Asleep, unconscious, collapsed or dead."""
    return who.state.dead or who.state.activity is Activity.SLEEP or who.blocker(Ability.DEFEND) is not None


class RanOut(Signal):
    """A spell that could be maintained has reached the end of its duration."""

    spell: "SpellOn"


class SpellOn(Condition):
    """An NPC's is a secret."""

    name = "spell on"
    page = "B238"
    phase = Phase.EXPIRY
    addable = False
    stacks = True
    ties = ("subjects", "spared")

    terms: Terms = Terms()
    subjects: list[int] = []
    spared: list[int] = []
    """The subjects on whom it has no hold."""

    @property
    def title(self) -> str:
        return f"{self.terms.spell} on"

    def describe(self, who: Character) -> str:
        terms = self.terms
        parts = [terms.thing] if terms.thing else []
        parts.append("until ended" if terms.seconds is None else f"lasts {show_duration(terms.seconds)}")
        if terms.seconds and terms.maintainable and terms.upkeep is not None:
            parts.append(f"{'kept up for' if terms.kept else 'upkeep'} {terms.upkeep or 'free'}")
        return ", ".join([*parts, f"other spells −{3 if terms.concentrated else 1}"])

    def begin(self, scene: Scene, who: Character) -> None:
        if self.due is None and self.terms.seconds:
            self.due = scene.now + self.terms.seconds

    def effects(self, scene: Scene, who: Character) -> Iterator[tuple[Character, "SpellEffect"]]:
        for subject in subjects_of(scene, self.subjects):
            for effect in subject.every(SpellEffect, Seen.ALL):
                if (effect.caster, effect.spell) == (who.id, self.terms.spell):
                    yield subject, effect

    def run_until(self, scene: Scene, who: Character, due: int) -> None:
        self.due = due
        scene.stir(who)
        for subject, effect in self.effects(scene, who):
            effect.due = due
            scene.stir(subject)

    def fall_due(self, scene: Scene, who: Character) -> None:
        terms, seconds = self.terms, self.terms.seconds or 1
        bedtime_has_come = until(self.started, BEDTIME) <= scene.now - self.started
        abed = terms.kept and bedtime_has_come and is_abed(scene, who) and not in_fight(scene, who)
        awake = not abed and not is_senseless(who)
        if terms.kept and awake and terms.upkeep is not None and terms.upkeep <= spare_energy(who):
            pay(scene, who, terms.upkeep, f"upkeep of {terms.spell}", self.page)
            # With nothing to pay, nothing needs looking at before bedtime.
            periods = 1 if terms.upkeep else math.ceil(until(scene.now, BEDTIME) / seconds)
            self.run_until(scene, who, scene.now + periods * seconds)
            return
        scene.end(who, self)
        if terms.kept:
            scene.note(who, f"is too tired to keep up {terms.spell}" if awake else f"lets {terms.spell} go, to sleep")
        elif terms.maintainable and awake:
            scene.signal(who, RanOut(self))

    def settle(self, scene: Scene, who: Character) -> None:
        terms, subjects = self.terms, [scene.characters.get(number) for number in self.subjects]
        needs_caster = terms.seconds is None or (terms.maintainable and terms.seconds <= HOUR)
        bereft = subjects and not terms.area and all(each is None or each.state.dead for each in subjects)
        if bereft or scene.options.mana == "none" or (needs_caster and is_senseless(who)):
            scene.end(who, self)

    def cancel(self, scene: Scene, who: Character) -> None:
        """The caster ends it early, which costs 1."""
        scene.end(who, self)
        if self.terms.seconds:
            pay(scene, who, 1, f"cancelling {self.terms.spell}", "B237")

    def relieve(self, scene: Scene, who: Character) -> None:
        if scene.caller.is_gm:
            scene.end(who, self)
        else:
            self.cancel(scene, who)

    def ended(self, scene: Scene, who: Character) -> None:
        for subject, effect in list(self.effects(scene, who)):
            scene.end(subject, effect)


def spells_on(who: Character) -> list[SpellOn]:
    return who.every(SpellOn, Seen.ALL if who.state.npc else Seen.OPEN)


class SpellEffect(GurpsEffect):
    """It is due when its spell is, so that it still ends if the caster has left the table."""

    name = "spell effect"
    ties = ("caster",)

    caster: int | None = None
    spell: str = ""

    def describe(self, who: Character) -> str:
        named = [self.spell] if who.state.npc and self.spell != self.label else []
        return ", ".join([*named, *map(str, self.changes)])

    def source(self, scene: Scene, who: Character) -> tuple[Character, SpellOn] | None:
        caster = scene.characters.get(self.caster or 0)
        for spell in spells_on(caster) if caster else ():
            if caster and spell.terms.spell == self.spell and who.id in spell.subjects:
                return caster, spell
        return None

    def fall_due(self, scene: Scene, who: Character) -> None:
        source = self.source(scene, who)
        if source is None or not source[0].is_present:
            scene.end(who, self)

    def settle(self, scene: Scene, who: Character) -> None:
        # The conditions of the dead do not settle by themselves.
        if (source := self.source(scene, who)) and source[0].state.dead:
            source[1].settle(scene, source[0])

    def relieve(self, scene: Scene, who: Character) -> None:
        source = self.source(scene, who)
        if source is not None and not source[1].terms.area:
            source[1].relieve(scene, source[0])
        elif source is not None:
            source[1].spared = [*source[1].spared, who.id]
        scene.end(who, self)


def switch_on(
    scene: Scene, who: Character, terms: Terms, subjects: Sequence[int], due: int | None = None
) -> SpellOn | None:
    """Begin a lasting spell, which as yet has a hold on nobody. It replaces the caster's own on the same subject."""
    if not terms.on_the_clock:
        return None
    for older in spells_on(who):
        if subjects and not terms.area and (older.terms.spell, older.subjects) == (terms.spell, list(subjects)):
            # A blind casting may yet fail. Any other takes over the older one's effect, so nothing is seen to end.
            if terms.blind:
                scene.end(who, older)
            else:
                forget(scene, who, older)
    with scene.secretly(who.state.npc):
        return scene.attach(who, SpellOn(terms=terms, subjects=list(subjects), spared=list(subjects), due=due))


def take_hold(scene: Scene, who: Character, terms: Terms, subject: Character, spell: SpellOn | None) -> None:
    """Put a spell's effect on a subject, in the place of any other casting's."""
    if spell is not None:
        spell.spared = [number for number in spell.spared if number != subject.id]
    # With no effect attached, a lasting spell still shows on its subject.
    marks = terms.changes or (spell is not None and subject is not who and not terms.blind)
    with scene.secretly(terms.blind):
        older = [each for each in subject.every(SpellEffect, scene.as_hidden) if each.spell == terms.spell]
        subject.drop(*older)
        if marks and not subject.state.dead:
            effect = SpellEffect(
                label=public_name(who, terms.spell)[: limits.NAME],
                changes=terms.changes,
                by_gm=subject is not who or terms.blind,
                caster=who.id if spell else None,
                spell=terms.spell,
                due=spell.due if spell else None,
                easing=True,
            )
            scene.attach(subject, effect)


def hold_all(scene: Scene, who: Character, spell: SpellOn, spared: Sequence[int]) -> None:
    """Put a spell's effect on each of its subjects but those who are `spared`."""
    for subject in subjects_of(scene, spell.subjects):
        if subject.id not in spared:
            take_hold(scene, who, spell.terms, subject, spell)
