"""The text of a stat block that is written in Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

FOOTNOTE = "†"
"""What the line of a footnote begins with, whatever marked it in the source."""
# Text with none of these reads the same as Markdown, so a typed line need not load the parser.
_SIGNS = re.compile(r"[*_`#>|\[<&\\~]|^\s*[-+=]", re.MULTILINE)
_TAG = re.compile(r"<(/?)(br|p|div|li|sup|b|i|u|em|strong|span|small|ul|a)\b[^>]*>|<!--", re.IGNORECASE)
_STARRED = re.compile(r"[\w)\]]\*")


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # An indented line is no code here, and "[10]" is a cost and no link.
    return MarkdownIt().enable(["table", "strikethrough"]).disable(["code", "reference", "html_block"])


def text_lines(source: str) -> list[str]:
    """Tabs part a table's cells, a heading ends in a colon, and a numbered list keeps its numbers."""
    if not _SIGNS.search(source):
        return source.splitlines()
    tokens = _parser().parse(source)
    lines: list[str] = []
    cells: list[str] = []
    prefix, is_starred = "", False
    for index, token in enumerate(tokens):
        if token.type == "inline":
            text, holder = "".join(_words(token.children or [])), tokens[index - 1].type
            if holder in ("th_open", "td_open"):
                cells.append(text.replace("\n", " "))
            elif holder == "heading_open":
                lines += (text if re.search(r"[:\d]", text) else f"{text}:").splitlines()
            else:
                is_note = is_starred and _is_lone_star(tokens, index) and not re.search("[:;]", text)
                lines += f"{FOOTNOTE if is_note else prefix}{text}".splitlines()
            prefix, is_starred = "", is_starred or _STARRED.search(text) is not None
        elif token.type == "tr_close":
            lines.append("\t".join(cells))
            cells = []
        elif token.type == "fence":
            lines += token.content.splitlines()
        elif token.type == "list_item_open" and token.info:
            prefix = f"{token.info}. "
        if token.level == 0 and token.nesting < 1:
            lines.append("")
    return lines


def _is_lone_star(tokens: list[Token], index: int) -> bool:
    """Whether a paragraph is the one item of a list marked by *, which is how Markdown sees a starred footnote."""
    around = [token.type for token in (*tokens[max(0, index - 3) : index - 2], *tokens[index + 3 : index + 4])]
    follows_heading = index > 3 and tokens[index - 4].type == "heading_close"
    return (
        around == ["bullet_list_open", "bullet_list_close"] and tokens[index - 3].markup == "*" and not follows_heading
    )


def _words(tokens: list[Token]) -> Iterator[str]:
    """Struck-out text and superscripts are left out."""
    is_hidden = False
    for token in tokens:
        tag = _TAG.match(token.content) if token.type == "html_inline" else None
        name = (tag[2] or "").lower() if tag else ""
        if token.tag == "s" or name == "sup":
            is_hidden = token.nesting > 0 or (tag is not None and not tag[1])
        elif token.type in ("softbreak", "hardbreak") or name in ("br", "p", "div", "li"):
            yield "\n"
        elif token.type in ("text", "code_inline", "html_inline") and not (tag or is_hidden):
            # Discord draws **ST:**12 in bold, though CommonMark does not.
            yield token.content.replace("**", "")
