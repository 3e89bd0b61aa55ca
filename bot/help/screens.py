"""What /help says."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from bot.examples import parse_line
from bot.help.finding import find, is_named
from bot.help.reference import Command, all_commands, example_lines, option_help, usage
from bot.render.escape import escape
from bot.rulebook.index import Rule, rules_using, topics
from bot.rules.errors import Refusal
from bot.rules.games import RULESETS
from bot.rules.text import clean, fold, listed, nearest

_CREDIT = (
    "-# Ordeal is a free, unofficial aid. GURPS is a trademark of Steve Jackson Games, which holds the copyright in its"
    " rules. The ALIEN RPG is by Free League; ALIEN is a trademark of 20th Century Studios. None of them endorses it."
)
_BEFORE_A_TABLE = """
/roll works at once: `3d`, `13` for GURPS, or `5s2` for ALIEN.
Once your GM has opened a table here:"""
_MORE = "/help takes a command, a rule or a plain word, such as `healing`. `commands` lists them all"
_RULES_NAMED = 6
_SEE_ALSO = 8


class _Samples(NamedTuple):
    stats: str
    skill: str
    damage: str
    sense: str
    cold: str
    feats: str
    """A line on the commands that only this game has."""


_SAMPLES = {
    "gurps": _Samples(
        *("Kell: ST 11, HT 12, Stealth 14", "Stealth-2", "9 cut", "Per", "10"),
        "/feat climb and the other feats work out what you can lift, jump, throw or swim; /fp spends effort",
    ),
    "alien": _Samples(
        *("Voss: Strength 4, Agility 3, Stamina 1", "Stamina-1", "3", "Observation", "-20"),
        "/stress, /panic and /supply keep your stress, and your air, water, food and power",
    ),
}


def players(game: str | None) -> str:
    sample = _SAMPLES[game or "gurps"]
    opening = "" if game else _BEFORE_A_TABLE
    return f"""**Playing with Ordeal**{opening}
- /character create `{sample.stats}`, or /character import with your file
- /sheet shows your levels, and rolls whichever you pick
- /roll `{sample.skill}` rolls with every penalty, and /odds gives the chance first
- /damage `{sample.damage}` or /hp `-3` when you are hurt
- /treat first-aid and the other treatments help a friend
- /hazard fall and the other hazards work out what the world does to you
- {sample.feats}
- /activity says that you rest or sleep, and /condition add marks anything else
- /status shows how you are, and /recap what you missed

{_MORE}, and `gm` is for whoever runs the game.
{_CREDIT}"""


def game_masters(game: str | None) -> str:
    sample = _SAMPLES[game or "gurps"]
    return f"""**Running a game with Ordeal**
- /table open in your channel makes you its GM
- /gm roll `{sample.sense}` rolls in secret, here or in our DM
- /gm ask `{sample.sense}` gives each player a button
- /hazard cold `{sample.cold}` or /afflict disease starts an ordeal
- /clock advance `8h` resolves it, and stops before anyone dies
- /forecast `12h` gives the odds first
- /fight start keeps the turn order
- /undo takes back a change, and /gm log has every roll

{_MORE}, and `players` is for your players.
{_CREDIT}"""


def _commands_of(game: str | None) -> list[Command]:
    return [command for command in all_commands().values() if game is None or game in command.extras["examples"]]


def _every_command(game: str | None) -> str:
    groups: dict[str, list[str]] = {}
    for command in _commands_of(game):
        groups.setdefault(command.parent.name if command.parent else "", []).append(command.name)
    single = " · ".join(f"/{name}" for name in groups.pop(""))
    grouped = (f"- **/{name}** {', '.join(members)}" for name, members in groups.items())
    return "\n".join(("**Commands**", single, *grouped, "-# Give any of them to /help."))


def _command(command: Command, game: str | None) -> str:
    options = [f"- **{option.display_name}**: {escape(option_help(option))}" for option in command.parameters]
    examples = [f"Try `{line}`" for line in example_lines(command, game)]
    rules = rules_using(command.qualified_name, game)[:_RULES_NAMED]
    pages = [f"-# Rules: {', '.join(f'{escape(rule.name)} ({rule.page})' for rule in rules)}"] if rules else []
    head = [escape(usage(command)), escape(command.description)]
    return "\n".join([*head, *options, *([""] if options else []), *examples, *pages])


def _group(members: list[Command]) -> str:
    return "\n".join(f"- /{each.qualified_name}: {escape(each.description)}" for each in members)


def _prose(text: str) -> str:
    """What the rulebook puts between backticks stays code."""
    return "`".join(part if index % 2 else escape(part) for index, part in enumerate(text.split("`")))


def _rule(rule: Rule) -> str:
    lines = [f"**{escape(rule.name)}** · {rule.page}", _prose(rule.does)]
    lines += [f"Ruling: {_prose(rule.ruling)}"] if rule.ruling else []
    lines += [f"Try /{parse_line(rule.example[-1])[0]}, as in `{rule.example[-1]}`"]
    return "\n".join(lines + (["-# Not checked against the book."] if rule.unchecked else []))


@cache
def pages(game: str | None) -> dict[str, Callable[[], str]]:
    """Every topic by name. A command's name begins with a slash, which need not be typed."""
    found: dict[str, Callable[[], str]] = {
        "players": partial(players, game),
        "gm": partial(game_masters, game),
        "commands": partial(_every_command, game),
    }
    for topic in topics():
        if game in (None, topic.game):
            suffix = "" if game else f" ({RULESETS[topic.game].title})"
            found |= {f"{rule.name}{suffix}": partial(_rule, rule) for rule in topic.rule}
    groups: dict[str, list[Command]] = {}
    for command in _commands_of(game):
        found[f"/{command.qualified_name}"] = partial(_command, command, game)
        if command.parent is not None:
            groups.setdefault(command.parent.name, []).append(command)
    return found | {f"/{name}": partial(_group, members) for name, members in groups.items()}


def _elsewhere(typed: str, game: str | None) -> str:
    """If only the other game has a topic of that name, a sentence that says so."""
    for other, ruleset in RULESETS.items():
        if game not in (None, other) and (name := next((n for n in pages(other) if fold(n) == fold(typed)), None)):
            return f"{escape(name)} belongs to {ruleset.title}, and this table plays {RULESETS[game or other].title}."
    return ""


def help_text(topic: str | None, game: str | None, is_gm: bool) -> str:
    """It holds none of what was typed."""
    known = pages(game)
    typed = clean(topic or "") or ("gm" if is_gm else "players")
    found = find(typed, known)
    if not is_named(typed, known) and (foreign := _elsewhere(typed, game)):
        return foreign
    if found is None or not (found.topics or found.lacking):
        raise Refusal(f"I have no help on “{typed}”, so Ordeal may not do it.{nearest(typed, known)}")
    if not found.topics:
        return found.lacking
    best, *others = found.topics
    page = known[best]()
    others = [name for name in others if f"- {name}:" not in page]
    return page + (f"\n-# See also {escape(listed(others[:_SEE_ALSO]))}" if others else "")
