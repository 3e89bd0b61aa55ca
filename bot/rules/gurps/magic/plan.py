"""One casting worked out in full before anything is rolled or paid (B235-B242)."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.character import Character
from bot.rules.common.effects import Effect
from bot.rules.common.together import Unable
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, Secrecy
from bot.rules.gurps.fatigue.fp import missing_fp
from bot.rules.gurps.magic.book import LEND_ENERGY, KnownSpell, check_answers, known_spell
from bot.rules.gurps.magic.energy import require_energy
from bot.rules.gurps.magic.healing import healing_modifiers, heals, objection
from bot.rules.gurps.magic.lasting import MOST_SPELLS_ON, Terms, spells_on, whole_energy
from bot.rules.gurps.magic.mana import base_skill, discount_at, magery, mana_modifier, require_mana, seconds_at
from bot.rules.gurps.magic.missile import MOST_SECONDS, HeldMissile, damage_of
from bot.rules.gurps.magic.order import Answers, Order, Unanswered
from bot.rules.gurps.magic.resisting import magic_resistance
from bot.rules.gurps.rolls.blind import is_blind
from bot.rules.gurps.rolls.skills import action_tags
from bot.rules.gurps.rolls.success import Skill, require_attempt
from bot.rules.gurps.stats import stat
from bot.rules.scene import Scene
from bot.rules.spells import Lasting, Resistance, SpellClass, read_resistance
from bot.rules.tags import Tag
from bot.rules.turns import in_fight

_MILE = 1760
_LONG_DISTANCES = (200, *(miles * _MILE for miles in (0.5, 1, *(n * 10**power for power in range(7) for n in (3, 10)))))
_CEREMONY_TIME = 10
_TAGS = action_tags("iq", Tag.SKILL)


class Plan(Struct, frozen=True):
    order: Order
    known: KnownSpell
    subjects: list[Character]
    energy: int
    """What the caster puts in, before size, area and skill. It is 0 for a fraction."""
    cost: int
    """What a success costs."""
    seconds: int
    terms: Terms
    resistance: Resistance
    blocking: bool
    modifiers: list[Modifier] = []

    @property
    def skill(self) -> Skill:
        return Skill(self.known.name, self.known.level, _TAGS)

    @property
    def subject(self) -> Character | None:
        return self.subjects[0] if self.subjects else None

    @property
    def answers(self) -> Answers:
        """What is to be remembered."""
        return replace(self.order.told, cost=self.order.energy if self.known.cost is None else None)


def in_need(scene: Scene, who: Character, known: KnownSpell) -> list[Character]:
    """The friends whom a healing spell could help."""
    friends = (each for each in scene.characters.values() if each.is_present and each.state.npc == who.state.npc)
    return [each for each in friends if (each is who or not each.state.unrevealed) and not objection(who, known, each)]


def _unnamed_subjects(scene: Scene, who: Character, order: Order, known: KnownSpell) -> list[Character]:
    """A caster who names nobody means themself only where that can do them nothing but good."""
    if known.missile or order.size is not None:
        return []
    needy = in_need(scene, who, known) if known.built_in else []
    if order.by_taps or needy not in ([], [who]):
        raise Unanswered("subject")
    if known.is_a_boon and not (known.area or order.yards):
        return [who]
    if in_fight(scene, who) and not known.built_in and (known.effect or _is_resisted(known)):
        raise Unanswered("subject")
    return needy


def _is_resisted(known: KnownSpell) -> bool:
    found = read_resistance(known.answers.resisted or known.written.resisted)
    return found is not None and bool(found.attributes)


def _subjects(scene: Scene, who: Character, order: Order, known: KnownSpell) -> list[Character]:
    if order.subjects is None:
        return _unnamed_subjects(scene, who, order, known)
    if any(number not in scene.characters for number in order.subjects):
        raise Refusal("That spell's subject has left the table.")
    subjects = [scene.characters[number] for number in order.subjects]
    if len(subjects) > 1 and not known.area:
        raise Refusal(f"{known.name} has one subject. Only an Area spell has several.")
    for subject in subjects:
        reason = "is dead" if subject.state.dead else "" if subject.is_present else "is out of time"
        if reason := reason or (objection(who, known, subject) if known.built_in else ""):
            raise Refusal(f"{subject.name} {reason}.")
    return subjects


def energy_range(scene: Scene, who: Character, known: KnownSpell, patient: Character | None) -> range | None:
    """The energy that the caster may choose. None where the sheet does not say, and empty for a fraction."""
    cost, talent = known.cost, max(1, magery(who.sheet) or 0)
    if cost is None:
        return None
    if cost.least.denominator > 1:
        return range(0)
    least, most = int(cost.least), int(cost.most)
    if known.key == LEND_ENERGY:
        most = missing_fp(patient) if patient and not patient.state.npc else most
    elif cost.by_magery:
        most *= talent
    elif least < most and least and not most % least:
        # Magery may allow more levels of effect than the spell lists (B237).
        most = max(most, least * talent)
    if known.missile and not in_fight(scene, who):
        held = who.find(HeldMissile)
        most *= held.seconds_left(scene, who) if held else MOST_SECONDS
    return range(least, max(least, most) + 1)


def _energy(scene: Scene, who: Character, order: Order, known: KnownSpell, patient: Character | None) -> int:
    allowed, energy = energy_range(scene, who, known, patient), order.energy
    if allowed is None:
        energy = known.answers.cost if energy is None else energy
    elif energy is None and len(allowed) < 2:
        return allowed.start
    if energy is None:
        raise Unanswered("energy")
    # A footnote to a cost says when it is higher.
    if allowed is None or energy in allowed or ("#" in known.written.cost and energy >= max(1, allowed.start)):
        return energy
    span = f"{allowed.start} to {allowed[-1]}" if len(allowed) > 1 else allowed.start or known.written.cost
    if known.area:
        raise Refusal(f"{known.name} takes {span} energy for each yard of radius. Give its size, as in radius 3.")
    each = " a second" if known.missile and in_fight(scene, who) else ""
    raise Refusal(f"{known.name} takes {span} energy{each}, and not {energy:,}.")


def _scale(order: Order, known: KnownSpell, subject: Character | None) -> int | float:
    if known.area:
        return max(1, order.radius or 1)
    sized = SpellClass.REGULAR in known.classes and known.key != LEND_ENERGY
    return 1 + max(0, stat(subject.sheet, "sm") if subject else order.size or 0) if sized else 1


def _seconds(scene: Scene, who: Character, order: Order, known: KnownSpell, energy: int, full: int) -> int:
    if known.missile:
        allowed = energy_range(scene, who, known, None)
        if in_fight(scene, who) or allowed is None:
            return 1
        held = who.find(HeldMissile)
        left = held.seconds_left(scene, who) if held else MOST_SECONDS
        return min(left, math.ceil(energy * left / max(1, allowed[-1]))) or 1
    listed = known.time.least * (full if known.time.per_energy else 1)
    if order.ceremonial:
        return _CEREMONY_TIME * max(1, listed)
    return seconds_at(base_skill(scene, known.level), listed)


def _terms(scene: Scene, who: Character, order: Order, known: KnownSpell, priced: Terms, *, blocking: bool) -> Terms:
    lasts = Lasting.INSTANT if blocking or known.missile else known.duration
    on_the_clock = lasts not in (Lasting.INSTANT, Lasting.PERMANENT)
    blind = SpellClass.INFORMATION in known.classes or is_blind(scene, who, known.name)
    terms = replace(
        priced,
        on_the_clock=on_the_clock,
        seconds=lasts if isinstance(lasts, int) else None,
        area=known.area,
        blind=blind and not (blocking or known.missile or known.built_in),
        kept=order.kept,
        concentrated=order.concentrated,
        changes=() if blocking else known.effect,
    )
    terms = terms.with_upkeep(known.upkeep) if known.upkeep else terms
    if (order.concentrated and not on_the_clock) or (order.kept and not (terms.seconds and terms.maintainable)):
        raise Refusal(f"{known.name} is not a spell that can be {'kept up' if order.kept else 'concentrated on'}.")
    if order.kept and terms.upkeep is None:
        raise Unanswered("upkeep")
    if on_the_clock and len(spells_on(who)) >= MOST_SPELLS_ON:
        raise Unable(who, f"is at the limit of {MOST_SPELLS_ON} spells on")
    return terms


def _refuse_idle_words(order: Order, known: KnownSpell, *, blocking: bool) -> None:
    aimed = not (blocking or known.missile)
    idle = {
        "a radius": order.radius is not None and not known.area,
        "a size": order.size is not None and (SpellClass.REGULAR not in known.classes or bool(order.subjects)),
        "“unseen”": order.unseen and (not aimed or SpellClass.INFORMATION in known.classes),
        "a ceremony": order.ceremonial and not aimed,
        "HP in a ceremony": order.ceremonial and order.funds.hp != 0,
        "a subject or a distance": blocking and bool(order.subjects or order.yards),
    }
    if words := next((words for words, is_idle in idle.items() if is_idle), ""):
        raise Refusal(f"That casting of {known.name} has no use for {words}.")
    if (order.radius or 0) > limits.NUMBER:
        raise Refusal(f"A radius is at most {limits.NUMBER:,} yd.")


def _modifiers(scene: Scene, who: Character, plan: Plan) -> Iterator[Modifier]:
    order, known, subject = plan.order, plan.known, plan.subject
    yield mana_modifier(scene)
    if SpellClass.INFORMATION in known.classes:
        yield Modifier(-bisect_left(_LONG_DISTANCES, order.yards), "distance")
    elif not known.missile:
        yield Modifier(-math.ceil(round(order.yards, 6)), "distance")
    yield Modifier(-5 if order.unseen else 0, "unseen")
    yield Modifier(-sum(3 if each.terms.concentrated else 1 for each in spells_on(who)), "spells on")
    yield Modifier(-(plan.cost if order.funds.hp is None else order.funds.hp), "HP paid")
    if subject is not None and heals(known):
        yield from healing_modifiers(who, known, subject)
    yield from (Modifier(*typed) for typed in order.modifiers)


def _against_resistance(who: Character, known: KnownSpell, subjects: Sequence[Character]) -> Iterator[Modifier]:
    """It is listed for every NPC, or the lack of it would tell the table something."""
    for subject in subjects if not (known.area or known.missile) else ():
        if subject is not who and (subject.state.npc or magic_resistance(subject)):
            secrecy = Secrecy.WHOLE if subject.state.npc else Secrecy.NONE
            yield Modifier(-magic_resistance(subject), "Magic Resistance", secrecy)


def is_blocking(known: KnownSpell, *, attacked: bool) -> bool:
    """A spell that is "Regular or Blocking" is Blocking only against an attack."""
    return SpellClass.BLOCKING in known.classes and (attacked or SpellClass.REGULAR not in known.classes)


def plan_of(scene: Scene, who: Character, order: Order, *, attacked: bool = False) -> Plan:
    """It changes nothing. What is illegal is refused, and what is missing raises `Unanswered`."""
    known, held = known_spell(who, order.spell, order.told), who.find(HeldMissile)
    require_mana(scene, who)
    if held and not (held.spell == known.name and held.seconds_left(scene, who)):
        reason = "can't enlarge it any more" if held.spell == known.name else "can cast nothing else"
        raise Unable(who, f"is holding {held.spell}, and {reason}. Throw it with /attack, or /cast end {held.spell}")
    check_answers(known, order.told)
    blocking = is_blocking(known, attacked=attacked)
    _refuse_idle_words(order, known, blocking=blocking)
    if order.by_taps and known.area and order.radius is None:
        raise Unanswered("radius")
    subjects = [] if blocking else _subjects(scene, who, order, known)
    subject = subjects[0] if subjects else None
    energy, scale = _energy(scene, who, order, known, subject), _scale(order, known, subject)
    full = whole_energy((energy or (known.cost.least if known.cost else 0)) * scale)
    undiscounted = blocking or order.ceremonial or known.key == LEND_ENERGY
    discount = 0 if undiscounted else discount_at(base_skill(scene, known.level))
    seconds = 0 if blocking else _seconds(scene, who, order, known, energy, full)
    priced = Terms(known.name, cost=full, scale=scale, discount=discount)
    terms = _terms(scene, who, order, known, priced, blocking=blocking)
    if terms.changes and (crowded := [each for each in subjects if len(each.every(Effect)) >= limits.EFFECTS]):
        raise Refusal(f"{crowded[0].name} is at the limit of {limits.EFFECTS} effects.")
    opposed = not (order.willing or known.missile) and any(each is not who for each in subjects)
    resistance = known.resistance if opposed else Resistance()
    if known.missile:
        damage_of(who.sheet, known)
    cost = held.cost_of(energy) if held else max(0, full - discount)
    plan = Plan(order, known, subjects, energy, cost, seconds, terms, resistance, blocking)
    modifiers = [each for each in _modifiers(scene, who, plan) if each.value]
    plan = replace(plan, modifiers=[*modifiers, *_against_resistance(who, known, subjects)])
    if not held:
        require_attempt(scene, who, plan.skill, plan.modifiers)
    if not order.ceremonial:
        require_energy(who, cost, order.funds)
    return plan
