import pytest

from bot.help.finding import subjects
from bot.help.screens import help_text, pages
from bot.render.message import fits


async def test_help_starts_players_and_gms_on_their_own_screens(game):
    assert "Playing with Ordeal" in await game.do("/help")
    await game.open("alien")
    reply = await game.do("/help", by=game.ann)
    assert "Stamina-1" in reply
    assert "unofficial" in reply
    assert "Running a game" in await game.do("/help")


async def test_help_finds_a_command_or_a_rule_by_name(game):
    await game.open("gurps")
    assert "Try `/clock advance by: 8h`" in await game.do("/help topic: Clock Advance")
    assert "B426" in await game.do("/help topic: starvaton")
    assert "Starvation" in await game.suggest(game.ann, "help", "topic", "starv")
    assert "nothing close" in await game.refused("/help topic: zzyzx")


@pytest.mark.parametrize("rules", [None, "gurps", "alien"])
def test_every_page_fits_one_message(rules):
    assert [name for name, page in pages(rules).items() if not fits(page())] == []


@pytest.mark.parametrize(
    ("asked", "gurps", "alien"),
    [
        ("healing", "Natural recovery", "First aid"),
        ("How do I heal?", "Natural recovery", "First aid"),
        ("rest", "Recovering FP", "Rest"),
        ("hunger", "Starvation", "Starving"),
        ("FOOD", "Starvation", "Starving"),
        ("thirst", "Dehydration", "Dehydrated"),
        ("freezing", "Cold", "Freezing"),
        ("armour", "Damage and DR", "Damage and armour"),
        ("acid", "Acid", "Acid splash"),
        ("aim", "Aim", "Ranged combat"),
        ("grappling", "Grappling", "Grappling and shoving"),
        ("fear", "Fright Checks", "Panic"),
        ("unconcious", "Staying conscious", "Broken"),
        ("drunk", "Drinking", "Ordeal has no rule for alcohol"),
        ("commands", "Commands", "Commands"),
        ("hearing", "Hearing", "Hearing belongs to GURPS"),
        ("supply", "/supply belongs to ALIEN", "/supply what"),
        ("vehicles", "Ordeal has no rules for vehicles", "Ordeal has no rules for vehicles"),
    ],
)
def test_an_everyday_word_opens_the_right_topic(asked, gurps, alien):
    for rules, opening in (("gurps", gurps), ("alien", alien)):
        assert help_text(asked, rules, False).removeprefix("**").startswith(opening)


@pytest.mark.parametrize("rules", [None, "gurps", "alien"])
def test_every_everyday_word_and_every_topic_is_answered(rules):
    assert all(help_text(word, rules, False) for word in subjects())
    assert [name for name, page in pages(rules).items() if not help_text(name, rules, False).startswith(page())] == []


def test_everyday_words_lead_only_to_topics_that_exist():
    named = {topic for subject in subjects().values() for topic in subject.topics}
    assert named - {*pages("gurps"), *pages("alien")} == set()


async def test_a_long_page_comes_whole_with_its_commands_tappable(game):
    await game.open("gurps")
    assert all(f"/{name}" in help_text("players", "gurps", False) for name in ("sheet", "hazard", "feat", "treat"))
    reply = await game.do("/help topic: hazard")
    text = "".join(message.content for message in reply.messages)
    assert ("</hazard acid:" in text, "</hazard vacuum:" in text) == (True, True)
