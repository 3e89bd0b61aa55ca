"""Living off the land (B427)."""

from collections.abc import Iterator, Sequence

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.dice import d6
from bot.rules.events import Modifier, SuccessRolled
from bot.rules.gurps.needs.starvation import has_needs
from bot.rules.gurps.rolls.skills import best_skill, trained
from bot.rules.gurps.rolls.success import WORST_ROLL, Skill, can_attempt, resist, roll_skill
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.timeline import by_the_clock
from bot.rules.travel.plan import Quest

PAGE = "B427"
_SKILLS: dict[Quest, tuple[str, ...]] = {
    "forage": ("Survival", "Naturalist"),
    "find water": ("Survival",),
    "fish": ("Fishing",),
    "hunt": ("Bow", "Crossbow", "Sling", "Guns", "Beam Weapons", "Blowpipe", "Spear Thrower", "Thrown Weapon"),
}
_QUARRY = Modifier(-4, "hunting")
_POISON = d6(1)


class BadForage(Condition):
    """Something gathered was poisonous."""

    name = "bad forage"
    page = PAGE
    phase = Phase.POISON
    rolls = stacks = True
    shown = False

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill(who, _POISON.highest)

    def fall_due(self, scene: Scene, who: Character) -> None:
        scene.end(who, self)
        scene.note(who, "eats something poisonous", PAGE)
        resisted = resist(scene, who, "ht", "against poison", against=(Tag.POISON,), page=PAGE).success
        injure(scene, who, 1 if resisted else scene.throw(who, _POISON, "injury"), self.name, PAGE)


def seekers(party: Sequence[Character], quest: Quest) -> dict[Character, Skill]:
    """Those who have a skill for it or, if nobody has, everyone at default. Nobody hunts without a weapon skill."""
    able = [who for who in party if who.can(Ability.ACT)]
    known = {who: [skill for name in _SKILLS[quest] if (skill := trained(who.sheet, name))] for who in able}
    skilled = {who: max(skills, key=lambda skill: skill.level) for who, skills in known.items() if skills}
    if skilled or quest == "hunt":
        return skilled
    return {who: best_skill(who.sheet, *_SKILLS[quest]) for who in able}


def search(
    scene: Scene, party: Sequence[Character], quest: Quest, tries: int, given: Sequence[Modifier]
) -> Iterator[tuple[Character, int]]:
    """Each find: who made it, and its size in meals or quarts."""
    given = [*given, _QUARRY] if quest == "hunt" else given
    for who, skill in seekers(party, quest).items():
        if not can_attempt(who, skill, given):
            continue
        with by_the_clock(scene, who, quest):
            rolls = [roll_skill(scene, who, skill, *given, page=PAGE) for _ in range(tries)]
            for rolled in rolls if quest == "forage" else ():
                _risk_poison(scene, party, who, sum(rolled.faces))
        yield from ((who, _size(quest, rolled)) for rolled in rolls if rolled.success)


def _size(quest: Quest, rolled: SuccessRolled) -> int:
    return 1 if quest == "forage" else 2 + rolled.margin if quest == "find water" else 2


def _risk_poison(scene: Scene, party: Sequence[Character], forager: Character, total: int) -> None:
    for who in party if total == WORST_ROLL else [forager] if total == WORST_ROLL - 1 else ():
        if has_needs(who):
            scene.attach(who, BadForage())
