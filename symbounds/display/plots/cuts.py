"""The two sides of a claim along one variable, with a shade where it fails."""

from __future__ import annotations

from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from symbounds.display.plots import canvas
from symbounds.display.plots.canvas import BLUE, INK, ORANGE, RED, Floats, Scale
from symbounds.display.plots.sampling import Landscape, State, number_of
from symbounds.display.plots.windows import Window, window
from symbounds.kernel.terms import variable
from symbounds.notation import to_latex, to_text

SHADES = {
    State.OUTSIDE: ("outside the givens", "#d9d9d9"),
    State.HOLDS: ("holds", "#ffffff"),
    State.FAILS: ("fails", "#f4a99a"),
    State.UNDEFINED: ("undefined", "#b9a5d6"),
    State.UNCLEAR: ("too large to evaluate", "#f3e6a8"),
}
_POINTS = 400
STAR: dict[str, Any] = {
    "marker": "*",
    "markersize": 13,
    "color": RED,
    "markeredgecolor": INK,
    "linestyle": "",
}


class Cut:
    """The two sides along one variable, through the witness."""

    def __init__(self, land: Landscape, name: str) -> None:
        self.land, self.name, self.window = land, name, window(land, name, [], _POINTS)
        points = [land.at({name: x}) for x in self.window.values]
        self.middle = int(np.argmin(abs(self.window.places - self.window.witness)))
        points[self.middle] = land.at({})  # exactly
        self.states = [land.state(point) for point in points]
        left, right = land.relation.args
        self.left, self.right, self.difference = (
            [
                None if state == State.OUTSIDE else number_of(point.term(term))
                for point, state in zip(points, self.states, strict=True)
            ]
            for term in (left, right, left - right)
        )
        self.scale = Scale([*self.left, *self.right], 3 if self.window.scale == "log" else 5)

    @property
    def _failures(self) -> list[Any]:
        pairs = zip(self.difference, self.states, strict=True)
        return [abs(gap) for gap, state in pairs if state == State.FAILS and gap]

    @property
    def is_close(self) -> bool:
        """Whether the two curves would look like one where the claim fails."""
        values = [value for value in (*self.left, *self.right) if value is not None]
        if not self._failures or self.scale.kind != "log":
            return bool(self._failures) and max(self._failures) < (max(values) - min(values)) / 40
        triples = zip(self.difference, self.left, self.states, strict=True)
        return all(abs(d) < left / 4 for d, left, s in triples if s == State.FAILS and d and left)

    def draw_sides(self, axes: Axes) -> list[Any]:
        scale = self.scale
        sides = zip(self.land.relation.args, (self.left, self.right), strict=True)
        handles = []
        for (side, values), which, colour, dashes, dot in zip(
            sides, ("left", "right"), (BLUE, ORANGE), ("-", "--"), "os", strict=True
        ):
            label = f"{which}: {canvas.formula(to_latex(side), to_text(side))}"
            handles += self._curve(axes, scale.floats(values), colour, dashes, dot, label)
        heights = np.array([*map(scale.floats, (self.left, self.right))])
        sizes = abs(heights[np.isfinite(heights) & (heights != 0)])
        if scale.kind == "log":
            axes.set_yscale("log")
        elif self.window.scale == "log" and len(sizes) and sizes.max() > 1e6 * np.median(sizes):
            decades = np.log10(sizes.max()) - np.log10(sizes.min())
            axes.set_yscale("symlog", linthresh=sizes.min(), linscale=1 + decades / 10)
            ends = (np.nanmin(heights), 0, np.nanmax(heights))
            axes.set_yticks([np.sign(y) * 10 ** np.round(np.log10(abs(y) or 1)) for y in ends])
        else:
            self._cut_off_poles(axes, heights)
        self._dress(axes, scale.label("value"))
        return handles

    def draw_difference(self, axes: Axes) -> None:
        most = max(self._failures)
        near = [None if gap is None or abs(gap) > 50 * most else gap for gap in self.difference]
        scale = Scale([most, -most])
        self._curve(axes, scale.floats(near), INK, "-", "o")
        axes.axhline(0, color=INK, linewidth=0.6)
        axes.set_ylim(*scale.floats([-2 * most, 2 * most]))
        self._dress(axes, scale.label("left \N{MINUS SIGN} right"))

    def _curve(
        self, axes: Axes, ys: Floats, colour: str, dashes: str, dot: str, label: str = ""
    ) -> list[Line2D]:
        style: dict[str, Any] = {"linestyle": dashes}
        if self.window.is_dotted:
            style = {"linestyle": "", "marker": dot, "markersize": 4}
        xs = self.window.places
        lines = axes.plot(
            *((xs, ys) if self.window.is_dotted else _broken(xs, ys)),
            color=colour,
            label=label,
            **style,
        )
        axes.plot([self.window.witness], [ys[self.middle]], zorder=5, **STAR)
        return lines

    def _cut_off_poles(self, axes: Axes, sides: Floats) -> None:
        """A few enormous values would flatten all the others."""
        known = sides[np.isfinite(sides)]
        if len(known) < 50:
            return
        marked = [*np.percentile(known, [4, 96]), *sides[:, self.middle]]
        low, high = np.nanmin(marked), np.nanmax(marked)
        if 0 < 4 * (high - low) < np.ptp(known):
            margin = (high - low) / 2
            axes.set_ylim(max(low - margin, known.min() - margin / 5), high + margin)

    def _dress(self, axes: Axes, label: str) -> None:
        edges, start = edges_of(self.window), 0
        axes.set_xscale(self.window.scale)
        for state, run in groupby(self.states):
            stop = start + len(list(run))
            if state != State.HOLDS:
                axes.axvspan(edges[start], edges[stop], color=SHADES[state][1], alpha=0.7, lw=0)
            start = stop
        axes.axvline(self.window.witness, color=RED, linestyle=":", linewidth=1)
        axes.set_xlim(edges[0], edges[-1])
        if self.window.is_dotted:
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        canvas.finish(axes, "", caption_of(self.window, self.name), label)


def _broken(xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """A curve with a gap at each jump or pole, where a line would show values that it never has."""
    rises = np.diff(ys)
    before, here, after = rises[:-2], rises[1:-1], rises[2:]
    is_pole = (np.sign(before) == -np.sign(here)) & (np.sign(after) == -np.sign(here))
    is_step = abs(here) > 30 * np.maximum(abs(before), abs(after))
    gaps = np.flatnonzero(is_step | (is_pole & (abs(here) > abs(before) + abs(after)))) + 2
    return np.insert(xs, gaps, xs[gaps]), np.insert(ys, gaps, np.nan)


def edges_of(shown: Window) -> Floats:
    """The ends of the cell around each place."""
    places = np.log10(shown.places) if shown.scale == "log" else shown.places
    halves = np.diff(places) / 2 if len(places) > 1 else np.array([0.5])
    edges = np.concat([places[:1] - halves[0], places[:-1] + halves, places[-1:] + halves[-1]])
    return 10**edges if shown.scale == "log" else edges


def caption_of(shown: Window, name: str) -> str:
    return shown.caption.format(canvas.formula(to_latex(variable(name)), name))
