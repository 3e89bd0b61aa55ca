"""Health and stress recover with rest (pp. 99, 104)."""

from bot.rules.alien.effort import Acted
from bot.rules.alien.health import heal, health, missing_health
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.stats import TURN
from bot.rules.alien.stress import change_stress, stress
from bot.rules.character import Activity, Character
from bot.rules.common.activity import TimeWentBy, offer_rest
from bot.rules.condition import Listener, Paced, Phase, Signal
from bot.rules.gametime import BEDTIME, DAWN, HOUR, is_night, until
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.world import Timer


def _can_heal(who: Character) -> bool:
    return health(who) > 0 and missing_health(who) > 0 and who.can(Ability.HEAL)


def _can_calm(who: Character) -> bool:
    return stress(who) > 0 and who.can(Ability.CALM)


def _whole(who: Character) -> bool:
    return not (missing_health(who) or who.state.pools["stress"]) or who.state.dead or is_synthetic(who)


def _hears_banter(scene: Scene, who: Character) -> bool:
    return any(
        other.sheet.trait("banter") and other.is_present and health(other) and other.state.thread == who.state.thread
        for other in scene.characters.values()
        if not other.state.npc
    )


class Rest(Paced):
    name = "recovery"
    phase = Phase.RECOVERY
    shown = False
    standing = True

    def finished(self, who: Character) -> bool:
        return _whole(who)

    def period(self, scene: Scene, who: Character) -> int | None:
        activity = who.state.activity
        # A Turn that ends just at dawn still counts.
        night = activity is Activity.ROUTINE and (is_night(scene.now) or self.due == scene.now)
        resting = night or activity in (Activity.REST, Activity.SLEEP) or not who.can(Ability.WAKE)
        return TURN if resting and health(who) and (_can_heal(who) or _can_calm(who)) else None

    def step(self, scene: Scene, who: Character) -> None:
        if _can_heal(who):
            heal(scene, who, 1, "rest", "p. 99")
        if _can_calm(who):
            banter = _hears_banter(scene, who)
            change_stress(scene, who, -2 if banter else -1, "rest, with Banter" if banter else "rest", "p. 104")

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Acted):
            self.progress, self.pace, self.due = 0, None, None
        elif isinstance(signal, TimeWentBy) and signal.seconds >= HOUR and "health" not in signal.regained:
            self._explain(scene, who)

    def _explain(self, scene: Scene, who: Character) -> None:
        """Say why no Health came back, naming no secret."""
        if not missing_health(who):
            return
        if is_synthetic(who):
            scene.note(who, "regains no Health without /treat repair", "p. 111")
        elif reason := who.why_not(Ability.HEAL, "regains no Health"):
            scene.note(who, reason, "p. 99")
        elif health(who) and self.due is None:
            scene.note(who, "regains no Health: by day that takes rest", "p. 99")
            offer_rest(scene, who)


class Nightfall(Timer):
    """Bedtime or dawn, at which a routine's rest starts or stops."""

    def fall_due(self, scene: Scene) -> None:
        super().fall_due(scene)
        scene.stir_everyone()


class Bedtime(Listener):
    """Keeps a `Nightfall` due for as long as anyone has something to recover."""

    def settle(self, scene: Scene, who: Character) -> None:
        needed = who.state.activity is Activity.ROUTINE and not _whole(who) and (_can_heal(who) or _can_calm(who))
        if needed and not any(isinstance(timer, Nightfall) for timer in scene.world.timers):
            scene.world.timers.append(
                Nightfall(due=scene.now + until(scene.now, DAWN if is_night(scene.now) else BEDTIME))
            )
