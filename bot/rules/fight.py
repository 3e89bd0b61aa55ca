"""Turn order. A full pass is a second in GURPS and a Round in ALIEN."""

from collections.abc import Callable, Iterator, Sequence

from bot.rules import timeline
from bot.rules.character import Character
from bot.rules.combat import Turn
from bot.rules.decisions import Hold, ask, take_defaults, waiting, withdraw
from bot.rules.scene import Scene
from bot.rules.timeline import Stops
from bot.rules.turns import FightBegan, FightEnded, TurnBegan, TurnEnded, has_the_turn, in_fight
from bot.rules.world import Fight


def fighters(scene: Scene, fight: Fight) -> list[Character]:
    return [scene.characters[number] for number in fight.order if number in scene.characters]


def acting(scene: Scene, fight: Fight) -> Character | None:
    return scene.characters.get(fight.order[fight.turn])


def join(scene: Scene, party: Sequence[Character], before_turns: Callable[[], None] = lambda: None) -> Fight:
    """Start a fight, or add to the one under way without changing whose turn it is."""
    fight = scene.world.fight or Fight(scene.now, [])
    current = fight.order[fight.turn] if fight.order else None
    fight.ranks |= scene.ruleset.initiative(scene, party, fight.ranks.values()) if party else {}
    fight.order = sorted(fight.ranks, key=lambda number: (fight.ranks[number], number))
    scene.world.fight = fight
    for who in party:
        who.state.unrevealed = False
        scene.signal(who, FightBegan())
    before_turns()
    if current is None:
        _give_turn(scene, scene.characters[fight.order[0]])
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
    withdraw(who, Turn)
    if who.is_present:
        scene.signal(who, FightEnded((fight.passes + 1) * _pass_length(scene)))


def next_turn(scene: Scene, fight: Fight) -> None:
    """End this turn, making any roll still pending in it, and begin the next of anyone who is alive."""
    who = acting(scene, fight)
    if who is not None and who.is_present:
        take_defaults(scene, [who])
        scene.signal(who, TurnEnded())
        timeline.resolve_consequences(scene)
        withdraw(who, Turn)
    fight.spent = False
    for _ in range(2 * len(fight.order)):
        fight.turn = (fight.turn + 1) % len(fight.order)
        if fight.turn == 0:
            _next_pass(scene, fight)
        who = acting(scene, fight)
        if who is not None and who.is_present and who.id not in fight.early:
            _give_turn(scene, who)
            return
        if not any(each.is_present for each in fighters(scene, fight)):
            return


def spend_turn(scene: Scene, who: Character) -> None:
    if scene.world.fight is not None and has_the_turn(scene, who):
        scene.world.fight.spent = True


def move_on(scene: Scene) -> bool:
    """Pass a turn that is spent, and those of fighters who can do nothing, until something must be waited for."""
    fight, combat, moved = scene.world.fight, scene.ruleset.combat, False
    if fight is None:
        return False
    for _ in fight.order:
        who = acting(scene, fight)
        idle = who is None or not who.is_present or combat.is_idle(who)
        # With nobody able to act, the turns go one at a time.
        passed_over = idle and any(each.is_present and not combat.is_idle(each) for each in fighters(scene, fight))
        if not (fight.spent or passed_over) or waiting(scene, Hold.TURN):
            break
        next_turn(scene, fight)
        timeline.resolve_consequences(scene)
        moved = True
    return moved


def in_their_turns(scene: Scene, party: Sequence[Character]) -> Iterator[tuple[Character, bool]]:
    """Each of those who are to act, and whether it uses their turn.

    A group that holds the turn acts together: those who come later in the pass take their turns now.
    """
    fight = scene.world.fight
    current = acting(scene, fight) if fight and not fight.spent else None
    if fight is None or current not in party:
        yield from ((who, False) for who in party)
        return
    later = fight.order[fight.turn + 1 :]
    for who in sorted(party, key=lambda who: who is not current):
        if who is current:
            yield who, True
        elif who.id in later and who.id not in fight.early and not scene.ruleset.combat.is_idle(who):
            fight.early = [*fight.early, who.id]
            _begin_turn(scene, who)
            timeline.resolve_consequences(scene)
            yield who, True
            scene.signal(who, TurnEnded())
        elif not scene.ruleset.combat.is_idle(who):
            scene.note(who, "has had this turn" if who.id in fight.order else "is not in the fight")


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
    fight.passes, fight.early = fight.passes + 1, []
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


def _give_turn(scene: Scene, who: Character) -> None:
    _begin_turn(scene, who)
    if who.is_present:
        ask(scene, who, scene.ruleset.combat.turn(scene, who)).exchange = 0


def _begin_turn(scene: Scene, who: Character) -> None:
    timeline.run_whole(scene, scene.now, Stops.AT_TURNING_POINTS, [who])
    if who.is_present:
        scene.signal(who, TurnBegan())
