"""Paying for a spell from FP, HP, an Energy Reserve or a Powerstone (B237, B481)."""

from typing import NamedTuple

from bot.rules.belongings import change_uses, item_named
from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.condition import Condition, Paced, Phase
from bot.rules.events import Audience, PoolChanged
from bot.rules.gametime import DAY, HOUR, WEEK
from bot.rules.gurps.fatigue.fp import restore, tire
from bot.rules.gurps.fatigue.reserve import RESERVE, change_reserve
from bot.rules.gurps.magic.mana import magery
from bot.rules.gurps.magic.order import Funds, Unanswered
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.injury import injure
from bot.rules.items import Item
from bot.rules.scene import Scene
from bot.rules.turns import FightEnded, TurnBegan, in_fight

OWN = Funds()
_RECHARGE = {"low": WEEK, "normal": DAY, "high": 12 * HOUR, "very high": 6 * HOUR}


class Shares(NamedTuple):
    hp: int
    stone: Item | None
    from_stone: int
    reserve: int
    fp: int


def stones(who: Character) -> list[Item]:
    """The Powerstones within reach."""
    return [item for item in who.state.items if item.powerstone and item.carried and item.quantity]


def fullest_stone(who: Character) -> Item | None:
    return max(stones(who), key=lambda stone: stone.uses, default=None)


def spare_energy(who: Character) -> int:
    """What can be paid with no Powerstone, and with 1 FP left."""
    return who.state.pools.get(RESERVE, 0) + max(0, who.state.pools["fp"] - 1)


def all_energy(who: Character) -> int:
    """What can be paid without injury."""
    stone = fullest_stone(who)
    return who.state.pools.get(RESERVE, 0) + max(0, who.state.pools["fp"]) + (stone.uses if stone else 0)


def shares_of(who: Character, cost: int, funds: Funds) -> Shares:
    """A Powerstone that is named pays first. One that is not pays only what would leave the caster with no FP."""
    hp = cost if funds.hp is None else min(cost, funds.hp)
    left = cost - hp
    if funds.stone:
        stone, wanted = item_named(who, funds.stone), left
    else:
        wanted = 0 if funds.only_fp else max(0, left - spare_energy(who))
        stone = fullest_stone(who) if wanted else None
    from_stone = min(wanted, stone.uses) if stone else 0
    reserve = 0 if funds.only_fp else min(left - from_stone, who.state.pools.get(RESERVE, 0))
    return Shares(hp, stone, from_stone, reserve, left - from_stone - reserve)


def require_energy(who: Character, cost: int, funds: Funds) -> None:
    """FP go below 0 only if the caster has said so, and neither pool past the negative of its full value."""
    shares, pools = shares_of(who, cost, funds), who.state.pools
    if (funds.hp or 0) > cost:
        raise Unable(who, f"can't pay {funds.hp} HP for a casting that costs {cost}")
    for key, share in (("fp", shares.fp), ("hp", shares.hp)):
        if share > max(0, pools[key] + stat(who.sheet, key)):
            raise Unable(who, f"has too little energy: that costs {cost:,}, and {pools[key]} {key.upper()} are left")
    if shares.fp > max(0, pools["fp"]) and not funds.overdraw:
        raise Unanswered("overdraw")


def pay(scene: Scene, who: Character, cost: int, cause: str, page: str, funds: Funds = OWN) -> int:
    """Returns the FP that it took."""
    shares, first = shares_of(who, cost, funds), len(scene.events)
    if shares.stone is not None:
        change_uses(scene, who, shares.stone, -shares.from_stone, cause, page)
    change_reserve(scene, who, -shares.reserve, cause, page)
    # Fitness does nothing for FP that are spent on spells (B55).
    tire(scene, who, shares.fp, cause, page, exact=True)
    _keep_from_table(scene, who, first)
    injure(scene, who, shares.hp, cause, page)
    return shares.fp


def pay_to_cast(scene: Scene, who: Character, cost: int, cause: str, funds: Funds = OWN) -> None:
    spent = pay(scene, who, cost, cause, "B237", funds)
    if spent and scene.options.mana == "very high" and magery(who.sheet) is not None:
        refund = scene.attach(who, Refund(fp=spent))
        if not in_fight(scene, who):
            refund.fall_due(scene, who)


def _keep_from_table(scene: Scene, who: Character, first: int) -> None:
    """Even "loses FP" would tell what an NPC's spell cost it."""
    for event in scene.events[first:] if who.state.npc else ():
        if type(event) is PoolChanged and event.pool.key == "fp":
            event.audience = max(event.audience, Audience.OWNER)


class Refund(Condition):
    """In very high mana, a mage's FP come back on the next turn."""

    name = "refund of mana"
    phase = Phase.RECOVERY
    shown = False
    stacks = True

    fp: int = 0

    def notice(self, scene: Scene, who: Character, signal: TurnBegan | FightEnded) -> None:
        self.fall_due(scene, who)

    def fall_due(self, scene: Scene, who: Character) -> None:
        first = len(scene.events)
        scene.end(who, self)
        restore(scene, who, self.fp, "very high mana", "B235")
        _keep_from_table(scene, who, first)


def recharging_stones(who: Character) -> list[Item]:
    """Of the stones that are carried together, only the largest recharges."""
    every = [item for item in who.state.items if item.powerstone and item.quantity]
    if not every:
        return []
    largest = max((stone.max_uses for stone in every if stone.carried), default=0)
    spent = [stone for stone in every if stone.uses < stone.max_uses]
    carried = [stone for stone in spent if stone.carried and stone.max_uses == largest]
    return [*carried[:1], *(stone for stone in spent if not stone.carried)]


class StoneRecharge(Paced):
    name = "Powerstone recharge"
    phase = Phase.RECOVERY
    shown = False

    def period(self, scene: Scene, who: Character) -> int | None:
        return _RECHARGE.get(scene.options.mana)

    def settle(self, scene: Scene, who: Character) -> None:
        if recharging_stones(who):
            super().settle(scene, who)
        else:
            scene.end(who, self)

    def step(self, scene: Scene, who: Character) -> None:
        for stone in recharging_stones(who):
            change_uses(scene, who, stone, 1, "mana")
