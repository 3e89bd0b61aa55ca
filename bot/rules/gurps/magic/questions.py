"""What a caster is asked when a casting is not complete, and the answers on offer."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.combat import are_foes
from bot.rules.decisions import MENU_SIZE, Option
from bot.rules.gurps.magic.book import LEND_ENERGY, RECOVER_ENERGY, KnownSpell, known_spell
from bot.rules.gurps.magic.energy import all_energy
from bot.rules.gurps.magic.healing import points_for
from bot.rules.gurps.magic.lasting import subjects_of
from bot.rules.gurps.magic.order import Order
from bot.rules.gurps.magic.plan import energy_range, in_need
from bot.rules.gurps.magic.upkeep import UPKEEPS
from bot.rules.scene import Scene
from bot.rules.spells import Spell, SpellClass, read_classes
from bot.rules.turns import in_fight
from bot.rules.units import amount

Choices = Iterator[tuple[Option, Order]]

_MOST_SPELLS = 4 * MENU_SIZE
_MOST_SUBJECTS = 2 * MENU_SIZE - 3
_ANY_ENERGY = (*range(1, 13), 15, 20, 30, 0)
_RADII = (1, 2, 3, 4, 5, 7, 10, 20)
_DISTANCES = (0, 1, 2, 3, 4, 5, 7, 10)


def _as_they_stand(*texts: str) -> dict[str, str]:
    return {text: text.capitalize() for text in texts}


# For each field of `Answers`: what it is called, how it is typed, and the usual answers with their labels.
_FACTS: dict[str, tuple[str, str, Mapping[str, str]]] = {
    "classes": (
        "class",
        "class Area",
        _as_they_stand("regular", "area", "information", "missile", "blocking", "special"),
    ),
    "time": ("casting time", "time 4 s", _as_they_stand("1 s", "2 s", "3 s", "5 s", "10 s", "30 s", "1 min", "10 min")),
    "duration": (
        "duration",
        "lasts 5 min",
        _as_they_stand("instant", "10 s", "1 min", "10 min", "1 hour", "1 day", "permanent")
        | {"indefinite": "Until ended"},
    ),
    "resisted": (
        "resistance",
        "resisted by Will-1",
        {key: key for key in ("HT", "Will", "ST", "DX", "IQ")} | {"none": "The GM rules on it"},
    ),
    "upkeep": ("upkeep", "upkeep 12", UPKEEPS),
    "damage": (
        "damage for each point of energy",
        "damage 1d+1 imp",
        _as_they_stand("1d burn", "1d-1 burn", "1d cr", "1d+1 cr", "1d imp", "1d cor") | {"none": "The GM rules on it"},
    ),
}


def _known(who: Character, order: Order) -> KnownSpell:
    return known_spell(who, order.spell, order.told)


def _takes_a_turn(spell: Spell) -> bool:
    return spell.key != RECOVER_ENERGY and read_classes(spell.classes) != (SpellClass.BLOCKING,)


def _spells(scene: Scene, who: Character, order: Order) -> Choices:
    spells = sorted(enumerate(who.sheet.spells), key=lambda pair: pair[1].name)
    spells = [(place, spell) for place, spell in spells if _takes_a_turn(spell)][:_MOST_SPELLS]
    for start in range(0, len(spells), MENU_SIZE):
        page = spells[start : start + MENU_SIZE]
        menu = "Pick a spell" if len(spells) <= MENU_SIZE else f"{page[0][1].name} to {page[-1][1].name}"
        for place, spell in page:
            label = f"{spell.name} {who.sheet.skills[spell.name]}"
            yield Option(str(place), label, menu=menu, detail=str(spell)), replace(order, spell=spell.name)


def _subjects(scene: Scene, who: Character, order: Order) -> Choices:
    known, menu = _known(who, order), "Pick a subject"
    met = [each for each in scene.characters.values() if each.is_present and (each is who or not each.state.unrevealed)]
    near = [each for each in met if in_fight(scene, each) == in_fight(scene, who)]
    foes = tuple(each.id for each in near if are_foes(who, each))
    groups = {"All foes": foes, "All friends": tuple(each.id for each in near if each.id not in foes)}
    for label, group in groups.items() if known.area else ():
        if len(group) > 1:
            yield Option(label[4:], label, menu=menu), replace(order, subjects=group)
    for each in (in_need(scene, who, known) if known.built_in else near)[:_MOST_SUBJECTS]:
        detail = ", ".join(scene.ruleset.combat.glance(each))
        yield Option(f"on-{each.id}", each.name, menu=menu, detail=detail), replace(order, subjects=(each.id,))
    yield Option("nobody", "A thing, a place or someone else", menu=menu), replace(order, subjects=())
    for yards in _DISTANCES:
        if yards != order.yards:
            label = f"{yards} yd" if yards else "Touching"
            yield Option(f"yards-{yards}", label, menu="Change distance"), replace(order, yards=yards)


def _radii(scene: Scene, who: Character, order: Order) -> Choices:
    return ((Option(str(yards), f"Radius {yards} yd"), replace(order, radius=yards)) for yards in _RADII)


def _energies(scene: Scene, who: Character, order: Order) -> Choices:
    known = _known(who, order)
    allowed = energy_range(scene, who, known, next(iter(subjects_of(scene, order.subjects or ())), None))
    if allowed is not None and known.key == LEND_ENERGY:
        allowed = allowed[: max(1, all_energy(who))]
    for energy in _ANY_ENERGY if allowed is None else allowed[:MENU_SIZE]:
        worth = f" ({points_for(known, energy)})" if known.built_in and known.key != LEND_ENERGY else ""
        yield Option(str(energy), f"{energy} energy{worth}"), replace(order, energy=energy)


def _overdraw(scene: Scene, who: Character, order: Order) -> Choices:
    yield Option("anyway", "Cast it anyway"), replace(order, funds=replace(order.funds, overdraw=True))


_CHOICES: dict[str, Callable[[Scene, Character, Order], Choices]] = {
    "spell": _spells,
    "subject": _subjects,
    "radius": _radii,
    "energy": _energies,
    "overdraw": _overdraw,
}


def choices(scene: Scene, who: Character, order: Order, topic: str) -> Choices:
    """Each option, with the order as it would then be."""
    if topic in _CHOICES:
        yield from _CHOICES[topic](scene, who, order)
        return
    for place, (text, label) in enumerate(_FACTS[topic][2].items()):
        answer: dict[str, Any] = {topic: text}
        yield Option(str(place), label), replace(order, told=replace(order.told, **answer))


def _as_written(known: KnownSpell, field: str, called: str) -> str:
    written = getattr(known.written, field, "")
    return f"has “{written}” as the {called} of {known.name}" if written else f"has no {called} for {known.name}"


def prompt(who: Character, order: Order, topic: str) -> str:
    """A phrase to follow the caster's name."""
    if topic == "spell":
        return "casts which spell?" + (
            " Any that is not here takes /cast" if len(who.sheet.spells) > _MOST_SPELLS else ""
        )
    known = _known(who, order)
    if topic in _FACTS:
        called, typed, _ = _FACTS[topic]
        return f"{_as_written(known, topic, called)}. What is it? Press, or add it as in “{typed}”. I will remember"
    each = " for each yard of radius" if known.area else ""
    if topic == "energy" and known.cost is None:
        asked = f"How much energy{each}, before skill lowers it? I will use that until you give another"
        return f"{_as_written(known, 'cost', 'cost')}. {asked}"
    return {
        "subject": f"casts {known.name} on whom, {f'at {amount(order.yards)} yd' if order.yards else 'by touch'}?",
        "radius": f"casts {known.name} over what area?",
        "energy": f"puts how much energy into {known.name}{each}?",
        "overdraw": f"has {who.state.pools['fp']} FP, too few for {known.name}. Each FP below 0 costs 1 HP as well",
    }[topic]
