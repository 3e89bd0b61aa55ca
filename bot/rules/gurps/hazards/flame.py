"""Flames, catching fire and putting it out (B433-B434)."""

from typing import Literal

from bot.rules.character import Character, Seen
from bot.rules.condition import Listener, Paced, Phase
from bot.rules.dice import Dice, d6
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.body import AREA
from bot.rules.gurps.damage.hit import Struck, could_kill_by_hit, hit
from bot.rules.gurps.damage.wounding import protection
from bot.rules.gurps.hazards.cold import Cold, ThermalShock
from bot.rules.gurps.hazards.exposure import Soaked, expose, is_nimble
from bot.rules.gurps.hazards.impact import engulf
from bot.rules.gurps.hazards.suffocation import Drowning
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.treatment import Treatment
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability, RollContext, Tag
from bot.rules.turns import in_fight

_PART_ALIGHT, _ALL_ALIGHT = 3, 10
_BY_DX = RollContext(frozenset({Tag.DX}))


class Fire(Paced, kw_only=True):
    """It burns every second."""

    page = "B434"

    def clumsiness(self) -> int:
        return 0

    def dice(self) -> Dice:
        raise NotImplementedError

    def _can_harm(self, who: Character) -> bool:
        return protection(who, AREA, "burn")[0] < self.dice().highest

    def describe(self, who: Character) -> str:
        if not self._can_harm(who):
            return f"{self.dice()} burning can't pass the armour"
        return f"{self.dice()} burning a second" + (f", DX −{-by}" if (by := self.clumsiness()) else "")

    def modifier(self, who: Character, roll: RollContext) -> int:
        return self.clumsiness() if Tag.DX in roll.tags and self.felt and self._can_harm(who) else 0

    def period(self, scene: Scene, who: Character) -> int | None:
        return 1 if self._can_harm(who) else None

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_hit(who, self.dice().highest, "burn", location=AREA)

    def step(self, scene: Scene, who: Character) -> None:
        engulf(scene, who, self.dice(), "burn", self.title, self.page)


class Flames(Fire):
    name = "fire"
    page = "B433"

    intensity: int = 0
    """Dice a second, or 0 for an ordinary fire."""

    @property
    def title(self) -> str:
        return "in flames"

    def dice(self) -> Dice:
        return d6(self.intensity) if self.intensity else d6(1, -1)


class Alight(Fire, kw_only=True):
    """Something that the character wears or holds, which goes out under water."""

    def period(self, scene: Scene, who: Character) -> int | None:
        # A roll to put it out that waits for its player still comes before this second's damage.
        return None if any(beating.waiting for beating in who.every(BeatingFlames)) else super().period(scene, who)

    def settle(self, scene: Scene, who: Character) -> None:
        if _is_immersed(who):
            scene.end(who, self)
            return
        if self.felt:
            scene.ensure(who, BeatingFlames)
        super().settle(scene, who)

    def notice(self, scene: Scene, who: Character, signal: Soaked) -> None:
        scene.end(who, self)


class Burning(Alight):
    name = "burning"
    aliases = ("on fire",)

    wholly: bool = False

    @property
    def title(self) -> str:
        return "all clothes burning" if self.wholly else "clothes burning"

    def clumsiness(self) -> int:
        return -3 if self.wholly else -2

    def dice(self) -> Dice:
        return d6(1, -1 if self.wholly else -4)


class BurningShield(Alight):
    name = "shield burning"

    def clumsiness(self) -> int:
        return -2

    def dice(self) -> Dice:
        return d6(1, -5)


def _all_alight(who: Character) -> Burning | None:
    return next((fire for fire in who.every(Burning) if fire.wholly), None)


def _spared(who: Character) -> Modifier:
    """The penalty for being wholly alight spares the victim's own roll to put it out."""
    fire = _all_alight(who)
    return Modifier(-fire.modifier(who, _BY_DX) if fire else 0, "putting it out")


