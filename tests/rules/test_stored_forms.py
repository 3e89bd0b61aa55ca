from msgspec import inspect

from bot.rules.games import RULESETS


def holds_a_set(kind, seen):
    if isinstance(kind, inspect.SetType | inspect.FrozenSetType):
        return True
    if isinstance(kind, inspect.StructType):
        fresh = kind.cls not in seen
        seen.add(kind.cls)
        return fresh and any(holds_a_set(field.type, seen) for field in kind.fields)
    parts = [getattr(kind, name, None) for name in ("item_type", "key_type", "value_type")]
    parts += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    return any(holds_a_set(part, seen) for part in parts if part)


def test_nothing_stored_holds_a_set_whose_order_would_differ_between_processes():
    kinds = [kind for game in RULESETS.values() for kind in (*game.conditions, *game.commands.values())]
    assert [kind for kind in kinds if holds_a_set(inspect.type_info(kind), set())] == []


def test_every_tie_names_a_field():
    kinds = [kind for game in RULESETS.values() for kind in game.conditions]
    assert [kind for kind in kinds if not set(kind.ties) <= set(kind.__struct_fields__)] == []
