"""Ordeal's own parsers as targets for a fuzzer. Each must give a result that can be used, or a Refusal.

For a coverage-guided run, install atheris and call `python -m tests.faults.parsers NAME -max_total_time=60`.
"""

import math
import sys
import tempfile
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

if __name__ == "__main__":
    import atheris

with atheris.instrument_imports(include=["bot"]) if __name__ == "__main__" else nullcontext():
    from bot.game.actions.perform import split_name
    from bot.game.origin import Origin
    from bot.game.records import Seat
    from bot.game.roster import Roster
    from bot.game.schedule import plan
    from bot.game.table import Table
    from bot.practice import PARTIES
    from bot.render.message import compose, fits
    from bot.render.viewer import Viewer
    from bot.rules import gametime, timeline, units
    from bot.rules.character import Character, State
    from bot.rules.errors import Refusal
    from bot.rules.games import RULESETS
    from bot.rules.gurps.illness.catalogue import DISEASES, POISONS
    from bot.rules.gurps.illness.reading import read_agents
    from bot.rules.scene import Scene
    from bot.rules.snapshot import decode_sheet, decode_state, encode, encode_state
    from bot.rules.world import World
    from bot.sheets.statblock import amend, read_block, read_stats
    from tests.faults.typing_in import ordinary, texts

GM = 1
SHEETS = {rules: [read_stats(line, rules).sheet for line in party] for rules, party in PARTIES.items()}


class Target(NamedTuple):
    read: Callable[[str], object]
    seeds: list[str]
    limit: int
    """The longest text that Discord lets through."""

    def __call__(self, text):
        """Whether the text is accepted."""
        try:
            self.read(text[: self.limit])
        except Refusal:
            return False
        return True


def scene_of(rules, sheets):
    table = Table(1, Seat(1, GM, ""), World(rules, "key"))
    for number, sheet in enumerate(sheets, 1):
        table.characters[number] = Character(number, sheet, State(GM))
        table.ruleset.equip(table.characters[number])
    scene = Scene(table.ruleset, table.world, table.characters, lambda size: (bytes(range(251)) * size)[:size])
    scene.caller = Roster(table, Origin(1, GM, 1, 0))
    return scene


def perform(scene, command, **options):
    scene.ruleset.commands[command](**options).run(scene, [scene.characters[1]])


def finish(scene, seconds=0):
    """The clock takes what was done, and it can be stored and shown."""
    try:
        timeline.run_whole(scene, scene.now + seconds, timeline.Stops.NEVER)
    except Refusal as refusal:
        raise AssertionError("The clock was refused") from refusal
    decode_state(scene.ruleset, encode_state(scene.characters[1]))
    encode(scene.events)
    message = compose(scene.events, Viewer(GM, is_gm=True))
    assert message is None or fits(message.text)


def _command(rules, command, *more_seeds):
    def read(text):
        scene = scene_of(rules, SHEETS[rules])
        perform(scene, command, what=split_name(scene.caller, text)[1])
        finish(scene)

    return Target(read, [*ordinary(rules, command, "what"), *more_seeds], 1000)


def _armed_command(rules, command, arms, *seeds):
    """For a first character who has `arms` as well."""

    def read(text):
        scene = scene_of(rules, sheets)
        perform(scene, command, what=text)
        finish(scene)

    sheets = [amend(SHEETS[rules][0], arms, rules).sheet, *SHEETS[rules][1:]]
    return Target(read, list(seeds), 1000)


def _effect(rules, *seeds):
    def read(text):
        scene = scene_of(rules, SHEETS[rules])
        perform(scene, "condition add", name=text)
        perform(scene, "roll", what="Stealth 12" if rules == "gurps" else "Mobility")
        finish(scene, gametime.MINUTE)

    return Target(read, list(seeds), 1000)


def _duration(text):
    assert 1 <= gametime.span(text, gametime.START, RULESETS["alien"].time_units) <= 100 * gametime.YEAR


def _time_of_day(text):
    assert 0 < plan(gametime.DAY, 1, text, 1, 2 * 10**9).next_at - 2 * 10**9 <= 25 * gametime.HOUR


def _measure(text):
    for read, unit in ((units.length, "yd"), (units.weight, "lb"), (units.speed, "mph"), (units.temperature, "f")):
        with suppress(Refusal):
            assert math.isfinite(read(text, unit))


def _stat_block(rules, *seeds):
    def read(text):
        for reader in (read_stats, read_block, lambda text, rules: amend(SHEETS[rules][0], text, rules)):
            with suppress(Refusal):
                sheet = reader(text, rules).sheet
                assert decode_sheet(encode(sheet)) == sheet
                scene = scene_of(rules, [sheet])
                perform(scene, "status")
                finish(scene)

    return Target(read, [*PARTIES[rules], *ordinary(rules, "character set", "what"), *seeds], 4000)


def _affliction(text):
    for agent in read_agents("zq", text):
        try:
            assert read_agents("zq", str(agent)) == (agent,)
        except Refusal as refusal:
            raise AssertionError(f"“{agent}” does not read back") from refusal
    scene = scene_of("gurps", SHEETS["gurps"][:1])
    perform(scene, "afflict define", name="zq", line=text)
    for command in ("afflict poison", "afflict disease"):
        with suppress(Refusal):
            perform(scene, command, name="zq")
    finish(scene, gametime.MINUTE)


