"""Average characters through every hazard, poison, drug and condition. `python -m tests.survey` prints the table."""
