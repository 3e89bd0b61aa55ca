"""From format 1, the first release's."""

import re

from bot.formats.upgrade import Document, Upgrade

# The sentences in which format 1 named someone other than an event's own subject.
_BEFORE_A_NAME = re.compile(r"(?:[▶▷⏳]|☑️|⏸.*|looked after by|success to|after|brings|(?:Physician|Aid) for|healer:) $")
_AFTER_A_NAME = re.compile(r"'s (?:turn|panic|Move)| chooses what to do")


class ToFormat2(Upgrade):
    rewrites = ()

    def entry(self, entry: Document) -> None:
        for event in entry["events"]:
            if event["type"] == "Recalled":
                self.entry(event)
            elif mentions := [[number, name, None, False] for number, name in self._named_in(event)]:
                event["mentions"] = mentions

    def _named_in(self, event: Document) -> list[tuple[int, str]]:
        """Format 1 kept no ids for these, so they are found once, by the sentences that it wrote."""
        words = "\n".join(event.get(key, "") for key in ("text", "detail", "label", "cause"))
        return [(number, name) for number, name in self.table.names.items() if name in words and _names(words, name)]

    def button(self, button: Document) -> bool:
        action = button["action"]
        named = [number for number, name in self.table.names.items() if _word(name).search(button["label"])]
        if mentions := sorted({*action.get("ids", ()), *named}):
            button["mentions"] = mentions
        return True


def _word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")


def _names(words: str, name: str) -> bool:
    return any(
        _BEFORE_A_NAME.search(words, 0, found.start()) or _AFTER_A_NAME.match(words, found.end())
        for found in _word(name).finditer(words)
    )
