"""Commands that deal damage. One that could Break a secret android waits for the GM's choice (p. 111)."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bot.rules.alien.health import health
from bot.rules.alien.synthetics import Synthetic
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.procedure import Offer, Procedure, Reach
from bot.rules.scene import Scene


class Blow(Procedure):
    """The whole command waits, before any die is rolled, so that the table never sees one victim left out."""

    def worst(self, who: Character) -> int:
        """The most damage that it could deal."""
        raise NotImplementedError

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        for who in party:
            android = who.find(Synthetic)
            # The wait would tell a borrower the secret, so for them the android plays along.
            confided = scene.caller.knows_secrets_of(who)
            if android and android.undecided and confided and 0 < health(who) <= self.worst(who):
                self._hold(scene, party, who, android)
                return
        super().run(scene, party)

    def _hold(self, scene: Scene, party: Sequence[Character], who: Character, android: Synthetic) -> None:
        android.blows += 1
        android.held = [*android.held, android.blows]
        scene.private = True
        with scene.told_to(Audience.CALLER):
            scene.note(who, "could be Broken by this. It waits for the GM to choose: play along, or be revealed")
        options, victims = msgspec.to_builtins(self), [each.id for each in party]
        for label, reveal in (("plays along", False), ("is revealed", True)):
            land = LandBlow(options, victims, android.blows, reveal)
            scene.offers.append(Offer(f"If Broken now, {who.name} {label}", land, who.id, Audience.GM, scene.audience))


class LandBlow(Procedure):
    reach = Reach.NOBODY

    options: dict[str, Any]
    victims: list[int]
    serial: int
    reveal: bool

    def apply(self, scene: Scene, who: Character) -> None:
        android = who.find(Synthetic)
        if android is None or self.serial not in android.held:
            raise Refusal("That blow is no longer waiting.")
        android.held = [serial for serial in android.held if serial != self.serial]
        android.choose(reveal=self.reveal)
        victims = [each for each in map(scene.characters.get, self.victims) if each and not each.state.dead]
        msgspec.convert(self.options, scene.ruleset.commands[self.options["type"]]).run(scene, victims)
