"""The games that a table can play."""

from bot.rules.alien.ruleset import Alien
from bot.rules.gurps.ruleset import Gurps
from bot.rules.ruleset import Ruleset

RULESETS: dict[str, Ruleset] = {ruleset.key: ruleset for ruleset in (Gurps(), Alien())}
