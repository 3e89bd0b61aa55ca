"""The buttons of decisions. Nothing is stored for them: each id names its table, decision and option."""

from bot.game.call import Call, Choice
from bot.render.controls import Button, labelled
from bot.rules.character import Character
from bot.rules.decisions import Decision, drop_lapsed, live_decisions, remind
from bot.rules.events import Audience

_PREFIX = "d:"


def is_for_decision(button_id: str) -> bool:
    return button_id.startswith(_PREFIX)


def read_id(button_id: str) -> tuple[int, str, str]:
    """The table, the decision's key and the option."""
    _, table_id, key, option = button_id.split(":")
    return int(table_id), key, option


def buttons_of(call: Call, who: Character, decision: Decision) -> list[Button]:
    start = f"{_PREFIX}{call.table.id}:{decision.key}:"
    return [
        labelled(start + option.key, option.label, main=option.main, menu=option.menu, detail=option.detail)
        for option in decision.options(call.scene, who)
    ]


def live_button_ids(call: Call) -> set[str]:
    return {button.id for who, decision in live_decisions(call.scene) for button in buttons_of(call, who, decision)}


def offer_decisions(call: Call) -> None:
    """Show each decision that the call has opened, or brought back as undo may."""
    scene = call.scene
    if not call.only_reads:
        drop_lapsed(scene)
    live = {decision.key: (who, decision) for who, decision in live_decisions(scene)}
    known = call.known_decisions | {decision.key for _, decision in scene.reminders}
    for key in live:
        if key not in known:
            remind(scene, *live[key])
    shown = dict.fromkeys(decision.key for _, decision in scene.reminders)
    for who, decision in (live[key] for key in shown if key in live):
        chooser = decision.chooser(scene, who)
        audience = Audience.GM if chooser is None or chooser.state.npc else Audience.TABLE
        for button in buttons_of(call, who, decision):
            call.choices.append(Choice(button, None, audience, about=who.id, mentions=[who.id]))
