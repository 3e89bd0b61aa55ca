"""/item: counting, describing, removing and giving away a character's items."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.belongings import change_item, item_named, items_like, put_item
from bot.rules.character import Character
from bot.rules.common.plain import PoolsSet
from bot.rules.common.unclear import Unclear
from bot.rules.common.visibility import known_characters
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.item_notation import STONE, Remarks, weight_unit
from bot.rules.item_orders import Order, read_orders
from bot.rules.items import Item, converted, numbered_apart, stem, tidy
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import fold, listed, matches
from bot.rules.units import amount

_LISTING = ("list", "show", "all", "inventory")
_ITEMS_WITH_BUTTONS = 2


class _Doubtful(Refusal):
    """Each of `readings` is a label, and the entry as it would then be typed."""

    def __init__(self, message: str, *readings: tuple[str, str]) -> None:
        super().__init__(message)
        self.readings = readings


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
            except _Doubtful as doubt:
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
        old = _meant(who, order)
        if old and order.remove:
            who.state.items.remove(old)
            with scene.told_to(_audience(who)):
                scene.note(who, f"no longer has {old.name}")
            return old.name
        item = _counted(who, _described(old, order.remarks), order) if old else _made(scene, order)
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
            item = _one_of(who, order.name)
            gifts.append(replace(item, quantity=_share(who, item, order), carried=True))
            change_item(scene, who, item, -gifts[-1].quantity)
        news.text = f"gives {listed(f'{amount(gift.quantity, gift.unit)} {gift.name}' for gift in gifts)}"
        news.text += f" to {receiver.name}"
        if who.state.npc and receiver.state.npc:
            news.audience = max(news.audience, Audience.OWNER)
        self._weigh(scene, who, burden)
        for gift in gifts:
            self.check(received := _joined(receiver, gift))
            put_item(scene, receiver, received)
        scene.signal(who, PoolsSet(tuple(fold(gift.name) for gift in gifts)))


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


def _near(who: Character, name: str) -> list[str]:
    """The names that one may be short for, or a slip for."""
    stems = {stem(item.name): item.name for item in who.state.items}
    kinds = [item.name for item in items_like(who, name)]
    return kinds or matches(name, stems.values()) or [stems[found] for found in matches(stem(name), stems)]


def _one_of(who: Character, name: str) -> Item:
    near = [exact.name] if (exact := item_named(who, name)) else _near(who, name)
    if len(near) > 1:
        raise Refusal(f"“{name}” could be {listed(near[:8], 'or')}. Which item?")
    if item := near and item_named(who, near[0]):
        return item
    raise Refusal(f"{who.name} has no item called “{name}”. /item list shows what there is.")


def _meant(who: Character, order: Order) -> Item | None:
    """The item that an order is about, or None for a new one. Where it could be either, the user is asked."""
    if item := item_named(who, order.name):
        return item
    if order.remove or order.sign == "-" or order.everything:
        return _one_of(who, order.name)
    if order.new:
        return None
    near, as_new = _near(who, order.name), (f"New item: {order.name}", f"new {order.typed.removeprefix('my ')}")
    is_bare = order.count is None and order.remarks.weight is None and order.remarks.uses is None
    if near and (order.own or is_bare):
        return _one_of(who, order.name)
    if near:
        same = [(near[0], f"my {order.typed}")] if len(near) == 1 else []
        raise _Doubtful(f"{who.name} has {listed(near[:8])}. Is “{order.name}” a new item?", *same, as_new)
    if is_bare:
        raise _Doubtful(f"{who.name} has no item called “{order.name}”.", as_new)
    if any(word.lstrip("+-$.")[:1].isdecimal() for word in order.name.partition("(")[0].split()):
        raise _Doubtful(f"Is “{order.name}” one item's name? If not, part the items with commas.", as_new)
    return None


def _described(item: Item, remarks: Remarks) -> Item:
    uses, most = remarks.uses or (item.uses, item.max_uses)
    if uses > most:
        raise Refusal(f"{uses}/{most} is above the maximum. What is left comes first.")
    weight = item.weight if remarks.weight is None else remarks.weight
    carried = item.carried if remarks.carried is None else remarks.carried
    return replace(item, weight=weight, carried=carried, uses=uses, max_uses=most)


def _made(scene: Scene, order: Order) -> Item:
    if len(order.name) > limits.ITEM_NAME:
        raise Refusal(f"An item's name has at most {limits.ITEM_NAME} characters.")
    if ":" in order.name:
        raise Refusal(f"Nobody here is called “{order.name.partition(':')[0]}”, and an item's name has no colon.")
    if fold(order.name) in map(fold, scene.ruleset.pool_labels.values()):
        raise Refusal(f"{order.name} is not an item. /hp, /fp and /stress change a character's pools.")
    count = 1 if order.count is None else order.count
    item = _described(Item(order.name, tidy(count), unit=order.unit), order.remarks)
    is_stone = STONE.fullmatch(f"{order.name} 1") and order.count and not (order.times or order.sign or item.max_uses)
    if is_stone or order.of_uses:
        item = replace(item, quantity=1, uses=_whole(count), max_uses=_whole(count))
    return replace(item, powerstone=bool(item.max_uses and STONE.fullmatch(f"{order.name} 1")))


def _whole(count: float) -> int:
    if count % 1:
        raise Refusal("Uses and energy are whole numbers.")
    return int(count)


def _counted(who: Character, item: Item, order: Order) -> Item:
    """The item after the order's number. For one that has uses the number is of those, unless it has an x."""
    if order.count is None and not (order.everything and order.sign == "-"):
        return item
    if order.of_uses and not item.max_uses:
        raise Refusal(f"{item.name} has no uses. Give it some, as in {item.name} (5 uses).")
    if item.max_uses and not (order.times or order.unit or order.remarks.uses):
        uses = _after(who, f"{item.charges} of {item.name}", item.uses, order, order.count)
        if uses > item.max_uses:
            raise Refusal(
                f"{item.name} holds at most {item.max_uses} {item.charges}. For another maximum write"
                f" {item.name} {amount(uses)}/{amount(uses)}, and for more of them {item.name} x2."
            )
        return replace(item, uses=_whole(uses))
    if order.unit and not (item.unit and order.sign):
        each = converted(1, order.unit, item.unit)
        weight = item.weight if order.remarks.weight is not None else item.weight * each
        item = replace(item, unit=order.unit, quantity=item.quantity / each, weight=weight)
    count = order.count and converted(order.count, order.unit, item.unit)
    return replace(item, quantity=_after(who, f"{item.unit} {item.name}".lstrip(), item.quantity, order, count))


