"""Takes each deed through its stages, as far as it can go without someone's choice."""

from collections.abc import Callable

from bot.rules.alien.combat.blocking import declare_block, roll_block, spend_block
from bot.rules.alien.combat.deed import Clash, Deed, Finished, Kind, Proceed, Stage, clash_of
from bot.rules.alien.combat.interrupts import divert, guard, offer, watch
from bot.rules.alien.combat.landing import land_attack, land_shove, land_struggle
from bot.rules.alien.combat.moving import land_move
from bot.rules.alien.combat.rolling import close_in, roll
from bot.rules.alien.combat.stance import is_down
from bot.rules.alien.combat.stunts import choose_stunts, improve_roll
from bot.rules.alien.effort import Acted
from bot.rules.character import Character
from bot.rules.condition import Listener
from bot.rules.scene import Scene


def _land(scene: Scene, clash: Clash) -> bool:
    if clash.deed.kind is Kind.MOVE:
        return land_move(scene, clash)
    {Kind.ATTACK: land_attack, Kind.SHOVE: land_shove, Kind.BREAK_FREE: land_struggle}[clash.deed.kind](scene, clash)
    return False


_STAGES: dict[Stage, Callable[[Scene, Clash], bool]] = {
    Stage.OFFER: offer,
    Stage.WATCH: watch,
    Stage.DIVERT: divert,
    Stage.CLOSE_IN: close_in,
    Stage.DECLARE_BLOCK: declare_block,
    Stage.ROLL: roll,
    Stage.IMPROVE: improve_roll,
    Stage.ROLL_BLOCK: roll_block,
    Stage.SPEND_BLOCK: spend_block,
    Stage.STUNTS: choose_stunts,
    Stage.GUARD: guard,
    Stage.LAND: _land,
}
"""Each returns whether it has left the queue with a decision."""


def _finish(scene: Scene, clash: Clash) -> None:
    deed, who, target, _ = clash
    for roller, pool in ((who, deed.pool), (target, deed.block.pool if deed.block else None)):
        if roller and pool and roller.is_present:
            scene.signal(roller, Acted(pool.skill))
    scene.signal(who, Finished(deed))


def proceed(scene: Scene, queue: list[Deed]) -> None:
    while queue:
        if (clash := clash_of(scene, queue)) is None:
            del queue[0]
            continue
        deed, stage = clash.deed, clash.deed.stage
        if Stage.WATCH <= stage <= Stage.ROLL and is_down(clash.actor) and not deed.is_crawl:
            scene.note(clash.actor, "is down before they can act")
            deed.stage = Stage.DONE
        elif stage is Stage.DONE:
            del queue[0]
            _finish(scene, clash)
        elif _STAGES[stage](scene, clash):
            return
        elif queue[0] is deed and deed.stage is stage:
            deed.go_on()


class Exchanges(Listener):
    def notice(self, scene: Scene, who: Character, signal: Proceed) -> None:
        proceed(scene, signal.queue)
