from msgspec import inspect

from bot.rules.games import RULESETS


def holds(unwanted, kind, seen):
    if isinstance(kind, unwanted):
        return True
    if isinstance(kind, inspect.StructType):
        fresh = kind.cls not in seen
        seen.add(kind.cls)
        return fresh and any(holds(unwanted, field.type, seen) for field in kind.fields)
    choices = getattr(kind, "types", ())
    if any(isinstance(choice, inspect.IntType) for choice in choices):
        choices = [choice for choice in choices if not isinstance(choice, inspect.FloatType)]
    parts = [getattr(kind, name, None) for name in ("item_type", "key_type", "value_type")]
    parts += [*choices, *getattr(kind, "item_types", ())]
    return any(holds(unwanted, part, seen) for part in parts if part)


def test_nothing_stored_holds_a_set_whose_order_would_differ_between_processes():
    kinds = [kind for game in RULESETS.values() for kind in (*game.conditions, *game.commands.values())]
    sets = inspect.SetType | inspect.FrozenSetType
    assert [kind for kind in kinds if holds(sets, inspect.type_info(kind), set())] == []


def test_no_condition_would_load_a_whole_number_as_a_float():
    kinds = [kind for game in RULESETS.values() for kind in game.conditions]
    assert [kind for kind in kinds if holds(inspect.FloatType, inspect.type_info(kind), set())] == []


def test_every_tie_names_a_field():
    kinds = [kind for game in RULESETS.values() for kind in game.conditions]
    assert [kind for kind in kinds if not set(kind.ties) <= set(kind.__struct_fields__)] == []