class BeatingFlames(Paced):
    """Outside a fight, where it would cost a turn, anyone who is alight keeps trying to put it out."""

    name = "to beat out the flames"
    page = "B434"
    # Ahead of the same second's damage.
    phase = Phase.CONSEQUENCE
    rolls = True
    shown = False

    def period(self, scene: Scene, who: Character) -> int | None:
        if in_fight(scene, who) or who.find(Flames) or not is_nimble(who):
            return None
        return 3 if _all_alight(who) else 1

    def settle(self, scene: Scene, who: Character) -> None:
        if who.find(Alight, Seen.FELT):
            super().settle(scene, who)
        else:
            scene.end(who, self)

    def step(self, scene: Scene, who: Character) -> None:
        # As a forced roll it is spared the shock of each second's burn, which would let a sleeve kill one in twenty.
        fires = [] if _all_alight(who) else who.every(Alight, Seen.FELT)
        clumsiness = Modifier(min((fire.modifier(who, _BY_DX) for fire in fires), default=0), "the flames")
        if resist(scene, who, "dx", self.name, clumsiness, page=self.page).success:
            scene.note(who, "beats out the flames", self.page)
            _put_out(scene, who)


def _is_immersed(who: Character) -> bool:
    return bool(who.find(ThermalShock) or who.find(Drowning))


def _is_wet(who: Character) -> bool:
    return _is_immersed(who) or any(cold.wet for cold in who.every(Cold))


def _put_out(scene: Scene, who: Character) -> None:
    for fire in who.every(Alight, Seen.ALL):
        scene.end(who, fire)


def _offer_to_extinguish(scene: Scene, who: Character) -> None:
    scene.offer(who, f"{who.name}: put out the fire", Extinguish(by=who.name))


def catch_fire(scene: Scene, who: Character, *, wholly: bool) -> bool:
    """Whether the fire has spread. Burning clothes can't be kept secret."""
    alight = who.find(Burning)
    if alight and (alight.wholly or not wholly):
        return False
    with scene.openly():
        if alight:
            scene.end(who, alight)
        scene.attach(who, Burning(wholly=wholly))
        _offer_to_extinguish(scene, who)
    scene.turning_point(who, "caught fire")
    return True


class Clothes(Listener):
    """A hit of enough burning damage, counted before DR, sets them alight."""

    def notice(self, scene: Scene, who: Character, signal: Struck) -> None:
        if signal.damage_type == "burn" and (not _is_wet(who)):
            heat = signal.basic // 10 if signal.tight_beam else signal.basic
            if heat >= _PART_ALIGHT:
                catch_fire(scene, who, wholly=heat >= _ALL_ALIGHT)


class Burn(Procedure):
    command = "hazard fire"

    kind: Literal["flames", "passing", "incendiary", "clothes", "all clothes", "shield"] = "flames"
    intensity: int | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        if self.intensity and self.kind not in ("flames", "passing"):
            raise Refusal("Only the kinds “flames” and “passing” take an intensity.")
        if self.kind == "flames":
            expose(scene, who, Flames, intensity=self.intensity or 0)
        elif self.kind == "passing":
            engulf(scene, who, d6(self.intensity) if self.intensity else d6(1, -3), "burn", "flames", Flames.page)
        elif self.kind == "incendiary":
            hit(scene, who, 1, "burn", cause="incendiary", page=Flames.page)
        elif self.kind == "shield":
            expose(scene, who, BurningShield)
        elif not catch_fire(scene, who, wholly=self.kind == "all clothes"):
            scene.note(who, "is already alight", Burning.page)


class Extinguish(Treatment):
    command = "treat extinguish"
    by_hands = False

    water: bool = False

    def apply(self, scene: Scene, who: Character) -> None:
        if self.water:
            if self.by or not (scene.caller.is_gm or is_nimble(who)):
                self.healer(scene)
            scene.note(who, "is doused", Fire.page)
            scene.signal(who, Soaked())
        elif self._beats_out(scene, who, who.every(Alight, Seen.FELT)):
            _put_out(scene, who)

    def _beats_out(self, scene: Scene, who: Character, fires: list[Alight]) -> bool:
        alone = self.by is None and scene.caller.is_gm and who.can(Ability.ACT)
        helper = who if alone else self.healer(scene)
        time = "three Ready maneuvers" if _all_alight(who) else "one Ready maneuver"
        scene.note(helper, f"fights the flames for {time}")
        rolled = self.roll(scene, helper, "DX", *([_spared(who)] if helper is who else []), page=Fire.page)
        if rolled and not rolled.success and helper is who and any(not fire.secret for fire in fires):
            _offer_to_extinguish(scene, who)
        return bool(rolled and rolled.success)
