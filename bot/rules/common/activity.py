"""/activity: what a character is doing while time passes."""

from bot.rules.character import Activity, Character
from bot.rules.errors import Refusal
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

AWAY = "away"
_WORDS = {
    Activity.ROUTINE: "goes about the day's routine",
    Activity.REST: "rests",
    Activity.SLEEP: "sleeps",
    Activity.WORK: "sets to work",
    Activity.HIKE: "sets out on foot",
}


class SetActivity(Procedure):
    command = "activity"

    doing: str

    def apply(self, scene: Scene, who: Character) -> None:
        state = who.state
        if (self.doing == AWAY or state.away_since is not None) and not scene.caller.is_gm:
            raise Refusal("Only the GM can leave a character out of time, or bring one back.")
        if self.doing == AWAY:
            if state.away_since is None:
                state.away_since = scene.now
            scene.stir_everyone()
            scene.note(who, "is left out of time until given another activity")
            return
        if state.away_since is not None:
            postpone(who, scene.now)
        state.away_since = state.spent = None
        scene.set_activity(who, Activity(self.doing))
        scene.note(who, _WORDS[state.activity])


def postpone(who: Character, now: int) -> None:
    for condition in who.conditions:
        seconds = now - who.time_for(condition, now)
        condition.started += seconds
        if condition.due is not None:
            condition.due += seconds
