"""Where a claim fails: its two sides along one variable, or the failing region of two."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from flint import ctx
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, NoNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from symbounds.display.plots import canvas
from symbounds.display.plots.canvas import BLUE, INK, ORANGE, RED, Floats, Scale, words
from symbounds.display.plots.sampling import Landscape, State, number_of
from symbounds.display.plots.windows import Window, window
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim, Term, variable
from symbounds.notation import claim_to_latex, read_name, to_latex, to_text
from symbounds.notation.text import relations_to_text
from symbounds.prover.numerics.balls import approximate
from symbounds.prover.outcome import Outcome

Along = str | Sequence[str] | None
_SHADES = {
    State.OUTSIDE: ("outside the givens", "#d9d9d9"),
    State.HOLDS: ("holds", "#ffffff"),
    State.FAILS: ("fails", "#f4a99a"),
    State.UNDEFINED: ("undefined", "#b9a5d6"),
    State.UNCLEAR: ("too large to evaluate", "#f3e6a8"),
}
_ALONG_ONE, _ALONG_TWO = 400, 90  # points on an axis
_SPECK = 20  # cells
_STAR: dict[str, Any] = {
    "marker": "*",
    "markersize": 13,
    "color": RED,
    "markeredgecolor": INK,
    "linestyle": "",
}


def plot_outcome(outcome: Outcome, along: Along = None, ax: Axes | None = None) -> Figure:
    """Where a refuted or ill-defined claim fails. The shading is sampled; the witness is exact."""
    if outcome.culprit is None:
        why = "its givens contradict each other" if outcome.verdict == "ill-defined" else None
        raise InputError(f"there is no failure to plot: {why or f'the claim is {outcome.verdict}'}")
    relations = (r for r in outcome.claim.relations if outcome.culprit in set(r.subterms()))
    relation = next(relations, outcome.claim.relations[0])
    return plot_failure(outcome.claim, relation, outcome.point or {}, outcome.verdict, along, ax)


def plot_failure(
    claim: Claim,
    relation: Term,
    witness: Mapping[str, Term],
    verdict: str,
    along: Along = None,
    ax: Axes | None = None,
) -> Figure:
    if relation.op == "integer":
        raise InputError(f"{to_text(relation)} has no two sides to plot")
    land = Landscape(claim, relation, witness)
    names = _names(land, along)
    with ctx.workprec(land.bits):
        if len(names) == 1:
            panels, handles = _one_variable(land, names[0], ax)
        else:
            panels, handles = _two_variables(land, names, ax)
    handles.append(Line2D([], [], label=words(f"witness: {_point(land, names)}"), **_STAR))
    held = _point(land, [name for name in witness if name not in (*names, *land.tied)])
    lines = [f"{verdict}: {canvas.formula(to_latex(relation), to_text(relation))}"]
    if claim.givens:
        givens = claim_to_latex(Claim(claim.givens)).replace(r" \text{ and } ", r",\ ")
        lines.append("for " + canvas.formula(givens, ", ".join(relations_to_text(claim.givens))))
    lines += words(held and f"with {held}, as at the witness", width=80).splitlines()[:3]
    title = "\n".join(lines)
    if ax is None:
        canvas.figure_of(panels[0]).suptitle(title, fontsize=canvas.FONT_SIZE + 2)
    else:
        ax.set_title(title, fontsize=canvas.FONT_SIZE + 1)
    canvas.legend_below(panels[0], handles, is_own=ax is None, columns=1 + len(names))
    return canvas.figure_of(panels[0])


def _names(land: Landscape, along: Along) -> list[str]:
    if not land.names:
        raise InputError(f"{to_text(land.relation)} has no variable to plot along")
    listed = ", ".join(land.names)
    if along is None and len(land.names) > 2:
        raise InputError(
            f"a plot shows one or two variables, and this has {len(land.names)}: {listed}; name "
            f'one or two, as in along="{land.names[0]}", to hold the others at the witness'
        )
    typed = land.names if along is None else along if isinstance(along, list | tuple) else [along]
    names = list(dict.fromkeys(read_name(str(name)) for name in typed))
    if not 1 <= len(names) <= 2 or not set(names) <= set(land.names):
        raise InputError(f"along must name one or two of {listed}, not {along!r}")
    return names


def _point(land: Landscape, names: Sequence[str]) -> str:
    def value(term: Term) -> str:
        return f"= {exact}" if len(exact := to_text(term)) <= 16 else f"≈ {approximate(term, 6)}"

    return canvas.lettered(", ".join(f"{name} {value(land.witness[name])}" for name in names))


def _one_variable(land: Landscape, name: str, ax: Axes | None) -> tuple[list[Axes], list[Any]]:
    cut = _Cut(land, name)
    rows = 2 if cut.is_close else 1
    panels = canvas.panels(ax, (6.4, 3.2 + 1.2 * rows), rows, sharex=True)
    handles = cut.draw_sides(panels[0])
    for axes in panels[1:]:
        cut.draw_difference(axes)
        panels[0].set_xlabel("")
    return panels, handles + _keys(set(cut.states) - {State.HOLDS})


def _two_variables(
    land: Landscape, names: Sequence[str], ax: Axes | None
) -> tuple[list[Axes], list[Any]]:
    x, y = names
    across, up, states = _region(land, x, y)
    panels = canvas.panels(ax, (9.2, 4.6), columns=2)
    axes, colours = panels[0], ListedColormap([colour for _, colour in _SHADES.values()])
    axes.set(xscale=across.scale, yscale=up.scale)
    xs, ys = _edges(across), _edges(up)
    axes.pcolormesh(xs, ys, states, cmap=colours, norm=NoNorm(), rasterized=True)
    inside = states != State.OUTSIDE
    axes.set(xlim=_occupied(xs, inside.any(axis=0)), ylim=_occupied(ys, inside.any(axis=1)))
    axes.plot([across.witness], [up.witness], clip_on=False, zorder=5, **_STAR)
    canvas.finish(axes, "", _caption(across, x), _caption(up, y))
    for axis, shown in ((axes.xaxis, across), (axes.yaxis, up)):
        if shown.is_dotted:
            axis.set_major_locator(MaxNLocator(integer=True))
    handles, seen = [], set(map(State, states.flat))
    for beside in panels[1:]:
        cuts = [(_Cut(land, x), y), (_Cut(land, y), x)]
        cut, held = max(cuts, key=lambda pair: State.HOLDS in pair[0].states)
        handles, seen = cut.draw_sides(beside), seen | set(cut.states)
        beside.set_title(words(f"both sides at {_point(land, [held])}"), fontsize=canvas.FONT_SIZE)
    return panels, handles + _keys(seen)


def _region(land: Landscape, x: str, y: str) -> tuple[Window, Window, Any]:
    """The state at each point of a grid: a wide one, unless the failure is a speck in that."""

    def sampled(across: Window, up: Window) -> tuple[Window, Window, Any]:
        rows = [[land.state(land.at({x: a, y: b})) for a in across.values] for b in up.values]
        return across, up, np.array(rows, dtype=int)

    def faults(grid: tuple[Window, Window, Any]) -> int:
        return int(np.isin(grid[2], (State.FAILS, State.UNDEFINED)).sum())

    wide = sampled(window(land, x, [y], _ALONG_TWO), window(land, y, [x], _ALONG_TWO))
    if faults(wide) >= _SPECK or {x, y} <= land.integers:
        return wide
    close = sampled(window(land, x, [], _ALONG_TWO), window(land, y, [], _ALONG_TWO))
    return close if faults(close) >= _SPECK else wide


def _occupied(edges: Floats, is_used: Any) -> tuple[float, float]:
    """The stretch of an axis in which the givens are met, with a margin."""
    used, margin = np.flatnonzero(is_used), 1 + len(edges) // 30
    if len(used) < 3:
        return edges[0], edges[-1]
    return edges[max(used[0] - margin, 0)], edges[min(used[-1] + 1 + margin, len(edges) - 1)]


class _Cut:
    """The two sides along one variable, through the witness."""

    def __init__(self, land: Landscape, name: str) -> None:
        self.land, self.name, self.window = land, name, window(land, name, [], _ALONG_ONE)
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
        axes.plot([self.window.witness], [ys[self.middle]], zorder=5, **_STAR)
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
        edges, start = _edges(self.window), 0
        axes.set_xscale(self.window.scale)
        for state, run in groupby(self.states):
            stop = start + len(list(run))
            if state != State.HOLDS:
                axes.axvspan(edges[start], edges[stop], color=_SHADES[state][1], alpha=0.7, lw=0)
            start = stop
        axes.axvline(self.window.witness, color=RED, linestyle=":", linewidth=1)
        axes.set_xlim(edges[0], edges[-1])
        if self.window.is_dotted:
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        canvas.finish(axes, "", _caption(self.window, self.name), label)


def _broken(xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """A curve with a gap at each jump or pole, where a line would show values that it never has."""
    rises = np.diff(ys)
    before, here, after = rises[:-2], rises[1:-1], rises[2:]
    is_pole = (np.sign(before) == -np.sign(here)) & (np.sign(after) == -np.sign(here))
    is_step = abs(here) > 30 * np.maximum(abs(before), abs(after))
    gaps = np.flatnonzero(is_step | (is_pole & (abs(here) > abs(before) + abs(after)))) + 2
    return np.insert(xs, gaps, xs[gaps]), np.insert(ys, gaps, np.nan)


def _edges(shown: Window) -> Floats:
    """The ends of the cell around each place."""
    places = np.log10(shown.places) if shown.scale == "log" else shown.places
    halves = np.diff(places) / 2 if len(places) > 1 else np.array([0.5])
    edges = np.concat([places[:1] - halves[0], places[:-1] + halves, places[-1:] + halves[-1]])
    return 10**edges if shown.scale == "log" else edges


def _caption(shown: Window, name: str) -> str:
    return shown.caption.format(canvas.formula(to_latex(variable(name)), name))


def _keys(states: set[State]) -> list[Patch]:
    shades = (_SHADES[state] for state in sorted(states, reverse=True))
    return [Patch(label=label, facecolor=colour, edgecolor="#999999") for label, colour in shades]
