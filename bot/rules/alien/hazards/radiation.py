"""Radiation (p. 110). Rads that the table knows of are counters; those of a secret source are a condition."""

from collections.abc import Iterable

from bot.rules.alien.hazards.exposure import Expose
from bot.rules.alien.health import Harm, health, hurt, is_broken, is_spared
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.pools import DicePool, count_ones, count_sixes
from bot.rules.alien.stats import INTERVAL_NAMES, ROUND, SHIFT, TURN
from bot.rules.alien.synthetics import shutdown
from bot.rules.alien.trial import Trial, death_roll
from bot.rules.character import Character, Seen
from bot.rules.condition import Paced, Phase
from bot.rules.errors import Refusal
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.text import choose, clean, counted

PAGE = "p. 110"
_LEVELS = {"weak": SHIFT, "strong": TURN, "extreme": ROUND}
_MOST_AT_ONCE = 100


def _known_rads(who: Character) -> int:
    return who.state.pools.get("rads", 0) + who.state.pools.get("permanent_rads", 0)


def _hidden_rads(who: Character) -> int:
    return sum(hidden.rads + hidden.permanent for hidden in who.every(HiddenRads, Seen.ALL))


def _change(scene: Scene, who: Character, key: str, change: int, cause: str = "") -> None:
    who.state.pools.setdefault(key, 0)
    scene.change_pool(who, key, change, cause, PAGE)


def _stays(scene: Scene, who: Character) -> bool:
    """A Rad that is about to heal stays for good on a 1."""
    return bool(count_ones(scene, who, "Healing a Rad", 1, PAGE))


class Shedding(Paced):
    name = "healing a Rad"
    phase = Phase.RECOVERY
    shown = False
    standing = True

    def finished(self, who: Character) -> bool:
        return not who.state.pools.get("rads")

    def period(self, scene: Scene, who: Character) -> int | None:
        return None if not who.can(Ability.SHED_RADS) else SHIFT

    def step(self, scene: Scene, who: Character) -> None:
        stays = _stays(scene, who)
        _change(scene, who, "rads", -1)
        _change(scene, who, "permanent_rads", int(stays))


class HiddenRads(Paced):
    name = "hidden Rads"
    page = PAGE
    phase = Phase.RECOVERY
    addable = False

    rads: int = 1
    permanent: int = 0

    def describe(self, who: Character) -> str:
        return counted(self.rads, "Rad") + (f" and {self.permanent} permanent" if self.permanent else "")

    def finished(self, who: Character) -> bool:
        return not self.rads

    def period(self, scene: Scene, who: Character) -> int | None:
        return None if who.find(Radiation, Seen.ALL) or who.state.pools.get("rads") else SHIFT

    def step(self, scene: Scene, who: Character) -> None:
        self.rads -= 1
        self.permanent += _stays(scene, who)
        if not (self.rads or self.permanent):
            scene.end(who, self)

    def settle(self, scene: Scene, who: Character) -> None:
        if self.secret:
            super().settle(scene, who)
        elif self in who.conditions:
            scene.end(who, self)
            _change(scene, who, "rads", self.rads)
            _change(scene, who, "permanent_rads", self.permanent)


class Radiation(Trial):
    name = "radiation"
    page = PAGE
    blocked = frozenset({Ability.HEAL, Ability.SHED_RADS})

    every: int = TURN

    @property
    def rolls(self) -> bool:  # type: ignore[override]
        """Its only roll is the Death Roll, which is perilous and so waits anyway."""
        return False

    def spares(self, scene: Scene, who: Character) -> str:
        return super().spares(scene, who) if is_spared(scene, Harm.RADIATION) else ""

    def describe(self, who: Character) -> str:
        dying = ", and a Death Roll with it" if is_broken(who) else ""
        return f"1 Rad each {INTERVAL_NAMES[self.every]}{dying}; no healing"

    def perilous(self, scene: Scene, who: Character) -> bool:
        return _known_rads(who) + _hidden_rads(who) + 1 >= health(who)

    def revealed(self, scene: Scene, who: Character) -> None:
        for hidden in who.every(HiddenRads, Seen.ALL):
            scene.reveal(who, hidden)

    def go_on(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + self.every

    def settle(self, scene: Scene, who: Character) -> None:
        # At 0 Health only an attack harms a synthetic (p. 111), so the rolls wait until it is repaired.
        if is_synthetic(who) and not health(who) and self.shown:
            self.due, self.waiting = None, False
        elif self.due is None:
            self.go_on(scene, who)

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        if shutdown(who):
            scene.end(who, self)
            return None
        was_broken = is_broken(who)
        hurt(scene, who, self._gain_rad(scene, who), Harm.RADIATION, "radiation", PAGE)
        return death_roll(scene, who) if was_broken and not who.state.dead else None

    def _gain_rad(self, scene: Scene, who: Character) -> int:
        """Returns the damage."""
        if not self.secret:
            _change(scene, who, "rads", 1)
            damage = count_sixes(scene, who, "Rads", _known_rads(who), PAGE)
            with scene.secretly():
                return damage + count_sixes(scene, who, "hidden Rads", _hidden_rads(who), PAGE)
        if (hidden := who.find(HiddenRads, Seen.ALL)) is None:
            scene.attach(who, HiddenRads())
        else:
            hidden.rads += 1
            scene.stir(who)
        total = _known_rads(who) + _hidden_rads(who)
        return count_sixes(scene, who, f"{counted(total, 'Rad')} in all", total, PAGE)


class Flash(Radiation):
    """Several Rads at once, rolled one by one."""

    name = "a dose of radiation"
    phase = Phase.CONSEQUENCE
    blocked = frozenset()
    shown = False
    stacks = True

    left: int = 1

    def go_on(self, scene: Scene, who: Character) -> None:
        self.due, self.left = scene.now, self.left - 1
        if self.left < 0:
            scene.end(who, self)


class Irradiate(Expose):
    command = "hazard radiation"
    lengthy = True

    dose: str

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return _LEVELS

    def _at_once(self) -> int:
        count = clean(self.dose).lower().removesuffix("s").removesuffix("rad").strip().removeprefix("+")
        if count.isdecimal() and not 1 <= int(count) <= _MOST_AT_ONCE:
            raise Refusal(f"A dose is weak, strong, extreme, or 1 to {_MOST_AT_ONCE} Rads at once.")
        return int(count) if count.isdecimal() else 0

    def apply(self, scene: Scene, who: Character) -> None:
        if count := self._at_once():
            scene.attach(who, Flash(left=count))
            return
        every = _LEVELS[choose(self.dose, _LEVELS, "level of radiation")]
        if (older := self.expose(scene, who, Radiation(every=every))) is not None:
            older.every, older.due = every, min(older.due or scene.now, scene.now + every)
            scene.note(who, "is still exposed to radiation", PAGE, older.describe(who))
