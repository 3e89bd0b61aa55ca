"""Food and water (B426-B427)."""
