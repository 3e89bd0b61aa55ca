"""ALIEN fights, as the order of play and the odds see them."""

from collections.abc import Sequence

from bot.rules.alien.actions import Actions, Faltering, Spent, actions_left, refresh
from bot.rules.alien.combat.ambush import Ambushes
from bot.rules.alien.combat.arms import Magazines, armed
from bot.rules.alien.combat.commands import act
from bot.rules.alien.combat.declaring import why_no_signature
from bot.rules.alien.combat.exchange import Exchanges
from bot.rules.alien.combat.gambits import why_no_second_wind
from bot.rules.alien.combat.last_gasp import Bleeding, Feigning, Fleeing, rise
from bot.rules.alien.combat.order import Order, Way
from bot.rules.alien.combat.ranges import is_engaged, range_between
from bot.rules.alien.combat.sneaking import sneak, spring
from bot.rules.alien.combat.stance import Collapse, Unseen, drop_all, is_down
from bot.rules.alien.combat.stunts import Rolled
from bot.rules.alien.combat.turn import AlienTurn
from bot.rules.alien.hazards.fire import Burning
from bot.rules.alien.health import health, missing_health
from bot.rules.alien.panic import Outburst
from bot.rules.alien.stats import stats
from bot.rules.alien.stress import stress
from bot.rules.alien.talents import UsedThisAct
from bot.rules.character import Character, Seen
from bot.rules.combat import Combat, Surprise, Turn, are_foes
from bot.rules.decisions import decide
from bot.rules.errors import Refusal
from bot.rules.fight import fighters
from bot.rules.scene import Scene

LISTENERS = (Actions(), Magazines(), Collapse(), Bleeding(), Exchanges(), Ambushes())
_PUSHES_BELOW = 4


class AlienCombat(Combat):
    tactics = (
        "Each fighter makes plain attacks with their best weapon on one of the nearest foes, and spare sixes go to"
        f" damage. The crew push a miss below stress {_PUSHES_BELOW}, block with a spare action, get up, reload and"
        " put out flames, and a panic reaches them all. Nobody aims, fires a burst or gives aid. A creature that"
        " tries to flee is out of the fight."
    )

    def turn(self, scene: Scene, who: Character) -> Turn:
        return AlienTurn()

    def is_idle(self, who: Character) -> bool:
        return is_down(who) and bool(why_no_second_wind(who))

    def is_down(self, who: Character) -> bool:
        return is_down(who)

    def is_beaten(self, who: Character) -> bool:
        return (is_down(who) and not who.find(Feigning, Seen.ALL)) or who.find(Fleeing) is not None

    def rouse(self, scene: Scene, who: Character) -> bool:
        return who.state.away_since is None and rise(scene, who)

    def begin_pass(self, scene: Scene) -> None:
        for who in fighters(scene, scene.world.fight) if scene.world.fight else ():
            refresh(who)
            drop_all(scene, who, Unseen)

    def check_ready(self, who: Character) -> None:
        if reason := why_no_signature(who):
            raise Refusal(f"{who.name} {reason}.")

    def glance(self, who: Character) -> list[str]:
        if who.state.dead:
            return ["dead"]
        if who.state.npc:
            figures = ["hurt"] if missing_health(who) else []
        else:
            figures = [f"{health(who)}/{stats(who.sheet)['health']} Health"] if missing_health(who) else []
            figures += [f"stress {stress(who)}"] if stress(who) else []
        titles = [
            each.title
            for each in reversed(who.conditions)
            if each.shown and not (each.secret or isinstance(each, UsedThisAct))
        ]
        states = ["Engaged"] if is_engaged(who) else []
        states += [Faltering.name] if who.find(Faltering) else []
        if who.find(Spent) and not (who.state.npc or is_down(who)):
            states.append("one action left" if actions_left(who) else "no actions left")
        return [*([", ".join(figures)] if figures else []), *titles, *states]

    def surprise(self, scene: Scene, victims: Sequence[Character], others: Sequence[Character], kind: Surprise) -> None:
        """With `roll` it is an ambush that may be noticed. Otherwise it has worked."""
        able = [who for who in others if who.is_present and not is_down(who)]
        if not (ambushers := [who for who in able if any(are_foes(who, victim) for victim in victims)] or able):
            raise Refusal("An ambush needs two sides. Name the other with by.")
        if kind == "roll":
            sneak(scene, ambushers, victims, Order("ambush", ways=(Way.AMBUSH,)))
        else:
            spring(scene, ambushers)

    def play_turn(self, scene: Scene, who: Character, foes: Sequence[Character]) -> None:
        for each in list(scene.characters.values()):
            if (outburst := each.find(Outburst)) and outburst.stands(scene, each):
                decide(scene, each, outburst, "all")
        if is_down(who) or (who.find(Burning) and not who.sheet.creature):
            act(scene, who, Order("second wind" if is_down(who) else "extinguish"), on_turn=True)
        elif seen := [foe for foe in foes if not is_down(foe)]:
            nearest = min(range_between(who, foe) for foe in seen)
            near = [foe for foe in seen if range_between(who, foe) is nearest]
            foe = (
                next((each for each in near if each.id == armed(who).target), None)
                or near[scene.roll(1, len(near))[0] - 1]
            )
            act(scene, who, Order(targets=(foe.id,), ways=(Way.PREPARED,)), on_turn=True)
            rolled = who.find(Rolled)
            pool = rolled.queue[0].pool if rolled else None
            if rolled and pool and pool.pushable and not pool.succeeded and stress(who) < _PUSHES_BELOW:
                decide(scene, who, rolled, "push")
