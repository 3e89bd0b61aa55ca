"""A creature's acid: the splash when it is wounded, and the burns that follow (pp. 290-299)."""

from msgspec.structs import replace

from bot.rules.alien.combat.declaring import CREATURES
from bot.rules.alien.combat.ranges import engaged_with
from bot.rules.alien.dying import start_dying
from bot.rules.alien.effect import AlienEffect
from bot.rules.alien.health import Harm, armour_of, hurt
from bot.rules.alien.pools import count_sixes
from bot.rules.alien.stats import ROUND, stats
from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.scene import Scene
from bot.rules.text import listed
from bot.rules.turns import in_fight


def next_round(scene: Scene, who: Character) -> int:
    """In a fight this is the last second of the Round, so that it does not wait for the character's own turn."""
    fight = scene.world.fight
    if fight is None or not in_fight(scene, who):
        return scene.now + ROUND
    return scene.now + (ROUND - (scene.now + 1 - fight.started) % ROUND)


def _corrode(scene: Scene, who: Character, points: int) -> None:
    """Armour that an effect gives is outermost, and goes first."""
    for effect in who.every(AlienEffect):
        points = effect.wear(points)
    if points:
        worn = max(0, stats(who.sheet)["armour"] - points)
        scene.ruleset.change_sheet(scene, who, replace(who.sheet, attributes=who.sheet.attributes | {"armour": worn}))
    scene.stir(who)


def _burn(scene: Scene, who: Character, source: Character | None, dice: int) -> bool:
    """One attack by acid. Whether it got through. The dice are told as the creature's, whose numbers they are."""
    with scene.secretly(source is None):
        damage = count_sixes(scene, source, "Acid", dice, CREATURES)
    rating = armour_of(who)
    if damage and (stopped := min(damage, count_sixes(scene, who, "Armour", rating, CREATURES))):
        damage -= stopped
        _corrode(scene, who, stopped)
        scene.note(who, "has armour eaten away", CREATURES, f"{rating} → {rating - stopped}")
    if not hurt(scene, who, damage, Harm.VIOLENT, "acid", CREATURES):
        scene.note(who, "takes no damage from the acid", CREATURES)
        return False
    start_dying(scene, who, "acid", ROUND)
    return not who.state.dead


def splash(scene: Scene, creature: Character, dice: int) -> None:
    # Acid does not harm those that bleed it.
    victims = [who for who in engaged_with(scene, creature) if not (who.sheet.creature and who.sheet.creature.acid)]
    if victims:
        scene.note(creature, f"sprays acid over {listed(who.name for who in victims)}", CREATURES, naming=victims)
    for who in victims:
        if _burn(scene, who, creature, dice):
            burn = who.find(AcidBurn) or scene.attach(who, AcidBurn(dice=0))
            burn.dice, burn.source = max(burn.dice, dice // 2), creature.id


class AcidBurn(Condition):
    name = "acid burn"
    page = CREATURES
    addable = False
    ties = ("source",)

    dice: int = 2
    """Of the next attack."""
    source: int | None = None

    def describe(self, who: Character) -> str:
        return "burns again each Round with half the dice, until it does no damage"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = next_round(scene, who)

    def perilous(self, scene: Scene, who: Character) -> bool:
        """Always, since a stop that turned on the dice would tell of them."""
        return True

    def fall_due(self, scene: Scene, who: Character) -> None:
        if _burn(scene, who, scene.characters.get(self.source or 0), self.dice):
            self.dice //= 2
            self.begin(scene, who)
        else:
            scene.end(who, self)
