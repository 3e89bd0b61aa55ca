"""All loss and recovery of HP passes through here (B419-B424)."""

from bot.rules.character import Character
from bot.rules.common.death import kill
from bot.rules.condition import Condition
from bot.rules.gurps.body import full_hp, hp_scale, missing_hp, tolerances
from bot.rules.gurps.wounds.incapacity import Injured
from bot.rules.gurps.wounds.mortality import DeathRoll
from bot.rules.gurps.wounds.shock import Knockdown, shock
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Quantity

_CERTAIN_DEATH = 5
_DESTRUCTION = 10
_KNOCKDOWN_PENALTIES = {"skull": -10, "eye": -10, "face": -5, "vitals": -5, "male groin": -5}


class Dressing(Condition):
    """What first aid has done for the present injuries, and what it cannot do."""

    name = "dressing"
    shown = False

    beyond_aid: int = 0
    """Missing HP that have had first aid, or that were not lost to a wound."""
    bandaged: int = 0
    """HP that a bandage has restored since the last wound."""
    treated: bool = False
    """Shock has been treated, well or badly, since the last wound."""

    def reopen(self, who: Character, wound: int) -> None:
        if self.treated:
            self.beyond_aid = max(0, missing_hp(who) - wound)
        self.bandaged, self.treated = 0, False

    def settle(self, scene: Scene, who: Character) -> None:
        self.beyond_aid = min(self.beyond_aid, missing_hp(who))
        if not missing_hp(who):
            scene.end(who, self)


def _death_thresholds(who: Character, amount: int) -> int:
    """How many negative multiples of HP a further `amount` of injury would reach."""
    full, now = full_hp(who), who.state.pools["hp"]
    return max(0, (amount - now) // full) - max(0, -now // full)


def could_kill(who: Character, amount: int) -> bool:
    """Whether this much injury would kill or force a roll against death. For `Condition.perilous`."""
    certain = amount > 0 and who.state.pools["hp"] - amount <= -_CERTAIN_DEATH * full_hp(who)
    return certain or _death_thresholds(who, amount) > 0


def injure(
    scene: Scene,
    who: Character,
    amount: int,
    cause: str = "",
    page: str = "",
    *,
    wound: bool = False,
    treatable: bool = False,
    part: str = "torso",
    major: bool = False,
    double_shock: bool = False,
) -> None:
    """Lose HP, with every consequence. Rolls against death and knockdown fall due at once, after the caller is done.

    A `wound` is a single blow, which can also shock and knock down. First aid helps a wound or a `treatable` loss.
    """
    if amount <= 0 or who.state.dead:
        return
    checks = _death_thresholds(who, amount)
    scene.change_pool(who, "hp", -amount, cause, page)
    multiples = -who.state.pools["hp"] // full_hp(who)
    with scene.openly():
        if multiples >= _CERTAIN_DEATH:
            kill(scene, who)
            if multiples >= _DESTRUCTION:
                scene.note(who, "is utterly destroyed", "B419")
            return
        for _ in range(checks):
            scene.attach(who, DeathRoll())
        if wound:
            shock(scene, who, amount, doubled=double_shock)
            _knock_down(scene, who, amount, part, major=major or 2 * amount > full_hp(who))
            if dressed := who.find(Dressing):
                dressed.reopen(who, amount)
        elif not treatable:
            scene.ensure(who, Dressing).beyond_aid += amount
        scene.signal(who, Injured(amount))


def kill_outright(scene: Scene, who: Character, cause: str) -> None:
    """A plainly lethal attack on the helpless takes no roll (B423)."""
    injure(scene, who, max(1, who.state.pools["hp"] + _CERTAIN_DEATH * full_hp(who)), cause, "B423")


def _knock_down(scene: Scene, who: Character, amount: int, part: str, *, major: bool) -> None:
    penalty = _KNOCKDOWN_PENALTIES.get(part, 0)
    if part in ("skull", "eye", "face") and "no brain" in tolerances(who.sheet):
        penalty = 0
    if major or (penalty and part != "male groin" and amount >= hp_scale(who)):
        scene.attach(who, Knockdown(penalty=penalty if major else 0, part=part, major=major))


def healable(who: Character) -> int:
    """Missing HP, less those that a condition such as a disease withholds."""
    missing = missing_hp(who)
    return missing and max(0, missing - who.adjustment(Quantity.WITHHELD_HP))


def heal(scene: Scene, who: Character, amount: int, cause: str = "", page: str = "") -> int:
    """Regain HP unless something blocks healing, and return how many."""
    if not who.can(Ability.HEAL):
        return 0
    gained = max(0, min(amount, healable(who)))
    scene.change_pool(who, "hp", gained, cause, page)
    return gained


def why_unhealed(who: Character) -> str:
    """Why `heal` gave nothing, naming no secret."""
    if not missing_hp(who):
        return "is already at full HP"
    blockers = (
        each.title
        for each in who.conditions
        if not each.secret and (each.blocks(who, Ability.HEAL) or each.adjustment(who, Quantity.WITHHELD_HP))
    )
    return "regains no HP" + (f": {title} prevents it" if (title := next(blockers, "")) else "")
