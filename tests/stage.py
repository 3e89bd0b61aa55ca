"""The rules with no bot and no database, for tables of cases and for properties."""

import os
import random
from collections import deque

import msgspec

from bot.examples import parse_line
from bot.practice import PARTIES
from bot.render.message import compose
from bot.render.viewer import Viewer
from bot.rules import fight, timeline
from bot.rules.advance import advance
from bot.rules.character import Character, State
from bot.rules.decisions import decide, drop_lapsed, live_decisions
from bot.rules.games import RULESETS
from bot.rules.scene import Scene
from bot.rules.snapshot import Snapshot, encode_state
from bot.rules.text import fold
from bot.rules.world import Options, World
from bot.sheets.statblock import read_stats
from tests.harness import plain


def new_scene(game, stats=(), key="1", **options):
    """A scene whose typed dice all show 1. With no `stats`, it has the practice party."""
    ruleset, party = RULESETS[game], {}
    for number, line in enumerate(stats or PARTIES[game], 1):
        party[number] = Character(number, read_stats(line, game).sheet, State(owner=number))
        ruleset.equip(party[number])
    return Scene(ruleset, World(game, key, options=Options(**options)), party, bytes)


def stored_and_reloaded(scene):
    return Snapshot.of(scene.world, scene.characters.values()).stage(os.urandom)


def pass_time(scene, seconds, doing=None, through=True):
    """Whether the clock went all the way."""
    end = scene.now + seconds
    for _ in advance(scene, seconds, doing=doing, through=through):
        pass
    return scene.now == end


def stored(scene):
    party = scene.characters.values()
    return scene.now, [msgspec.json.decode(encode_state(who)) for who in party], [who.sheet for who in party]


class Stage:
    """A table run by its GM. Each step takes `dice` as `Game` does, and starts from what the last one stored."""

    is_gm, private, mentioned = True, False, ()

    def __init__(self, game, *stats, seed=1, **options):
        self.scene = new_scene(game, stats, str(seed), **options)
        self.random, self.script = random.Random(seed), None

    def named(self, name):
        return next(who for who in self.scene.characters.values() if fold(who.name) == fold(name))

    __getitem__ = named

    def acting(self, name):
        return self.named(name) if name else self.scene.characters[1]

    def knows_secrets_of(self, who):
        return True

    def conditions(self, name):
        return [condition.title for condition in self[name].conditions if condition.shown]

    def _roll_die(self, sides):
        if self.script is None:
            return self.random.randint(1, sides)
        assert self.script, "more dice were rolled than scripted"
        return self.script.popleft()

    def _step(self, dice, work):
        """Returns what the GM would read. A refusal is raised, and changes nothing."""
        before, self.script = self.scene, None if dice is None else deque(dice)
        scene = self.scene = Snapshot.of(before.world, before.characters.values()).stage(bytes, self._roll_die)
        scene.caller, scene.serial = self, before.serial + 1
        try:
            work(scene)
            timeline.resolve_consequences(scene)
            fight.move_on(scene)
            drop_lapsed(scene)
        except Exception:
            self.scene = before
            raise
        assert not self.script, f"dice left over: {list(self.script)}"
        message = compose(scene.events, Viewer(is_gm=True, is_caller=True))
        return plain(message.text) if message else ""

    def do(self, line, dice=None):
        """Run a command that is a procedure of the game, for the first character unless `who` lists others."""
        command, options = parse_line(line)
        names = options.pop("who", "")

        def work(scene):
            procedure = msgspec.convert(options, scene.ruleset.commands[command], strict=False)
            procedure.run(scene, [self.acting(name.strip()) for name in names.split(",")])

        return self._step(dice, work)

    def start_fight(self, dice=None):
        return self._step(dice, lambda scene: fight.join(scene, list(scene.characters.values())))

    def next_turn(self, times=1, dice=None):
        for _ in range(times):
            told = self._step(dice, lambda scene: fight.next_turn(scene, scene.world.fight))
        return told

    def wait(self, seconds, dice=None, doing=None):
        return self._step(dice, lambda scene: pass_time(scene, seconds, doing))

    def _options(self):
        scene = self.scene
        # A turn's menus come last, so that a press finds a defence first.
        live = sorted(live_decisions(scene), key=lambda pair: pair[1].on_board)
        return [(who, each, option) for who, each in live for option in each.options(scene, who)]

    @property
    def buttons(self):
        return [option.label for _, _, option in self._options()]

    def press(self, label, dice=None):
        def work(scene):
            who, decision, option = next(found for found in self._options() if label in found[2].label)
            decide(scene, who, decision, option.key)

        return self._step(dice, work)
