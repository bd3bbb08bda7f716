"""Pictures of simulations: each series' estimates and intervals, beside its bound."""

from __future__ import annotations

import math
import os
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from symbounds.display.console import printable
from symbounds.errors import InputError
from symbounds.montecarlo.outcomes import Outcome, Series, Simulation, short

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = (".png", ".pdf", ".svg")
_COLOURS = {"consistent": "#1b7837", "violated": "#c51b1b", "no-power": "#8c6d00"}
_MEASURED, _BOUND = "#2166ac", "#222222"


def require_writable(path: Path) -> None:
    """Refuse a path before the simulation runs, and not after."""
    is_picture = path.suffix.lower() in FORMATS
    if path.suffix and not is_picture and not path.is_dir():
        raise InputError(f"a plot goes in a folder or a {', '.join(FORMATS)} file, not in {path}")
    folder = path.absolute().parent if is_picture else path.absolute()
    nearest = next(place for place in (folder, *folder.parents) if os.path.exists(place))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)) or (is_picture and path.is_dir()):
        raise InputError(f"cannot write a plot to {path}")


def save(simulation: Simulation, path: str | Path) -> None:
    """Draw all in one picture, or each experiment in a file of its own in a folder."""
    require_writable(path := Path(path))
    if path.suffix.lower() in FORMATS:
        pictures = {path: simulation.experiments}
    else:
        pictures = {
            path / (re.sub(r"[^\w-]", ".", outcome.id).lstrip(".") + ".png"): (outcome,)
            for outcome in simulation.experiments
        }
    for file, outcomes in pictures.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            _figure(outcomes, simulation.edition).savefig(file, dpi=110)
        except OSError as error:
            raise InputError(f"cannot write {file}: {error.strerror}") from None


def _figure(outcomes: Sequence[Outcome], edition: str) -> Figure:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    panels = [(outcome, series) for outcome in outcomes for series in outcome.series]
    columns = len(panels) if len(panels) < 4 else math.ceil(math.sqrt(len(panels)))
    rows = math.ceil(len(panels) / columns)
    with rc_context({"font.size": 9}):
        drawn = Figure(figsize=(4.8 * columns, 4 * rows), layout="constrained")
        for place, (outcome, series) in enumerate(panels, 1):
            axes = drawn.add_subplot(rows, columns, place)
            subject = ", ".join(filter(None, (series.result, series.label)))
            heading = f"{outcome.id} ({edition}): {series.verdict}"
            title = _text(heading, subject)
            axes.set_title(title, color=_COLOURS[series.verdict], fontsize=10, parse_math=False)
            axes.set_xlabel(_text(series.along or "", series.summary), parse_math=False)
            axes.set_ylabel(series.quantity)
            if series.points:
                _draw(axes, series)
    return drawn


def _text(*paragraphs: str) -> str:
    return "\n".join(textwrap.fill(printable(paragraph), 58) for paragraph in paragraphs)


def _draw(axes: Axes, series: Series) -> None:
    xs = np.array([1 if point.x is None else point.x for point in series.points], dtype=float)
    estimates, lows, highs, bounds = np.array(
        [(point.estimate, point.low, point.high, point.bound) for point in series.points]
    ).T
    if series.bound_rate is not None:  # An order has no constant, so only its slope is drawn.
        bounds = bounds * estimates[0] / bounds[0]
    label = "bound" if series.bound_rate is None else "order, through the first point"
    if series.asked is None and len(xs) > 1:
        axes.plot(xs, bounds, "--", color=_BOUND, label=label)
    else:
        axes.axhline(bounds[0], linestyle="--", color=_BOUND, label=label)
    if series.asked is not None:
        axes.axvline(series.asked, color="#b35806", label=f"asked for: {short(series.asked)}")
        if series.enough is not None:
            enough = f"enough: {short(series.enough)}"
            axes.axvline(series.enough, color=_COLOURS["consistent"], linestyle=":", label=enough)
    axes.vlines(xs, lows, np.where(np.isfinite(highs), highs, estimates), color=_MEASURED)
    axes.plot(xs, estimates, "o-", markersize=4, linewidth=1, color=_MEASURED, label="measured")
    if series.along is None:
        axes.set_xticks([])
    elif xs.min() > 0 and xs.max() > 8 * xs.min():
        axes.set_xscale("log")
    heights = np.concat([estimates, bounds])
    if series.asked is None and heights.min() > 0 and heights.max() > 4 * heights.min():
        axes.set_yscale("log")
    axes.grid(alpha=0.25)
    axes.legend()
