"""/roll in GURPS."""

from collections.abc import Iterable, Sequence

from bot.rules.character import Character
from bot.rules.errors import NeedsCharacter
from bot.rules.events import Heading
from bot.rules.gurps.skills import find_skill, rollable
from bot.rules.gurps.success import Skill, attempt
from bot.rules.notation import plain_dice, read_attempt, split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene


class Roll(Procedure):
    command = "roll"
    needs_character = False
    needs_table = False
    reveals = True

    what: str = ""

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return (skill.name for skill in rollable(who.sheet).values()) if who else ()

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = split_roll(self.what)
        if typed.comment:
            scene.emit(None, Heading(typed.comment))
        for who in party or (None,):
            if dice := plain_dice(typed.body or "3d"):
                scene.throw(who, *dice)
                continue
            side = read_attempt(typed.body, rollable(who.sheet) if who else ())
            if side.level is not None:
                skill = Skill(side.name or "Skill", side.level)
            elif who is None:
                raise NeedsCharacter
            else:
                skill = find_skill(who, side.name)
            attempt(scene, who, skill, *side.modifiers)
