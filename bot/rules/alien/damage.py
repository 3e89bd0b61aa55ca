"""/damage and /hp in ALIEN."""

from bot.rules.alien.health import ArmourUse, CriticallyHit, Harm, heal, health, hurt, through_armour
from bot.rules.alien.injury_table import DEADLY, INJURIES
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.synthetics import SHUTDOWN
from bot.rules.character import Character
from bot.rules.common.plain import signed_change
from bot.rules.dice import Dice, split_dice
from bot.rules.errors import Refusal
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.reader import Vocabulary, Words, phrase
from bot.rules.scene import Scene
from bot.rules.text import clean

_ARMOUR = Vocabulary[ArmourUse](
    "use of armour",
    {
        "ap|(?:armou?r[ -])?piercing": "halved",
        "(?:no|ignor(?:es?|ing)) armou?r": "ignored",
        "armou?r (?:is )?doubled|doubled? armou?r": "doubled",
    },
)
_FIRE = phrase("(?:by |from )?(?:fire|flames?)")
_IDLE = phrase("damage|dmg|points?|of")


class ChangeHealth(Procedure):
    command = "hp"

    change: str

    def apply(self, scene: Scene, who: Character) -> None:
        change = signed_change(scene, who, self.change)
        if not (hurt(scene, who, -change, Harm.STATED) if change < 0 else heal(scene, who, change)):
            scene.note(who, "has no change in Health")


class Damage(Procedure):
    command = "damage"
    takes_no_label = True

    what: str
    injury: int | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> list[str]:
        return [
            f"{damage}{kind}" for damage in range(1, 7) for kind in ("", " piercing", " no armour", " armour doubled")
        ]

    def _read(self) -> tuple[Dice, ArmourUse, bool]:
        words = Words(split_roll(self.what).body)
        armour = words.one(_ARMOUR) or "whole"
        fire = bool(words.take_all(_FIRE))
        words.take_all(_IDLE)
        dice, rest = split_dice(words.rest())
        if dice is None or rest or split_roll(self.what).versus:
            raise Refusal(f"I can't read “{clean(self.what)}” as ALIEN damage, such as 3, 2 piercing or 1 no armour.")
        if not dice.terms and dice.adds < 0:
            raise Refusal("Damage can't be negative. /hp restores Health.")
        return dice, armour, fire

    def apply(self, scene: Scene, who: Character) -> None:
        dice, armour, fire = self._read()
        self._check_injury(who)
        damage = max(0, scene.throw(who, dice))
        left = through_armour(scene, who, damage, armour, fire=fire)
        told = hurt(scene, who, left, Harm.ATTACK, f"{damage} damage", "p. 98", self.injury, fire=fire)
        if self.injury is not None and (health(who) or not told):
            scene.signal(who, CriticallyHit(self.injury))
        elif not told:
            scene.note(who, "takes no damage", "p. 98")

    def _check_injury(self, who: Character) -> None:
        if self.injury is None:
            return
        if who.sheet.creature:
            raise Refusal("A creature takes no critical injuries. At 0 Health it rolls on a table of its own.")
        if is_synthetic(who):
            if not 1 <= self.injury <= SHUTDOWN:
                raise Refusal(f"A synthetic's injuries are numbered 1 to {SHUTDOWN}.")
        elif self.injury not in INJURIES and self.injury not in DEADLY:
            raise Refusal("A critical injury's number is two dice, 11 to 66, such as 31.")
