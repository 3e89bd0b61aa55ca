"""Stated limits. Input past one is refused at once."""

ROLL_TEXT = 500
NAME = 64
DICE = 1_000
NUMBER = 1_000_000
FILE_BYTES = 10 * 1024 * 1024
NESTING = 64
CHARACTERS = 200
STORED_CHARACTERS = 2 * CHARACTERS
"""As many may be unmet as met."""
CONDITIONS = 50
STORED_CONDITIONS = 500
"""In a file. It allows for secret ones, those that the clock adds, and those that are never shown."""
ITEMS = 500
TABLE_ITEMS = 10_000
ITEM_NAME = 90
QUANTITY = 1_000_000_000
EFFECTS = 20
EFFECT_CHANGES = 12
EFFECT_SIZE = 100
EFFECT_DICE = 10
SAVED_EFFECTS = 100
JOURNEY = 100_000
"""In miles or kilometres."""
ADVANCE_YEARS = 100
ADVANCE_EVENTS = 20_000
ADVANCE_BYTES = 6 * 1024 * 1024
"""The clock stops at either of these, which leaves it room under the two below."""
COMMAND_EVENTS = 25_000
COMMAND_BYTES = 8 * 1024 * 1024
TABLE_BYTES = 4 * 1024 * 1024
HEAVY_JOBS = 2
KEPT_DAYS = 30
"""For a closed table, and for a deleted character."""
FORECAST_EVENTS = 2_000
UNDO_STEPS = 50
