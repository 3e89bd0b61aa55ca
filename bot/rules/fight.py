"""Turn order. A full pass is a second in GURPS and a Round in ALIEN."""

from collections.abc import Sequence

from bot.rules import timeline
from bot.rules.character import Character
from bot.rules.decisions import take_defaults
from bot.rules.scene import Scene
from bot.rules.timeline import Stops
from bot.rules.turns import FightBegan, FightEnded, TurnBegan, TurnEnded, in_fight
from bot.rules.world import Fight


def fighters(scene: Scene, fight: Fight) -> list[Character]:
    return [scene.characters[number] for number in fight.order if number in scene.characters]


def acting(scene: Scene, fight: Fight) -> Character | None:
    return scene.characters.get(fight.order[fight.turn])


def join(scene: Scene, party: Sequence[Character]) -> Fight:
    """Start a fight, or add to the one under way without changing whose turn it is."""
    fight = scene.world.fight or Fight(scene.now, [])
    current = fight.order[fight.turn] if fight.order else None
    fight.ranks |= scene.ruleset.initiative(scene, party, fight.ranks.values())
    fight.order = sorted(fight.ranks, key=lambda number: (fight.ranks[number], number))
    scene.world.fight = fight
    for who in party:
        who.state.unrevealed = False
        scene.signal(who, FightBegan())
    if current is None:
        _begin_turn(scene, scene.characters[fight.order[0]])
    else:
        fight.turn = fight.order.index(current)
    return fight


def leave(scene: Scene, fight: Fight, who: Character) -> None:
    """Take someone out of the order. The fight ends with its last fighter."""
    if fight.order == [who.id]:
        end(scene, fight)
        return
    if acting(scene, fight) is who:
        next_turn(scene, fight)
    place = fight.order.index(who.id)
    del fight.order[place], fight.ranks[who.id]
    fight.turn = (fight.turn - (place < fight.turn)) % len(fight.order)
    if who.is_present:
        scene.signal(who, FightEnded((fight.passes + 1) * _pass_length(scene)))


def next_turn(scene: Scene, fight: Fight) -> None:
    """End this turn, making any roll still pending in it, and begin the next of anyone who is alive."""
    who = acting(scene, fight)
    if who is not None and who.is_present:
        take_defaults(scene, [who])
        scene.signal(who, TurnEnded())
        timeline.resolve_consequences(scene)
    for _ in fight.order:
        fight.turn = (fight.turn + 1) % len(fight.order)
        if fight.turn == 0:
            _next_pass(scene, fight)
        who = acting(scene, fight)
        if who is not None and who.is_present:
            _begin_turn(scene, who)
            return


def end(scene: Scene, fight: Fight) -> int:
    """Finish the fight, and return how many seconds it took; the pass under way counts whole."""
    seconds = (fight.passes + 1) * _pass_length(scene)
    scene.world.fight = None
    for who in fighters(scene, fight):
        if who.is_present:
            scene.signal(who, FightEnded(seconds))
    return seconds


def _pass_length(scene: Scene) -> int:
    return int(scene.ruleset.time_units["round"])


def _next_pass(scene: Scene, fight: Fight) -> None:
    fight.passes += 1
    end = scene.now + _pass_length(scene)
    take_defaults(scene)
    # A pass is never cut short, but a grave roll that falls inside it is held for its owner.
    timeline.run_whole(scene, end - 1, Stops.AT_TURNING_POINTS)
    while scene.now < end - 1 and not scene.full:
        timeline.run_whole(scene, end - 1, Stops.AT_TURNING_POINTS)
    # What falls due for a fighter as the pass begins waits for their turn.
    bystanders = [who for who in scene.characters.values() if not in_fight(scene, who)]
    scene.world.now = scene.world.told = end
    timeline.run_whole(scene, end, Stops.AT_TURNING_POINTS, bystanders)


def _begin_turn(scene: Scene, who: Character) -> None:
    timeline.run_whole(scene, scene.now, Stops.AT_TURNING_POINTS, [who])
    if who.is_present:
        scene.signal(who, TurnBegan())
