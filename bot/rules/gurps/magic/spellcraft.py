"""Where magic meets the rest of the game: the fight's card, the defences and the clock."""

from collections.abc import Iterable

from bot.rules.character import Character
from bot.rules.decisions import Option
from bot.rules.gurps.combat.arms import modes_by_name
from bot.rules.gurps.combat.arts import Art, Ward
from bot.rules.gurps.combat.grappling import Grappled
from bot.rules.gurps.combat.strike import Strike
from bot.rules.gurps.magic.blocking import blocking_wards, can_block
from bot.rules.gurps.magic.book import spells_by_name
from bot.rules.gurps.magic.casting import begin, go_on
from bot.rules.gurps.magic.command import Cast
from bot.rules.gurps.magic.concentration import Casting
from bot.rules.gurps.magic.energy import StoneRecharge, recharging_stones
from bot.rules.gurps.magic.lasting import RanOut
from bot.rules.gurps.magic.missile import HeldMissile
from bot.rules.gurps.magic.order import Order
from bot.rules.gurps.magic.upkeep import offer_upkeep
from bot.rules.notation import split_roll, take_known
from bot.rules.reader import Words
from bot.rules.scene import Scene
from bot.rules.text import fold


class Spellcraft(Art):
    key = "spell"

    def notice(self, scene: Scene, who: Character, signal: RanOut) -> None:
        offer_upkeep(scene, who, signal.spell)

    def settle(self, scene: Scene, who: Character) -> None:
        if who.state.items and recharging_stones(who):
            scene.ensure(who, StoneRecharge)

    def turn_options(self, scene: Scene, who: Character) -> Iterable[Option]:
        if not who.sheet.spells or scene.options.mana == "none" or who.find(Grappled):
            return []
        if held := who.find(HeldMissile):
            return [Option("spell-enlarge", f"Enlarge {held.spell}")] if held.seconds_left(scene, who) else []
        if casting := who.find(Casting):
            label = f"Go on casting {casting.order.spell} ({casting.turns + 1} of {casting.seconds})"
            return [Option("spell-on", label, main=True), Option("spell-new", "Cast another spell")]
        return [Option("spell-new", "Cast a spell")]

    def take_turn(self, scene: Scene, who: Character, word: str) -> None:
        if word == "on":
            go_on(scene, who)
        else:
            held = who.find(HeldMissile)
            begin(scene, who, Order(held.spell if held else "", by_taps=True))

    def wards(self, scene: Scene, who: Character, strike: Strike) -> Iterable[Ward]:
        return blocking_wards(scene, who, strike) if who.sheet.spells else ()

    def defend(self, scene: Scene, who: Character, text: str) -> bool:
        spells = spells_by_name(who.sheet)
        key = fold(take_known(Words(split_roll(text).body), {*spells, *modes_by_name(who.sheet)})) if spells else ""
        # "Block with my shield" does not mean the spell Shield.
        if not any(can_block(who, each) for each in spells.get(key, ())):
            return False
        Cast(text).run(scene, [who])
        return True
