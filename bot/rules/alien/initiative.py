"""Initiative cards (p. 87)."""

from collections.abc import Collection, Sequence

from bot.rules.character import Character
from bot.rules.scene import Scene

_CARDS = range(1, 11)


def draw_cards(
    scene: Scene, party: Sequence[Character], taken: Collection[tuple[float, ...]]
) -> dict[int, tuple[float, ...]]:
    """Lowest card first. With more than ten fighters a group of NPCs shares one, and an empty deck is shuffled anew."""
    deck = [card for card in _CARDS if (card,) not in taken]
    crowded = len(party) > len(deck)
    cards: dict[str | int, int] = {}
    ranks: dict[int, tuple[float, ...]] = {}
    for who in party:
        holder = (who.group if crowded and who.state.npc else "") or who.id
        if holder not in cards:
            deck = deck or list(_CARDS)
            draws = min(len(deck), 2 if who.sheet.trait("fast reflexes") else 1)
            cards[holder], *returned = sorted(deck.pop(scene.roll(1, len(deck))[0] - 1) for _ in range(draws))
            deck = sorted(deck + returned)
        ranks[who.id] = (cards[holder],)
        scene.note(who, f"draws card {cards[holder]}")
    return ranks
