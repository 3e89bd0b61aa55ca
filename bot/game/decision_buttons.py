"""The buttons of decisions. Nothing is stored for them: each id names its table, decision and option."""

from collections.abc import Container, Sequence

from bot.game.awaiting import users_for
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


def buttons_of(call: Call, who: Character, decision: Decision, *, private: bool = False) -> list[Button]:
    options = decision.private_options(call.scene, who) if private else decision.options(call.scene, who)
    start = f"{_PREFIX}{call.table.id}:{decision.key}:"
    return [
        labelled(start + option.key, option.label, main=option.main, menu=option.menu, detail=option.detail)
        for option in options
    ]


def has_lapsed(button_id: str, live_keys: Container[str]) -> bool:
    return is_for_decision(button_id) and read_id(button_id)[1] not in live_keys


def offer_decisions(call: Call) -> None:
    """Show each decision that the call has opened, or brought back as undo may."""
    scene = call.scene
    if not call.only_reads:
        drop_lapsed(scene)
    live = {decision.key: (who, decision) for who, decision in live_decisions(scene)}
    known = call.known_decisions | {decision.key for _, decision in scene.reminders}
    for key in live:
        if key not in known and not live[key][1].on_board:
            remind(scene, *live[key])
    shown = dict.fromkeys(decision.key for _, decision in scene.reminders)
    for who, decision in (live[key] for key in shown if key in live):
        audience = decision.shown_to(scene, who)
        own = buttons_of(call, who, decision, private=True) if audience is Audience.CALLER and call.roster.is_gm else []
        awaits = users_for(call, who, decision) if decision.holds or decision.pings else []
        offer(call, who, own or buttons_of(call, who, decision), audience, awaits)


def offer(call: Call, who: Character, buttons: list[Button], audience: Audience, awaits: Sequence[int] = ()) -> None:
    # A menu may name any other character.
    named = [*call.table.characters] if any(button.menu for button in buttons) else [who.id]
    call.choices += (Choice(button, None, audience, about=who.id, mentions=named, awaits=awaits) for button in buttons)
