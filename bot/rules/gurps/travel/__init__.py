"""Weather and journeys in GURPS (B351, B426-B427, B430, B434)."""
