"""Mistakes that a user can put right, as opposed to our own bugs."""

from collections.abc import Sequence


class Refusal(Exception):
    """The call cannot be carried out. The message is shown privately, and nothing changes."""


class NeedsCharacter(Refusal):
    """The call does not say clearly whom it is for, so the caller is offered names to press."""

    def __init__(self, message: str = "Who is this for?", candidates: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates
