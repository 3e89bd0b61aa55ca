"""Who can cast where, and what skill does to cost and time (B235-B237)."""

from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.events import Modifier
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet

_LOW_MANA = -5


def magery(sheet: Sheet) -> int | None:
    """None for someone who is no mage. Power Investiture and Ritual Magery serve as Magery does."""
    talents = (sheet.trait("magery"), sheet.trait("power investiture"), sheet.trait("ritual magery"))
    return max((talent.level for talent in talents if talent), default=None)


def require_mana(scene: Scene, who: Character) -> None:
    mana = scene.options.mana
    if mana == "none":
        raise Unable(who, "can't cast where there is no mana. The GM sets it with /table settings")
    if mana in ("low", "normal") and magery(who.sheet) is None:
        raise Unable(who, f"needs Magery or Power Investiture to cast in {mana} mana. /character set adds Magery 0")


def mana_modifier(scene: Scene) -> Modifier:
    return Modifier(_LOW_MANA if scene.options.mana == "low" else 0, "low mana")


def base_skill(scene: Scene, level: int) -> int:
    """What cost and time go by. No other modifier counts."""
    return level + mana_modifier(scene).value


def discount_at(skill: int) -> int:
    return max(0, skill // 5 - 2)


def seconds_at(skill: int, listed: int) -> int:
    if skill < 10:
        return 2 * listed
    # A shift of a negative number rounds away from 0.
    return -(-listed >> max(0, skill // 5 - 3))
