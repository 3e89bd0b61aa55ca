"""What a wound does to a creature: its acid, and the table that it rolls on at 0 Health (pp. 290-299)."""

from bot.rules.alien.combat.acid import next_round, splash
from bot.rules.alien.combat.arms import armed
from bot.rules.alien.combat.declaring import CREATURES, SIGNATURE, declare, why_no_signature
from bot.rules.alien.combat.deed import Attacked, Cue, Deed, Finished, Kind, launch
from bot.rules.alien.combat.order import Order
from bot.rules.alien.combat.ranges import known_ranges, range_between
from bot.rules.alien.combat.stance import drop_all, is_down
from bot.rules.alien.health import Harm, Hurt, heal, health, missing_health
from bot.rules.alien.stats import stats
from bot.rules.alien_arms import Band
from bot.rules.character import Character, Seen
from bot.rules.combat import are_foes
from bot.rules.common.death import Dead, kill
from bot.rules.common.quiet import attach_quietly, forget
from bot.rules.common.targets import foes_of
from bot.rules.condition import Condition, Listener, Phase, Signal
from bot.rules.dice import d6
from bot.rules.fight import lose_first_place, spend_turn
from bot.rules.scene import Scene
from bot.rules.turns import FightBegan, FightEnded, TurnBegan, in_fight

_FLEES = 3
"""The highest roll of a D6 on which it does."""


class Gasp(Condition):
    page = CREATURES
    addable = False
    gm_only = True


class Feigning(Gasp):
    """A secret beside a death that is in every way like a real one, until it rises."""

    name = "feigning death"

    def describe(self, who: Character) -> str:
        return "rises when it is attacked, or on its next card"

    def notice(self, scene: Scene, who: Character, signal: Attacked) -> None:
        rise(scene, who)


def rise(scene: Scene, who: Character) -> bool:
    if not (who.state.dead and who.find(Feigning, Seen.ALL)):
        return False
    drop_all(scene, who, Feigning, Dead)
    who.state.dead = False
    with scene.openly():
        scene.note(who, "was only feigning death, and rises", CREATURES)
        heal(scene, who, 1)
    return True


class Maimed(Gasp):
    name = "maimed"

    lost_speed: int = 1

    def describe(self, who: Character) -> str:
        return f"Speed −{self.lost_speed}; each Round, it tries to flee on 1-{_FLEES}"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = next_round(scene, who) if in_fight(scene, who) else None

    def notice(self, scene: Scene, who: Character, signal: FightBegan | FightEnded) -> None:
        self.begin(scene, who)

    def settle(self, scene: Scene, who: Character) -> None:
        if who.sheet.creature and health(who) > 1 and not missing_health(who):
            scene.end(who, self)

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.begin(scene, who)
        if health(who):
            drop_all(scene, who, Fleeing)
            if scene.throw(who, d6(1), "to see if it flees", CREATURES) <= _FLEES:
                scene.attach(who, Fleeing())


def speed_of(who: Character) -> int:
    maimed = who.find(Maimed)
    return max(1, who.sheet.creature.speed - (maimed.lost_speed if maimed else 0)) if who.sheet.creature else 1


class Fleeing(Gasp):
    name = "fleeing"
    phase = Phase.CONSEQUENCE

    mends: bool = False
    """It runs at once, and regains half its Health if it escapes."""

    def describe(self, who: Character) -> str:
        return "/fight remove once it has escaped"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now if self.mends else None

    def fall_due(self, scene: Scene, who: Character) -> None:
        if in_fight(scene, who):
            launch(scene, who, Deed(Kind.MOVE, who.id, Order("run away"), steps=-2))
        else:
            self._escape(scene, who)

    def notice(self, scene: Scene, who: Character, signal: FightEnded) -> None:
        self._escape(scene, who)

    def _escape(self, scene: Scene, who: Character) -> None:
        forget(scene, who, self)
        if self.mends:
            scene.note(who, "escapes", CREATURES)
            heal(scene, who, max(1, stats(who.sheet)["health"] // 2))


class Throes(Gasp):
    """It makes one last attack, on the nearest foe."""

    name = "death throes"
    phase = Phase.CONSEQUENCE

    rallies: bool = False
    """It attacks at once, and lives if it does damage. Otherwise it attacks on its next card, and dies."""
    struck: bool = False

    def describe(self, who: Character) -> str:
        return "attacks at once" if self.rallies else "attacks on its next card and dies, or dies of any wound"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now if who.sheet.creature and (self.rallies or not in_fight(scene, who)) else None

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Finished) and signal.deed.cue is Cue.LAST:
            self._finish(scene, who, signal.deed.dealt)
        elif isinstance(signal, FightEnded) or (isinstance(signal, TurnBegan) and self.struck):
            self._finish(scene, who, 0)
        elif isinstance(signal, TurnBegan):
            self.due = scene.now

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.struck, foes = True, foes_of(scene, who) if in_fight(scene, who) else []
        near = [each for each in (*foes, *known_ranges(scene, who)) if are_foes(who, each) and not is_down(each)]
        victim = min(near, key=lambda each: (range_between(who, each), each.id != armed(who).target), default=None)
        if not self.rallies:
            spend_turn(scene, who)
        if victim is None or range_between(who, victim) > Band.SHORT or why_no_signature(who):
            self._finish(scene, who, 0)
        else:
            launch(scene, who, declare(scene, who, Order(weapon=SIGNATURE, targets=(victim.id,)), Cue.LAST))

    def _finish(self, scene: Scene, who: Character, dealt: int) -> None:
        forget(scene, who, self)
        if self.rallies and dealt:
            heal(scene, who, 1)
        elif not health(who):
            kill(scene, who)


def _last_gasp(scene: Scene, who: Character) -> None:
    throes = who.find(Throes)
    drop_all(scene, who, Throes, Fleeing)
    if throes and not throes.rallies:
        kill(scene, who)
        return
    (face,) = scene.roll(1)
    if face in (1, 5, 6):
        scene.note(who, "collapses", CREATURES, f"D6: {face}{', so it only feigns death' if face == 1 else ''}")
        kill(scene, who)
        if face == 1:
            attach_quietly(scene, who, Feigning(secret=True))
    elif face == 2:
        _maim(scene, who)
    elif face == 3 and scene.roll(1)[0] <= _FLEES:
        scene.attach(who, Fleeing(mends=True))
    else:
        scene.attach(who, Throes(rallies=face == 3))


def _maim(scene: Scene, who: Character) -> None:
    heal(scene, who, 1)
    if maimed := who.find(Maimed):
        maimed.lost_speed += 1
        scene.note(who, "is maimed again", CREATURES)
    else:
        scene.attach(who, Maimed())
    if scene.world.fight is not None and in_fight(scene, who):
        lose_first_place(scene.world.fight, who)


class Bleeding(Listener):
    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if not (isinstance(signal, Hurt) and signal.damage and (creature := who.sheet.creature)):
            return
        if creature.acid and signal.harm in (Harm.ATTACK, Harm.VIOLENT) and not signal.fire:
            splash(scene, who, creature.acid + signal.damage)
        if not (health(who) or who.state.dead):
            _last_gasp(scene, who)
