"""Users' text stays text."""

import re
from functools import lru_cache

_REPLACEMENTS = str.maketrans(
    {mark: f"\\{mark}" for mark in "\\*_~`|<>[]#"}
    | {"@": "@\u200b", "\n": " ", "\r": " "}
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")
)
# Discord also makes a link of an invitation with no scheme, such as discord.gg/name.
_LINK = re.compile(r"(?<=:)/(?=/)|(?<=\.gg)/|(?<=\.com)/", re.IGNORECASE)
_RESTORED = (("**", ""), ("~~", ""), ("-# ", ""), ("\u200b", ""), *((f"\\{mark}", mark) for mark in "*_~`|<>[]#\\"))


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Disarm markup, mentions and links in one pass; discord.py's own escaper has gaps, and takes cubic time."""
    return _LINK.sub("\u200b/", text.translate(_REPLACEMENTS))


def as_plain(markup: str) -> str:
    """A rendered message as it should read in a text file."""
    for written, plain in _RESTORED:
        markup = markup.replace(written, plain)
    return markup
