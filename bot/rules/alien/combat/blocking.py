"""Blocks: declared before the attack is rolled, and rolled once the attacker has pushed (pp. 91-93)."""

from bot.rules.alien.actions import Cost, spend, why_unaffordable
from bot.rules.alien.combat.arms import UNARMED, at_hand, take_up, weapon_named
from bot.rules.alien.combat.deed import Block, Clash, Pause, is_asked, pause
from bot.rules.alien.combat.order import Way
from bot.rules.alien.combat.stance import CLOSE, held_by, holder_of, is_down
from bot.rules.alien.effort import begin_action, improve, roll_pool, ways_to_improve
from bot.rules.alien.skills import skill_pool, weapon_pool
from bot.rules.alien.talents import Situation
from bot.rules.alien_arms import AlienWeapon
from bot.rules.character import Character
from bot.rules.decisions import Option
from bot.rules.events import Modifier
from bot.rules.scene import Scene
from bot.rules.text import counted, listed

DODGE = "dodge"
_MOST_MEANS = 4


def means_of(scene: Scene, who: Character, clash: Clash) -> dict[str, AlienWeapon | None]:
    """What a block could be made with, best first, by the key of its option. A gun serves as a tool."""
    bare_hands_do = clash.deed.weapon == UNARMED and not clash.actor.sheet.creature
    weapons = [
        AlienWeapon(each.name, damage=1) if each.ranged else each
        for each in at_hand(scene, who)
        if (bare_hands_do if each is UNARMED else not each.is_thrown)
    ]
    best = sorted(weapons, key=lambda each: (-each.bonus, -each.damage))
    means: dict[str, AlienWeapon | None] = {f"block{place}": each for place, each in enumerate(best)}
    return means | ({DODGE: None} if who.sheet.trait("dodge") else {})


def why_no_block(scene: Scene, who: Character, clash: Clash) -> str:
    if clash.deed.unblockable:
        return "can't block this attack"
    if is_down(who):
        return "is defenceless"
    if holder_of(scene, who) or held_by(scene, who):
        return "can't block while grappling"
    if reason := why_unaffordable(scene, who, Cost.FAST):
        return f"can't block, and {reason}"
    return "" if means_of(scene, who, clash) else "can't block this with bare hands"


def _declare(scene: Scene, who: Character, clash: Clash, key: str | None, given: tuple[Modifier, ...] = ()) -> None:
    means = means_of(scene, who, clash)
    clash.deed.block = Block(means[key or next(iter(means))], given)
    spend(scene, who, Cost.FAST)
    if weapon := clash.deed.block.means:
        take_up(scene, who, weapon_named(who, weapon.name))


def declare_block(scene: Scene, clash: Clash) -> bool:
    deed, _, who, _ = clash
    if who is None or who.state.dead or who.sheet.creature or not deed.is_close:
        return False
    is_told_to = Way.BLOCKED in deed.order.ways
    if not (is_told_to or is_asked(scene, who)) or (deed.row and not deed.row.dice):
        return False
    if reason := why_no_block(scene, who, clash):
        scene.note(who, reason, CLOSE)
    elif is_told_to:
        _declare(scene, who, clash, None)
    else:
        return pause(scene, who, BlockOrNot, clash)
    return False


class BlockOrNot(Pause):
    name = "block or not"

    given: tuple[Modifier, ...] = ()

    def choices(self, scene: Scene, who: Character, clash: Clash) -> list[Option]:
        means = {} if why_no_block(scene, who, clash) else means_of(scene, who, clash)
        labels = {key: "Block" if who.state.npc else _label(weapon) for key, weapon in means.items()}
        shown = [key for place, key in enumerate(labels) if place < _MOST_MEANS or key == DODGE]
        blocks = [Option(key, labels[key], main=not place) for place, key in enumerate(shown)]
        return [*(blocks[:1] if who.state.npc else blocks), Option("none", "No block")]

    def prompt(self, scene: Scene, who: Character, clash: Clash) -> None:
        attacker = clash.actor
        scene.note(who, f"may block {attacker.name}, for a fast action", CLOSE, naming=[attacker])

    def answer(self, scene: Scene, who: Character, clash: Clash, option: str | None) -> None:
        clash.deed.go_on()
        # By default a player character blocks, unless that would cost the Round's slow action.
        costly = why_unaffordable(scene, who, Cost.FAST, Cost.SLOW) and not why_unaffordable(scene, who, Cost.SLOW)
        wanted = not (who.state.npc or costly) if option is None else option != "none"
        if wanted and not why_no_block(scene, who, clash):
            _declare(scene, who, clash, option, self.given)


