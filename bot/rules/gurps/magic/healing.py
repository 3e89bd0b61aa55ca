"""Minor, Major and Great Healing, and Lend Energy (B248)."""

from collections.abc import Iterator

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.dice import d6
from bot.rules.events import Modifier
from bot.rules.gametime import DAY
from bot.rules.gurps.body import hp_scale, missing_hp
from bot.rules.gurps.fatigue.fp import missing_fp, restore
from bot.rules.gurps.magic.book import GREAT_HEALING, LEND_ENERGY, MAJOR_HEALING, KnownSpell, public_name
from bot.rules.gurps.rolls.skills import trained
from bot.rules.gurps.wounds.injury import heal, injure, why_unhealed
from bot.rules.scene import Scene

PAGE = "B248"
_REPEAT = -3
_SAFE_PHYSICIAN = 15


class HealedBySpell(Condition):
    """One caster's tries at one spell on this patient, for a day from the first."""

    name = "healed by a spell"
    phase = Phase.EXPIRY
    shown = False
    stacks = True
    ties = ("caster",)

    caster: int | None = None
    spell: str = ""
    tries: int = 0

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY


def heals(known: KnownSpell) -> bool:
    return known.built_in and known.key != LEND_ENERGY


def _earlier(who: Character, known: KnownSpell, patient: Character) -> HealedBySpell | None:
    return next(
        (each for each in patient.every(HealedBySpell) if (each.caster, each.spell) == (who.id, known.key)), None
    )


def objection(who: Character, known: KnownSpell, patient: Character) -> str:
    """Why the spell can't be cast on this patient, as a phrase, if so. An NPC's FP are not let out."""
    if known.key == LEND_ENERGY:
        full = not patient.state.npc and not missing_fp(patient)
        return "can't lend energy to themself" if patient is who else "is already at full FP" if full else ""
    if known.key == GREAT_HEALING and any(each.spell == GREAT_HEALING for each in patient.every(HealedBySpell)):
        return "has had Great Healing tried on them in the last day"
    return "" if missing_hp(patient) else why_unhealed(patient)


def healing_modifiers(who: Character, known: KnownSpell, patient: Character) -> Iterator[Modifier]:
    if earlier := _earlier(who, known, patient):
        yield Modifier(_REPEAT * earlier.tries, "repeated today")
    if patient is who:
        yield Modifier(-missing_hp(who), "own wounds")


def is_safe(who: Character, known: KnownSpell, patient: Character | None) -> bool:
    """Whether a critical failure counts as a plain one."""
    physician = trained(who.sheet, "Physician")
    first = patient is None or _earlier(who, known, patient) is None
    return first and physician is not None and physician.level >= _SAFE_PHYSICIAN


def count_try(scene: Scene, who: Character, known: KnownSpell, patient: Character) -> None:
    tally = _earlier(who, known, patient) or scene.attach(patient, HealedBySpell(caster=who.id, spell=known.key))
    tally.tries += 1


def points_for(known: KnownSpell, energy: int) -> str:
    if known.key == GREAT_HEALING:
        return "all HP"
    return f"{energy} FP" if known.key == LEND_ENERGY else f"{_hp_for(known, energy)} HP"


def _hp_for(known: KnownSpell, energy: int) -> int:
    return energy * (2 if known.key == MAJOR_HEALING else 1)


def mend(scene: Scene, who: Character, known: KnownSpell, patient: Character | None, energy: int) -> None:
    cause = public_name(who, known.name)
    if patient is None:
        scene.note(who, "restores someone who has no sheet here", PAGE, points_for(known, energy))
    elif known.key == LEND_ENERGY:
        if not restore(scene, patient, energy, cause, PAGE):
            scene.note(patient, "regains no FP, since only those that rest would restore can be lent", PAGE)
    else:
        hp = missing_hp(patient) if known.key == GREAT_HEALING else _hp_for(known, energy) * hp_scale(patient)
        if not heal(scene, patient, hp, cause, PAGE):
            scene.note(patient, why_unhealed(patient), PAGE)


def botch(scene: Scene, who: Character, known: KnownSpell, patient: Character | None) -> None:
    harm = scene.throw(who, d6(1), "injury to the patient", PAGE)
    if patient is not None:
        injure(scene, patient, harm, f"{public_name(who, known.name)} gone wrong", PAGE, treatable=True)
