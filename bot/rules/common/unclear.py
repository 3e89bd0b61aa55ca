"""A refusal that one press can put right."""

from collections.abc import Iterable

from bot.rules.errors import Refusal


class Unclear(Refusal):
    """Each answer is a label, and the text that pressing it puts in the place of the command's `option`."""

    def __init__(self, message: str, option: str, answers: Iterable[tuple[str, str]]) -> None:
        super().__init__(message)
        self.option = option
        self.answers = list(answers)
