"""What /attack does alike in both games: its options, its target, and the GM's ruling on one out of turn."""

from collections.abc import Iterable, Sequence

from bot.rules.character import Character
from bot.rules.common.targets import foes_of
from bot.rules.common.together import Unable
from bot.rules.common.visibility import is_known, known_characters
from bot.rules.decisions import Option
from bot.rules.errors import Refusal
from bot.rules.events import Heading
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.turns import in_fight

DISALLOW = Option("disallow", "GM: disallow")


def disallow(scene: Scene, target: Character) -> None:
    scene.note(target, "is untouched: the GM disallows the attack")


def share_of(scene: Scene, named: Sequence[int], place: int, *, several: bool) -> tuple[int, ...]:
    """The targets of one attacker. A group spreads itself over those who are named and still standing."""
    standing = [each for each in named if not scene.ruleset.combat.is_down(scene.characters[each])]
    left = standing if len(named) > 1 and standing else named
    return (left[place % len(left)],) if several else tuple(left)


def usual_target(scene: Scene, who: Character, last: int | None, place: int | None = None) -> tuple[int, ...]:
    """For an attack that names nobody: the last target, or the only foe. Outside a fight there may be none.

    One of a group has a `place` in it, by which NPCs spread themselves over their foes.
    """
    earlier, foes = scene.characters.get(last or 0), foes_of(scene, who)
    if foes and place is not None and who.state.npc:
        return (earlier.id if earlier and earlier in foes else foes[place % len(foes)].id,)
    if earlier and earlier.is_present and is_known(scene, earlier) and not scene.ruleset.combat.is_down(earlier):
        return (earlier.id,)
    if len(foes) > 1 and in_fight(scene, who):
        raise Unable(who, f"needs a target, such as at {foes[0].name}")
    return (foes[0].id,) if len(foes) == 1 else ()


class Attacking(Procedure):
    """Each game extends it with its own weapons and words."""

    in_turn = True
    hostile = True

    what: str
    target: str | None = None

    @classmethod
    def usual_attacks(cls, who: Character) -> list[str]:
        """To suggest, with the best weapon first."""
        raise NotImplementedError

    def attack(self, scene: Scene, party: Sequence[Character], text: str) -> None:
        raise NotImplementedError

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        others = [
            each.name for each in (foes_of(scene, who) if who else []) or known_characters(scene) if each is not who
        ]
        if option == "target" or who is None:
            return others
        attacks = cls.usual_attacks(who)
        return ["again", *(f"{attacks[0]} at {name}" for name in others), *attacks]

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = split_roll(self.what)
        if typed.versus:
            weapon = self.usual_attacks(party[0])[0]
            raise Refusal(f"An attack has a target, as in {weapon} at {typed.versus}. For a contest, use /contest.")
        if typed.comment:
            scene.emit(None, Heading(typed.comment))
        named = "".join(f", at {name}" for name in (self.target or "").split(",") if name.strip())
        self.attack(scene, party, typed.body + named)
