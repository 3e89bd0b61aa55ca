"""What the roller makes of the dice: a push, a Story Point, and stunts for the spare sixes (pp. 91-97)."""

from msgspec.structs import replace

from bot.rules.alien.combat.deed import Clash, Deed, Hit, Kind, Pause, Stage, is_asked, pause
from bot.rules.alien.combat.order import Stunt, Way
from bot.rules.alien.combat.ranges import known_range, range_between
from bot.rules.alien.combat.stance import Prone, holder_of, is_down
from bot.rules.alien.effort import improve, ways_to_improve
from bot.rules.alien_arms import Band
from bot.rules.character import Character
from bot.rules.common.targets import foes_of
from bot.rules.decisions import MENU_SIZE, Option
from bot.rules.scene import Scene
from bot.rules.text import counted, listed
from bot.rules.turns import in_fight


def stunts_against(scene: Scene, who: Character, target: Character, *, ranged: bool) -> list[Stunt]:
    """Those that could do something. They turn only on what can be seen of the target."""
    humanoid, standing = not target.sheet.creature, not target.find(Prone)
    fitting = {
        Stunt.SWAP: in_fight(scene, who) and in_fight(scene, target),
        Stunt.DROP: humanoid,
        Stunt.PRONE: standing and (humanoid or ranged),
        Stunt.PUSH_BACK: ranged and range_between(who, target) <= Band.SHORT,
        Stunt.GRAPPLE: humanoid and not ranged and holder_of(scene, target) is None,
        Stunt.PIN: ranged,
    }
    return [] if is_down(target) else [stunt for stunt, fits in fitting.items() if fits]


def _hits(deed: Deed) -> list[Hit]:
    """A copy of those that have been chosen, with the one that the first six gives."""
    if deed.kind is not Kind.ATTACK or deed.target is None or not deed.sixes:
        return []
    first = Hit(deed.target, 0, [Stunt.GRAPPLE] if Way.SUBDUE in deed.order.ways else [])
    return [replace(hit) for hit in deed.hits] or [first]


def _spare(deed: Deed, hits: list[Hit]) -> int:
    if not hits or deed.weapon.is_grenade or Way.SUBDUE in deed.order.ways:
        return 0
    return deed.sixes - sum(1 + hit.extra + len(hit.stunts) for hit in hits)


def _as_ordered(scene: Scene, clash: Clash) -> list[Hit]:
    """The hits with the stunts and further targets that the order names, as far as the sixes go."""
    deed, who, target, _ = clash
    if not (hits := _hits(deed)) or target is None:
        return hits
    for stunt in deed.order.stunts:
        fits = stunt in stunts_against(scene, who, target, ranged=deed.weapon.ranged)
        if fits and stunt not in hits[0].stunts and _spare(deed, hits) > 0:
            hits[0].stunts = [*hits[0].stunts, stunt]
    for number in deed.order.targets[1:]:
        if number in scene.characters and all(hit.target != number for hit in hits) and _spare(deed, hits) > 0:
            hits.append(Hit(number))
    return hits


def _by_default(scene: Scene, clash: Clash) -> list[Hit]:
    if hits := _as_ordered(scene, clash):
        hits[0].extra += _spare(clash.deed, hits)
    return hits


def damage_of(deed: Deed, hit: Hit) -> int:
    return 0 if Way.SUBDUE in deed.order.ways else deed.weapon.damage + hit.extra


def _improvements(clash: Clash) -> list[Option]:
    deed, who, _, _ = clash
    if deed.pool is None or deed.stage is not Stage.IMPROVE or is_down(who) or Way.NO_PUSH in deed.order.ways:
        return []
    # More sixes add nothing to these.
    is_enough = deed.kind is not Kind.ATTACK or deed.weapon.is_grenade or Way.SUBDUE in deed.order.ways
    return [] if is_enough and deed.pool.succeeded and not deed.block else ways_to_improve(who, deed.pool)


