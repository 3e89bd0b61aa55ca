"""Commands that deal damage. One that would Break a secret android waits for the GM's choice (p. 111)."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from bot.rules.alien.synthetics import Synthetic
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.procedure import Offer, Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.timeline import resolve_consequences


class Blow(Procedure):
    """The whole command waits, so that the table never sees one victim left out. It keeps the dice that it rolled."""

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        # The wait would tell a borrower the secret, so for them the android plays along.
        at_risk = {
            who.id: android
            for who in party
            if (android := who.find(Synthetic)) and android.undecided and scene.caller.knows_secrets_of(who)
        }
        if at_risk:
            faces, broken = self._rehearse(scene, party, at_risk)
            if broken is not None:
                self._hold(scene, party, scene.characters[broken], at_risk[broken], faces)
                return
            scene.replay.extend(faces)
        super().run(scene, party)

    def _rehearse(
        self, scene: Scene, party: Sequence[Character], at_risk: Iterable[int]
    ) -> tuple[list[int], int | None]:
        """Strike a copy. Returns the dice up to the moment when an android would be Broken, and which one, if any."""
        copies = {number: who.copy() for number, who in scene.characters.items()}
        androids = {number: android for number in at_risk for android in copies[number].every(Synthetic)}
        for android in androids.values():
            android.choose(reveal=True)
        faces: list[int] = []

        def broken() -> int | None:
            return next((number for number, android in androids.items() if not android.secret), None)

        def roll_die(sides: int) -> int:
            if broken() is not None:
                return 1
            faces.extend(scene.roll(1, sides))
            return faces[-1]

        rehearsal = Scene(scene.ruleset, scene.world, copies, bytes, roll_die)
        rehearsal.caller, rehearsal.audience = scene.caller, scene.audience
        super().run(rehearsal, [copies[who.id] for who in party])
        rehearsal.audience = Audience.TABLE
        resolve_consequences(rehearsal)
        return faces, broken()

    def _hold(
        self, scene: Scene, party: Sequence[Character], who: Character, android: Synthetic, faces: list[int]
    ) -> None:
        android.blows += 1
        android.held = [*android.held, android.blows]
        scene.private = True
        with scene.told_to(Audience.CALLER):
            scene.note(who, "would be Broken by this. It waits for the GM to choose: play along, or be revealed")
        options, victims = msgspec.to_builtins(self), [each.id for each in party]
        for label, reveal in (("plays along", False), ("is revealed", True)):
            land = LandBlow(options, victims, android.blows, reveal, faces)
            scene.offers.append(Offer(f"If Broken now, {who.name} {label}", land, who.id, Audience.GM, scene.audience))


class LandBlow(Procedure):
    reach = Reach.NOBODY

    options: dict[str, Any]
    victims: list[int]
    serial: int
    reveal: bool
    faces: list[int]

    def apply(self, scene: Scene, who: Character) -> None:
        android = who.find(Synthetic)
        if android is None or self.serial not in android.held:
            raise Refusal("That blow is no longer waiting.")
        android.held = [serial for serial in android.held if serial != self.serial]
        android.choose(reveal=self.reveal)
        victims = [each for each in map(scene.characters.get, self.victims) if each and not each.state.dead]
        scene.replay.extend(self.faces)
        msgspec.convert(self.options, scene.ruleset.commands[self.options["type"]]).run(scene, victims)
