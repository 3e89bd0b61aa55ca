"""Every command, autocomplete, form and button, timed from the examples that the commands carry."""

import asyncio
import re
from functools import partial
from pathlib import Path

import cogs
from bot.game.action import Action
from bot.rulebook.index import topics
from bot.rules.games import RULESETS
from bot.rules.ruleset import subclasses_in
from tests.benchmarks.button_scenes import BUTTON_SCENES
from tests.benchmarks.rig import Failure, new_rig, succeeded
from tests.benchmarks.tables import Table, leaves, names
from tests.cogs.test_tree import COMMANDS
from tests.standin.model import components

TARGET_AT_SIX = 5
HAS_OWN_TARGET = ("/forecast", "/fight odds", "/character import")
# Some buttons appear only on certain dice.
ATTEMPTS = 60
TRIES = 6
FOLLOW_UP_SECONDS = 0.005
NOT_BUTTONS = {"Aimed", "Tick", "LoseChannel", "PingGms"}


class TooRare(Exception):
    """A scene showed a button by luck, and would not again. Another scene may still show it."""


def examples(game):
    """Each command's example, after any lines that prepare for it."""
    found = {name: command.extras.get("examples", {}).get(game) for name, command in COMMANDS.items()}
    return {name: lines for name, lines in found.items() if lines}


def button_only(covered):
    """The actions and procedures that no command reaches. Those that share their code count as one."""
    source = "".join(path.read_text(encoding="utf-8") for path in Path(cogs.__file__).parent.rglob("*.py"))
    actions = [kind for kind in subclasses_in("bot.game.actions", Action) if kind.run is not Action.run]
    unnamed = {kind.__name__ for kind in actions if not re.search(rf"\b{kind.__name__}\b", source)}
    procedures = [kind for ruleset in RULESETS.values() for kind in ruleset.procedures]
    # A class that others extend is a part of them, and not a button.
    offered = [kind for kind in procedures if not kind.command and not kind.__subclasses__()]
    timed = {(kind.run, kind.apply) for kind in procedures if f"button {kind.__name__}" in covered}
    untimed = {kind.__name__ for kind in offered if (kind.run, kind.apply) not in timed}
    return (unnamed | untimed) - NOT_BUTTONS


