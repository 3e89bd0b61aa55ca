"""The Feint (B365)."""

from collections.abc import Sequence

from bot.rules.character import Character
from bot.rules.events import Modifier
from bot.rules.gurps.combat.arms import Mode, modes
from bot.rules.gurps.combat.stance import Feinting, GuardDown, guard_of
from bot.rules.gurps.rolls.skills import rollable, trained
from bot.rules.gurps.rolls.success import Skill, roll_skill
from bot.rules.scene import Scene
from bot.rules.tags import Tag


def _guard_skill(who: Character) -> Skill:
    """The best of any melee skill, Shield, Cloak and DX."""
    melee = [mode.skill for mode in modes(who.sheet) if not mode.ranged]
    shields = filter(None, (trained(who.sheet, name) for name in ("Shield", "Cloak")))
    best = max([rollable(who.sheet)["dx"], *melee, *shields], key=lambda skill: skill.level)
    return Skill("to see through the feint", best.level, best.tags - {Tag.ATTACK, Tag.UNARMED, Tag.SHIELD})


def feint(scene: Scene, who: Character, mode: Mode, foe: Character, given: Sequence[Modifier] = ()) -> None:
    verdict = scene.note(who, "", "B365", naming=[foe])
    mine = roll_skill(scene, who, mode.skill, *given, page="B365", opponent=foe)
    theirs = roll_skill(scene, foe, _guard_skill(foe), page="B365", opponent=who)
    penalty = max(0, mine.margin - max(0, theirs.margin)) if mine.success else 0
    verdict.text = f"{'fools' if penalty else 'fails to fool'} {foe.name} with a feint"
    guard = guard_of(scene, who)
    guard.attacked_with = [*guard.attacked_with, mode.weapon]
    if penalty:
        scene.attach(who, Feinting(target=foe.id, penalty=penalty * (2 if foe.find(GuardDown) else 1)))
