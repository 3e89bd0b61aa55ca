"""/item: counting, describing, removing and giving away a character's items."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.belongings import change_item, item_named, put_item
from bot.rules.character import Character
from bot.rules.common.plain import PoolsSet
from bot.rules.common.unclear import Unclear
from bot.rules.common.visibility import known_characters
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.item_edits import (
    Doubtful,
    amount_given,
    described,
    item_meant,
    new_item,
    owned_item,
    received,
    recounted,
)
from bot.rules.item_notation import Remarks, weight_unit
from bot.rules.item_orders import Order, read_orders
from bot.rules.items import Item
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.sheet_pages import Entry
from bot.rules.text import fold, listed
from bot.rules.units import amount

_LISTING = ("list", "show", "all", "inventory")
_ITEMS_WITH_BUTTONS = 2


class Stocktaking(Procedure):
    """Each game extends it with its own way of weighing a load."""

    on_the_dead = True

    what: str

    def burden(self, who: Character) -> str:
        """The load and what it does, in a few words."""
        raise NotImplementedError

    def check(self, item: Item) -> None:
        """Refuse what the game cannot count so."""

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return [*(item.name for item in who.state.items), _LISTING[0]] if who and _may_see(scene, who) else []

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        for who in party:
            if not _may_see(scene, who):
                raise Refusal(f"{who.name} is an NPC, whose gear only the GM sees.")
        if fold(self.what) in _LISTING:
            for who in party:
                self._list(scene, who)
            return
        names = [item.name for who in party for item in who.state.items]
        orders, given_to = read_orders(self.what, scene.ruleset.key, names)
        receiver = scene.caller.named(given_to) if given_to else None
        if receiver and party == [receiver]:
            raise Refusal(f"{receiver.name} would be both giver and receiver. Name the giver with the who option.")
        burdens = {who: self.burden(who) for who in (*party, receiver) if who}
        with within_table_limit(scene):
            for who in party:
                if receiver is None:
                    self._keep(scene, who, orders, with_buttons=len(party) == 1)
                    self._weigh(scene, who, burdens[who])
                elif who is not receiver:
                    self._give(scene, who, receiver, orders, burdens[who])
        if receiver:
            self._weigh(scene, receiver, burdens[receiver])

    def _list(self, scene: Scene, who: Character) -> None:
        shown = " · ".join(item.shown(weight_unit(scene.ruleset.key)) for item in who.state.items)
        with scene.told_to(Audience.CALLER):
            scene.note(who, f"has {shown}" if shown else "has no items")
            scene.note(who, f"carries {self.burden(who)}")

    def _weigh(self, scene: Scene, who: Character, before: str) -> None:
        if (now := self.burden(who)) != before:
            with scene.told_to(_audience(who)):
                scene.note(who, f"carries {now}")

    def _keep(self, scene: Scene, who: Character, orders: list[Order], *, with_buttons: bool) -> None:
        names = []
        for order in orders:
            try:
                names.append(self._carry_out(scene, who, order))
            except Doubtful as doubt:
                answers = (
                    (label, ", ".join(entry if each is order else each.typed for each in orders))
                    for label, entry in doubt.readings
                )
                raise Unclear(str(doubt), "what", answers) from None
        scene.signal(who, PoolsSet(tuple(map(fold, names))))
        if with_buttons and len(orders) <= _ITEMS_WITH_BUTTONS:
            for item in filter(None, (item_named(who, name) for name in dict.fromkeys(names))):
                self._offer_steps(scene, who, item)

    def _carry_out(self, scene: Scene, who: Character, order: Order) -> str:
        old = item_meant(who, order)
        if old and order.remove:
            who.state.items.remove(old)
            with scene.told_to(_audience(who)):
                scene.note(who, f"no longer has {old.name}")
            return old.name
        item = recounted(who, described(old, order.remarks), order) if old else new_item(scene, order)
        self.check(item)
        is_described = old is None or order.count is None or order.remarks != Remarks()
        remarks = item.remarks(weight_unit(scene.ruleset.key)) if is_described else ""
        put_item(scene, who, item, remarks if old else ", ".join(filter(None, ("new", remarks))))
        return item.name

    def _offer_steps(self, scene: Scene, who: Character, item: Item) -> None:
        left, most = (item.uses, item.max_uses) if item.max_uses else (item.quantity, limits.QUANTITY)
        noun = f"{'energy' if item.powerstone else 'use'} of " if item.max_uses else f"{item.unit} ".lstrip()
        if left > 0:
            fewer = min(1, left)
            scene.offer(who, f"−{amount(fewer)} {noun}{item.name}", replace(self, what=f"{item.name} -{fewer:g}"))
        if left + 1 <= most:
            scene.offer(who, f"+1 {noun}{item.name}", replace(self, what=f"{item.name} +1"))

    def _give(self, scene: Scene, who: Character, receiver: Character, orders: list[Order], burden: str) -> None:
        gifts, news = [], scene.note(who, "", naming=[receiver])
        for order in orders:
            item = owned_item(who, order.name)
            gifts.append(replace(item, quantity=amount_given(who, item, order), carried=True))
            change_item(scene, who, item, -gifts[-1].quantity)
        news.text = f"gives {listed(f'{amount(gift.quantity, gift.unit)} {gift.name}' for gift in gifts)}"
        news.text += f" to {receiver.name}"
        if who.state.npc and receiver.state.npc:
            news.audience = max(news.audience, Audience.OWNER)
        self._weigh(scene, who, burden)
        for gift in gifts:
            self.check(joined := received(receiver, gift))
            put_item(scene, receiver, joined)
        scene.signal(who, PoolsSet(tuple(fold(gift.name) for gift in gifts)))


def item_entries(scene: Scene, who: Character, leaving_out: Container[str] = ()) -> Iterator[Entry]:
    """For /sheet. Picking one brings up its buttons for one more and one fewer."""
    for item in who.state.items:
        if fold(item.name) not in leaving_out:
            counting = msgspec.convert({"what": item.name}, scene.ruleset.commands["item"])
            label = f"{item.name} {amount(item.quantity, item.unit)}"
            yield Entry(label, item.remarks(weight_unit(scene.ruleset.key)), counting)


def _may_see(scene: Scene, who: Character) -> bool:
    return not who.state.npc or scene.caller.knows_secrets_of(who)


@contextmanager
def within_table_limit(scene: Scene) -> Iterator[None]:
    """Refuse whatever inside adds items to a table that has too many. A player's count leaves out unmet NPCs."""
    known = known_characters(scene)
    before = sum(len(who.state.items) for who in known)
    yield
    if sum(len(who.state.items) for who in known) > max(limits.TABLE_ITEMS, before):
        raise Refusal(f"This table is at the limit of {limits.TABLE_ITEMS:,} items.")


def _audience(who: Character) -> Audience:
    return Audience.OWNER if who.state.npc else Audience.TABLE
