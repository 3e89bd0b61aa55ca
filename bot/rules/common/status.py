"""/status: pools, conditions and what is due next."""

from collections.abc import Sequence

from bot.rules.character import Activity, Character
from bot.rules.common.conditions import RevealCondition
from bot.rules.common.death import Dead
from bot.rules.condition import Condition, Phase
from bot.rules.errors import Refusal
from bot.rules.events import Gauges, Heading
from bot.rules.gametime import HOUR, MINUTE, show_duration, show_minute
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene


def _roughly(seconds: int) -> str:
    return show_duration(seconds + -seconds % MINUTE if seconds > HOUR else max(0, seconds))


def _terms(scene: Scene, who: Character, condition: Condition) -> str:
    terms = [condition.describe(who)]
    if condition.waiting:
        terms.append("waiting for a roll")
    elif condition.due is not None and not who.state.dead:
        verb = "ends" if type(condition).fall_due is Condition.fall_due or condition.easing else "next"
        terms.append(f"{verb} in {_roughly(condition.due - who.time_for(condition, scene.now))}")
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
        super().run(scene, party)

    def apply(self, scene: Scene, who: Character) -> None:
        figures = scene.ruleset.summary(scene, who)
        if who.state.activity is not Activity.ROUTINE:
            figures.append(f"activity: {who.state.activity}")
        if who.state.away_since is not None:
            figures.append("out of time")
        scene.emit(who, Gauges(scene.ruleset.pools(who), figures))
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
