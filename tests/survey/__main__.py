"""Prints the survey. Any arguments keep it to the rows whose names hold one of them."""

import sys

from tests.survey.cases import CASES, STRENGTHS
from tests.survey.trial import PEOPLE, survey


def cell(case, strength):
    row = survey(case, strength)
    return f"{strength or 'plain'}: {row.hurt}/{row.down}/{row.dead} ({row.injury:.1f}, {row.fatigue:.1f})"


print(f"Of {PEOPLE} people: hurt/down/dead (average HP or Health and FP missing at the worst)\n")
print(f"| | {' | '.join(STRENGTHS)} |\n|---|---|---|---|")
for key, case in CASES.items():
    if not sys.argv[1:] or any(word in key for word in sys.argv[1:]):
        print(f"| {key} | {' | '.join(cell(case, strength) for strength in case.strengths)} |", flush=True)
