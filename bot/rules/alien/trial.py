"""A roll that a condition forces, which its player may get the chance to push before it counts."""

from __future__ import annotations

from bot.rules.alien.effort import improve, roll_pool, ways_to_improve
from bot.rules.alien.health import health, is_broken
from bot.rules.alien.nature import Bodily
from bot.rules.alien.pools import DicePool
from bot.rules.alien.skills import skill_pool, unstressed
from bot.rules.character import Character
from bot.rules.common.death import kill
from bot.rules.condition import ConditionRef, Listener
from bot.rules.decisions import AboutCondition, Option, leave_waiting
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.timeline import fire


def stamina_pool(who: Character, against: str, page: str, *given: Modifier) -> DicePool:
    pool = skill_pool(who, "Stamina", given)
    pool.label, pool.page = f"Stamina against {against}", page
    return pool


def stamina_roll(scene: Scene, who: Character, against: str, page: str, *given: Modifier) -> DicePool:
    return roll_pool(scene, who, stamina_pool(who, against, page, *given))


def death_roll(scene: Scene, who: Character) -> DicePool:
    """Stamina with no Stress dice and no push (p. 99)."""
    pool = unstressed(skill_pool(who, "Stamina"))
    pool.label, pool.page, pool.deadly = "Death Roll", "p. 99", True
    return roll_pool(scene, who, pool)


class Trial(Bodily):
    """When its player pressed for the roll and it failed, it stays pending until they push it or accept it."""

    held: DicePool | None = None
    gifts: int = 0
    """Successes that friends have passed to the coming roll."""

    @property
    def rolls(self) -> bool:  # type: ignore[override]
        return not self.easing

    def roller(self, scene: Scene, who: Character) -> Character:
        return who

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        """Do whatever comes before the verdict. None means that no roll was needed."""
        raise NotImplementedError

    def fail(self, scene: Scene, who: Character, pool: DicePool) -> None:
        """Apply a failure. A failed Death Roll is dealt with already."""

    def kills_on_failure(self, who: Character) -> bool:
        """Whether `fail` would kill, although the roll is no Death Roll."""
        return False

    def succeed(self, scene: Scene, who: Character) -> None:
        """Apply a success."""

    def go_on(self, scene: Scene, who: Character) -> None:
        """Set the next `due`, whatever the result."""
        raise NotImplementedError

    def begin(self, scene: Scene, who: Character) -> None:
        self.go_on(scene, who)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return not self.easing and health(who) <= 1

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.easing:
            scene.end(who, self)
        else:
            self._conclude(scene, who, self._roll(scene, who))

    def attend(self, scene: Scene, who: Character) -> None:
        if self.easing:
            scene.end(who, self)
            return
        pool = self._roll(scene, who)
        if pool is not None and not pool.succeeded and ways_to_improve(self.roller(scene, who), pool):
            self.held, self.due = pool, scene.now
            leave_waiting(scene, who, self, FailedRoll)
            return
        if pool is not None:
            self._offer_stunts(scene, who, pool)
        self._conclude(scene, who, pool)

    def _roll(self, scene: Scene, who: Character) -> DicePool | None:
        pool, self.held = self.held or self.make_roll(scene, who), None
        if pool is not None and self.gifts:
            failed = not pool.succeeded
            pool.bought, self.gifts = pool.bought + self.gifts, 0
            if failed and pool.succeeded:
                scene.note(who, "succeeds after all, by a friend's six", "pp. 58-64")
        return pool

    def _conclude(self, scene: Scene, who: Character, pool: DicePool | None) -> None:
        if pool is not None and pool.succeeded:
            self.succeed(scene, who)
        elif pool is not None and pool.deadly:
            kill(scene, who)
        elif pool is not None:
            self.fail(scene, who, pool)
        if self in who.conditions:
            self.go_on(scene, who)

    def _offer_stunts(self, scene: Scene, who: Character, pool: DicePool) -> None:
        """A spare six on Stamina or Mobility can go to a friend in the same plight."""
        spare = 0 if pool.deadly or pool.opposed else max(0, pool.successes - pool.bought - pool.needed)
        friends = [
            (friend, trial)
            for friend in scene.characters.values()
            for trial in friend.every(type(self), exactly=True)
            if trial.waiting and friend.is_present and not is_broken(friend)
        ]
        # One button can be pressed once, so each spare six gets one.
        for friend, trial in friends[:spare]:
            scene.offer(who, f"Give {friend.name} a success", Stunt(friend.id, trial.ref, trial.due), naming=[friend])


class FailedRoll(AboutCondition):
    """Its roller may push it or buy a success. Until then it stands, and nothing else can take it away."""

    name = "failed roll"
    made = True

    def _trial(self, who: Character) -> Trial:
        trial = self.condition(who)
        return trial if isinstance(trial, Trial) else Trial()

    def _pool(self, who: Character) -> DicePool:
        return self._trial(who).held or DicePool()

    def chooser(self, scene: Scene, who: Character) -> Character:
        return self._trial(who).roller(scene, who)

    def _is_fatal(self, who: Character) -> bool:
        return self._pool(who).deadly or self._trial(who).kills_on_failure(who)

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return self._is_fatal(who) or super().could_kill(scene, who)

    def options(self, scene: Scene, who: Character) -> list[Option]:
        accept = Option("accept", f"Accept: {who.name} dies" if self._is_fatal(who) else "Accept", main=True)
        return [*ways_to_improve(self.chooser(scene, who), self._pool(who)), accept]

    def announce(self, scene: Scene, who: Character) -> None:
        cost = ", which is fatal" if self._is_fatal(who) else ""
        scene.note(self.chooser(scene, who), f"can still improve the failed roll, or accept it{cost}")

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        if option == "accept":
            scene.note(self.chooser(scene, who), "accepts the roll")
        else:
            improve(scene, self.chooser(scene, who), self._pool(who), option)
        fire(scene, who, self.condition(who), attended=option != "accept")

    def take_default(self, scene: Scene, who: Character) -> None:
        fire(scene, who, self.condition(who))


class HeldRolls(Listener):
    """A character's export has a failed roll, but not the decision on it."""

    def settle(self, scene: Scene, who: Character) -> None:
        for trial in who.conditions:
            if isinstance(trial, Trial) and trial.held and not trial.waiting and trial.due == scene.now:
                leave_waiting(scene, who, trial, FailedRoll)


class Stunt(Procedure):
    friend: int
    trial: ConditionRef
    due: int | None

    def apply(self, scene: Scene, who: Character) -> None:
        friend = scene.characters.get(self.friend)
        trial = self.trial.on(friend) if friend else None
        if friend is None or not isinstance(trial, Trial) or not trial.waiting or trial.due != self.due:
            raise Refusal("That roll is stale: it has been settled since.")
        trial.gifts += 1
        scene.note(who, f"passes a success to {friend.name}", "pp. 58-64", naming=[friend])
        for failed in friend.every(FailedRoll):
            if failed.subject == self.trial:
                scene.end(friend, failed)
                fire(scene, friend, trial, attended=True)
