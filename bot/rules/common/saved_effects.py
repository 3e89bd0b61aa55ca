"""An effect as a user writes it, with its name and duration, and those that a table keeps by name."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.rules import gametime, limits
from bot.rules.character import Character
from bot.rules.common.effects import read_effect
from bot.rules.effect_terms import SavedEffect
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.text import choose, clean, fold

_DURATION = re.compile(
    r"(?:^|[,;]? )(?:(?:for|lasts|lasting) ((?:\d|an? ).*)|(until .*))$|(?:^|[,;] )((?:\d[\d.]* ?[a-z]+ ?)+)$",
    re.IGNORECASE,
)


def read_named_effect(scene: Scene, text: str, duration: str | None, sheets: Sequence[Sheet]) -> SavedEffect:
    """Read "Shaken: DX -2 for 3 turns". `duration` is the option of that name."""
    if len(text) > limits.ROLL_TEXT:
        raise Refusal(f"That is past the limit of {limits.ROLL_TEXT} characters.")
    name, _, terms = (part.strip() for part in clean(text).partition(":"))
    if not name or len(name) > limits.NAME:
        raise Refusal(f"An effect has a name of 1 to {limits.NAME} characters, then a colon and what it changes.")
    if (found := _DURATION.search(terms)) and _is_duration(scene, written := found[1] or found[2] or found[3]):
        if duration:
            raise Refusal(f"That gives two durations, {written} and {clean(duration)}. Which is it?")
        terms, duration = terms[: found.start()], written
    if duration:
        gametime.span(duration, scene.now, scene.ruleset.time_units)
    changes = read_effect(scene.ruleset, terms, sheets)
    # Stunned: for 3 turns would look like a stun, and do nothing.
    for kind in () if changes else scene.ruleset.conditions:
        if kind.addable and kind.shown and fold(name) in map(fold, (kind.name, *kind.aliases)):
            raise Refusal(f"“{name}” is a condition of the rules. Add it with no colon, and any time as duration.")
    return SavedEffect(name, changes, clean(duration or ""))


def _is_duration(scene: Scene, text: str) -> bool:
    try:
        return gametime.span(text, scene.now, scene.ruleset.time_units) > 0
    except Refusal:
        return False


def saved_effects(scene: Scene) -> dict[str, SavedEffect]:
    """Those that the caller may know of, by name."""
    return {each.name: each for each in scene.world.effects if scene.caller.is_gm or not each.secret}


def offer_to_save(scene: Scene, effect: SavedEffect, *, secret: bool) -> None:
    """A button for the GM, unless the table has the effect already."""
    if not any(replace(each, secret=False) == effect for each in saved_effects(scene).values()):
        with scene.secretly(secret):
            scene.offer(None, f"Save {effect.name} for this table", KeepEffect(effect))


def _save(scene: Scene, effect: SavedEffect) -> None:
    others = [each for each in scene.world.effects if fold(each.name) != fold(effect.name)]
    if len(others) >= limits.SAVED_EFFECTS:
        raise Refusal(f"This table is at the limit of {limits.SAVED_EFFECTS} saved effects.")
    scene.world.effects = [*others, replace(effect, secret=scene.hidden)]
    terms = [*map(str, effect.changes), *filter(None, [effect.duration])]
    kept = ", unknown to the players" if scene.hidden else ""
    scene.note(None, f"{effect.name} is saved for /condition add{kept}", detail=", ".join(terms))


class KeepEffect(Procedure):
    """The button under a new effect."""

    reach = Reach.NOBODY
    needs_character = False
    on_the_dead = True

    effect: SavedEffect

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        _save(scene, self.effect)


class SaveEffect(Procedure):
    command = "condition save"
    reach = Reach.NOBODY
    needs_character = False
    on_the_dead = True

    name: str
    duration: str | None = None

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        if ":" not in self.name:
            raise Refusal("Give the effect's name, a colon and what it changes, if anything.")
        _save(
            scene, read_named_effect(scene, self.name, self.duration, [who.sheet for who in scene.characters.values()])
        )


class ForgetEffect(Procedure):
    command = "condition forget"
    reach = Reach.NOBODY
    needs_character = False
    on_the_dead = True

    name: str

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return saved_effects(scene)

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        saved = saved_effects(scene)
        effect = saved[choose(self.name, saved, "saved effect")]
        scene.world.effects = [each for each in scene.world.effects if each is not effect]
        with scene.told_to(Audience.GM if effect.secret else Audience.TABLE):
            scene.note(None, f"{effect.name} is no longer saved. Whoever has it keeps it")
