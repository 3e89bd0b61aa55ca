"""Whom a table is waiting for: who is pinged, and when the `wait` setting takes their default."""

import math
from collections.abc import Iterable, Iterator

from bot.game.call import Call
from bot.rules.character import Character
from bot.rules.combat import Turn
from bot.rules.decisions import Decision, Hold, decide, live_decisions, waiting
from bot.rules.events import Audience, Note
from bot.rules.gametime import show_duration
from bot.rules.timeline import resolve_consequences
from bot.store.changes import NOBODY


def users_for(call: Call, who: Character, decision: Decision) -> list[int]:
    """Those who are to make a decision, if the table may know that it is being waited for."""
    chooser = decision.chooser(call.scene, who)
    if decision.secret or who.state.unrevealed or decision.shown_to(call.scene, who) is Audience.GM:
        return []
    player = chooser and (chooser.state.borrower or (None if chooser.state.npc else chooser.state.owner))
    return [player] if player else [gm for gm in call.table.seat.gms if gm != NOBODY]


def to_ping(call: Call, users: Iterable[int]) -> list[int]:
    """The caller is here already, and a GM who is playing speaks for the others."""
    if not call.table.world.options.pings or call.only_reads:
        return []
    present = call.table.seat.gms if call.roster.is_gm else (call.origin.user_id,)
    return [user for user in dict.fromkeys(users) if user not in present]


def awaited(call: Call) -> Iterator[tuple[Character, Decision]]:
    """The live decisions that play cannot go on without, a turn in a fight among them."""
    live = live_decisions(call.scene)
    held = any(decision.holds >= Hold.TURN for _, decision in live)
    return ((who, each) for who, each in live if each.holds or (isinstance(each, Turn) and not held))


def set_deadlines(call: Call) -> None:
    """Each decision's time runs from the call after which it was first awaited."""
    seat, scene, wait = call.table.seat, call.scene, call.table.world.options.wait
    if call.only_reads or not (wait or seat.deadlines):
        return
    seat.deadlines = {
        each.key: seat.deadlines.get(each.key, call.origin.real_time + wait)
        for who, each in (awaited(call) if wait else ())
        if not (each.secret or each.could_kill(scene, who) or (isinstance(each, Turn) and who.state.npc))
    }


def tell_of_deadline(call: Call) -> None:
    """When play goes on by itself. In a fight that can turn on a secret or on an NPC's damage, so no time is given."""
    scene, deadlines = call.scene, call.table.seat.deadlines
    asked = (each for who, each in waiting(scene) if not each.exchange and users_for(call, who, each))
    if scene.world.fight and scene.options.wait:
        wait = show_duration(scene.options.wait)
        scene.note(None, f"A player who gives no answer in {wait} is passed over, unless that could kill.")
    elif moments := [deadlines[each.key] for each in asked if each.key in deadlines]:
        scene.emit(None, Note("Without an answer, play goes on at", moment=min(moments)))


def take_overdue_defaults(call: Call) -> bool:
    """Returns whether there were any."""
    scene, deadlines = call.scene, call.table.seat.deadlines
    overdue = [pair for pair in awaited(call) if deadlines.get(pair[1].key, math.inf) <= call.origin.real_time]
    for who, decision in overdue:
        if decision in who.conditions and decision.stands(scene, who) and not decision.could_kill(scene, who):
            scene.note(who, f"gave no answer in {show_duration(scene.options.wait)}, so play goes on")
            decide(scene, who, decision, None)
            resolve_consequences(scene)
    return bool(overdue)
