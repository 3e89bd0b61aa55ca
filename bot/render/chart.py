"""The charts of forecasts. Only the worker process imports this, since matplotlib is slow to load and to draw."""

import io
import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from PIL import Image

from bot.rules.events import Pool
from bot.rules.gametime import DAY, HOUR, MINUTE, YEAR

_STYLES = (("#c0392b", "-"), ("#1f6fb2", "--"))
_UNITS = ((YEAR, "years"), (DAY, "days"), (HOUR, "hours"), (MINUTE, "minutes"), (1, "seconds"))
_WIDTH = 5.2
_PANEL_HEIGHT = 1.9
_BAR_HEIGHT = 0.32
_HEADER = 0.75
_FOOTER = 0.55
_NAME_WIDTH = 16


class Panel(NamedTuple):
    name: str
    pools: Sequence[Pool]
    bands: Mapping[str, Sequence[Sequence[int]]]
    """For each pool, its 10th percentile, median and 90th percentile over time."""
    thresholds: Mapping[str, float]


def draw(panels: Sequence[Panel], seconds: int) -> bytes:
    """A PNG with one panel for each character, two abreast so that it reads on a phone."""
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    height = rows * _PANEL_HEIGHT + _HEADER + _FOOTER
    figure = Figure(figsize=(_WIDTH, height), dpi=130)
    margins = {"left": 0.085, "right": 0.97, "top": 1 - _HEADER / height, "bottom": _FOOTER / height}
    grid = figure.add_gridspec(rows, columns, hspace=0.48, wspace=0.24, **margins)
    size, unit = next(((size, unit) for size, unit in _UNITS if seconds >= 2 * size), _UNITS[-1])
    for index, panel in enumerate(panels):
        _panel(figure.add_subplot(grid[index // columns, index % columns]), panel, seconds / size)
    figure.supxlabel(f"{unit} from now", fontsize=12, y=0.06 / height)
    figure.text(0.97, 1 - 0.27 / height, "median, with 8 runs in 10 shaded", ha="right", fontsize=10)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(
        handles, labels, loc="upper left", ncols=2, frameon=False, fontsize=11, handlelength=1.4, columnspacing=0.8
    )
    return _png(figure)


def draw_risks(risks: Sequence[tuple[str, float, float]], party: int) -> bytes:
    """A bar for each fighter's chances of going down and of dying. The first `party` are one side."""
    height = _BAR_HEIGHT * len(risks) + _HEADER + _FOOTER
    figure = Figure(figsize=(_WIDTH, height), dpi=130)
    axes = figure.add_axes((0.33, _FOOTER / height, 0.61, 1 - (_HEADER + _FOOTER) / height))
    names, down, dead = zip(*risks, strict=True)
    places = range(len(risks))
    axes.barh(places, down, color="#e8b04a", label="goes down")
    axes.barh(places, dead, color="#7a1f16", hatch="//", edgecolor="white", linewidth=0, label="dies")
    axes.axhline(party - 0.5, color="#555555", linewidth=0.9, linestyle=":")
    axes.set_yticks(places, [name[:_NAME_WIDTH] for name in names], parse_math=False)
    axes.set(xlim=(0, 1), ylim=(len(risks) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(labelsize=12)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="upper center", ncols=2, frameon=False, fontsize=12)
    return _png(figure)


def _png(figure: Figure) -> bytes:
    canvas = FigureCanvasAgg(figure)
    with warnings.catch_warnings(action="ignore"):  # A name may hold letters that the font lacks.
        canvas.draw()  # type: ignore[no-untyped-call]
    png = io.BytesIO()
    Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB").save(png, "PNG", compress_level=3)  # type: ignore[no-untyped-call]
    return png.getvalue()


def _panel(axes: Axes, panel: Panel, span: float) -> None:
    lowest, highest = 0, 1
    for pool, (colour, dashes) in zip(panel.pools, _STYLES, strict=True):
        low, median, high = panel.bands[pool.key]
        times = np.linspace(0, span, len(median))
        axes.fill_between(times, low, high, color=colour, alpha=0.18, linewidth=0, step="post")
        axes.step(times, median, where="post", color=colour, linestyle=dashes, linewidth=2.2, label=pool.label)
        lowest, highest = min(lowest, *low), max(highest, *high, pool.maximum or 0)
    room = (highest - lowest) * 0.1
    for label, level in panel.thresholds.items():
        if level >= lowest:
            axes.axhline(level, color="#555555", linewidth=0.9, linestyle=":")
            axes.annotate(label, (0, level), (2, -2), textcoords="offset points", fontsize=10, color="#333", va="top")
    axes.set(xlim=(0, span * 1.01), ylim=(lowest - 1.6 * room, highest + room))
    axes.set_title(panel.name[:_NAME_WIDTH], loc="left", fontsize=13, fontweight="bold", parse_math=False, y=1)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 3, 6, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.tick_params(labelsize=11)
    axes.spines[["top", "right"]].set_visible(False)
