"""Going without air: suffocation and drowning (p. 110)."""

from bot.rules.alien.dying import start_dying
from bot.rules.alien.effort import EXERTIONS, Acted
from bot.rules.alien.hazards.exposure import Expose
from bot.rules.alien.health import Harm, drop, health, hurt, is_broken
from bot.rules.alien.pools import DicePool
from bot.rules.alien.stats import INTERVAL_NAMES, ROUND, TURN
from bot.rules.alien.trial import Trial, death_roll, stamina_roll
from bot.rules.character import Character, Seen
from bot.rules.events import Modifier
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.text import signed
from bot.rules.timeline import fire


class Airless(Trial):
    """Each roll is one harder. A failure Breaks, and then there is a Death Roll every Round."""

    blocked = frozenset({Ability.HEAL, Ability.CALM})

    made: int = 0

    def interval(self) -> int:
        raise NotImplementedError

    def describe(self, who: Character) -> str:
        if is_broken(who):
            return "a Death Roll each Round"
        penalty = f", next at {signed(-self.made)}" if self.made else ""
        return f"Stamina each {INTERVAL_NAMES[self.interval()]}{penalty}; a failure Breaks"

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return super().blocks(who, what) and (what != Ability.HEAL or not health(who))

    def perilous(self, scene: Scene, who: Character) -> bool:
        return True

    def go_on(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + (ROUND if is_broken(who) else self.interval())

    def settle(self, scene: Scene, who: Character) -> None:
        # However many ways the air is gone, there is one Death Roll a Round, and by preference an open one.
        foremost = who.find(Airless) or who.find(Airless, Seen.ALL)
        if is_broken(who) and self is not foremost and self.held is None:
            self.due, self.waiting = None, False
        elif self.due is None or (self.due > scene.now + ROUND and is_broken(who)):
            self.go_on(scene, who)

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        if is_broken(who):
            return death_roll(scene, who)
        self.made += 1
        return stamina_roll(scene, who, self.name, self.page, Modifier(1 - self.made, "earlier rolls"))

    def fail(self, scene: Scene, who: Character, pool: DicePool) -> None:
        drop(scene, who, self.name, self.page)


class Suffocation(Airless):
    name = "suffocation"
    aliases = ("suffocating",)
    page = "p. 110"

    turn_left: int = 0
    """What remained of the Turn when an exertion forced a roll."""

    def interval(self) -> int:
        return TURN

    def go_on(self, scene: Scene, who: Character) -> None:
        super().go_on(scene, who)
        if self.turn_left and not is_broken(who):
            self.due = scene.now + self.turn_left
        self.turn_left = 0

    def exert(self, scene: Scene, who: Character) -> None:
        if self.due is not None and self.due > scene.now and not is_broken(who):
            self.turn_left = self.due - scene.now
            fire(scene, who, self, attended=not who.state.npc)
            scene.stir(who)

    def notice(self, scene: Scene, who: Character, signal: Acted) -> None:
        if signal.skill in EXERTIONS:
            self.exert(scene, who)


class Drowning(Trial):
    name = "drowning"
    page = "p. 110"
    blocked = frozenset({Ability.HEAL, Ability.CALM})

    def describe(self, who: Character) -> str:
        return "still under water" if is_broken(who) else "Stamina each Round, or 1 damage"

    def go_on(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + ROUND

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        return stamina_roll(scene, who, self.name, self.page)

    def fail(self, scene: Scene, who: Character, pool: DicePool) -> None:
        hurt(scene, who, 1, Harm.BODILY, self.name, self.page)

    def settle(self, scene: Scene, who: Character) -> None:
        if is_broken(who):
            self.due, self.waiting, self.held = None, False, None
            start_dying(scene, who, self.name, TURN)
        elif self.due is None:
            self.go_on(scene, who)


class Suffocate(Expose):
    command = "hazard suffocation"

    def apply(self, scene: Scene, who: Character) -> None:
        self.expose_once(scene, who, Suffocation())


class Drown(Expose):
    command = "hazard drowning"

    def apply(self, scene: Scene, who: Character) -> None:
        self.expose_once(scene, who, Drowning())
