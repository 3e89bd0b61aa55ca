"""Fatigue points, and their loss to effort and lack of sleep (B426-B427)."""
