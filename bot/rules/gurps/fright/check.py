"""Fright Checks (B360)."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.character import Character
from bot.rules.dice import d6
from bot.rules.events import Audience, Modifier, Secrecy, net_value
from bot.rules.gurps.fright.table import row_for, suffer
from bot.rules.gurps.passing_traits import has_trait
from bot.rules.gurps.rolls.skills import FRIGHT_CHECK, find_skill
from bot.rules.gurps.rolls.success import Skill, modifiers_for, roll_against
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.gurps.wounds.unconsciousness import is_out
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Tag
from bot.rules.turns import in_fight

Nearness = Literal["touching", "100 yards off", "seen remotely"]
Body = Literal["laid out", "unmarked", "mutilated", "gruesome", "ghastly"]

_HIGHEST = 13
_HORDES = (5, 10, 20, 50, 100)
_NEARNESS = {"touching": -1, "100 yards off": 1, "seen remotely": 3}
_BODIES = {"laid out": 6, "unmarked": 2, "mutilated": -1, "gruesome": -2, "ghastly": -3}
_BY_CONTROL = {15: 1, 12: 2, 9: 3, 6: 4}


def _by_control(who: Character | None, name: str, sign: int) -> list[Modifier]:
    trait = who.sheet.trait(name) if who else None
    return [Modifier(sign * _BY_CONTROL.get(trait.control or 12, 2), trait.name)] if trait else []


def heat_of_battle(scene: Scene, who: Character | None, skill: Skill, battle: bool | None = None) -> Modifier:
    """Unless `battle` says, it holds for a Fright Check by someone in a fight."""
    if battle is None:
        battle = who is not None and in_fight(scene, who)
    return Modifier(5 * (battle and Tag.FRIGHT in skill.tags), "heat of battle")


def fright_modifiers(who: Character | None, skill: Skill, given: Sequence[Modifier]) -> list[Modifier]:
    """Every modifier, and last of all the Rule of 14."""
    modifiers = modifiers_for(who, skill.context(), (*given, *_by_control(who, "cowardice", -1)))
    excess = skill.level + net_value(modifiers) - _HIGHEST
    secrecy = Secrecy.WHOLE if any(each.secrecy is Secrecy.WHOLE for each in modifiers) else Secrecy.NONE
    return [*modifiers, Modifier(-excess, "Rule of 14", secrecy)] if excess > 0 else modifiers


def fright_check(scene: Scene, who: Character | None, skill: Skill, given: Sequence[Modifier]) -> None:
    """Roll it and the table. The result of a hidden check waits for the GM's button."""
    if who is not None and has_trait(who, "unfazeable"):
        scene.note(who, "is unfazed", "B95")
        return
    if who is not None and is_out(who):
        scene.note(who, "is unconscious, and sees nothing of it")
        return
    rolled = roll_against(scene, who, FRIGHT_CHECK, skill.level, fright_modifiers(who, skill, given), "B360")
    if rolled.success:
        return
    # The table's dice add the margin, which would give a hidden modifier away.
    telling = any(modifier.secrecy is Secrecy.WHOLE for modifier in rolled.modifiers)
    with scene.secretly(telling and not scene.hidden):
        total = scene.throw(who, d6(3, -rolled.margin), "on the Fright Check Table")
    row = row_for(total)
    text = row.text if who else f"The victim {row.text}"
    told = scene.note(who, text + (f"; gains {row.mark}" if row.mark and (who is None or scene.hidden) else ""), "B361")
    told.verdict = True
    if who is None:
        return
    result = SufferFright(total, rolled.target - stat(who.sheet, "will"))
    if not scene.hidden:
        result.apply(scene, who)
    elif scene.audience is not Audience.CALLER or scene.caller.is_gm:
        scene.offer(who, f"Apply to {who.name}", result, to_gm=True)


class SufferFright(Procedure):
    reach = Reach.NOBODY

    total: int
    modifier: int

    def apply(self, scene: Scene, who: Character) -> None:
        suffer(scene, who, self.total, self.modifier)


class FrightRoll(ForcedRoll):
    name = "Fright Check"
    page = "B360"

    given: tuple[Modifier, ...] = ()

    def roll(self, scene: Scene, who: Character) -> None:
        fright_check(scene, who, find_skill(who, FRIGHT_CHECK), self.given)


class Fright(Procedure):
    command = "fright"
    elsewhere = "panic"

    modifier: int = 0
    monsters: int = 0
    nearness: Nearness | None = None
    body: Body | None = None
    loved_one: bool = False
    night: bool = False
    alone: bool = False
    isolated: bool = False
    prepared: int = 0
    battle: bool | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        skill = find_skill(who, FRIGHT_CHECK)
        given = [
            Modifier(self.modifier, "modifier"),
            Modifier(-sum(self.monsters >= horde for horde in _HORDES), "horde of monsters"),
            *(_by_control(who, "xenophilia", 1) if self.monsters else ()),
            Modifier(_NEARNESS.get(self.nearness or "", 0), self.nearness or ""),
            Modifier(_BODIES.get(self.body or "", 0), f"body {self.body}"),
            Modifier(-6 * self.loved_one, "a loved one"),
            Modifier(-self.night, "night"),
            Modifier(-2 * self.alone, "alone"),
            Modifier(-self.isolated, "isolated place"),
            Modifier(self.prepared, "prepared"),
            heat_of_battle(scene, who, skill, self.battle),
        ]
        check = FrightRoll(tuple(modifier for modifier in given if modifier.value))
        # A player who types the command is making the roll.
        if scene.caller.is_gm:
            force(scene, who, check)
        else:
            check.roll(scene, who)
