"""Names of commands that can be tapped."""

import re
from collections.abc import Container, Mapping

# Discord draws no mention inside backticks.
_COMMAND = re.compile(r"(?<!\\)`[^`\n]*`|(?<![^\s(*])/([a-z]+)(?: ([a-z][a-z-]*))?(?![\w/])")
_SLASH = re.compile(r"/[a-z]")


def commands_in(markup: str) -> list[str]:
    """The first word of everything in a message that looks like a command."""
    return [found[1] for found in _COMMAND.finditer(markup) if found[1]] if _SLASH.search(markup) else []


def with_mentions(markup: str, tappable: Container[str], ids: Mapping[str, int]) -> str:
    """`tappable` holds first words, and `ids` the id of each command by its full name."""

    def mention(found: re.Match[str]) -> str:
        first, whole = found[1], found[0].removeprefix("/")
        name = whole if whole in ids else first
        if not first or first not in tappable or name not in ids:
            return found[0]
        return f"</{name}:{ids[name]}>{whole.removeprefix(name)}"

    return _COMMAND.sub(mention, markup)
