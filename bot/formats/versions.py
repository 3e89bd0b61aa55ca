"""The present format, and the way to it from each older one."""

from bot.formats.to_format_2 import ToFormat2
from bot.formats.upgrade import Upgrade

UPGRADES: dict[int, type[Upgrade]] = {2: ToFormat2}
"""By the format that each leads to. The database also has a numbered SQL file for each."""
FORMAT = max(UPGRADES)


def upgrades_from(version: int) -> list[type[Upgrade]]:
    return [upgrade for reached, upgrade in UPGRADES.items() if reached > version]
