"""/status: pools, conditions and what is due next."""

from collections.abc import Sequence

from bot.rules.character import Activity, Character
from bot.rules.common.conditions import RevealCondition
from bot.rules.common.death import Dead
from bot.rules.condition import Condition, Phase
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Gauges, Heading
from bot.rules.gametime import HOUR, MINUTE, show_duration, show_minute
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene


def _roughly(seconds: int) -> str:
    return show_duration(seconds + -seconds % MINUTE if seconds > HOUR else max(0, seconds))


def _what_is_next(condition: Condition) -> str:
    if type(condition).fall_due is Condition.fall_due or condition.easing:
        return "ends"
    if condition.rolls:
        return "next roll"
    return "next recovery" if condition.phase is Phase.RECOVERY else "next effect"


def _is_unremarkable(scene: Scene, who: Character) -> bool:
    """Whether an NPC needs no more than a line. It turns on nothing that the caller may not know."""
    knows = scene.caller.knows_secrets_of(who)
    widest = Audience.GM if scene.caller.is_gm else Audience.OWNER if knows else Audience.TABLE
    if not who.state.npc or any(each.shown and each.audience <= widest for each in who.conditions):
        return False
    return not knows or all(pool.current == (pool.maximum or 0) for pool in scene.ruleset.pools(who))


def _figures(scene: Scene, who: Character) -> list[str]:
    figures = scene.ruleset.summary(scene, who)
    if who.state.activity is not Activity.ROUTINE:
        figures.append(f"activity: {who.state.activity}")
    if who.state.away_since is not None:
        figures.append("out of time")
    return figures


def _tell_briefly(scene: Scene, who: Character) -> None:
    pools = [f"{pool.label} {pool.current}" for pool in scene.ruleset.pools(who) if pool.maximum is not None]
    state = "is unhurt" if scene.caller.knows_secrets_of(who) else "shows no condition"
    scene.note(who, state, detail=", ".join((*pools, *_figures(scene, who))))


def _terms(scene: Scene, who: Character, condition: Condition) -> str:
    terms = [scene.ruleset.terms(who, condition)]
    if condition.waiting:
        terms.append("waiting for a roll")
    elif condition.due is not None and not who.state.dead:
        terms.append(f"{_what_is_next(condition)} in {_roughly(condition.due - who.time_for(condition, scene.now))}")
    return "; ".join(filter(None, terms))


class Status(Procedure):
    command = "status"
    reach = Reach.ANYONE
    needs_character = False
    only_reads = True
    on_the_dead = True

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        party = party or [who for who in scene.characters.values() if not who.state.npc]
        if not party:
            raise Refusal("There are no player characters here yet. Make one with /character create.")
        scene.emit(None, Heading(show_minute(scene.now).capitalize()))
        brief = [who for who in party if len(party) > 1 and _is_unremarkable(scene, who)]
        super().run(scene, [who for who in party if who not in brief])
        for who in brief:
            _tell_briefly(scene, who)

    def apply(self, scene: Scene, who: Character) -> None:
        scene.emit(who, Gauges(scene.ruleset.pools(who), _figures(scene, who)))
        for condition in who.conditions:
            if not condition.shown or (who.state.dead and not (condition.secret or isinstance(condition, Dead))):
                continue
            with scene.as_secret_as(condition):
                scene.note(who, f"• {condition.title}", condition.page, _terms(scene, who, condition))
            if condition.secret and scene.caller.is_gm:
                RevealCondition.offer(scene, who, condition)
        due = [
            f"{condition.title} in {_roughly(condition.due - scene.now)}"
            for condition in who.conditions
            if condition.standing and condition.phase is Phase.RECOVERY and condition.due is not None
        ]
        if due and who.is_present and not who.state.npc:
            scene.note(who, f"• next: {', '.join(due)}")
