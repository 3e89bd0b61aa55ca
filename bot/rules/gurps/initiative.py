"""Turn order (B363)."""

from collections.abc import Sequence

from bot.rules.character import Character
from bot.rules.gurps.stats import stats


def by_speed(party: Sequence[Character]) -> dict[int, tuple[float, ...]]:
    """Highest Basic Speed first, then highest DX."""
    return {who.id: (-stats(who.sheet)["basic_speed"], -stats(who.sheet)["dx"]) for who in party}
