"""What is said back about typed stats: a question if a name is in doubt, and otherwise how they were read."""

from collections.abc import Callable

from bot.game.action import Action, Question
from bot.rules.character import Character
from bot.rules.events import Audience
from bot.rules.scene import Scene
from bot.rules.text import listed
from bot.sheets.reading import Meaning, Reading

_DOUBTS_NAMED = 6


def ask_doubts(reading: Reading, answered: Callable[[dict[str, Meaning]], Action]) -> None:
    """Raise a question about the first doubt, if there is one. `answered` gives the same call with more answers."""
    if not reading.doubts:
        return
    first, *others = reading.doubts
    answers = [(_named(meaning), {first.typed: meaning}) for meaning in first.candidates]
    answers.append((f"New {first.as_typed.kind}: {first.typed}", {first.typed: first.as_typed}))
    question = f"In “{first.entry}”, do you mean {listed(map(_named, first.candidates), 'or')}? Nothing is stored yet."
    if others:
        named = others[:_DOUBTS_NAMED]
        question += (
            f" I would also take {listed(f'“{each.typed}” for {_named(each.candidates[0])}' for each in named)}."
        )
        guesses = {doubt.typed: doubt.candidates[0] for doubt in (first, *named)}
        answers.append((f"{first.candidates[0].name}, and yes to the rest", guesses))
    raise Question(question, [(label, answered(meanings)) for label, meanings in answers])


def _named(meaning: Meaning) -> str:
    return f"{meaning.name} ({meaning.kind})"


def tell_reading(scene: Scene, who: Character, reading: Reading) -> None:
    """For an NPC this goes to the caller alone, since even a skill's name is part of the sheet."""
    with scene.told_to(Audience.CALLER if who.state.npc else Audience.TABLE):
        if reading.read:
            scene.note(who, f"Read: {' · '.join(reading.read)}")
        if reading.new_skills:
            scene.note(who, f"Kept as new skills, which the rules do not list: {', '.join(reading.new_skills)}")
        for problem in reading.unread:
            scene.note(who, "has a gap in the sheet", detail=problem)