def _label(weapon: AlienWeapon | None) -> str:
    return "Dodge" if weapon is None else "Block unarmed" if weapon is UNARMED else f"Block with {weapon.name}"


def roll_block(scene: Scene, clash: Clash) -> bool:
    block, who = clash.deed.block, clash.target
    if block is None or who is None or is_down(who):
        return False
    if block.means is None:
        pool = skill_pool(who, "Mobility", block.given)
    else:
        pool = weapon_pool(who, block.means, block.given, [Situation.BLOCK])
    pool.label, pool.page = f"{pool.skill} to block", CLOSE
    if begin_action(scene, who, pool):
        block.pool = roll_pool(scene, who, pool)
    return False


def _uses(clash: Clash) -> dict[str, tuple[bool, bool]]:
    """The ways to spend a block's sixes, with the default first: whether each counterattacks, and disarms."""
    deed = clash.deed
    if not (deed.block and deed.block.pool and deed.pool):
        return {}
    sixes, fights_back = deed.block.pool.successes, deed.block.means is not None
    is_armed = deed.row is None and deed.weapon != UNARMED
    uses = {"cancel": (False, False), "counter": (True, False), "disarm": (False, True), "both": (True, True)}
    fitting = {key: use for key, use in uses.items() if sum(use) <= sixes * fights_back and (is_armed or not use[1])}
    spare = "counter" in fitting and sixes > deed.pool.successes
    return {"counter": fitting["counter"]} | fitting if spare else fitting


def spend_block(scene: Scene, clash: Clash) -> bool:
    block, who = clash.deed.block, clash.target
    if block is None or block.pool is None or who is None:
        return False
    uses = _uses(clash)
    if is_asked(scene, who) and not is_down(who) and (len(uses) > 1 or ways_to_improve(who, block.pool)):
        return pause(scene, who, Blocked, clash)
    block.counters, block.disarms = next(iter(uses.values()), (False, False))
    return False


class Blocked(Pause):
    name = "rolled block"

    def choices(self, scene: Scene, who: Character, clash: Clash) -> list[Option]:
        deed = clash.deed
        options: list[Option] = []
        if not (deed.block and deed.block.pool and deed.pool):
            return []
        for key, (counters, disarms) in _uses(clash).items():
            cancelled = min(deed.block.pool.successes - counters - disarms, deed.pool.successes)
            parts = {f"cancel {cancelled}": cancelled, "counterattack": counters, "disarm": disarms}
            label = listed(part for part, applies in parts.items() if applies).capitalize() or "Accept"
            options.append(Option(key, label, main=not options))
        return [*options, *([] if is_down(who) else ways_to_improve(who, deed.block.pool))]

    def prompt(self, scene: Scene, who: Character, clash: Clash) -> None:
        against = counted(clash.deed.pool.successes if clash.deed.pool else 0, "success", "successes")
        scene.note(who, f"is blocking an attack that has {against}", CLOSE)

    def answer(self, scene: Scene, who: Character, clash: Clash, option: str | None) -> None:
        block, uses = clash.deed.block, _uses(clash)
        if block and block.pool and option in ("push", "buy"):
            improve(scene, who, block.pool, option)
            return
        if block and uses:
            block.counters, block.disarms = uses[option or next(iter(uses))]
        clash.deed.go_on()
