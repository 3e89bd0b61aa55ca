"""Synthetics, open and secret (p. 111)."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.alien.health import Breaking, Hurt, heal, health, is_spared, missing_health
from bot.rules.alien.nature import LosesSlowAction
from bot.rules.alien.panic import friends_of
from bot.rules.alien.stress import change_stress
from bot.rules.character import Character, Seen
from bot.rules.common.death import Dead
from bot.rules.condition import Condition, Signal
from bot.rules.decisions import Decision, Option, ask, withdraw
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.timeline import Imperilled
from bot.rules.turns import FightBegan, in_fight

PAGE = "p. 111"
_STUTTER, LAME, LAG, IMMOBILE, SHUTDOWN = 1, 2, 4, 5, 6
_FAULTS = {
    1: ("stutter", "loses the next slow action"),
    2: ("leg failure", "can only crawl"),
    3: ("arm failure", "one arm is lost"),
    4: ("lag", "fast actions are slow ones"),
    5: ("motor failure", "can't move"),
    6: ("shutdown", "inert until woken with /treat repair"),
}


class Fault(Condition):
    name = "system damage"
    page = PAGE
    stacks = True
    addable = False

    result: int = 1

    @property
    def title(self) -> str:
        return f"{_FAULTS[self.result][0]} ({self.result})"

    def describe(self, who: Character) -> str:
        return _FAULTS[self.result][1]

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.ACT and self.result == SHUTDOWN


def has_fault(who: Character, result: int) -> bool:
    return who.find(Fault) is not None and any(fault.result == result for fault in who.every(Fault))


def shutdown(who: Character) -> Fault | None:
    return next((fault for fault in who.every(Fault, Seen.ALL) if fault.result == SHUTDOWN), None)


def damage_system(scene: Scene, who: Character, result: int | None = None) -> None:
    """A synthetic's critical injury. A result that it has already moves up one."""
    if shutdown(who):
        return
    # A number from the humans' table means nothing here.
    result = result if result and result <= SHUTDOWN else scene.throw(who, d6(1), "system damage", PAGE)
    taken = {fault.result for fault in who.every(Fault, Seen.ALL)}
    while result in taken:
        result += 1
    scene.attach(who, Fault(result=result))
    if result == _STUTTER:
        scene.signal(who, LosesSlowAction())
    if result == SHUTDOWN:
        scene.turning_point(who, "shut down")


class Synthetic(Condition):
    """While it is secret, the character runs on the human rules, so that nothing public can differ."""

    name = "synthetic"
    aliases = ("android",)
    page = PAGE
    known_to_owner = True

    when_broken: Literal["undecided", "play along", "reveal"] = "undecided"
    feigned: int = 0
    """Health lost to things that could not really harm it."""

    @property
    def undecided(self) -> bool:
        return self.secret and self.when_broken == "undecided"

    def describe(self, who: Character) -> str:
        return "passes for human until revealed" if self.secret else "no stress, push, panic or healing"

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.BE_HUMAN and not self.secret

    def begin(self, scene: Scene, who: Character) -> None:
        if self.secret:
            self._ask(scene, who)

    def _ask(self, scene: Scene, who: Character) -> None:
        withdraw(who, Cover)
        with scene.secretly():
            ask(scene, who, Cover(), announce=False)

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if self.secret and isinstance(signal, Breaking) and self.when_broken == "reveal":
            scene.reveal(who, self)
            scene.turning_point(who, "revealed as a synthetic")
        # In a fight the GM is asked once, as it begins, and not by DM at each wound.
        asks = self.undecided and health(who) > 0 and (isinstance(signal, FightBegan) or not in_fight(scene, who))
        if isinstance(signal, FightBegan) and asks:
            self._ask(scene, who)
        if isinstance(signal, Imperilled) and asks:
            with scene.secretly():
                scene.note(who, "is a secret android. Choose before the roll, or it plays along")
            self._ask(scene, who)
        if not self.secret or not isinstance(signal, Hurt):
            return
        if is_spared(scene, signal.harm):
            self.feigned += signal.lost
        if asks:
            self._ask(scene, who)
        elif signal.lost and not health(who):
            self.when_broken = "undecided"
            with scene.secretly():
                scene.note(who, "plays along as a Broken human. Revealing the android undoes what only flesh suffers")
            scene.offer(who, f"Reveal {who.name}: synthetic", Unmask(), to_gm=True)

    def settle(self, scene: Scene, who: Character) -> None:
        self.feigned = min(self.feigned, missing_health(who))

    def revealed(self, scene: Scene, who: Character) -> None:
        for death in who.every(Dead, Seen.ALL):
            scene.end(who, death)
        heal(scene, who, self.feigned, "that harm was an act", PAGE)
        self.feigned = 0
        if not health(who):
            damage_system(scene, who)
        if friends_of(scene, who):
            scene.offer(None, f"GM: Stress +1: everyone who saw {who.name}", Witness(who.id), naming=[who])


def _still_secret(who: Character) -> Synthetic:
    android = who.find(Synthetic, Seen.SECRET)
    if android is None:
        raise Refusal(f"{who.name} is no longer a secret android.")
    return android


class Cover(Decision):
    """What a secret android does when a blow would Break it. Nothing waits for this: by default it plays along."""

    name = "an android's cover"

    def chooser(self, scene: Scene, who: Character) -> None:
        return None

    def stands(self, scene: Scene, who: Character) -> bool:
        return who.find(Synthetic, Seen.SECRET) is not None

    def options(self, scene: Scene, who: Character) -> list[Option]:
        return [
            Option("hide", f"If Broken, {who.name} plays along"),
            Option("reveal", f"If Broken, {who.name} is revealed"),
        ]

    def announce(self, scene: Scene, who: Character) -> None:
        scene.note(who, "is a secret android, and plays along if Broken unless you choose otherwise", PAGE)

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        _still_secret(who).when_broken = "reveal" if option == "reveal" else "play along"
        with scene.secretly():
            scene.note(
                who, "will be revealed rather than Broken" if option == "reveal" else "will play along as a human"
            )


class Unmask(Procedure):
    reach = Reach.NOBODY
    on_the_dead = True

    def apply(self, scene: Scene, who: Character) -> None:
        scene.reveal(who, _still_secret(who))


class Witness(Procedure):
    reach = Reach.NOBODY
    needs_character = False
    on_the_dead = True

    android: int | None = None
    """If None, it is the character whom the button is for."""

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        who = party[0] if self.android is None else scene.characters.get(self.android)
        if who is None or not (friends := friends_of(scene, who)):
            raise Refusal("Nobody who feels stress is with the android.")
        for friend in friends:
            change_stress(scene, friend, 1, "an android revealed", "p. 103")
