"""All loss and recovery of FP passes through here (B426-B427)."""

from bot.rules.character import Activity, Character
from bot.rules.condition import Paced, Phase, Signal
from bot.rules.gametime import MINUTE
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet, per_sheet
from bot.rules.tags import Ability, Quantity
from bot.rules.turns import in_fight

AT_REST = (Activity.REST, Activity.SLEEP)
BUSY = (Activity.WORK, Activity.HIKE)


def missing_fp(who: Character) -> int:
    return max(0, stat(who.sheet, "fp") - who.state.pools["fp"])


class Exerted(Signal):
    """The character has kept up a feat for so long, which the clock does not count."""

    seconds: int


def is_busy(who: Character) -> bool:
    """Whether the character is working or hiking just now, and not halted."""
    return who.state.activity in BUSY and who.can(Ability.TOIL)


def is_resting(scene: Scene, who: Character) -> bool:
    return not is_busy(who) and not in_fight(scene, who)


def ordinary_loss(who: Character) -> int:
    """The missing FP that rest restores."""
    return max(0, missing_fp(who) - sum(who.state.held.values()))


def can_recover(who: Character) -> bool:
    """Whether a rest would restore any FP."""
    return ordinary_loss(who) > 0 and who.can(Ability.REST)


def rest_per_fp(who: Character) -> int:
    """In seconds."""
    trait = who.sheet.trait
    return (5 if trait("fit") or trait("very fit") else 20 if trait("very unfit") else 10) * MINUTE


@per_sheet
def _recover_energy_level(sheet: Sheet) -> int:
    return max((sheet.skills[spell.name] for spell in sheet.spells if spell.key == "recover energy"), default=0)


def recover_energy(scene: Scene, who: Character) -> int | None:
    """The seconds of rest in which the spell Recover Energy restores 1 FP, if it does (B248)."""
    level = _recover_energy_level(who.sheet)
    if level < 15 or scene.options.mana in ("none", "low"):
        return None
    return (2 if level >= 20 else 5) * MINUTE


class Steady(Paced, kw_only=True):
    """Its steps come by the thousand and only move FP, so a step does not by itself make every condition settle."""

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + self.pace if self.pace else None
        self.step(scene, who)


class Stamina(Steady):
    """Ordinary FP come back with rest (B427)."""

    name = "1 FP"
    phase = Phase.RECOVERY
    shown = False
    standing = True

    half_lost: bool = False
    """The Very Fit lose FP by halves."""
    veiled: tuple[str, ...] = ()
    """Causes of held FP that the table does not know."""

    def finished(self, who: Character) -> bool:
        return not ordinary_loss(who)

    def settle(self, scene: Scene, who: Character) -> None:
        held = who.state.held
        if self.veiled or (held and sum(held.values()) > missing_fp(who)):
            # A pool that was set by hand may leave less missing than is held.
            room = missing_fp(who)
            for cause in list(held):
                held[cause] = min(held[cause], room)
                room -= held[cause]
                if not held[cause]:
                    del held[cause]
            self.veiled = tuple(cause for cause in self.veiled if cause in held)
        super().settle(scene, who)

    def period(self, scene: Scene, who: Character) -> int | None:
        if not (is_resting(scene, who) and who.can(Ability.REST)):
            return None
        return recover_energy(scene, who) or rest_per_fp(who)

    def step(self, scene: Scene, who: Character) -> None:
        restore(scene, who, 1, "rest", "B427")


def _cost(who: Character, amount: int, *, exertion: bool) -> int:
    if exertion:
        amount += who.adjustment(Quantity.EXERTION_COST)
    return 2 * amount if who.sheet.trait("unfit") or who.sheet.trait("very unfit") else amount


def effort_cost(who: Character, amount: int) -> int:
    """The most that an effort worth `amount` FP would take, as the character is now."""
    cost = _cost(who, amount, exertion=True)
    return -(-cost // 2) if who.sheet.trait("very fit") else cost


def _spill(who: Character, amount: int) -> int:
    return max(0, amount - max(0, who.state.pools["fp"]))


def could_kill_by_fatigue(who: Character, amount: int, *, exertion: bool = False) -> bool:
    """Whether losing this many FP would force a roll against death. For `Condition.perilous`."""
    spill = _spill(who, _cost(who, amount, exertion=exertion))
    return spill > 0 and could_kill(who, spill)


def tire(
    scene: Scene,
    who: Character,
    amount: int,
    cause: str = "",
    page: str = "",
    *,
    held_by: str = "",
    exertion: bool = False,
    exact: bool = False,
    harmless: bool = False,
) -> None:
    """Lose FP, with every consequence. Rest does not restore FP `held_by` a cause, until `restore` or `release`.

    `exertion` marks FP spent on effort. Fitness changes the loss unless it is `exact`. A `harmless` loss stops at
    0 FP, and so never injures.
    """
    if amount <= 0 or who.state.dead:
        return
    stamina = who.find(Stamina) or Stamina()
    if not exact:
        amount = _cost(who, amount, exertion=exertion)
        if who.sheet.trait("very fit"):
            amount, half = divmod(amount + stamina.half_lost, 2)
            stamina.half_lost = bool(half)
            scene.stir(who)
    full, before = stat(who.sheet, "fp"), who.state.pools["fp"]
    if harmless:
        amount = min(amount, max(0, before))
    spill = _spill(who, amount)
    lost = max(0, min(amount, before + full))
    scene.change_pool(who, "fp", -lost, cause, page)
    if held_by and lost:
        who.state.held[held_by] = who.state.held.get(held_by, 0) + lost
        others = tuple(each for each in stamina.veiled if each != held_by)
        stamina.veiled = (*others, held_by) if scene.hidden or scene.visibility.masked else others
    if (before - lost) * 3 < full <= before * 3:
        scene.turning_point(who, "below a third of FP")
    injure(scene, who, spill, cause or "fatigue past 0 FP", "B426")


def restore(scene: Scene, who: Character, amount: int, cause: str = "", page: str = "", *, held_by: str = "") -> int:
    """Regain FP lost to `held_by`, or else ordinary ones, and return how many."""
    held, missing = who.state.held, missing_fp(who)
    gained = max(0, min(amount, missing, held.get(held_by, 0) if held_by else missing - sum(held.values())))
    if held_by and (left := held.pop(held_by, 0) - gained):
        held[held_by] = left
    scene.change_pool(who, "fp", gained, "" if held_by and is_veiled(who, held_by) else cause, page)
    return gained


def release(scene: Scene, who: Character, held_by: str) -> None:
    """Turn the FP lost to a cause into ordinary ones, as warmth does for cold."""
    who.state.held.pop(held_by, None)
    scene.stir(who)


def is_veiled(who: Character, cause: str) -> bool:
    return any(cause in stamina.veiled for stamina in who.every(Stamina))


def held_figures(who: Character) -> list[str]:
    """The FP that rest alone will not restore, by each cause that is no secret."""
    return [f"{lost} FP lost to {cause}" for cause, lost in who.state.held.items() if not is_veiled(who, cause)]
