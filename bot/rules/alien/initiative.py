"""Initiative cards (p. 87)."""

from collections.abc import Collection, Sequence

from bot.rules.alien.combat.last_gasp import speed_of
from bot.rules.character import Character
from bot.rules.scene import Scene
from bot.rules.text import listed
from bot.rules.world import Rank

_CARDS = range(1, 11)


def draw_cards(scene: Scene, party: Sequence[Character], taken: Collection[Rank]) -> dict[int, list[Rank]]:
    """Lowest card first. With too few cards a group of NPCs shares its own, and an empty deck is shuffled anew."""
    deck = [card for card in _CARDS if (card,) not in taken]
    crowded = sum(map(speed_of, party)) > len(deck)
    hands: dict[tuple[str | int, int], list[int]] = {}
    ranks: dict[int, list[Rank]] = {}
    for who in party:
        holder = (who.group if crowded and who.state.npc else "") or who.id, speed_of(who)
        if holder not in hands:
            hands[holder] = sorted(_draw(scene, who, deck) for _ in range(speed_of(who)))
        hand = hands[holder]
        ranks[who.id] = [(card,) for card in hand]
        scene.note(who, f"draws {'card' if len(hand) == 1 else 'cards'} {listed(map(str, hand))}")
    return ranks


def _draw(scene: Scene, who: Character, deck: list[int]) -> int:
    deck[:] = deck or _CARDS
    draws = min(len(deck), 2 if who.sheet.trait("fast reflexes") else 1)
    card, *returned = sorted(deck.pop(scene.roll(1, len(deck))[0] - 1) for _ in range(draws))
    deck[:] = sorted(deck + returned)
    return card
