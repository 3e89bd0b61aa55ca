"""Turn order. A full pass is a second in GURPS and a Round in ALIEN."""

from collections.abc import Callable, Iterator, Sequence

from bot.rules import timeline
from bot.rules.character import Character
from bot.rules.combat import Turn
from bot.rules.decisions import Hold, ask, take_defaults, waiting, withdraw
from bot.rules.scene import Scene
from bot.rules.timeline import Stops
from bot.rules.turns import FightBegan, FightEnded, TurnBegan, TurnEnded, has_the_turn, in_fight
from bot.rules.world import Fight, Rank


def fighters(scene: Scene, fight: Fight) -> list[Character]:
    return [scene.characters[number] for number in dict.fromkeys(fight.order) if number in scene.characters]


def acting(scene: Scene, fight: Fight) -> Character | None:
    return scene.characters.get(fight.order[fight.turn])


def join(scene: Scene, party: Sequence[Character], before_turns: Callable[[], None] = lambda: None) -> Fight:
    """Start a fight, or add to the one under way without changing whose turn it is."""
    fight = scene.world.fight or Fight(scene.now, [])
    is_new = not fight.order
    for who in party:
        who.state.unrevealed = False
    if party:
        fight.rerank(scene.ruleset.initiative(scene, party, [rank for rank, _ in fight.places()]))
    scene.world.fight = fight
    for who in party:
        scene.signal(who, FightBegan())
    before_turns()
    if is_new:
        _give_turn(scene, scene.characters[fight.order[0]])
    return fight


def leave(scene: Scene, fight: Fight, who: Character) -> None:
    """Take someone out of the order. The fight ends with its last fighter."""
    if fight.ranks.keys() == {who.id}:
        end(scene, fight)
        return
    fight.next_ranks.pop(who.id, None)
    if acting(scene, fight) is who:
        fight.rerank({who.id: [fight.places()[fight.turn][0]]})
        next_turn(scene, fight)
    fight.rerank({who.id: []})
    withdraw(who, Turn)
    if who.is_present:
        scene.signal(who, FightEnded((fight.passes + 1) * _pass_length(scene)))


def _coming_ranks(fight: Fight, who: Character) -> list[Rank]:
    return sorted(fight.next_ranks.get(who.id) or fight.ranks_of(who.id))


def swap_places(scene: Scene, fight: Fight, one: Character, other: Character, *, at_once: bool = False) -> None:
    """Exchange two fighters' first places from the next pass or, as a pass begins, at once."""
    (own, *own_later), (theirs, *their_later) = _coming_ranks(fight, one), _coming_ranks(fight, other)
    fight.next_ranks |= {one.id: [theirs, *own_later], other.id: [own, *their_later]}
    if at_once:
        before = acting(scene, fight)
        fight.rerank({who.id: fight.next_ranks.pop(who.id) for who in (one, other)})
        fight.turn = 0
        if before and (first := acting(scene, fight)) and first is not before:
            withdraw(before, Turn)
            _give_turn(scene, first)


def lose_first_place(fight: Fight, who: Character) -> None:
    """For one who has several. A turn that is under way in that place is finished."""
    first, *later = fight.ranks_of(who.id)
    is_under_way = fight.places()[fight.turn] == (first, who.id)
    if (is_under_way or who.id in fight.next_ranks) and (coming := _coming_ranks(fight, who)[1:]):
        fight.next_ranks[who.id] = coming
    if later and not is_under_way:
        fight.rerank({who.id: later})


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
        if who is not None and who.id in fight.early:
            fight.early.remove(who.id)
        elif who is not None and (who.is_present or scene.ruleset.combat.rouse(scene, who)):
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
    for who in sorted(party, key=lambda who: who is not current):
        if who is current:
            yield who, True
        elif fight.is_to_come(who.id) and not scene.ruleset.combat.is_idle(who):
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
        elif who.state.dead and not scene.ruleset.combat.is_beaten(who):
            with scene.secretly():
                scene.note(who, "only seems dead")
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
    if fight.next_ranks:
        fight.rerank(fight.next_ranks)
        fight.turn, fight.next_ranks = 0, {}
    scene.ruleset.combat.begin_pass(scene)


def _give_turn(scene: Scene, who: Character) -> None:
    _begin_turn(scene, who)
    if who.is_present and not scene.unattended:
        ask(scene, who, scene.ruleset.combat.turn(scene, who)).exchange = 0


def _begin_turn(scene: Scene, who: Character) -> None:
    timeline.run_whole(scene, scene.now, Stops.AT_TURNING_POINTS, [who])
    if who.is_present:
        scene.signal(who, TurnBegan())
