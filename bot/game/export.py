"""A character as a JSON file."""

from typing import Any

from bot.rules.character import Character
from bot.rules.common.conditions import known_conditions
from bot.rules.scene import Scene

FORMAT = 1


def export_character(scene: Scene, who: Character) -> dict[str, Any]:
    """Only what the caller may know."""
    return {
        "format": FORMAT,
        "name": who.name,
        "game": scene.ruleset.key,
        "attributes": scene.ruleset.attributes(who.sheet),
        "pools": {
            pool.key: {"current": pool.current} | ({} if pool.maximum is None else {"max": pool.maximum})
            for pool in scene.ruleset.pools(who)
        },
        "skills": who.sheet.skills,
        "conditions": [{"name": condition.title} for condition in known_conditions(scene, who)],
        "sheet": who.sheet,
    }