def improve_roll(scene: Scene, clash: Clash) -> bool:
    return bool(_improvements(clash)) and pause(scene, clash.actor, Rolled, clash)


def choose_stunts(scene: Scene, clash: Clash) -> bool:
    deed, who, _, _ = clash
    if not deed.row and is_asked(scene, who) and _spare(deed, _as_ordered(scene, clash)) > 0:
        return pause(scene, who, Rolled, clash)
    deed.hits = _by_default(scene, clash)
    return False


class Rolled(Pause):
    """With no block to come, the push and the stunts are offered together. A stunt accepts the roll."""

    name = "rolled action"

    def _is_final(self, deed: Deed) -> bool:
        return deed.block is None or deed.stage is Stage.STUNTS

    def _verdict(self, scene: Scene, who: Character, clash: Clash) -> str:
        deed, hits = clash.deed, _by_default(scene, clash)
        if not (hits and self._is_final(deed)):
            return "Accept"
        if who.state.npc:
            return "Extra damage"
        damages = listed(str(damage_of(deed, hit)) for hit in hits)
        return ", ".join((f"Accept: {damages} damage", *(stunt for hit in hits for stunt in hit.stunts)))

    def choices(self, scene: Scene, who: Character, clash: Clash) -> list[Option]:
        deed, hits = clash.deed, _as_ordered(scene, clash)
        options = [Option("accept", self._verdict(scene, who, clash), main=True), *_improvements(clash)]
        if not self._is_final(deed) or _spare(deed, hits) <= 0:
            return options
        latest = scene.characters[hits[-1].target]
        whom = f": {latest.name}" if len(hits) > 1 else ""
        for stunt in stunts_against(scene, who, latest, ranged=deed.weapon.ranged):
            if stunt not in hits[-1].stunts:
                options.append(Option(stunt.name, stunt.capitalize() + whom))
        return [*options, *self._others(scene, clash, hits)]

    def _others(self, scene: Scene, clash: Clash, hits: list[Hit]) -> list[Option]:
        """A burst's spare sixes may go to those within Short range of its target."""
        deed, who, target, _ = clash
        if Way.FULL_AUTO not in deed.order.ways or target is None:
            return []
        struck = [scene.characters[hit.target] for hit in hits]
        near = [
            foe
            for foe in foes_of(scene, who)
            if foe not in struck and range_between(target, foe) <= Band.SHORT
            if (known_range(who, foe) or deed.band) <= max(deed.band, Band.SHORT)
        ]
        labels = {each.id: f"+1 damage to {each.name}" for each in struck[1:]}
        labels |= {foe.id: f"Hit {foe.name}" for foe in near}
        return [Option(str(key), labels[key], menu="Spread the burst…") for key in list(labels)[:MENU_SIZE]]

    def prompt(self, scene: Scene, who: Character, clash: Clash) -> None:
        spare = _spare(clash.deed, _as_ordered(scene, clash)) if self._is_final(clash.deed) else 0
        stunts = f"has {counted(spare, 'spare six', 'spare sixes')} for stunts"
        scene.note(who, stunts if spare > 0 else "may improve the roll, or accept it")

    def answer(self, scene: Scene, who: Character, clash: Clash, option: str | None) -> None:
        deed = clash.deed
        if deed.pool and option in ("push", "buy"):
            improve(scene, who, deed.pool, option)
        elif not self._is_final(deed):
            deed.go_on()
        elif option is None or option == "accept":
            deed.hits, deed.stage = _by_default(scene, clash), Stage.GUARD
        else:
            deed.hits, deed.stage = _as_ordered(scene, clash), Stage.STUNTS
            if not option.isdecimal():
                deed.hits[-1].stunts = [*deed.hits[-1].stunts, Stunt[option]]
            elif again := next((hit for hit in deed.hits if hit.target == int(option)), None):
                again.extra += 1
            else:
                deed.hits.append(Hit(int(option)))
