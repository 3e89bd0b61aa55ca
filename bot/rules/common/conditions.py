"""Adding, removing and revealing conditions by name."""

from collections.abc import Iterable, Sequence

from bot.rules import gametime
from bot.rules.character import Character
from bot.rules.condition import Condition, ConditionRef
from bot.rules.errors import Refusal
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.text import choose, listed


def known_conditions(scene: Scene, who: Character) -> list[Condition]:
    """The conditions that the caller may know of."""
    confided = scene.caller.knows_secrets_of(who)
    return [
        condition
        for condition in who.conditions
        if condition.shown and (not condition.secret or scene.caller.is_gm or (confided and condition.known_to_owner))
    ]


def _names(condition: Condition) -> tuple[str, ...]:
    return condition.title, condition.name, *condition.aliases


def _addable(scene: Scene) -> dict[str, type[Condition]]:
    return {kind.name: kind for kind in scene.ruleset.conditions if kind.addable and kind.shown}


class AddCondition(Procedure):
    command = "condition add"
    owner_may_hide = True

    name: str
    duration: str | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return sorted(name for name, kind in _addable(scene).items() if scene.caller.is_gm or not kind.gm_only)

    def apply(self, scene: Scene, who: Character) -> None:
        kinds = _addable(scene)
        kinds = {alias: kind for kind in kinds.values() for alias in kind.aliases} | kinds
        kind = kinds[choose(self.name, kinds, f"{scene.ruleset.title} condition")]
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
        names = {name for _, condition in present for name in _names(condition)}
        chosen = choose(self.name, sorted(names), "present condition")
        # Beside an open one of the same name, a private answer would show that there is a secret one too.
        scene.caller.private |= all(condition.secret for _, condition in present if chosen in _names(condition))
        for who, condition in present:
            if chosen not in _names(condition) or condition not in who.conditions:
                continue
            if condition.gm_only and not scene.caller.is_gm:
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
