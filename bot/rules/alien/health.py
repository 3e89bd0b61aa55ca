"""Health, armour and being Broken (pp. 98-99). All damage goes through `hurt`."""

from enum import Enum
from typing import Literal

from bot.rules.alien.nature import Bodily, is_synthetic
from bot.rules.alien.pools import count_sixes
from bot.rules.alien.stats import TURN, stats
from bot.rules.alien.stress import change_stress
from bot.rules.character import Character, Seen
from bot.rules.condition import Paced, Phase, Signal
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Quantity

PAGE = "p. 98"


class Harm(Enum):
    STATED = "a loss given by hand, which nothing reduces"
    ATTACK = "an attack"
    VIOLENT = "a fall, a blast, fire or acid"
    RADIATION = "radiation"
    BODILY = "something that only flesh suffers"


class Hurt(Signal):
    """Health has been lost, and its consequences applied."""

    lost: int
    harm: Harm
    damage: int = 0
    """All that told, which may be more than the Health that was left."""
    fire: bool = False


class Breaking(Signal):
    """The character is about to lose their last Health."""


class CriticallyHit(Signal):
    """A critical injury is due: this one, or else one that is rolled."""

    number: int | None = None
    by_killer: bool = False


class Broken(Paced, Bodily):
    name = "Broken"
    page = PAGE
    phase = Phase.RECOVERY
    blocked = frozenset({Ability.ACT})
    addable = False
    gm_only = True

    def describe(self, who: Character) -> str:
        return "can only crawl; no skill rolls"

    def period(self, scene: Scene, who: Character) -> int | None:
        return None if not who.can(Ability.HEAL) or not who.can(Ability.RISE) else TURN

    def step(self, scene: Scene, who: Character) -> None:
        heal(scene, who, 1, "gets up unaided", "p. 99")

    def settle(self, scene: Scene, who: Character) -> None:
        if health(who):
            scene.end(who, self)
        else:
            super().settle(scene, who)

    def relieve(self, scene: Scene, who: Character) -> None:
        heal(scene, who, 1)
        scene.end(who, self)


def health(who: Character) -> int:
    return who.state.pools["health"]


def missing_health(who: Character) -> int:
    return stats(who.sheet)["health"] - health(who)


def is_broken(who: Character) -> bool:
    """A synthetic at 0 Health keeps working, and a creature has a table of its own."""
    return health(who) <= 0 and not (who.sheet.creature or is_synthetic(who))


def heal(scene: Scene, who: Character, amount: int, cause: str = "", page: str = "") -> int:
    gained = max(0, min(amount, missing_health(who)))
    scene.change_pool(who, "health", gained, cause, page)
    return gained


def collapse(scene: Scene, who: Character) -> None:
    """Mark a human at 0 Health as Broken."""
    if is_broken(who) and who.find(Broken, Seen.ALL) is None:
        with scene.openly():
            scene.attach(who, Broken())
        scene.turning_point(who, "Broken")


def is_spared(scene: Scene, harm: Harm) -> bool:
    """Whether synthetics are spared this kind of harm."""
    return harm is Harm.BODILY or (harm is Harm.RADIATION and not scene.options.synthetic_radiation)


def _shrugs_off(scene: Scene, who: Character, damage: int, harm: Harm) -> bool:
    """A secret android may be revealed by a blow that would Break it, and then prove immune."""
    if 0 < health(who) <= damage:
        scene.signal(who, Breaking())
    return is_spared(scene, harm) and is_synthetic(who)


def drop(scene: Scene, who: Character, cause: str, page: str) -> None:
    """Go straight to 0 Health. That is not damage, so it brings no stress and no injury."""
    if _shrugs_off(scene, who, health(who), Harm.BODILY):
        return
    lost = health(who)
    scene.change_pool(who, "health", -lost, cause, page)
    collapse(scene, who)
    scene.signal(who, Hurt(lost, Harm.BODILY, lost))


ArmourUse = Literal["whole", "halved", "doubled", "ignored"]


def armour_of(who: Character, *, fire: bool = False) -> int:
    against_fire = who.sheet.creature.fire_armour if fire and who.sheet.creature else None
    worn = stats(who.sheet)["armour"] if against_fire is None else against_fire
    return max(0, worn + who.adjustment(Quantity.ARMOUR))


def through_armour(
    scene: Scene, who: Character, damage: int, use: ArmourUse = "whole", *, cover: int = 0, fire: bool = False
) -> int:
    """The damage that is left after the armour roll."""
    if damage <= 0 or use == "ignored":
        return max(0, damage)
    rating = cover + armour_of(who, fire=fire)
    dice = {"whole": rating, "halved": (rating + 1) // 2, "doubled": 2 * rating}[use]
    label = ("Armour and cover" if cover else "Armour") + ("" if use == "whole" else f", {use}")
    return max(0, damage - count_sixes(scene, who, label, dice, PAGE))


def _injures(scene: Scene, who: Character, harm: Harm, breaks: bool) -> bool:
    if who.sheet.creature:
        return False
    if harm in (Harm.STATED, Harm.ATTACK):
        return True
    if is_synthetic(who):
        return breaks or harm is Harm.VIOLENT
    setting = scene.options.hazard_injuries
    return setting != "none" if harm is Harm.VIOLENT else breaks and setting == "all"


def hurt(
    scene: Scene,
    who: Character,
    damage: int,
    harm: Harm,
    cause: str = "",
    page: str = "",
    injury: int | None = None,
    *,
    fire: bool = False,
    by_killer: bool = False,
) -> int:
    """Apply damage that is past any armour, and return how much told. `injury` replaces the roll for one."""
    if damage > 0 and harm is not Harm.STATED and who.sheet.trait("resilient"):
        damage -= count_sixes(scene, who, "Resilient", stats(who.sheet)["strength"], PAGE)
    if damage <= 0 or who.state.dead or _shrugs_off(scene, who, damage, harm):
        return 0
    lost = min(damage, health(who))
    with scene.openly():
        scene.change_pool(who, "health", -lost, cause, page)
        if not lost:
            scene.note(who, "is hurt again at 0 Health")
        change_stress(scene, who, 1, "damage")
        collapse(scene, who)
        if not health(who) and _injures(scene, who, harm, breaks=lost > 0):
            scene.signal(who, CriticallyHit(injury, by_killer))
        scene.signal(who, Hurt(lost, harm, damage, fire))
    return damage
