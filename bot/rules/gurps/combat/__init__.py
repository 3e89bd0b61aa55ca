"""Fights without a map: manoeuvres, attacks and defences (B362-B417)."""
