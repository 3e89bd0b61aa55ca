"""A hit on its way from the attack roll, past the defence, to the wound (B378-B381, B556)."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import timeline
from bot.rules.character import Character
from bot.rules.decisions import Decision, Hold, Option, ask
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.aiming import RANDOM
from bot.rules.gurps.body import part_of
from bot.rules.gurps.combat.arms import Flight
from bot.rules.gurps.combat.grappling import Grip, take_hold
from bot.rules.gurps.combat.order import Facing
from bot.rules.gurps.combat.readiness import Armed, armed, drop_held
from bot.rules.gurps.combat.stance import DefenceKind, Staggered
from bot.rules.gurps.damage.blow import Blow
from bot.rules.gurps.damage.hit import Force, roll_damage
from bot.rules.gurps.damage.wounding import AS_WORN, STABBING, Dr, assess
from bot.rules.gurps.illness.delivery import poison_by_wound
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.crippling import Crippled
from bot.rules.gurps.wounds.incapacity import fall_down
from bot.rules.gurps.wounds.injury import could_kill
from bot.rules.gurps.wounds.unnamed_harm import UnnamedHarm
from bot.rules.scene import Scene
from bot.rules.turns import in_fight
from bot.rules.weapon_damage import Damage

_HEAD = ("skull", "face", "eye")
_TIMES = {"body": {3: 3, 5: 2, 16: 2, 18: 3}, "head": {16: 2, 18: 3}}
_MAXIMUM = {"body": (6, 15), "head": (3, 15)}
_MAJOR = {"body": (7, 13, 14), "head": (4, 5)}
_HALF_DR = {"body": (4, 17), "head": (4, 5, 17)}


class Strike(Struct, frozen=True, omit_defaults=True):
    attacker: int
    weapon: str
    blow: Blow | None = None
    """None for a grapple, or where the sheet's damage cannot be read."""
    flight: Flight = Flight.MELEE
    limb: str = ""
    """What an unarmed attack is made with."""
    swung: bool = False
    flail: bool = False
    light: bool = False
    """A thrown weapon of a pound or less."""
    martial: bool = False
    """It is made with Judo or Karate."""
    facing: Facing = "front"
    unseen: bool = False
    penalties: tuple[Modifier, ...] = ()
    """To the defence."""
    hits: int = 1
    critical: bool = False
    half_damage: bool = False
    dr: Dr = AS_WORN
    grip: Grip | None = None
    tried: tuple[DefenceKind | Literal["art"], ...] = ()
    """Defences that have failed against it."""

    @property
    def melee(self) -> bool:
        return self.flight is Flight.MELEE


class UselessLimb(Crippled):
    """A limb that is useless for a set time."""

    name = "useless limb"
    page = "B556"

    @property
    def outlook(self) -> str:
        return "; for now"


def numb(scene: Scene, who: Character, location: str, seconds: int) -> None:
    if who.state.dead:
        return
    scene.attach(
        who, UselessLimb(location=location, term="lasting", shortened=True, easing=True, due=scene.now + seconds)
    )
    if part_of(location) in ("leg", "foot"):
        fall_down(scene, who)
    elif not location.startswith("left"):
        drop_held(scene, who)


def land(scene: Scene, strike: Strike, victim: Character) -> None:
    """Roll the damage of every hit, and apply it."""
    attacker = scene.characters.get(strike.attacker)
    if strike.grip is not None:
        if attacker is not None:
            take_hold(scene, attacker, victim, strike.grip)
    elif strike.blow is None:
        scene.note(victim, f"is hit by {strike.weapon}, whose damage the sheet does not give. Use /damage", "B378")
    else:
        for number in range(strike.hits):
            if not victim.state.dead:
                _wound(
                    scene, strike, strike.blow.located(scene, victim), victim, critical=strike.critical and not number
                )
                timeline.resolve_consequences(scene)


