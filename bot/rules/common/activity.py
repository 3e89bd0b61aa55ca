"""/activity: what a character is doing while time passes."""

from bot.rules.character import Activity, Character, Seen
from bot.rules.common.death import Dead
from bot.rules.condition import Condition, Signal
from bot.rules.decisions import waiting
from bot.rules.errors import Refusal
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.turns import in_fight

AWAY = "away"
_WORDS = {
    Activity.ROUTINE: "goes about the day's routine",
    Activity.REST: "rests",
    Activity.SLEEP: "sleeps",
    Activity.WORK: "sets to work",
    Activity.HIKE: "sets out on foot",
}


class TimeWentBy(Signal):
    """An advance of the clock is over. Whoever answers changes nothing, and only says why it did no good."""

    routine = True

    seconds: int
    regained: frozenset[str]
    """The pools that rose in it."""


class SetActivity(Procedure):
    command = "activity"

    doing: str

    def apply(self, scene: Scene, who: Character) -> None:
        state = who.state
        if (self.doing == AWAY or state.away_since is not None) and not scene.caller.is_gm:
            if state.npc or not scene.caller.knows_secrets_of(who):
                raise Refusal("Only their player or the GM can leave a character out of time, or bring one back.")
            awaited = any(each is who and not decision.secret for each, decision in waiting(scene))
            if self.doing == AWAY and (awaited or in_fight(scene, who)):
                raise Refusal(f"{who.name} is in a fight or has a roll to make, so only the GM can mark them away.")
        if self.doing == AWAY:
            if state.away_since is None:
                state.away_since = scene.now
            scene.stir_everyone()
            scene.note(who, "is left out of time until given another activity")
            return
        if state.away_since is not None:
            postpone(who, scene.now)
        state.away_since = None
        scene.set_activity(who, Activity(self.doing))
        scene.note(who, _WORDS[state.activity])


def offer_rest(scene: Scene, who: Character) -> None:
    if not any(offer.who == who.id and isinstance(offer.procedure, SetActivity) for offer in scene.offers):
        scene.offer(who, f"{who.name}: rest", SetActivity(Activity.REST))


def time_lived(who: Character, condition: Condition, now: int) -> int:
    """As `Character.time_for`, and for the dead it stopped when they died."""
    now, death = who.time_for(condition, now), who.find(Dead, Seen.ALL)
    return min(now, max(death.started, condition.started)) if death else now


def postpone(who: Character, now: int) -> None:
    for condition in who.conditions:
        condition.postpone(now - who.time_for(condition, now))
