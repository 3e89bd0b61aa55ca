"""Examples as a user would type them. Each works for the GM at a fresh practice table.

They are shown in errors, /help and the manual, and the tests and benchmarks run them.
"""

import re
from typing import Any

_OPTION = re.compile(r" ([a-z_]+): ")


def examples(*both: str, gurps: str | tuple[str, ...] = (), alien: str | tuple[str, ...] = ()) -> dict[str, Any]:
    """A command's `extras`: for each game that has the command, any lines that prepare for it, then the example."""
    lines = {"gurps": gurps or both, "alien": alien or both}
    return {"examples": {game: (each,) if isinstance(each, str) else each for game, each in lines.items() if each}}


def parse_line(line: str) -> tuple[str, dict[str, str]]:
    """Split "/hp change: -3 who: Mara" into its command and options. A lower-case word and a colon is an option."""
    command, *parts = _OPTION.split(line.removeprefix("/"))
    return command.strip(), dict(zip(parts[::2], parts[1::2], strict=True))
