"""GURPS fights, as the order of play and the odds see them."""

from collections.abc import Sequence

from bot.rules.character import Character
from bot.rules.combat import Combat, Surprise, Turn
from bot.rules.gurps.body import full_hp
from bot.rules.gurps.combat.attack import attack
from bot.rules.gurps.combat.manoeuvre_words import Manoeuvre
from bot.rules.gurps.combat.manoeuvres import carry_out, rearm
from bot.rules.gurps.combat.order import Order
from bot.rules.gurps.combat.readiness import armed, best_mode
from bot.rules.gurps.combat.surprise import surprise
from bot.rules.gurps.combat.turn import GurpsTurn
from bot.rules.gurps.wounds.posture import posture_of
from bot.rules.scene import Scene
from bot.rules.tags import Ability

_SHOOTING_RANGE = 5


class GurpsCombat(Combat):
    tactics = (
        "Each fighter makes plain attacks to the torso with their best weapon, at a random foe until that foe is down,"
        f" and shoots from {_SHOOTING_RANGE} yd. They get up, pick up weapons and reload, and take their best defence"
        " with no retreat. Nobody flees, casts a spell or gives aid."
    )

    def turn(self, scene: Scene, who: Character) -> Turn:
        return GurpsTurn()

    def is_idle(self, who: Character) -> bool:
        return not who.can(Ability.ACT)

    def is_down(self, who: Character) -> bool:
        return who.state.dead or not who.can(Ability.DEFEND)

    def glance(self, who: Character) -> list[str]:
        if down := who.blocker(Ability.DEFEND):
            return [down.title]
        hp, full = who.state.pools["hp"], full_hp(who)
        states = super().glance(who)
        if hp >= full or who.state.dead:
            return states
        return ["hurt" if who.state.npc else f"{hp}/{full} HP".replace("-", "−"), *states]

    def surprise(self, scene: Scene, victims: Sequence[Character], others: Sequence[Character], kind: Surprise) -> None:
        surprise(scene, victims, others, kind)

    def play_turn(self, scene: Scene, who: Character, foes: Sequence[Character]) -> None:
        if posture_of(who) and who.can(Ability.WALK):
            carry_out(scene, who, Manoeuvre("stand"), on_turn=True)
            if posture_of(who):
                return
        if rearm(scene, who):
            return
        mode = best_mode(who)
        foe = (
            next((each for each in foes if each.id == armed(who).target), None) or foes[scene.roll(1, len(foes))[0] - 1]
        )
        order = Order((mode.name,), targets=(foe.id,), yards=_SHOOTING_RANGE if mode.ranged else None)
        attack(scene, who, order, on_turn=True)
