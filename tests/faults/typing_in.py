"""What can be typed into each option, worked out from the command tree and its examples."""

import random
import re
from collections import defaultdict
from functools import cache

from bot.examples import parse_line
from bot.help.reference import all_commands
from bot.rulebook.index import topics
from bot.rules.games import RULESETS
from tests.faults.watching import MARKUP
from tests.harness import Option

COMMANDS = all_commands()
CALLS = [(rules, name) for rules in RULESETS for name in COMMANDS if rules in COMMANDS[name].extras["examples"]]

_HOSTILE = (
    MARKUP,
    "qx[zq](https://zq.example) discord.gg/zq",
    "qx<@&7> qx<#7> qx<t:1:R> qx</roll:7> @here",
    "qx\n# zq qx\n> zq qx```zq",
    "qx__zq__ qx~~zq~~ qx\\**zq** \\",
    "qx＊＊zq＊＊ ＠everyone",
)
_JUNK = (
    *("\u200b", "\u202e\u0301", "\x00", ".", ",", ":", "-", "+", "//", "()", "%s {0} {x}", "'; DROP TABLE tables; --"),
    *("nan", "inf", "1e999", "1/0", "0x10", "1_0", "²", "½", "Ⅷ", "⑩", "፩", "İſKẞ", "🎲", "party", "npcs", "d", " vs "),
)
_REPEATED = ("a", "*", "9", "1 ", "+1", "+1d", "(", "a,", "🎲", "\ufdfa", "<@7>")
NUMBERS = ("0", "-1", "1", "٣", "３", "0.0000001", "1000", "999999", "1000000", "-1000000", "999999999", "9" * 40)
_MEASURES = ("{} s", "{} h", "{} years", "{} miles", "{} tons", "{}d", "1d+{}", "1dx{}", "1000dx{}", "1d{}", "+{}")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


@cache
def scripts(rules):
    """Every example of a game, from the commands and the manual, as lists of lines."""
    own = [command.extras["examples"].get(rules) for command in COMMANDS.values()]
    return [*filter(None, own), *(rule.example for topic in topics() if topic.game == rules for rule in topic.rule)]


@cache
def _typed(rules):
    found = defaultdict(dict)
    for script in scripts(rules):
        for name, options in map(parse_line, script):
            for key, value in options.items():
                found[name, key][value] = None
    return found


def ordinary(rules, name, option):
    """What the examples type into a text option."""
    return list(_typed(rules).get((name, option), ()))


def read_line(game, line):
    name, typed = parse_line(line)
    return name, game._options(name, typed)


def texts(seeds, limit):
    """Junk, and the `seeds` with markup or an extreme number worked in."""
    found = [*_HOSTILE, *_JUNK, *NUMBERS, *(piece * limit for piece in _REPEATED)]
    found += [shape.format(number) for shape in _MEASURES for number in ("0", "1000", "1000000")]
    for number, seed in enumerate(seeds):
        for hostile in _HOSTILE if number == 0 else [MARKUP]:
            found += [f"{seed} {hostile}", f"{hostile} {seed}", f"{seed} +1 {hostile} // {hostile}"]
        found += [f"{seed} {'*' * limit}"[: min(limit, 500)], f"{seed} // " + "\ufdfa" * 400, f"{seed}, " * limit]
        for digits in _NUMBER.finditer(seed):
            found += [seed[: digits.start()] + extreme + seed[digits.end() :] for extreme in NUMBERS]
    return list(dict.fromkeys(text[:limit] for text in found))


def extremes(game, rules, name, option):
    """Every value to try in an option, within what Discord lets through."""
    if option.choices:
        return [choice.value for choice in option.choices]
    if option.type is Option.string:
        return texts(ordinary(rules, name, option.display_name), option.max_value)
    if option.type is Option.boolean:
        return [True, False]
    if option.type is Option.user:
        return [game.gm, game.ann, game.stranger]
    if option.type is Option.attachment:
        return [(f"{MARKUP}.txt", text.encode()) for text in ("", f"{MARKUP}: ST 9, Wits 2", *_JUNK, "[" * 9999)]
    low = -(2**53) + 1 if option.min_value is None else option.min_value
    high = 2**53 - 1 if option.max_value is None else option.max_value
    return sorted({low, high, *(number for number in (-1, 0, 1) if low <= number <= high)})


def fields_of(form):
    """The length limit of each field of a form, by its id."""
    boxes = (row["component"] for row in form.result.modal["components"])
    return {box["custom_id"]: box["max_length"] for box in boxes}


def some(items, count, seed):
    """The same few of `items` on every run."""
    return random.Random(seed).sample(items, min(count, len(items)))
