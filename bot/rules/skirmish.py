"""One run of a fight's odds: the real rules on a copy of the table, with each game's plain tactics."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.decisions import take_defaults, waiting
from bot.rules.errors import Refusal
from bot.rules.fight import acting, join, next_turn
from bot.rules.scene import Scene
from bot.rules.timeline import resolve_consequences
from bot.rules.turns import in_fight

MOST_PASSES = 30


class Result(Struct):
    winner: int | None
    """0 for the party and 1 for their foes; None if the fight is still going after `MOST_PASSES`, or nobody is left."""
    passes: int
    down: list[int]
    """The ids of those who were out of the fight at any time."""
    dead: list[int]


class _Referee:
    """Stands in for the GM, whom the rules ask about rights and names."""

    is_gm = True
    private = False
    mentioned = ()

    def named(self, name: str) -> Character:
        raise Refusal(f"Nobody is there to name {name}.")

    def acting(self, name: str | None) -> Character:
        return self.named(name or "anyone")

    def knows_secrets_of(self, who: Character) -> bool:
        return True


def fight_once(scene: Scene, sides: tuple[Sequence[Character], Sequence[Character]]) -> Result:
    """A fight that is under way goes on from where it stands."""
    scene.caller, combat, everyone = _Referee(), scene.ruleset.combat, [*sides[0], *sides[1]]
    scene.unattended = True
    fight = join(scene, [who for who in everyone if not in_fight(scene, who)])
    first = fight.passes
    standing: list[list[Character]] = []
    beaten: set[int] = set()
    down: set[int] = set()

    def goes_on() -> bool:
        """Settle what is open, and see who is left."""
        resolve_consequences(scene)
        if scene.events or not standing:
            while waiting(scene):
                take_defaults(scene)
                resolve_consequences(scene)
            # Nobody goes down or gets up without a word of it.
            told_of = {event.who.id for event in scene.events if event.who} if standing else scene.characters
            scene.forget_events()
            changed = {number for number in told_of if combat.is_beaten(scene.characters[number]) != (number in beaten)}
            if changed or not standing:
                beaten.symmetric_difference_update(changed)
                standing[:] = ([who for who in side if who.id not in beaten] for side in sides)
                down.update(beaten)
        return all(standing)

    while goes_on() and fight.passes - first < MOST_PASSES:
        who = acting(scene, fight)
        if who is not None and who.is_present and not fight.spent and not combat.is_idle(who):
            for own, foes in (standing, standing[::-1]):
                if who in own:
                    with suppress(Refusal):
                        combat.play_turn(scene, who, foes)
            if not goes_on():
                break
        next_turn(scene, fight)
    winner = next((place for place, side in enumerate(standing) if side), None) if not all(standing) else None
    return Result(
        winner, min(MOST_PASSES, fight.passes - first + 1), list(down), [who.id for who in everyone if who.state.dead]
    )
