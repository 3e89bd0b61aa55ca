"""Irritating, incapacitating and mortal conditions (B428-B429)."""
