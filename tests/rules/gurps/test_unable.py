"""Someone who cannot act does no feat, task or treatment. Each command's own example is tried."""

import pytest

from bot.examples import parse_line
from bot.help.reference import all_commands
from bot.rules.errors import Refusal
from bot.rules.games import RULESETS
from bot.rules.tags import Ability
from tests.stage import Stage

GURPS = RULESETS["gurps"]
EXAMPLES = {
    name: command.extras["examples"]["gurps"]
    for name, command in all_commands().items()
    if name.startswith(("feat ", "treat ")) and "gurps" in command.extras["examples"]
}
# Eating and a water ration are the patient's own affair.
DEEDS = sorted(EXAMPLES.keys() - {"treat meal", "treat water"})
TASKS = ["/task what: Carpentry", "/task what: HT", "/task what: Carpentry hours: 40"]


def disabling():
    for kind in GURPS.conditions:
        if kind.shown and kind().blocks(Stage("gurps")["Mara"], Ability.ACT):
            yield pytest.param(kind, id=kind.name)


class AsPlayer(Stage):
    """Kim's player, who does every feat and gives every treatment."""

    def acting(self, name):
        return self.named(name or "Kim")

    def attempt(self, name):
        *preparing, line = EXAMPLES[name]
        for each in preparing:
            self.do(each)
        options = {key: value for key, value in parse_line(line)[1].items() if key != "by"}
        if name.startswith("feat "):
            options |= {"who": "Kim"} | ({} if name == "feat catch" else {"go": "true"})
        self.is_gm = False
        return self.do(f"/{name}" + "".join(f" {key}: {value}" for key, value in options.items()))


def table():
    return AsPlayer("gurps", "Kim: Physician 14, Surgery 14, Swimming 14, Climbing 14", "Mara: HT 10", "Aldo: HT 10")


@pytest.mark.parametrize("name", DEEDS)
def test_the_able_can(name):
    assert table().attempt(name)


@pytest.mark.parametrize("kind", list(disabling()))
def test_whoever_cannot_act_is_refused(kind):
    for deed in (*DEEDS, *TASKS):
        stage = table()
        stage.scene.attach(stage["Kim"], kind())
        stage["Kim"].conditions[-1].due = None
        stage.scene.change_pool(stage["Kim"], "fp", -10 if kind.name == "collapsed" else 0)
        with pytest.raises(Refusal, match="Kim can't"):
            stage.do(deed) if deed in TASKS else stage.attempt(deed)


@pytest.mark.parametrize("name", sorted(set(DEEDS) - {"feat breath"}))
def test_the_paralysed_can_only_hold_their_breath(name):
    stage = table()
    stage.do("/condition add name: paralysis who: Kim")
    with pytest.raises(Refusal, match="paralysis"):
        stage.attempt(name)


@pytest.mark.parametrize("parts", [("arm", "arm"), ("left hand", "right hand"), ("left arm", "right hand")])
async def test_with_no_hand_left_one_can_run_but_not_swim_dig_or_give_first_aid(game, parts):
    await game.open("gurps", "Mara: HP 30", "Aldo: HP 8/10")
    game.fixed_die = 2
    for part in parts:
        await game.do(f"/damage what: 16 pi to {part} who: Mara")
    await game.do("/hp change: +18 who: Mara")
    for line in ("/feat swim go: true", "/feat dig soil: loose time: 1h go: true", "/treat first-aid who: Aldo"):
        assert "crippled" in await game.refused(line, by=game.ann)
    assert "crippled" in await game.refused("/task what: DX hours: 8", by=game.ann)
    assert "runs" in await game.do("/feat run time: 10 s go: true", by=game.ann)


async def test_a_paralysed_doctor_gives_no_care(game):
    await game.open("gurps", "Mara: HP 5/10", "Aldo: Physician 14")
    await game.do("/treat care who: Mara by: Aldo")
    await game.do("/condition add name: paralysis who: Aldo")
    await game.do("/clock advance by: 2d through: true", [])
    assert "paralysis" in await game.refused("/feat run time: 10 s go: true", by=game.bob)


@pytest.mark.parametrize("name", sorted(name for name in RULESETS["alien"].commands if name.startswith("treat ")))
async def test_the_broken_treat_nobody(game, name):
    await game.open_practice("alien")
    await game.do("/character set what: Reyes: Health 0/3")
    assert "Broken" in await game.refused(f"/{name} who: Lund by: Reyes")
