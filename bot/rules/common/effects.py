"""Effects: conditions that a GM, a player or a spell makes up, such as Armor: DR +3."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from bot.rules import gametime, limits
from bot.rules.character import Character, Seen
from bot.rules.common.threats import threat_named
from bot.rules.condition import Condition, Phase
from bot.rules.effect_terms import AGAINST, Changes, Target, read_changes
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.ruleset import Ruleset
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.text import fold

_COUNTED = re.compile(r"(?:\d+ ?|an? )(turn|round)s?", re.IGNORECASE)


class Effect(Condition):
    """Each game extends it with the things that can be changed there."""

    phase = Phase.EXPIRY
    stacks = True
    addable = False

    label: Annotated[str, Meta(min_length=1, max_length=limits.NAME)] = "effect"
    changes: Changes = ()
    by_gm: bool = True
    """Then only the GM can take it off, and as a secret it is kept from the character's player too."""

    @classmethod
    def target_named(cls, name: str, sheets: Sequence[Sheet]) -> Target:
        raise NotImplementedError

    @classmethod
    def check(cls, changes: Changes) -> None:
        """Refuse changes that are past the game's own limits."""

    def caveat(self) -> str:
        """What a user might expect of it, and will not get."""
        return ""

    @property
    def title(self) -> str:
        return self.label

    @property
    def audience(self) -> Audience:
        return Audience.OWNER if self.secret and not self.by_gm else super().audience

    def describe(self, who: Character) -> str:
        return ", ".join(map(str, self.changes))

    def revealed(self, scene: Scene, who: Character) -> None:
        namesakes = [each for each in who.every(Effect) if each is not self and fold(each.label) == fold(self.label)]
        who.drop(*namesakes)


def _kind(ruleset: Ruleset) -> type[Effect]:
    return next(kind for kind in ruleset.conditions if issubclass(kind, Effect))


def read_effect(ruleset: Ruleset, text: str, sheets: Sequence[Sheet] = ()) -> Changes:
    """The changes in text such as "DX -2, Stealth -1", or a refusal. Skills of `sheets` count as the game's own."""
    kind = _kind(ruleset)

    def target_named(name: str) -> Target:
        if (narrowed := AGAINST.fullmatch(name)) is None:
            return kind.target_named(name, sheets)
        # A game that has no rolls to resist refuses here.
        kind.target_named("resistance", sheets)
        return threat_named(narrowed["rolls"], narrowed["threat"])

    changes = read_changes(text, target_named)
    kind.check(changes)
    return changes


def attach_effect(
    scene: Scene, who: Character, name: str, changes: Changes, lasting: int | None = None, *, by_gm: bool = True
) -> Effect:
    """Start an effect, for `lasting` seconds or until it is removed. It takes the place of one of the same name."""
    due = None if lasting is None else scene.now + lasting
    effect = _kind(scene.ruleset)(label=name, changes=changes, by_gm=by_gm, due=due, secret=scene.hidden)
    # Only those known to the same people count, or a refusal would betray a secret.
    rivals = [each for each in who.every(Effect, Seen.ALL) if each.audience is effect.audience]
    namesakes = [each for each in rivals if fold(each.label) == fold(name)]
    if not by_gm and any(each.by_gm for each in namesakes):
        raise Refusal(f"Only the GM can change “{name}”.")
    if len(rivals) - len(namesakes) >= limits.EFFECTS:
        raise Refusal(f"{who.name} is at the limit of {limits.EFFECTS} effects.")
    who.drop(*namesakes)
    return scene.attach(who, effect)


def seconds_for(scene: Scene, who: Character, duration: str) -> int:
    """How long an effect lasts. Turns of a fight are the bearer's own, so one that is over does not count."""
    units, fight = scene.ruleset.time_units, scene.world.fight
    seconds, counted = gametime.span(duration, scene.now, units), _COUNTED.fullmatch(duration)
    has_acted = fight is not None and who.id in fight.order[: fight.turn]
    if has_acted and counted and units[counted[1].lower()] == units["round"]:
        return seconds + int(units["round"])
    return seconds
