"""Ceremonial casting, in which others add their energy (B238)."""

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.decisions import MENU_SIZE, Decision, Option, ask, remind, withdraw
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Modifier
from bot.rules.gametime import HOUR
from bot.rules.gurps.magic.book import public_name, spells_by_name
from bot.rules.gurps.magic.energy import all_energy, pay_to_cast
from bot.rules.gurps.magic.mana import magery
from bot.rules.gurps.magic.order import Order
from bot.rules.gurps.magic.plan import Plan, plan_of
from bot.rules.gurps.magic.rolling import roll_spell, take_effect, terms_of
from bot.rules.gurps.magic.upkeep import on_whom
from bot.rules.gurps.rolls.success import exert
from bot.rules.scene import Scene
from bot.rules.spells import spell_key
from bot.rules.tags import Ability
from bot.rules.turns import in_fight

PAGE = "B238"
_ADEPT, _HELPER, _SUPPORTER, _OPPONENT, _CROWD = 15, 3, 1, -5, 100
_MOST_INVITED = 20
_SURPLUSES = (20, 40, 60, 100)


def surplus_bonus(cost: int, energy: int) -> int:
    percent = (energy - cost) * 100 // max(1, cost)
    return sum(percent >= step for step in _SURPLUSES) + max(0, percent // 100 - 1)


def _is_free(scene: Scene, who: Character) -> bool:
    return who.is_present and who.can(Ability.ACT) and not in_fight(scene, who)


def most_from(who: Character, spell: str) -> int:
    known = spells_by_name(who.sheet).get(spell_key(spell), ())
    level, is_mage = max((who.sheet.skills[each.name] for each in known), default=0), magery(who.sheet) is not None
    if is_mage and level >= _ADEPT:
        return all_energy(who)
    return min(all_energy(who), _HELPER if level >= _ADEPT or (is_mage and level) else _SUPPORTER)


class Ceremony(Decision):
    """It gathers pledges until its leader casts. Nothing is paid before that."""

    name = "ceremony"
    pings = True
    ties = ("order", "pledges")

    order: Order = Order()
    cost: int = 0
    pledges: dict[int, int] = {}
    """Energy, by character. An opponent's is negative."""

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + HOUR

    def stands(self, scene: Scene, who: Character) -> bool:
        return _is_free(scene, who)

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return False

    def _givers(self, scene: Scene) -> dict[Character, int]:
        """Those who are still able to, with what they still have."""
        present = ((scene.characters.get(number), energy) for number, energy in self.pledges.items())
        return {each: min(energy, all_energy(each)) for each, energy in present if each and _is_free(scene, each)}

    def _pool(self, scene: Scene) -> int:
        given = self._givers(scene).values()
        against = _OPPONENT * self.order.opponents + sum(energy for energy in given if energy < 0)
        return (
            sum(energy for energy in given if energy > 0) + min(_CROWD, self.order.supporters) + max(-_CROWD, against)
        )

    def is_funded(self, scene: Scene) -> bool:
        return self._pool(scene) >= self.cost

    def announce(self, scene: Scene, who: Character) -> None:
        pool = self._pool(scene)
        detail = f"{pool} of {self.cost:,} energy".replace("-", "−")
        if pool < self.cost <= pool + all_energy(who) and who.id not in self.pledges:
            detail += "; the leader will make up the rest"
        elif pool > self.cost and (bonus := surplus_bonus(self.cost, pool)):
            detail += f", for +{bonus}"
        scene.note(who, f"is gathering energy for {public_name(who, self.order.spell)}", PAGE, detail)

    def options(self, scene: Scene, who: Character) -> list[Option]:
        return [Option("cast", f"{who.name}: cast {self.order.spell} now", main=True), Option("off", "Call it off")]

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        if option == "off":
            scene.note(who, "calls off the ceremony")
            return
        plan, givers, pool = plan_of(scene, who, self.order), self._givers(scene), self._pool(scene)
        if who not in givers and pool < plan.cost:
            givers[who] = min(plan.cost - pool, all_energy(who))
            pool += givers[who]
        if pool < plan.cost:
            raise Refusal(f"The ceremony has {pool} of the {plan.cost:,} energy that it needs. More can /cast join.")
        if exert(scene, who):
            rolled = roll_spell(scene, who, plan, Modifier(surplus_bonus(plan.cost, pool), "surplus energy"))
            for giver, energy in givers.items():
                funds = self.order.funds if giver is who else Order().funds
                pay_to_cast(scene, giver, max(0, energy), "ceremony", funds)
            take_effect(scene, who, plan, rolled)


def require_leader(scene: Scene, who: Character, level: int) -> None:
    if in_fight(scene, who):
        raise Unable(who, "can't lead a ceremony in a fight")
    if level < _ADEPT:
        raise Unable(who, f"needs the spell at {_ADEPT} to lead a ceremony")


def open_ceremony(scene: Scene, who: Character, plan: Plan, pledge: int | None) -> None:
    """`pledge` is the leader's own energy, if they have said."""
    if pledge is not None and pledge > all_energy(who):
        raise Unable(who, f"has only {all_energy(who)} energy to give")
    withdraw(who, Ceremony)
    order = replace(plan.order, subjects=tuple(each.id for each in plan.subjects))
    spell = public_name(who, order.spell) + on_whom(who, plan.subjects, order.thing)
    scene.note(who, f"begins a ceremony to cast {spell}", PAGE, terms_of(who, plan), naming=plan.subjects)
    ask(scene, who, Ceremony(order=order, cost=plan.cost, pledges={} if pledge is None else {who.id: pledge}))
    friends = [] if who.state.npc else [each for each in scene.characters.values() if not each.state.npc]
    for each in dict.fromkeys([who, *friends[:_MOST_INVITED]]):
        _invite(scene, each, Invitation(leader=who.id))


def _invitations(who: Character, leader: int | None) -> list["Invitation"]:
    return [each for each in who.every(Invitation) if each.leader == leader]


def _invite(scene: Scene, who: Character, invitation: "Invitation") -> None:
    for older in _invitations(who, invitation.leader):
        scene.end(who, older)
    if invitation.stands(scene, who):
        ask(scene, who, invitation, announce=invitation.choosing)


class Invitation(Decision):
    name = "invitation to a ceremony"
    pings = True
    ties = ("leader",)

    leader: int | None = None
    choosing: bool = False
    """They have pressed to join, and are being asked how much they give."""

    def _ceremony(self, scene: Scene) -> Ceremony | None:
        leader = scene.characters.get(self.leader or 0)
        return leader.find(Ceremony) if leader and _is_free(scene, leader) else None

    def stands(self, scene: Scene, who: Character) -> bool:
        ceremony = self._ceremony(scene)
        return ceremony is not None and (self.choosing or who.id not in ceremony.pledges) and _is_free(scene, who)

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return False

    def shown_to(self, scene: Scene, who: Character) -> Audience:
        return Audience.CALLER if self.choosing else super().shown_to(scene, who)

    def announce(self, scene: Scene, who: Character) -> None:
        scene.note(who, "gives how much energy?" if self.choosing else "may join the ceremony")

    def options(self, scene: Scene, who: Character) -> list[Option]:
        ceremony = self._ceremony(scene)
        if not self.choosing or ceremony is None:
            return [Option("join", f"{who.name}: {'give energy' if who.id == self.leader else 'join'}")]
        most = min(MENU_SIZE, most_from(who, ceremony.order.spell))
        return [Option(str(energy), f"{energy} energy") for energy in range(1, most + 1)]

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        join(scene, who, scene.characters[self.leader or 0], None if option == "join" else int(option))


def join(scene: Scene, who: Character, leader: Character, energy: int | None, *, opposing: bool = False) -> None:
    ceremony = leader.find(Ceremony)
    if ceremony is None or not _is_free(scene, who):
        raise Unable(who, "can't take part in a ceremony just now")
    most = most_from(who, ceremony.order.spell)
    if not opposing and energy is None and most > 1:
        _invite(scene, who, Invitation(leader=leader.id, choosing=True))
        return
    if not opposing and not 0 < (1 if energy is None else energy) <= most:
        raise Unable(who, f"can give {'no' if not most else 'only 1' if most == 1 else f'from 1 to {most}'} energy")
    energy = _OPPONENT if opposing else energy or 1
    was_funded, ceremony.pledges = ceremony.is_funded(scene), ceremony.pledges | {who.id: energy}
    for invitation in _invitations(who, leader.id):
        scene.end(who, invitation)
    named = "the ceremony" if who is leader else f"{leader.name}'s ceremony"
    scene.note(who, f"opposes {named}" if opposing else f"pledges {energy} energy for {named}", PAGE, naming=[leader])
    if scene.caller.is_gm or not leader.state.npc:
        _tell_leader(scene, leader, ceremony, news=who is leader or was_funded != ceremony.is_funded(scene))


def _tell_leader(scene: Scene, leader: Character, ceremony: Ceremony, *, news: bool) -> None:
    """Each pledge gives the total. The ping and the buttons wait for `news`, or for the last of those invited."""
    others = (each for each in scene.characters.values() if each is not leader)
    if news or not any(offer.stands(scene, each) for each in others for offer in _invitations(each, leader.id)):
        remind(scene, leader, ceremony)
    else:
        ceremony.announce(scene, leader)