class Survey:
    """Times everything at one table. `covered` gathers what it reached."""

    def __init__(self, table, size, covered):
        self.table, self.rig, self.size, self.covered = table, table.rig, size, covered
        self.buttons_timed = set()

    async def run(self):
        game = self.table.game
        absent = names(game)[1:] if self.size == "one" else []
        scenes = [(None, lines, ATTEMPTS // 2) for lines in BUTTON_SCENES[game]]
        scenes += [(command, lines, 1) for command, lines in examples(game).items()]
        scenes += [(None, rule.example, 1) for topic in topics() if topic.game == game for rule in topic.rule]
        for command, steps, attempts in scenes:
            lines = [step for step in steps if step.startswith("/")]
            if any(name in line for name in absent for line in lines):
                continue
            try:
                if command:
                    await self._command(command, lines)
                await self._buttons(lines, steps[len(lines) :], attempts)
            except Failure as failure:
                if self.rig.run.wants(self._name(f"button {lines[-1]}")):
                    self.rig.run.fail(self._name(lines[-1]), failure)

    def _name(self, what):
        return f"{self.table.game} {self.size} {what}"

    async def _measure(self, what, prepare):
        """`prepare` sets the scene for each sample, and returns the function that sends it."""

        async def sample(_):
            send = await prepare()
            await self.rig.settle()
            await self.rig.wake()
            _, seconds = await self.rig.timed(send)
            return seconds

        judged = self.size == "six" and what not in HAS_OWN_TARGET
        if await self.rig.measure(self._name(what), TARGET_AT_SIX if judged else None, sample):
            self.covered.add(what)

    async def _play(self, lines):
        """A line may be refused only because an earlier one rolled badly, so the scene gets a few tries."""
        for tries_left in reversed(range(TRIES)):
            await self.table.reset()
            self.table.channel.messages.clear()
            self.table.gm.dm.messages.clear()
            try:
                return await self.table.type(*lines)
            except Failure:
                if not tries_left:
                    raise
        return None

    async def _command(self, command, lines):
        table, discord = self.table, self.rig.discord

        async def ready_to_send():
            # An attack may miss, and leave nothing to defend against.
            for _ in range(ATTEMPTS):
                before = await self._play(lines[:-1])
                if command != "defend" or before[-1].message.buttons:
                    break
            return table.sender(lines[-1])

        async def ready_to_submit():
            *_, opened = await self._play(lines)
            fields = components(opened.modal["components"])
            return partial(discord.submit, opened, {each["custom_id"]: each.get("placeholder", "") for each in fields})

        await self._measure(f"/{command}", ready_to_send)
        has_form = not any(option.get("required") for option in table.schema[command].values())
        if has_form and self.rig.run.wants(self._name(f"form /{command}")) and (await self._play(lines))[-1].modal:
            await self._measure(f"form /{command}", ready_to_submit)
        for option, schema in table.schema[command].items():
            if schema.get("autocomplete") and self.rig.run.wants(self._name(f"autocomplete /{command} {option}")):
                await self._play(lines[:-1])
                options = table.options(lines[-1])[1]
                options[option] = str(options.get(option, "")).rpartition(": ")[2][:2]
                send = partial(discord.autocomplete, table.gm, table.channel, command, option, **options)
                await self._measure(f"autocomplete /{command} {option}", partial(_just, send))

    async def _on_offer(self, lines, presses):
        """Play the scene and press these kinds of button. Returns what the GM could press next, by kind."""
        table, discord, offered = self.table, self.rig.discord, {}
        await self._play(lines[:-1] if lines[-1].startswith("/defend") else lines)
        for pressed in (None, *presses):
            if pressed is not None:
                if pressed not in offered:
                    return {}
                table.channel.messages.clear()
                await succeeded(offered[pressed]())
            # A private follow-up, which may hold a button, comes after the answer and not through the outbox.
            await asyncio.sleep(FOLLOW_UP_SECONDS)
            await self.rig.settle()
            offered = {}
            for message in reversed([*table.gm.dm.messages, *table.channel.seen_by(table.gm)]):
                found = [(discord.press, label, button_id) for label, button_id in message.buttons.items()]
                found += [(discord.pick, label, value) for label, (_, value) in message.options.items()]
                for use, label, button_id in found:
                    if kind := self.rig.storage.button_kind(button_id):
                        offered.setdefault(kind, partial(use, table.gm, message, label))
        return offered

    async def _buttons(self, lines, presses, attempts):
        """Time each new kind of button that the scene leads to, and then those that pressing it leads to."""

        async def ready_to_press(path):
            for _ in range(ATTEMPTS):
                if press := (await self._on_offer(lines, path[:-1])).get(path[-1]):
                    return press
            raise TooRare

        # Finding buttons is slow, so a filter has to ask for them.
        if self.rig.run.pattern and "button" not in self.rig.run.pattern.lower():
            return
        for _ in range(attempts):
            for kind in await self._on_offer(lines, presses):
                if kind in self.buttons_timed:
                    continue
                self.buttons_timed.add(kind)
                try:
                    await self._measure(f"button {kind}", partial(ready_to_press, [*presses, kind]))
                except TooRare:
                    self.buttons_timed.remove(kind)
                    continue
                await self._buttons(lines, [*presses, kind], 1)


async def _just(value):
    return value


def everything(synced, covered):
    for command, options in leaves(synced):
        yield f"/{command}"
        yield from (f"autocomplete /{command} {name}" for name, each in options.items() if each.get("autocomplete"))
    yield from (f"button {kind}" for kind in button_only(covered))


async def measure(run, size):
    covered = set()
    async with new_rig(run, size) as rig:
        for game in RULESETS:
            table = await Table.of(rig, game, size)
            await Survey(await table.copy(), size, covered).run()
        if size == "six" and not run.pattern:
            for missing in sorted(set(everything(rig.discord.commands, covered)) - covered):
                run.fail(missing, "not timed. A command needs an example, and a button a scene in button_scenes.py")
