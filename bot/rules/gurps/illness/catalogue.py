"""The poisons and diseases that a table knows: the book's examples (B439), Ordeal's, and the GM's own."""

from collections.abc import Iterable, Sequence

from bot.rules import limits
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.gurps.illness.agent import Agent
from bot.rules.gurps.illness.reading import read_agents
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.text import choose, clean, fold, matches

DEFINITIONS_LIMIT = 50

_MUSTARD_ON_SKIN = "contact, HT-4, 1 toxic every 8 hours for 24 cycles, $10, LC0"
_MUSTARD_BREATHED = "respiratory, 2 hour delay, HT-1, 1d toxic hourly for 6 cycles, $10, LC0"
_NERVE_GAS = "contact, HT-6, 2d toxic every minute for 6 cycles, $20, LC0"
_TEAR_GAS_BREATHED = "respiratory, HT-2, coughing, $10, LC2"
_TEAR_GAS_SEEN = "vision-based, HT-2, blind, $10, LC2"
POISONS = {
    "arsenic": "digestive, 1 hour delay, HT-2, 1d toxic hourly for 8 cycles, $1, LC1",
    "cobra venom": "follow-up, 1 minute delay, HT-3, 2d toxic hourly for 6 cycles,"
    " DX -2 at 1/3, DX -4 at 1/2, DX -6 at 2/3, $10, LC1",
    "cyanide": "digestive, 15 minute delay, no roll, 4d toxic, $2, LC1",
    "cyanide (contact)": "contact, 15 minute delay, no roll, 4d toxic, $2, LC1",
    "cyanide (follow-up)": "follow-up, no roll, 4d toxic, $2, LC1",
    "cyanide (respiratory)": "respiratory, no roll, 4d toxic, $2, LC1",
    "mustard gas": f"{_MUSTARD_ON_SKIN} | {_MUSTARD_BREATHED}",
    "mustard gas (contact)": _MUSTARD_ON_SKIN,
    "mustard gas (respiratory)": _MUSTARD_BREATHED,
    "nerve gas": f"{_NERVE_GAS}, paralysis",
    **{f"nerve gas ({effect})": f"{_NERVE_GAS}, {effect}" for effect in ("agony", "retching", "seizure")},
    "smoke": "respiratory, 10 second delay, HT, coughing, LC4",
    "smoke (dense)": "respiratory, 10 second delay, HT, coughing, 1 toxic, LC4",
    "tear gas": f"{_TEAR_GAS_BREATHED} | {_TEAR_GAS_SEEN}",
    "tear gas (respiratory)": _TEAR_GAS_BREATHED,
    "tear gas (vision)": _TEAR_GAS_SEEN,
}
DISEASES = {
    "flu": "respiratory, 1 day delay, HT-2, 1 toxic daily for 6 cycles, coughing at 1/3, contagious",
    "camp flux": "digestive, 12 hour delay, HT-1, 1d-3 toxic every 12 hours for 6 cycles, nauseated at 1/4,"
    " bacterial, recurring",
    "marsh fever": "blood, 3 day delay, HT-3, 1 toxic daily for 12 cycles, ST -2 at 1/3, hallucinating at 2/3,"
    " recurring",
    "grey plague": "respiratory, 2 day delay, HT-4, 1d-1 toxic every 12 hours for 8 cycles, coughing at 1/3,"
    " severe pain at 2/3, bacterial, highly contagious",
}
_NUMBING = "euphoria for 1 hour x margin, numbed for 1 hour x margin"
DRUGS = {
    "hallucinogen": "digestive, 20 minute delay, HT-2, hallucinating for 1 hour x margin",
    "sedative": "digestive, 20 minute delay, HT-2, drowsy for 1 hour x margin",
    "painkiller": f"digestive, 20 minute delay, HT-4, {_NUMBING}",
    "painkiller (injected)": f"follow-up, HT-4, {_NUMBING}",
    "heroin": f"follow-up, HT-4, ecstasy for 1 hour x margin, {_NUMBING}",
}
_OTHER_NAMES = {"influenza": "flu", "cyanide gas": "cyanide (respiratory)", "dense smoke": "smoke (dense)"}


def known_lines(scene: Scene, *, disease: bool) -> dict[str, str]:
    """Lines by name, the GM's first. One of theirs hides a built-in one of the same name."""
    own = {name: line for name, line in scene.world.definitions.items() if line.startswith("disease") == disease}
    taken = set(map(fold, own))
    return own | {name: line for name, line in (DISEASES if disease else POISONS).items() if fold(name) not in taken}


def look_up(scene: Scene, typed: str, *, disease: bool) -> tuple[Agent, ...]:
    """By name, or from a line for a poison that is not worth storing."""
    lines = known_lines(scene, disease=disease)
    other = "poison" if disease else "disease"
    if fold(typed) not in map(fold, lines) and fold(typed) in map(fold, known_lines(scene, disease=not disease)):
        raise Refusal(f"“{clean(typed)}” is a {other}. Use /afflict {other}.")
    kind = "disease" if disease else "poison"
    if not matches(typed, lines):
        typed = _OTHER_NAMES.get(fold(typed), typed)
        if not disease and "," in typed:
            return read_agents(kind, f"{kind}, {typed}")
        if not disease and matches(typed, DRUGS):
            raise Refusal(f"“{clean(typed)}” is a drug. Use /afflict drug.")
    name = choose(typed, lines, kind)
    return read_agents(name, lines[name])


def other_forms(scene: Scene, name: str) -> list[tuple[Agent, ...]]:
    """The poisons whose names are this one's with a form in brackets, such as “cyanide (contact)”."""
    lines = known_lines(scene, disease=False)
    return [read_agents(each, line) for each, line in lines.items() if each.lower().startswith(f"{name.lower()} (")]


class Define(Procedure):
    command = "afflict define"
    reach = Reach.NOBODY
    needs_character = False

    name: str
    line: str = ""
    remove: bool = False
    from_form: bool = False

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return scene.world.definitions

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        with scene.secretly():
            if self.remove:
                self._remove(scene)
            else:
                self._store(scene)

    def _remove(self, scene: Scene) -> None:
        if self.line:
            raise Refusal("Give a line to store or remove: True, not both.")
        name = choose(self.name, scene.world.definitions, "definition of yours")
        del scene.world.definitions[name]
        scene.note(None, f"Removed {name}. Anyone who has it still does.")

    def _store(self, scene: Scene) -> None:
        definitions, name = scene.world.definitions, clean(self.name)
        if not 1 <= len(name) <= limits.NAME:
            raise Refusal(f"A name has from 1 to {limits.NAME} characters.")
        try:
            agents = read_agents(name, self.line)
        except Refusal as refusal:
            if not self.from_form:
                raise
            # The form has closed, so its text comes back as a line to correct.
            raise Refusal(f"{refusal} You wrote: /afflict define name: {name} line: {self.line}") from None
        # What is stored spells out every default, and must itself read back.
        line = " | ".join(map(str, agents))
        read_agents(name, line)
        older = next((each for each in definitions if fold(each) == fold(name)), None)
        if older is not None:
            del definitions[older]
        elif len(definitions) >= DEFINITIONS_LIMIT:
            raise Refusal(f"This table is at the limit of {DEFINITIONS_LIMIT} definitions. Remove one first.")
        definitions[name] = line
        scene.note(None, f"{'Defined' if older is None else 'Replaced'} {name}: {line}")
        scene.note(None, f"Use it with /afflict {'disease' if agents[0].disease else 'poison'}.")
