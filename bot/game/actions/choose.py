"""A press of any decision's button."""

from bot.game.action import Action
from bot.game.actions.clock import pause_at_turning_point
from bot.game.call import Call
from bot.rules.decisions import decide, live_decisions
from bot.rules.errors import Refusal
from bot.rules.procedure import Reach
from bot.rules.timeline import resolve_consequences


class Choose(Action):
    key: str
    option: str

    async def run(self, call: Call) -> None:
        scene = call.scene
        who, decision, label = next(
            (
                (who, decision, option.label)
                for who, decision in live_decisions(scene)
                if decision.key == self.key
                for option in decision.options(scene, who)
                if option.key == self.option
            ),
            (None, None, ""),
        )
        if who is None or decision is None:
            raise Refusal("That button is stale: its roll or choice has been settled, undone or overtaken.")
        if (chooser := decision.chooser(scene, who)) is None:
            call.require_gm()
        else:
            call.roster.checked([chooser], Reach.OWN)
        call.origin.typed, call.roster.private = f"button “{label}”", decision.secret
        call.roster.mentioned.append(who)
        call.follow([who])
        decide(scene, who, decision, self.option)
        if decision.holds:
            resolve_consequences(scene)
            pause_at_turning_point(call)
