"""What /help says."""

from collections.abc import Callable
from functools import cache, partial

from bot.help.reference import Command, all_commands, example_lines, option_help, usage
from bot.render.escape import escape
from bot.rulebook.index import Rule, topics
from bot.rules.errors import Refusal
from bot.rules.games import RULESETS
from bot.rules.text import clean, listed, matches, nearest

_CREDIT = (
    "-# Ordeal is a free, unofficial aid. GURPS is a trademark of Steve Jackson Games, which holds the copyright in its"
    " rules. The ALIEN RPG is by Free League; ALIEN is a trademark of 20th Century Studios. None of them endorses it."
)
_BEFORE_A_TABLE = """
Roll at once: `/roll what: 3d`, `13` for GURPS, or `5s2` for ALIEN.
Once your GM has opened a table here:"""
_SAMPLES = {
    "gurps": ("Mara: ST 11, HT 12, Stealth 14", "Stealth-2", "9 cut", "Per", "cold temperature: 10"),
    "alien": ("Reyes: Strength 4, Agility 3, Stamina 1", "Stamina-1", "3", "Observation", "cold temperature: -20"),
}


def players(game: str | None) -> str:
    stats, skill, damage, _, _ = _SAMPLES[game or "gurps"]
    opening = "" if game else _BEFORE_A_TABLE
    return f"""**Playing with Ordeal**{opening}
- `/character create stats: {stats}`, or `/character import` with your file
- `/roll what: {skill}` rolls from your sheet, with every penalty
- `/damage what: {damage}` or `/hp change: -3` when you are hurt
- `/status` shows how you are, and `/recap` what you missed

`/help topic:` explains any command or rule. Running the game? `/help topic: gm`
{_CREDIT}"""


def game_masters(game: str | None) -> str:
    _, _, _, sense, hazard = _SAMPLES[game or "gurps"]
    return f"""**Running a game with Ordeal**
- `/table open` in your channel makes you its GM
- `/gm roll what: {sense} who: party` rolls in secret, here or in our DM
- `/gm ask what: {sense}` gives each player a button
- `/hazard {hazard} who: party` or `/afflict` starts an ordeal
- `/clock advance by: 8h` resolves it, and stops before anyone dies
- `/forecast over: 12h` gives the odds first
- `/fight start` keeps the turn order
- `/undo` takes back a change, and `/gm log` has every roll

`/help topic:` explains any command or rule. For your players: `/help topic: players`
{_CREDIT}"""


def _command(command: Command, game: str | None) -> str:
    options = [f"- **{option.display_name}**: {escape(option_help(option))}" for option in command.parameters]
    examples = [f"Try `{line}`" for line in example_lines(command, game)]
    name = f"/{command.qualified_name} "
    rules = [rule for rule in _rules(game) if f"{rule.example[-1]} ".startswith(name)][:6]
    pages = [f"-# Rules: {', '.join(f'{escape(rule.name)} ({rule.page})' for rule in rules)}"] if rules else []
    return "\n".join(
        [f"`{usage(command)}`", escape(command.description), *options, *[""] * bool(options), *examples, *pages]
    )


def _group(name: str, members: list[Command]) -> str:
    return "\n".join([f"**/{name}**", *(f"- **{each.name}**: {escape(each.description)}" for each in members)])


def _rule(rule: Rule) -> str:
    lines = [f"**{escape(rule.name)}** · {rule.page}", escape(rule.does)]
    lines += [f"Ruling: {escape(rule.ruling)}"] * bool(rule.ruling)
    lines += [f"Try `{rule.example[-1]}`"]
    return "\n".join(lines + ["-# Not checked against the book."] * rule.unchecked)


def _rules(game: str | None) -> list[Rule]:
    return [rule for topic in topics() if game in (None, topic.game) for rule in topic.rule]


@cache
def pages(game: str | None) -> dict[str, Callable[[], str]]:
    """Every topic by name. A command's name begins with a slash, which need not be typed."""
    found: dict[str, Callable[[], str]] = {"players": partial(players, game), "gm": partial(game_masters, game)}
    groups: dict[str, list[Command]] = {}
    for name, command in all_commands().items():
        found[f"/{name}"] = partial(_command, command, game)
        if command.parent is not None and (game is None or game in command.extras["examples"]):
            groups.setdefault(command.parent.name, []).append(command)
    found |= {f"/{name}": partial(_group, name, members) for name, members in groups.items()}
    for topic in topics():
        if game in (None, topic.game):
            suffix = "" if game else f" ({RULESETS[topic.game].title})"
            found |= {f"{rule.name}{suffix}": partial(_rule, rule) for rule in topic.rule}
    return found


def help_text(topic: str | None, game: str | None, is_gm: bool) -> str:
    known = pages(game)
    typed = clean(topic or "") or ("gm" if is_gm else "players")
    found = [typed] if typed in known else matches(typed, known)
    if not found:
        raise Refusal(f"I have no help on “{typed}”.{nearest(typed, known)}")
    others = f"\n-# See also {escape(listed(found[1:9]))}" if len(found) > 1 else ""
    return known[found[0]]() + others
