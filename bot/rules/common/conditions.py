"""Adding, removing and revealing conditions by name."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from rapidfuzz import process

from bot.rules import gametime, limits
from bot.rules.character import Character
from bot.rules.common.effects import Effect, attach_effect, seconds_for
from bot.rules.common.saved_effects import offer_to_save, read_named_effect, saved_effects
from bot.rules.common.unclear import Unclear
from bot.rules.condition import Condition, ConditionRef
from bot.rules.effect_terms import SavedEffect
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.text import choose, clean, fold, listed, matches

_SIGNED = re.compile(r"(?:^| )[+-] ?\d|[+-]\d+$")
_PLAIN_NAME = re.compile(rf"[\w '.!-]{{1,{limits.NAME}}}")
_SAMPLE = "+1 to all rolls"
_NEAR = 4
_ALIKE = 70


def known_conditions(scene: Scene, who: Character) -> list[Condition]:
    """The conditions that the caller may know of."""
    confided = scene.caller.knows_secrets_of(who)
    return [
        condition
        for condition in who.conditions
        if condition.shown
        and (not condition.secret or scene.caller.is_gm or (confided and condition.audience is Audience.OWNER))
    ]


def _names(condition: Condition) -> tuple[str, ...]:
    return (
        (condition.title,) if isinstance(condition, Effect) else (condition.title, condition.name, *condition.aliases)
    )


def _addable(scene: Scene) -> dict[str, type[Condition]]:
    return {kind.name: kind for kind in scene.ruleset.conditions if kind.addable and kind.shown}


class AddCondition(Procedure):
    command = "condition add"
    owner_may_hide = True
    # A player may give a friend a bonus. For anything else, `_require_control` refuses.
    reach = Reach.ANYONE

    name: str
    duration: str | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        own = sorted(name for name, kind in _addable(scene).items() if scene.caller.is_gm or not kind.gm_only)
        return [*saved_effects(scene), *own]

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        if ":" in self.name:
            sheets = [who.sheet for who in party if not who.state.npc or scene.caller.knows_secrets_of(who)]
            effect = read_named_effect(scene, self.name, self.duration, sheets)
            _add_effect(scene, party, effect)
            offer_to_save(scene, effect, secret=any(who.state.npc for who in party))
        elif isinstance(meant := self._meant(scene), SavedEffect):
            _add_effect(scene, party, replace(meant, duration=clean(self.duration or meant.duration)))
        else:
            for who in party:
                self._add(scene, who, meant)

    def _meant(self, scene: Scene) -> type[Condition] | SavedEffect:
        kinds, name = _addable(scene), clean(self.name)
        kinds, saved = {alias: kind for kind in kinds.values() for alias in kind.aliases} | kinds, saved_effects(scene)
        taken = set(map(fold, saved))
        known = {each: kind for each, kind in kinds.items() if fold(each) not in taken} | saved
        if _SIGNED.search(name) and fold(name) not in map(fold, known):
            raise Refusal(f"An effect has a name, a colon and then what it changes, as in Blessed: {_SAMPLE}.")
        if len(found := matches(name, known)) == 1 or not _PLAIN_NAME.fullmatch(name):
            return known[choose(name, known, f"{scene.ruleset.title} condition")]
        is_allowed = {each for each, kind in known.items() if scene.caller.is_gm or not getattr(kind, "gm_only", False)}
        near = found[:_NEAR] or [
            each for each, _, _ in process.extract(name, is_allowed, processor=fold, limit=_NEAR, score_cutoff=_ALIKE)
        ]
        raise Unclear(
            f"I know no {scene.ruleset.title} condition called “{name}”. It can be an effect of your own, which changes"
            f" nothing unless you say what, as in {name}: {_SAMPLE}.",
            "name",
            [*((each, each) for each in sorted(near)), (f"New effect: {name}", f"{name}:")],
        )

    def _add(self, scene: Scene, who: Character, kind: type[Condition]) -> None:
        _require_control(scene, who)
        if not scene.caller.is_gm:
            if kind.gm_only:
                raise Refusal(f"Only the GM can add “{kind.name}”.")
            if scene.hidden and not kind.known_to_owner:
                raise Refusal(f"Only the GM can keep “{kind.name}” secret.")
        lasting = gametime.duration(self.duration, scene.ruleset.time_units) if self.duration else None
        twins = [other for other in who.conditions if type(other) is kind and other.secret == scene.hidden]
        if twins and not kind.stacks and lasting is None and not twins[0].easing:
            scene.note(who, f"already has this condition: {kind.name}")
        else:
            scene.attach(who, kind.by_hand(scene, who, lasting))


def _require_control(scene: Scene, who: Character) -> None:
    if not scene.caller.knows_secrets_of(who):
        scene.caller.acting(who.name)


def _add_effect(scene: Scene, party: Sequence[Character], terms: SavedEffect) -> None:
    is_bonus = bool(terms.changes) and all(change.by > 0 for change in terms.changes)
    plays_here = any(map(scene.caller.knows_secrets_of, scene.characters.values()))
    is_favour = is_bonus and plays_here and not scene.hidden
    for who in party:
        if who.state.npc or not is_favour:
            _require_control(scene, who)
        if scene.hidden and not scene.caller.knows_secrets_of(who):
            raise Refusal(f"Only {who.name}'s player or the GM can give them a secret.")
        lasting = seconds_for(scene, who, terms.duration) if terms.duration else None
        effect = attach_effect(scene, who, terms.name, terms.changes, lasting, by_gm=scene.caller.is_gm)
        with scene.as_secret_as(effect):
            if terms.duration:
                is_span = terms.duration[0].isdecimal() or terms.duration.lower().startswith(("a ", "an "))
                scene.note(who, f"has it {'for ' if is_span else ''}{terms.duration}")
    if caveat := effect.caveat():
        with scene.told_to(Audience.CALLER):
            scene.note(None, caveat)


class RemoveCondition(Procedure):
    command = "condition remove"
    on_the_dead = True

    name: str

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        party = [who] if who else scene.characters.values() if scene.caller.is_gm else []
        return dict.fromkeys(condition.title for each in party for condition in known_conditions(scene, each))

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        present = [(who, condition) for who in party for condition in known_conditions(scene, who)]
        if not present:
            raise Refusal(f"There is no condition to remove from {listed(who.name for who in party[:8])}.")
        names = {fold(name): name for _, condition in present for name in _names(condition)}
        chosen = fold(choose(self.name, sorted(names.values()), "present condition"))
        present = [(who, condition) for who, condition in present if chosen in map(fold, _names(condition))]
        # Beside an open one of the same name, a private answer would show that there is a secret one too.
        scene.caller.private |= all(condition.secret for _, condition in present)
        for who, condition in present:
            if condition not in who.conditions:
                continue
            is_the_gms = condition.gm_only or (isinstance(condition, Effect) and condition.by_gm)
            if is_the_gms and not scene.caller.is_gm:
                raise Refusal(f"Only the GM can remove “{condition.title}”.")
            with scene.as_secret_as(condition):
                condition.relieve(scene, who)
            scene.stir(who)


class RevealCondition(Procedure):
    reach = Reach.NOBODY
    on_the_dead = True

    condition: ConditionRef
    title: str = ""
    """As the button shows it. After an undo, another secret may have the same kind and dose."""

    @classmethod
    def offer(cls, scene: Scene, who: Character, condition: Condition) -> None:
        scene.offer(who, f"Reveal {who.name}: {condition.title}", cls(condition.ref, condition.title), to_gm=True)

    def apply(self, scene: Scene, who: Character) -> None:
        condition = self.condition.on(who)
        if condition is None or not condition.secret or (condition.stacks and self.title not in ("", condition.title)):
            raise Refusal("That condition has ended, or is no longer secret.")
        scene.reveal(who, condition)
