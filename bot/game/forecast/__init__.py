"""Forecasts: a copy of a table, run many times in worker processes."""