def _wound(scene: Scene, strike: Strike, blow: Blow, victim: Character, *, critical: bool) -> None:
    attacker, damage, dr = scene.characters.get(strike.attacker), blow.damage, strike.dr
    if blow.yards:
        blow.land(scene, victim)
        return
    table = "head" if part_of(blow.location) in _HEAD else "body"
    result = (
        scene.throw(
            attacker,
            d6(3),
            "on the Critical Head Blow Table" if table == "head" else "on the Critical Hit Table",
            "B556",
        )
        if critical
        else 0
    )
    if table == "head" and result in (6, 7):
        if part_of(blow.location) != "eye" and strike.facing != "behind" and _reaches_eyes(damage):
            blow = replace(blow, location="eye")
            scene.note(victim, "is hit in the eye", "B556")
        else:
            result = 4
    if result in _MAXIMUM[table]:
        amount = damage.dice.highest
        scene.note(attacker, "does maximum damage", "B556", f"{amount} {damage.type}")
    else:
        amount = roll_damage(scene, attacker, damage.dice, damage.type)
    if (times := _TIMES[table].get(result, 1)) > 1:
        amount *= times
        scene.note(attacker, f"does {'double' if times == 2 else 'triple'} damage", "B556")
    if strike.half_damage:
        amount //= 2
        scene.note(attacker, "does half damage at that range", "B378")
    if result in _HALF_DR[table]:
        dr = replace(dr, halved="up" if table == "head" else "down")
    elif table == "head" and result == 3:
        dr = replace(dr, ignored=True)
    force = Force(major=result in _MAJOR[table], double_shock=table == "body" and result == 8)
    through = result and blow.penetrates(victim, amount, dr)
    blow.inflict(scene, victim, amount, dr, force)
    if not victim.state.dead:
        _side_effects(scene, blow, victim, table, result, through=bool(through))
    if attacker is not None and (coat := armed(attacker).coats.get(blow.cause)):
        state = scene.ensure(attacker, Armed)
        state.coats = {weapon: each for weapon, each in state.coats.items() if weapon != blow.cause}
        divisor = None if dr.ignored or "nodr" in damage.flags else damage.divisor * (2 if dr.halved else 1)
        # The GM may have removed the poison's definition since.
        with suppress(Refusal):
            poison_by_wound(
                scene,
                victim,
                coat.poison,
                amount,
                damage.type,
                location=blow.location,
                divisor=divisor,
                edge=True,
                turned=coat.turned,
            )


def _reaches_eyes(damage: Damage) -> bool:
    return damage.type in STABBING or "tbb" in damage.flags


def _side_effects(scene: Scene, blow: Blow, victim: Character, table: str, result: int, *, through: bool) -> None:
    if (table, result) in (("body", 12), ("head", 14)):
        scene.note(victim, "loses their grip", "B556")
        drop_held(scene, victim)
    elif (table, result) == ("head", 8):
        if in_fight(scene, victim):
            scene.attach(victim, Staggered())
        else:
            scene.note(victim, "is staggered, and does nothing for a second", "B556")
    elif through and (table, result) == ("body", 8) and part_of(blow.location) in ("arm", "hand", "leg", "foot"):
        numb(scene, victim, blow.location, max(2, 16 - stat(victim.sheet, "ht")))
    elif through and table == "head" and result in (12, 13):
        scene.attach(victim, UnnamedHarm(what="deafened by a blow" if blow.damage.type == "cr" else "a severe scar"))


def could_be_fatal(strikes: Sequence[Strike], victim: Character) -> bool:
    """Whether the worst that some strikes could do would make a player character roll against death."""
    if victim.state.npc:
        return False
    worst = 0
    for strike in strikes:
        if (blow := strike.blow) is None:
            continue
        damage = blow.damage
        if strike.critical or damage.fragments or damage.follow_up or damage.linked or blow.location == RANDOM:
            return True
        dr = replace(strike.dr, ignored="nodr" in damage.flags)
        worst += strike.hits * (
            1 + assess(victim, damage.dice.highest, damage.type, blow.location, damage.divisor, dr).injury
        )
    return could_kill(victim, worst)


class DamageRoll(Decision):
    """Under `rolls: players`, a player rolls their own damage."""

    name = "damage roll"
    holds = Hold.TURN
    shown_later = True
    ties = ("victim", "strikes")

    victim: int | None = None
    strikes: list[Strike] = []

    def stands(self, scene: Scene, who: Character) -> bool:
        return self.victim in scene.characters

    def options(self, scene: Scene, who: Character) -> list[Option]:
        return [Option("roll", f"{who.name}: roll damage", main=True)]

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return could_be_fatal(self.strikes, scene.characters[self.victim or 0])

    def announce(self, scene: Scene, who: Character) -> None:
        scene.note(who, "has damage to roll")

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        self.take_default(scene, who)

    def take_default(self, scene: Scene, who: Character) -> None:
        for strike in self.strikes:
            land(scene, strike, scene.characters[self.victim or 0])


def get_through(scene: Scene, strike: Strike, victim: Character) -> None:
    """The strike has not been stopped."""
    attacker = scene.characters.get(strike.attacker)
    by_player = attacker is not None and not attacker.state.npc and attacker.is_present
    if attacker is None or not by_player or scene.options.rolls != "players" or strike.blow is None:
        land(scene, strike, victim)
    elif earlier := next((each for each in attacker.every(DamageRoll) if each.victim == victim.id), None):
        earlier.strikes = [*earlier.strikes, strike]
    else:
        ask(scene, attacker, DamageRoll(victim=victim.id, strikes=[strike]))
