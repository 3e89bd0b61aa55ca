"""The public menus of an NPC's turn. What it could do is part of its sheet, so they show only its targets."""

from collections.abc import Iterator

from bot.rules.character import Character
from bot.rules.common.targets import foes_of
from bot.rules.decisions import MENU_SIZE, MORE, Option
from bot.rules.scene import Scene

NPC_PICKS = ("npc", "all")
"""How the keys of these options begin."""


def npc_options(scene: Scene, who: Character) -> Iterator[Option]:
    foes = foes_of(scene, who)[:MENU_SIZE]
    yield from (Option(f"npc-{foe.id}", foe.name, menu=f"GM: {who.name} attacks…") for foe in foes)
    if len(group := _group_of(scene, who)) > 1 and foes:
        menu = f"GM: {who.group} ×{len(group)} attack…"
        if len(foes) > 1:
            yield Option("all-0", "Spread over everyone", menu=menu)
        yield from (Option(f"all-{foe.id}", f"All at {foe.name}", menu=menu) for foe in foes[: MENU_SIZE - 1])
    yield Option(MORE, "GM: other actions")


def npc_pick(scene: Scene, who: Character, option: str) -> tuple[list[Character], tuple[int, ...]]:
    """The attackers and the targets that an option means."""
    kind, _, value = option.partition("-")
    targets = tuple(foe.id for foe in foes_of(scene, who) if value in ("0", str(foe.id)))
    return _group_of(scene, who) if kind == "all" else [who], targets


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