TARGETS = {
    "gurps-roll": _command("gurps", "roll", "4d6kh3", "6dx2", "sw+1 cut", "Stealth-2 +1 tools vs 12 // past the guard"),
    "gurps-odds": _command("gurps", "odds", "2d+1", "4d6kh3", "12 vs Aldo: IQ"),
    "alien-roll": _command("alien", "roll", "5s2", "d66", "Stamina-1 +2 help vs Lund: Mobility // run"),
    "alien-odds": _command("alien", "odds", "5s2", "6 vs 4s1"),
    "gurps-damage": _command("gurps", "damage", "7 large piercing (0.5) to left arm no knockback // bolt"),
    "alien-damage": _command("alien", "damage", "2d+1"),
    "gurps-item": _command(
        "gurps",
        "item",
        "Water 10 qt, water -1 l",
        "$5, spend $2",
        "Powerstone 4/10, Powerstone -1",
        "Tent 1, drop Tent",
    ),
    "alien-item": _command("alien", "item", "Air 5, air -5", "2 reloads (weight 1/4), no reloads"),
    "gurps-effect": _effect("gurps", "Shaken: DX -2, Stealth -1 for 3 turns", "Blessed: +1 to ST, DR and all rolls"),
    "alien-effect": _effect("alien", "Stims: +2 dice to Mobility and Wits, 2 rounds", "Impregnated: until dawn"),
    "gurps-attack": _armed_command(
        "gurps",
        "attack",
        "Carbine (14): 4d pi, Acc 4, Range 400/3000, RoF 10, Shots 30+1(3), Bulk -4, Rcl 2",
        "Broadsword at Aldo to neck, deceptive 1, all-out strong from behind",
        "Carbine at Ines 30 yd 10 shots speed 5 through DR 4 -2 darkness",
        "Chair 9 1d+2 cr at Aldo",
    ),
    "alien-attack": _armed_command(
        "alien",
        "attack",
        "Carbine (Bonus 1, Damage 2, Long, piercing, full auto)",
        "Carbine at Lund medium full auto, dim, cover 4 -1 smoke",
        "punch Okafor, knock prone",
    ),
    "gurps-cast": _armed_command(
        "gurps",
        "cast",
        "Magery 2, Spells: Sleep 16 (cost 4, time 3 s, resisted by HT), Fog 14 (Area, cost 2), Major Healing 15",
        "Sleep on Aldo 2 yd, paying 2 HP -2 no gestures",
        "Fog radius 3, upkeep half, lasts 1 min, keep up: DR +3",
        "Major Healing on me energy 3",
    ),
    "duration": Target(_duration, ["1d 6h", "2 shifts", "until 6:30pm", "an hour"], 100),
    "time-of-day": Target(_time_of_day, ["20:00 Europe/Berlin", "6 pm New York", "noon"], 100),
    "measure": Target(_measure, ["5 ft 8 in", "1 1/2 tons", "1,000.5 km/h", "-10 °C", "5'8\"", "2,5 m"], 100),
    "gurps-sheet": _stat_block(
        "gurps",
        "Guard\nST 11 [10]; DX 12; IQ 10; HT 11.\nDamage 1d-1/1d+1; BL 24 lbs.; Basic Speed 5.75; Dodge 9; SM +1.\n"
        "DR: 4/2* (torso), 2 (skull)\nAdvantages: Fit; Hard to Kill 2; Resistant to Poison (+3).\n"
        "Disadvantages: Bad Temper (12) [-10].\nSkills: Guns/TL8 (Pistol) (E) DX+2 [4]-14; Stealth-12.\n"
        "Spear (13): 1d+2(2) imp. Reach 1, 2.",
    ),
    "alien-sheet": _stat_block(
        "alien",
        "Voss\nSTRENGTH 4, AGILITY 3, WITS 2, EMPATHY 3\nHealth: 3/4\nSkills: Close Combat 2, Stamina 1\n"
        "Talents: Tough, Nerves of Steel\nArmor Rating: 6\nSynthetic, Stress 2, Rads 1",
    ),
    "affliction": Target(_affliction, [*POISONS.values(), *DISEASES.values()], 1000),
}


def _dictionary():
    """Coverage says nothing of what a regular expression wants, so the fuzzer is given words to try."""
    words = {word for target in TARGETS.values() for seed in target.seeds for word in seed.split()}
    return sorted(words | {text for text in texts((), 20) if text})


def _fuzz(target, flags):
    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder) / "corpus", Path(folder) / "words"
        corpus.mkdir()
        for number, seed in enumerate(target.seeds):
            (corpus / str(number)).write_text(seed, encoding="utf-8")
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()[:60]) for word in _dictionary())
        words.write_text("".join(f'"{word}"\n' for word in escaped))
        arguments = [sys.argv[0], str(corpus), f"-dict={words}", f"-max_len={target.limit}", "-timeout=10", *flags]
        atheris.Setup(arguments, lambda data: target(data.decode(errors="ignore")))
        atheris.Fuzz()


if __name__ == "__main__":
    _fuzz(TARGETS[sys.argv[1]], sys.argv[2:])
