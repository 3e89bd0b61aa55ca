"""A press of any decision's button."""

from collections.abc import Iterator

from bot.game.action import Action
from bot.game.actions.clock import pause_at_turning_point
from bot.game.call import Call
from bot.game.decision_buttons import buttons_of, offer
from bot.rules.character import Character
from bot.rules.common.requests import Asked
from bot.rules.decisions import MORE, Decision, Option, decide, live_decisions
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.procedure import Reach
from bot.rules.timeline import resolve_consequences


def _open_to(call: Call, who: Character, decision: Decision) -> Iterator[Option]:
    yield from decision.options(call.scene, who)
    if call.roster.is_gm:
        yield from decision.private_options(call.scene, who)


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
                for option in _open_to(call, who, decision)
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
        if self.option == MORE:
            call.require_gm()
            call.only_reads = call.roster.private = True
            scene.note(who, "is yours to choose for")
            offer(call, who, buttons_of(call, who, decision, private=True), Audience.CALLER)
            return
        call.follow([who])
        if isinstance(decision, Asked) and call.table.seat.other_gms:
            rows = await call.store.log(call.table.id, decision.request, 1)
            call.delivery.asker = rows[0].user_id if rows else None
        decide(scene, who, decision, self.option)
        if decision.holds:
            resolve_consequences(scene)
            pause_at_turning_point(call)
