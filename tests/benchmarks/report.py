"""What a benchmark measured, and how it is printed."""

import math
from dataclasses import dataclass, field
from statistics import median

HEADING = f"{'':<64}{'n':>5}{'floor':>9}{'median':>11}{'× floor':>11}{'p99':>10}{'target':>8}"


def percentile_99(values):
    return sorted(values)[math.ceil(len(values) * 0.99) - 1]


@dataclass
class Row:
    """Samples of some work, and of the floor that was measured between them. `target` bounds their ratio."""

    name: str
    target: float | None
    samples: list[float] = field(default_factory=list)
    floors: list[float] = field(default_factory=list)
    unit: str = "ms"
    judged_at_p99: bool = False

    @property
    def ratio(self):
        return median(self.samples) / median(self.floors)

    @property
    def p99_ratio(self):
        return percentile_99(self.samples) / median(self.floors)

    @property
    def missed(self):
        return self.target is not None and (self.p99_ratio if self.judged_at_p99 else self.ratio) > self.target

    def __str__(self):
        scale = {"ms": 1000, "MB": 2**-20}[self.unit]
        target = "" if self.target is None else f"{self.target:g}"
        return (
            f"{self.name[:63]:<64}{len(self.samples):>5}"
            f"{median(self.floors) * scale:>9.2f}{median(self.samples) * scale:>11.2f}"
            f"{self.ratio:>11.2f}{self.p99_ratio:>10.1f}{target:>8}"
            f"{'' if self.unit == 'ms' else f'  ({self.unit})'}{'  MISS' if self.missed else ''}"
        )
