"""A procedure whose unclear words come back as a question with buttons."""

from msgspec import structs

from bot.game.action import Question
from bot.game.actions.perform import Perform, aimed_by
from bot.game.call import Call
from bot.rules.common.unclear import Unclear

_QUICK_SEARCH = 50_000
"""Items at the table, times characters typed. Any more is heavy work."""


class PerformOrAsk(Perform):
    async def run(self, call: Call) -> None:
        items = sum(len(who.state.items) for who in call.table.characters.values())
        if items * len(self.options.get("what", "")) > _QUICK_SEARCH:
            call.share.claim()
        try:
            await super().run(call)
        except Unclear as unclear:
            party = self._party(call)
            answers = (
                (label, structs.replace(self, options=self.options | {unclear.option: text}, who=None, ids=party))
                for label, text in unclear.answers
            )
            raise Question(str(unclear), answers) from None

    def _party(self, call: Call) -> tuple[int, ...]:
        aimed, kind = aimed_by(call, self, self.options.get("what", ""))[0], call.table.ruleset.commands[self.command]
        return tuple(who.id for who in call.targets(aimed, kind.reach, the_dead=kind.on_the_dead))
