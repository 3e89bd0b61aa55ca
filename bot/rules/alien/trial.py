"""A roll that a condition forces, which its player may get the chance to push before it counts."""

from __future__ import annotations

from typing import Literal

from bot.rules import timeline
from bot.rules.alien.effort import buy_success, can_buy, push, roll_pool
from bot.rules.alien.health import health, is_broken
from bot.rules.alien.nature import Bodily
from bot.rules.alien.pools import Pool
from bot.rules.alien.skills import skill_pool, unstressed
from bot.rules.character import Character
from bot.rules.common.death import kill
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

_DEATH_ROLL = "Death Roll"


def stamina_pool(who: Character, against: str, page: str, *given: Modifier) -> Pool:
    pool = skill_pool(who, "Stamina", given)
    pool.label, pool.page = f"Stamina against {against}", page
    return pool


def stamina_roll(scene: Scene, who: Character, against: str, page: str, *given: Modifier) -> Pool:
    return roll_pool(scene, who, stamina_pool(who, against, page, *given))


def death_roll(scene: Scene, who: Character) -> Pool:
    """Stamina with no Stress dice and no push (p. 99)."""
    pool = unstressed(skill_pool(who, "Stamina"))
    pool.label, pool.page = _DEATH_ROLL, "p. 99"
    return roll_pool(scene, who, pool)


class Trial(Bodily):
    """When its player pressed for the roll and it failed, it stays pending until they push it or accept it."""

    held: Pool | None = None
    gifts: int = 0
    """Successes that friends have passed to the coming roll."""

    @property
    def rolls(self) -> bool:  # type: ignore[override]
        return not self.easing

    def roller(self, scene: Scene, who: Character) -> Character:
        return who

    def make_roll(self, scene: Scene, who: Character) -> Pool | None:
        """Do whatever comes before the verdict. None means that no roll was needed."""
        raise NotImplementedError

    def fail(self, scene: Scene, who: Character, pool: Pool) -> None:
        """Apply a failure. A failed Death Roll is dealt with already."""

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
            return
        pool, self.held = self.held or self.make_roll(scene, who), None
        if pool is not None:
            pool.bought, self.gifts = pool.bought + self.gifts, 0
            if scene.attended and not self.secret and self._hold(scene, who, pool):
                return
            if pool.succeeded:
                self.succeed(scene, who)
            elif pool.label == _DEATH_ROLL:
                kill(scene, who)
            else:
                self.fail(scene, who, pool)
        if self in who.conditions:
            self.go_on(scene, who)

    def _hold(self, scene: Scene, who: Character, pool: Pool) -> bool:
        roller = self.roller(scene, who)
        if pool.succeeded:
            self._offer_stunts(scene, who, pool)
        if pool.succeeded or not (pool.pushable or can_buy(roller, pool)):
            return False
        self.held, self.due, self.waiting = pool, scene.now, True
        scene.note(roller, "can still improve the failed roll, or accept it")
        choices: list[tuple[str, _Choice]] = [("Push", "push")] if pool.pushable else []
        choices += [("Story Point", "buy")] if can_buy(roller, pool) else []
        for label, choice in (*choices, ("Accept", "accept")):
            scene.offer(roller, label, Decide(who.id, timeline.Resolve.of(self), pool.pushes + pool.bought, choice))
        return True

    def _offer_stunts(self, scene: Scene, who: Character, pool: Pool) -> None:
        """A spare six on Stamina or Mobility can go to a friend in the same plight."""
        if pool.successes - pool.bought <= pool.needed or pool.label == _DEATH_ROLL or pool.opposed:
            return
        friends = [
            friend
            for friend, trial in timeline.pending(scene)
            if type(trial) is type(self) and not trial.secret and not is_broken(friend)
        ]
        # One button can be pressed once, so each spare six gets one.
        for friend in friends[: pool.successes - pool.bought - pool.needed]:
            waiting = next(trial for trial in friend.every(type(self)) if trial.waiting and not trial.secret)
            scene.offer(
                who, f"Give {friend.name} a success", Stunt(friend.id, timeline.Resolve.of(waiting)), naming=[friend]
            )


_Choice = Literal["push", "buy", "accept"]


def _waiting(scene: Scene, number: int, roll: timeline.Resolve) -> tuple[Character, Trial]:
    for who, trial in timeline.pending(scene):
        if who.id == number and isinstance(trial, Trial) and timeline.Resolve.of(trial) == roll:
            return who, trial
    raise Refusal("That roll is stale: it has been settled since.")


class Decide(Procedure):
    """What the roller does about a failed roll that is being held."""

    patient: int
    roll: timeline.Resolve
    stage: int
    choice: _Choice

    def apply(self, scene: Scene, who: Character) -> None:
        patient, trial = _waiting(scene, self.patient, self.roll)
        pool = trial.held
        if pool is None or pool.pushes + pool.bought != self.stage:
            raise Refusal("That roll is stale: it has been pushed since. Use the newer buttons.")
        if self.choice == "accept":
            scene.note(who, "accepts the roll")
        else:
            (push if self.choice == "push" else buy_success)(scene, who, pool)
        scene.attended = self.choice != "accept"
        timeline.fire(scene, patient, trial)
        scene.attended = False
        scene.stir(patient)


class Stunt(Procedure):
    friend: int
    roll: timeline.Resolve

    def apply(self, scene: Scene, who: Character) -> None:
        friend, trial = _waiting(scene, self.friend, self.roll)
        trial.gifts += 1
        scene.note(who, f"passes a success to {friend.name}", "pp. 58-64", naming=[friend])
        if trial.held is not None:
            self.roll.apply(scene, friend)
