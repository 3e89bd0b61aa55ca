"""A Missile spell in the hand, which grows for up to three seconds and is then thrown with /attack (B240-B241)."""

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.condition import Phase, Signal
from bot.rules.dice import Dice
from bot.rules.gametime import HOUR
from bot.rules.gurps.combat.arms import Conjured, Flight, Mode, mode_of
from bot.rules.gurps.damage.blow import Blow
from bot.rules.gurps.magic.book import KnownSpell
from bot.rules.gurps.magic.lasting import is_senseless
from bot.rules.gurps.magic.order import Unanswered
from bot.rules.gurps.rolls.skills import skill_tags
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.incapacity import ForcedRoll, Injured
from bot.rules.scene import Scene
from bot.rules.sheet import Attack, Sheet
from bot.rules.spells import spell_key
from bot.rules.tags import Tag
from bot.rules.turns import FightBegan, FightEnded, TurnBegan, TurnEnded, in_fight

MOST_SECONDS = 3
_THROWN_WITH = "Innate Attack (Projectile)"


def _on_the_sheet(sheet: Sheet, spell: str) -> Attack | None:
    return next((attack for attack in sheet.attacks if spell_key(attack.weapon) == spell_key(spell)), None)


def damage_of(sheet: Sheet, known: KnownSpell) -> str:
    """For each point of energy. It is empty where the GM is to work it out."""
    attack, answer = _on_the_sheet(sheet, known.name), known.answers.damage
    if answer is None and attack is None:
        raise Unanswered("damage")
    return attack.damage if attack and answer is None else "" if answer == "none" else answer or ""


class HeldMissile(Conjured):
    """Left unthrown, it is let go after an hour."""

    name = "holding a missile"
    page = "B240"
    phase = Phase.EXPIRY
    addable = False

    label: str = "a missile"
    spell: str = "missile"
    damage: str = ""
    energy: int = 1
    seconds: int = 1
    discount: int | None = 0
    """It comes off the total once. None after a critical success, which makes it all free."""
    growing: bool = True
    fresh: bool = True
    """It has grown in this turn."""

    @property
    def title(self) -> str:
        return f"holding {self.label}"

    def describe(self, who: Character) -> str:
        more = "; /cast again to enlarge it" if self.growing and self.seconds < MOST_SECONDS else ""
        return f"{self.mode(who).damage or f'{self.energy} energy'}; /attack to throw it{more}"

    def cost_of(self, more: int) -> int:
        if self.discount is None:
            return 0
        return max(0, self.energy + more - self.discount) - max(0, self.energy - self.discount)

    def seconds_left(self, scene: Scene, who: Character) -> int:
        unbroken = self.growing and (in_fight(scene, who) or scene.now == self.started)
        return MOST_SECONDS - self.seconds if unbroken else 0

    def mode(self, who: Character) -> Mode:
        sheet = who.sheet
        attack = _on_the_sheet(sheet, self.spell) or Attack(self.spell, None)
        attack = replace(attack, name=self.spell, mode="", damage=self.damage, ranged=True, shots=None, rate=None)
        mode = mode_of(sheet, replace(attack, skill=_THROWN_WITH))
        assert mode is not None, "Innate Attack has a default"
        damage = mode.damage
        if damage is not None:
            times = max(1, self.energy // (damage.per_energy or 1))
            terms = tuple(replace(term, count=term.count * times) for term in damage.dice.terms)
            damage = replace(damage, dice=Dice(terms, damage.dice.adds * times), per_energy=0)
        skill = replace(mode.skill, tags=skill_tags(sheet, _THROWN_WITH) | {Tag.RANGED})
        return replace(mode, skill=skill, damage=damage, flight=Flight.ARROW, conjured=True)

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + HOUR

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, FightBegan | FightEnded):
            self.growing &= scene.now == self.started
        elif isinstance(signal, TurnBegan):
            self.fresh = False
        elif isinstance(signal, TurnEnded):
            self.growing &= self.fresh
        elif isinstance(signal, Injured):
            scene.attach(who, KeepHold())

    def settle(self, scene: Scene, who: Character) -> None:
        if (is_senseless(who) and not who.find(KeepHold)) or scene.options.mana == "none":
            scene.end(who, self)


class KeepHold(ForcedRoll):
    name = "to keep hold of the missile"
    page = "B241"

    def settle(self, scene: Scene, who: Character) -> None:
        if who.state.dead or not who.find(HeldMissile):
            scene.end(who, self)

    def roll(self, scene: Scene, who: Character) -> None:
        held = who.find(HeldMissile)
        if held is None or resist(scene, who, "will", self.name, page=self.page).success:
            return
        scene.end(who, held)
        scene.note(who, "is struck by their own missile", self.page)
        if damage := held.mode(who).damage:
            Blow(damage, cause=held.label).land(scene, who)
