"""Things that a character owns and counts."""

from collections.abc import Iterable

from msgspec import Struct

from bot.rules.units import amount
from bot.rules.weapons import Count, Measure


class Item(Struct, frozen=True, omit_defaults=True):
    name: str
    quantity: int | float = 1
    weight: Measure = 0
    """Of one, without its contents. It is in pounds in GURPS, and in regular items in ALIEN."""
    carried: bool = True
    unit: str = ""
    """What `quantity` counts, if not whole things, such as "qt"."""
    uses: Count = 0
    """Charges left, which for a Powerstone are its energy."""
    max_uses: Count = 0
    powerstone: bool = False

    def shown(self, weight_unit: str) -> str:
        remarks = (
            f"{amount(self.weight, weight_unit)}{' each' if self.quantity != 1 else ''}" if self.weight else "",
            f"{self.uses}/{self.max_uses} {'energy' if self.powerstone else 'uses'}" if self.max_uses else "",
            "" if self.carried else "not carried",
        )
        said = ", ".join(filter(None, remarks))
        return f"{self.name} {amount(self.quantity, self.unit)}{f' ({said})' if said else ''}"


def carried_weight(items: Iterable[Item]) -> float:
    return round(sum(item.quantity * item.weight for item in items if item.carried), 4)
