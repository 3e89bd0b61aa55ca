"""Casting spells, paying for them and keeping them on the clock (B235-B242, B248)."""