def _after(who: Character, things: str, before: float, order: Order, count: float | None) -> float:
    """With no `count`, all of it goes."""
    after = 0 if count is None else tidy({"": count, "+": before + count, "-": before - count}[order.sign])
    if after < 0:
        raise Refusal(f"{who.name} has only {amount(before)} {things}.")
    return after


def _share(who: Character, item: Item, order: Order) -> float:
    """How much of an item is given."""
    if order.sign or order.remove or order.of_uses or order.remarks != Remarks(others=order.remarks.others):
        raise Refusal(f"A gift takes only a number and a name, as in give 1 {item.name} to someone.")
    has = f"{amount(item.quantity, item.unit)} {item.name}"
    if order.count is None and not order.everything and item.quantity > 1:
        raise Refusal(f"{who.name} has {has}. Say how many to give, or all.")
    count = item.quantity if order.count is None else tidy(converted(order.count, order.unit, item.unit))
    if count > item.quantity or not item.quantity:
        raise Refusal(f"{who.name} has only {has}.")
    if not count:
        raise Refusal("Give more than 0.")
    return count


def _joined(receiver: Character, gift: Item) -> Item:
    """A gift added to its like. Beside an unlike item of its name, it gets a number."""
    for name in numbered_apart(gift.name):
        twin = item_named(receiver, name)
        if twin is None or not twin.quantity:
            return replace(gift, name=twin.name if twin else name, weight=gift.weight or (twin.weight if twin else 0))
        weight = gift.weight * converted(1, twin.unit, gift.unit)
        weighs_alike = not (weight and twin.weight) or abs(weight - twin.weight) <= weight / 100
        if weighs_alike and twin.carried and not (gift.max_uses or twin.max_uses):
            quantity = twin.quantity + converted(gift.quantity, gift.unit, twin.unit)
            return replace(twin, quantity=quantity, weight=twin.weight or weight, unit=twin.unit or gift.unit)
    raise AssertionError
