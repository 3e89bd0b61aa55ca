"""The two Critical Miss Tables (B556-B557)."""

import re

from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.dice import d6
from bot.rules.events import Modifier
from bot.rules.gametime import MINUTE
from bot.rules.gurps.body import missing_hp
from bot.rules.gurps.combat.arms import Flight, Mode
from bot.rules.gurps.combat.readiness import SHIELD, spoil
from bot.rules.gurps.combat.stance import GuardDown, OffBalance, Strained
from bot.rules.gurps.combat.strike import numb
from bot.rules.gurps.damage.blow import Blow
from bot.rules.gurps.damage.hit import roll_damage
from bot.rules.gurps.damage.wounding import STABBING
from bot.rules.gurps.passing_traits import HIGH_PAIN_THRESHOLD, has_trait
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.strength import basic_damage
from bot.rules.gurps.wounds.incapacity import Prone, fall_down
from bot.rules.gurps.wounds.injury import injure
from bot.rules.gurps.wounds.unconsciousness import knock_out
from bot.rules.reader import phrase
from bot.rules.scene import Scene
from bot.rules.tags import RollContext, Tag
from bot.rules.text import fold, signed
from bot.rules.weapon_damage import Damage

_PAGE = "B556"
_LAME = 30 * MINUTE
_STURDY = phrase("mace|maul|club|staff|hammer|flail|morningstar|baton|fine|magic|enchanted")


class StrainedLimb(Condition):
    name = "strained limb"
    page = "B557"
    addable = False

    def describe(self, who: Character) -> str:
        return f"{signed(self._penalty(who))} to unarmed attacks until HP are full"

    def _penalty(self, who: Character) -> int:
        return -1 if has_trait(who, HIGH_PAIN_THRESHOLD) else -3

    def modifier(self, who: Character, roll: RollContext) -> int:
        return self._penalty(who) if Tag.UNARMED in roll.tags else 0

    def settle(self, scene: Scene, who: Character) -> None:
        if not missing_hp(who):
            scene.end(who, self)


def limb_of(mode: Mode) -> str:
    """What an unarmed attack is made with; nothing for a weapon."""
    name = fold(mode.name)
    if not mode.natural:
        return ""
    return (
        "right leg"
        if re.search("kick|knee|stomp", name)
        else "face"
        if re.search("bite|teeth|fang|butt|horn", name)
        else "right arm"
    )


def fumble(scene: Scene, who: Character, mode: Mode, *, parrying: bool = False) -> None:
    if mode.natural:
        _unarmed(scene, who, limb_of(mode), _table(scene, who, "Unarmed Critical Miss"), parrying=parrying)
    else:
        _armed(scene, who, mode, _table(scene, who))


def _table(scene: Scene, who: Character, name: str = "Critical Miss") -> int:
    return scene.throw(who, d6(3), f"on the {name} Table", _PAGE)


def _fall(scene: Scene, who: Character) -> None:
    if who.find(Prone):
        scene.note(who, "would fall, but is down already", _PAGE)
    fall_down(scene, who)


def _armed(scene: Scene, who: Character, mode: Mode, result: int) -> None:
    weapon = SHIELD if Tag.SHIELD in mode.skill.tags else mode.weapon
    if result in (5, 6) and (mode.ranged or (mode.damage and mode.damage.type in STABBING)):
        result = _table(scene, who)
    if mode.conjured and result not in (5, 6, 7, 13, 15, 16):
        scene.note(who, "has no weapon to lose by it", _PAGE)
    elif result in (3, 4, 17, 18):
        sturdy = mode.flight is Flight.BULLET or _STURDY.search(mode.weapon)
        spoil(scene, who, weapon, "dropped" if sturdy and _table(scene, who) not in (3, 4, 17, 18) else "broken")
    elif result in (5, 6):
        limb = "arm" if scene.throw(who, d6(1), "for arm or leg") <= 3 else "leg"
        scene.note(who, f"hits their own {limb}", _PAGE)
        if mode.damage is not None:
            _hurt_self(scene, who, mode.damage, limb, halved=result == 6)
    elif result in (7, 13) or (result == 16 and mode.ranged):
        scene.attach(who, OffBalance())
    elif result in (8, 12):
        spoil(scene, who, weapon, "unready")
    elif result == 15:
        numb(scene, who, "right arm", _LAME)
    elif result == 16:
        _fall(scene, who)
    else:
        if result == 14 and mode.swung:
            scene.throw(who, d6(1), "yards that the weapon flies; the GM rules on bystanders", _PAGE)
        spoil(scene, who, weapon, "dropped")


def _hurt_self(scene: Scene, who: Character, damage: Damage, location: str, *, halved: bool) -> None:
    amount = roll_damage(scene, who, damage.dice, damage.type)
    Blow(Damage(damage.dice, damage.type, flags=("nkb",)), location).inflict(
        scene, who, amount // 2 if halved else amount
    )


def _unarmed(scene: Scene, who: Character, limb: str, result: int, *, parrying: bool) -> None:
    if result in (3, 18):
        knock_out(scene, who, _LAME, retry=_LAME)
        fall_down(scene, who)
    elif result in (4, 17):
        injure(scene, who, 1, "a strain", "B557", treatable=True)
        if limb != "face":
            numb(scene, who, limb, _LAME)
    elif result in (5, 6, 16):
        scene.note(who, "hits something solid", "B557")
        _hurt_self(scene, who, Damage(basic_damage(who.sheet, "thrust"), "cr"), limb, halved=result == 6)
    elif result == 8 or (result in (7, 14) and parrying):
        _fall(scene, who)
    elif result in (7, 14):
        scene.note(who, "stumbles past, and has their back to the foe: attack them from behind", "B557")
    elif result == 12:
        kicking = Modifier(-4 if limb.endswith("leg") else 0, "kicking")
        if not resist(scene, who, "dx", "to stay up", kicking, page="B557").success:
            fall_down(scene, who)
    elif result == 13:
        scene.attach(who, GuardDown())
    elif result == 15:
        injure(scene, who, max(0, scene.throw(who, d6(1, -3), "torn muscle", "B557")), "a torn muscle", treatable=True)
        scene.attach(who, Strained())
        if missing_hp(who):
            scene.attach(who, StrainedLimb())
    else:
        scene.attach(who, OffBalance())
