"""Pictures of simulations: each series' estimates and intervals, beside its bound."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from symbounds.display.plots import canvas
from symbounds.display.plots.canvas import BLUE, GREEN, INK, ORANGE, RED, lettered, words
from symbounds.errors import InputError
from symbounds.montecarlo.outcomes import Outcome, Series, short

_COLOURS = {"consistent": GREEN, "violated": RED, "no-power": "#8c6d00"}


def plot_experiments(
    outcomes: Sequence[Outcome], ax: Axes | None = None, is_captioned: bool = True
) -> Figure:
    """A panel for each series of each experiment."""
    panels = [(f"{o.id} ({o.edition})", series) for o in outcomes for series in o.series]
    return plot_series(panels, ax, is_captioned)


def plot_series(
    named: Sequence[tuple[str, Series]], ax: Axes | None = None, is_captioned: bool = True
) -> Figure:
    count = len(named)
    if not count:
        raise InputError("there is no experiment to plot")
    if ax is not None and count > 1:
        raise InputError(f"these are {count} series and ax holds one; use .series[0].plot(ax=ax)")
    columns = min(count, 2) if count <= 8 else math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    panels = canvas.panels(ax, (4.8 * columns, (3.5 + 0.5 * is_captioned) * rows), rows, columns)
    for axes, (name, series) in zip(panels, named, strict=False):
        subject = ", ".join(filter(None, (series.result, series.label)))
        title = words(f"{name or subject}: {series.verdict}", name and subject)
        if series.points:
            _draw(axes, series)
        below = words(lettered(series.along or ""), series.summary * is_captioned)
        canvas.finish(axes, title, below, words(series.quantity), _COLOURS[series.verdict])
    if ax is None:
        canvas.figure_of(panels[0]).set_layout_engine("constrained", hspace=0.08, wspace=0.04)
    for unused in panels[count:]:
        unused.remove()
    return canvas.figure_of(panels[0])


def _draw(axes: Axes, series: Series) -> None:
    xs = np.array([1 if point.x is None else point.x for point in series.points], dtype=float)
    estimates, lows, highs, bounds = np.array(
        [(point.estimate, point.low, point.high, point.bound) for point in series.points]
    ).T
    if series.bound_rate is not None and bounds[0]:  # An order has only a slope to draw.
        bounds = bounds * estimates[0] / bounds[0]
    label = "bound" if series.bound_rate is None else "order, through the first point"
    if series.asked is None and len(xs) > 1:
        axes.plot(xs, bounds, "--", color=INK, label=label)
    else:
        axes.axhline(bounds[0], linestyle="--", color=INK, label=label)
    if series.asked is not None:
        axes.axvline(series.asked, color=ORANGE, label=f"asked for: {short(series.asked)}")
        if series.enough is not None:
            enough = f"enough: {short(series.enough)}"
            axes.axvline(series.enough, color=GREEN, linestyle=":", label=enough)
    axes.vlines(xs, lows, np.where(np.isfinite(highs), highs, estimates), color=BLUE)
    axes.plot(xs, estimates, "o-", markersize=4, linewidth=1, color=BLUE, label="measured")
    if series.along is None:
        axes.set_xticks([])
    elif xs.min() > 0 and xs.max() > 8 * xs.min():
        axes.set_xscale("log")
    heights = np.concat([estimates, bounds])
    if series.asked is None and heights.min() > 0 and heights.max() > 4 * heights.min():
        axes.set_yscale("log")
    # Matplotlib's own choice does not avoid vertical lines.
    place: dict[str, Any] = {"loc": "upper right", "borderaxespad": 2} if series.asked else {}
    axes.legend(fontsize=canvas.FONT_SIZE, **place)
