"""/attack and /maneuver in ALIEN: who acts, and by what right."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from bot.rules.alien.combat.arms import armed, by_promise, weapon_named
from bot.rules.alien.combat.conduct import MANOEUVRES, Right, carry_out, complete, require
from bot.rules.alien.combat.declaring import SIGNATURE
from bot.rules.alien.combat.gambits import Gambit, SignatureItem
from bot.rules.alien.combat.manoeuvre import is_resourceful
from bot.rules.alien.combat.order import Order, Way
from bot.rules.alien.combat.reading import ATTACK_WORDS, ATTACKS, DEEDS, read_order, weapons_by_name
from bot.rules.alien.combat.ruling import Ruling
from bot.rules.alien.combat.sneaking import Sneak
from bot.rules.alien.combat.stance import Overwatch, Unseen, held_by, holder_of, is_down
from bot.rules.character import Character
from bot.rules.common.attacking import Attacking, share_of, usual_target
from bot.rules.common.targets import foes_of, is_aimed
from bot.rules.common.together import Unable, act_together, each_able
from bot.rules.common.visibility import known_characters
from bot.rules.decisions import ask, withdraw
from bot.rules.events import Heading
from bot.rules.fight import fighters
from bot.rules.notation import split_roll, take_known
from bot.rules.procedure import Procedure
from bot.rules.reader import Words, phrase
from bot.rules.scene import Scene
from bot.rules.text import fold, matches
from bot.rules.turns import in_fight

_USUAL = ("aim", "cover 4", "overwatch", "reload", "retreat", "stand", "end turn")
_USE = phrase("^use(?: my| the| an?)?")


def _plain(scene: Scene, who: Character, order: Order) -> Order:
    """An NPC that is told only to attack first gets out of any grapple that is in the way."""
    if order.deed != "attack" or order.weapon or not is_resourceful(who, order):
        return order
    if holder_of(scene, who):
        return Order("break free")
    victim = None if who.sheet.creature else held_by(scene, who)
    if victim and order.targets and victim.id not in order.targets:
        carry_out(scene, who, Order("release"), Right.GRANTED)
    return order


def act(scene: Scene, who: Character, order: Order, *, on_turn: bool) -> None:
    order = complete(scene, who, _plain(scene, who, order))
    manoeuvre, is_gm, fighting = MANOEUVRES[order.deed], scene.caller.is_gm, in_fight(scene, who)
    right = Right.AMBUSH if who.find(Unseen) else Right.GRANTED if is_gm and not on_turn else Right.OWN
    watching = who.find(Overwatch) is not None and manoeuvre.shoots(who, order)
    if not (is_gm or on_turn or manoeuvre.any_time or (fighting and (watching or right is Right.AMBUSH))):
        targets = [scene.characters[number] for number in order.targets] if manoeuvre.is_attack else []
        if any(target.state.npc or is_down(target) for target in targets):
            require(scene, who, order, Right.GRANTED if right is Right.OWN else right)
            scene.exchange = scene.exchange or scene.serial
            withdraw(who, Ruling)
            ask(scene, who, Ruling(order=order))
            return
        if fighting and not (manoeuvre.is_attack or (manoeuvre.while_down and is_down(who))):
            raise Unable(who, "must wait for their turn")
    carry_out(scene, who, order, right)


def _aimed(scene: Scene, who: Character, order: Order, place: int, *, several: bool) -> Order:
    """The order with this fighter's share of the targets."""
    is_attack = order.deed == "attack"
    if not order.targets:
        spreads = several and is_attack and not held_by(scene, who)
        return replace(order, targets=usual_target(scene, who, armed(who).target, place)) if spreads else order
    if not (several or (is_attack and not weapon_named(who, order.weapon).is_grenade)):
        return order
    # The last of a group is still told to attack "the party".
    takes_one = several or (bool(who.group) and Way.FULL_AUTO not in order.ways)
    return replace(order, targets=share_of(scene, order.targets, place, several=takes_one))


def act_for(scene: Scene, party: Sequence[Character], order_of: Callable[[Character], Order]) -> None:
    def one(who: Character, place: int, on_turn: bool) -> None:
        act(scene, who, _aimed(scene, who, order_of(who), place, several=len(party) > 1), on_turn=on_turn)

    if ambushers := [who for who in party if who.find(Unseen)]:
        each_able(scene, ambushers, lambda who: one(who, ambushers.index(who), False))
    else:
        act_together(scene, party, one)


def _likely(scene: Scene, usual: Sequence[Character]) -> Sequence[Character]:
    """An ambush comes before the first turn."""
    fight = scene.world.fight
    return ([who for who in fighters(scene, fight) if who.find(Unseen) and who.is_present] if fight else []) or usual


def is_an_attack(scene: Scene, who: Character, text: str) -> bool:
    """Whether a /roll names a weapon together with a target or an attack's own words, or is a signature attack."""
    words = Words(text)
    if not take_known(words, weapons_by_name(who)):
        return False
    aimed = is_aimed(words, scene) or words.find_name({fold(each.name) for each in known_characters(scene)})
    return bool(who.sheet.creature or aimed or any(each.search(words.left) for each in ATTACK_WORDS))


class MakeAttack(Attacking):
    command = "attack"

    @classmethod
    def whom(cls, scene: Scene) -> Sequence[Character]:
        return _likely(scene, super().whom(scene))

    @classmethod
    def usual_attacks(cls, who: Character) -> list[str]:
        if who.sheet.creature:
            return [SIGNATURE, *(row.name for row in who.sheet.creature.attacks)]
        weapons = by_promise(who)
        bursts = [f"{each.name} {Way.FULL_AUTO}" for each in weapons if each.full_auto]
        ranges = [f"{weapons[0].name} {band}" for band in ("aimed", "medium") if weapons[0].ranged]
        return [*(each.name for each in weapons), *bursts, *ranges, "grapple", "shove", "break free", "coup de grâce"]

    def attack(self, scene: Scene, party: Sequence[Character], text: str) -> None:
        act_for(scene, party, lambda who: read_order(scene, who, text, ATTACKS))


class MakeManoeuvre(Procedure):
    command = "maneuver"
    in_turn = True

    what: str

    @classmethod
    def whom(cls, scene: Scene) -> Sequence[Character]:
        return _likely(scene, super().whom(scene))

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        yield from _USUAL
        for foe in foes_of(scene, who) if who else ():
            yield from (f"run to {foe.name}", f"medium range from {foe.name}")
        for each in MANOEUVRES.values():
            has_it = not isinstance(each, Gambit) or (who is not None and who.sheet.trait(fold(each.talent)))
            if has_it and each.key not in ("attack", "range", "cover", *_USUAL):
                yield each.key

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = split_roll(self.what)
        if typed.comment:
            scene.emit(None, Heading(typed.comment))
        text = f"{typed.body} against {typed.versus}" if typed.versus else typed.body
        if (keepsake := party[0].sheet.signature_item) and matches(_USE.sub("", text), [keepsake]) and _USE.match(text):
            text = SignatureItem.key
        order = read_order(scene, party[0], text, DEEDS) if len(party) > 1 else None
        if order and isinstance(manoeuvre := MANOEUVRES[order.deed], Sneak):
            order = complete(scene, party[0], order)
            for who in party:
                require(scene, who, order, Right.GRANTED)
            manoeuvre.together(scene, party, order)
        elif order and MANOEUVRES[order.deed].any_time:
            each_able(scene, party, lambda who: act(scene, who, read_order(scene, who, text, DEEDS), on_turn=False))
        else:
            act_for(scene, party, lambda who: read_order(scene, who, text, DEEDS))
