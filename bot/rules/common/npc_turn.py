"""The public menus of an NPC's turn. What it could do is part of its sheet, so they show only its targets."""

from collections.abc import Iterator, Sequence

from bot.rules.character import Character
from bot.rules.common.targets import foes_of
from bot.rules.decisions import MENU_SIZE, MORE, Option
from bot.rules.scene import Scene

NPC_PICKS = ("npc", "all")
"""How the keys of these options begin."""
_EVERYONE = "0"


def npc_options(scene: Scene, who: Character) -> Iterator[Option]:
    foes = foes_of(scene, who)
    yield from target_options(foes, f"GM: {who.name} attacks…", "npc")
    if len(group := _group_of(scene, who)) > 1:
        yield from target_options(foes, f"GM: {who.group} ×{len(group)} attack…", "all", several=True)[:MENU_SIZE]
    yield Option(MORE, "GM: other actions")


def npc_pick(scene: Scene, who: Character, option: str) -> tuple[list[Character], tuple[int, ...]]:
    """The attackers and the targets that an option means."""
    return _group_of(scene, who) if option.startswith("all") else [who], targets_picked(scene, who, option)


def target_options(foes: Sequence[Character], menu: str, kind: str = "", *, several: bool = False) -> list[Option]:
    """A menu of whom to attack, for one attacker or for several. `kind` begins each key."""
    labels = {_EVERYONE: "Spread over everyone"} if several and len(foes) > 1 else {}
    labels |= {str(foe.id): f"All at {foe.name}" if several else foe.name for foe in foes[:MENU_SIZE]}
    return [Option(f"{kind}-{key}" if kind else key, label, menu=menu) for key, label in labels.items()]


def targets_picked(scene: Scene, who: Character, option: str) -> tuple[int, ...]:
    """The foes that one of `target_options` means."""
    key = option.rpartition("-")[2]
    return tuple(foe.id for foe in foes_of(scene, who) if key in (_EVERYONE, str(foe.id)))


def _group_of(scene: Scene, who: Character) -> list[Character]:
    """The one who has the turn, and those of the same name who have yet to act in this pass."""
    fight, combat = scene.world.fight, scene.ruleset.combat
    if fight is None or not who.group:
        return []
    coming = (scene.characters.get(number) for number in dict.fromkeys(fight.order[fight.turn :]))
    return [
        each
        for each in coming
        if each and each.group == who.group and (each is who or fight.is_to_come(each.id))
        if each.is_present and not combat.is_idle(each)
    ]
