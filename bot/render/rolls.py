"""Rolls in words: the outcome, then the dice, then each modifier, then the page."""

import re
from collections.abc import Sequence

from bot.render.escape import escape
from bot.render.viewer import Viewer
from bot.rules.events import DiceRolled, Modifier, Outcome, PoolRolled, Secrecy, SuccessRolled
from bot.rules.text import counted, signed

_OUTCOMES = {
    Outcome.CRITICAL_SUCCESS: "🌟 **Critical success**",
    Outcome.SUCCESS: "✅ **Success**",
    Outcome.FAILURE: "❌ **Failure**",
    Outcome.CRITICAL_FAILURE: "💥 **Critical failure**",
}
_FACES_A_LINE = 100
_PLURAL_TIME = re.compile(r"^(second|minute|hour|day|week|month)s\b")


def _sources(start: str, modifiers: Sequence[Modifier], viewer: Viewer) -> str:
    for modifier in modifiers:
        if viewer.is_gm or not modifier.secrecy:
            # Two numbers in a row would read as one.
            joint = " for " if modifier.source[:1].isdecimal() else " "
            start += f", {signed(modifier.value)}{joint}{escape(modifier.source)}"
        elif modifier.secrecy is Secrecy.SOURCE:
            start += f", {signed(modifier.value)} unexplained"
    return start


def _has_hidden(modifiers: Sequence[Modifier], viewer: Viewer) -> bool:
    return not viewer.is_gm and any(modifier.secrecy is Secrecy.WHOLE for modifier in modifiers)


def _in_full(outcome: str, dice: str, sources: str, page: str) -> str:
    """Modifiers get a line of their own. Without any, the page follows the dice."""
    text = f"{outcome}\n🎲 {dice}\n-# {sources}" if sources else f"{outcome}\n🎲 {dice}"
    return f"{text} · {page}" if page else text


def success(roll: SuccessRolled, viewer: Viewer, brief: bool) -> str:
    outcome, label = _OUTCOMES[roll.outcome], escape(roll.label)
    if not viewer.sees_numbers(roll.who):
        return f"{outcome} · {label}"
    one, two, three = roll.faces
    dice = f"{one}+{two}+{three} = {one + two + three}"
    if roll.modifiers and _has_hidden(roll.modifiers, viewer):
        return f"{outcome} · {label} · {dice}" if brief else _in_full(f"{outcome} · {label}", dice, "", roll.page)
    outcome += f" by {abs(roll.margin)}" if roll.margin else " exactly"
    if brief:
        sources = f" ({_sources(str(roll.level), roll.modifiers, viewer)})" if roll.modifiers else ""
        return f"{outcome} · {label} · {dice} vs {roll.target}{sources}"
    sources = _sources(f"level {roll.level}", roll.modifiers, viewer) if roll.modifiers else ""
    return _in_full(f"{outcome} · {label}", f"{dice} vs {roll.target}", sources, roll.page)


def _pool_faces(faces: list[int], marked: tuple[int, ...]) -> str:
    return " ".join(f"**{face}**" if face in marked else str(face) for face in faces)


def pool(roll: PoolRolled, viewer: Viewer, brief: bool) -> str:
    label = escape(roll.label) + (" (pushed)" if roll.pushes else "")
    if not viewer.sees_numbers(roll.who):
        return f"{_OUTCOMES[Outcome.SUCCESS if roll.successes else Outcome.FAILURE]} · {label}" if roll.test else ""
    # A pool made of Stress dice alone, as for a supply, counts ones.
    counts_ones = not roll.test and not roll.base and roll.size == len(roll.stress) > 0
    if counts_ones:
        outcome = f"🎲 **{counted(roll.stress.count(1), 'one')}**"
    elif roll.cancelled:
        outcome = "❌ **Lost to panic**"
    elif not roll.test:
        outcome = f"🎲 **{counted(roll.sixes, 'six', 'sixes')}**"
    elif roll.successes:
        given = f", {roll.bought} not from these dice" if roll.bought else ""
        outcome = f"✅ **{counted(roll.successes, 'success', 'successes')}**{given}"
    else:
        outcome = _OUTCOMES[Outcome.FAILURE]
    if roll.modifiers and _has_hidden(roll.modifiers, viewer):
        # The number of Base dice would give a hidden modifier away.
        return f"{outcome} · {label}" + (f" · Stress {_pool_faces(roll.stress, (1, 6))}" if roll.stress else "")
    groups = [f"Base {_pool_faces(roll.base, (6,))}"] if roll.base else []
    groups += [f"Stress {_pool_faces(roll.stress, (1,) if counts_ones else (1, 6))}"] if roll.stress else []
    dice = " · ".join(groups) or "no dice"
    if counts_ones or (not roll.test and not roll.stress):
        dice = dice.removeprefix("Base ").removeprefix("Stress ")
    sources = _sources(counted(roll.size, "die", "dice"), roll.modifiers, viewer) if roll.modifiers else ""
    if brief or not roll.test:
        return f"{outcome} · {label} · {dice}" + (f" ({sources})" if sources else "")
    return _in_full(f"{outcome} · {label}", dice, sources, roll.page)


def dice(roll: DiceRolled, viewer: Viewer, brief: bool) -> str:
    label = _PLURAL_TIME.sub(r"\1", roll.label) if roll.total == 1 else roll.label
    total = f"🎲 **{roll.total}**".replace("-", "−") + (f" {escape(label)}" if label else "")
    if not viewer.sees_numbers(roll.who):
        return total
    faces = " | ".join(" ".join(map(str, group)) for group in roll.faces)
    # A long row gets a line of its own, so that cutting a message to fit never loses the total.
    joint = "\n" if len(faces) + len(roll.dice) > _FACES_A_LINE else " · "
    return f"{total}{joint}{roll.dice}: {faces}"
