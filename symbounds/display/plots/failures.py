"""Where a claim fails: its two sides along one variable, or the failing region of two."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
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
from symbounds.display.plots.canvas import Floats, words
from symbounds.display.plots.cuts import SHADES, STAR, Cut, caption_of, edges_of
from symbounds.display.plots.sampling import Landscape, State
from symbounds.display.plots.windows import Window, window
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim, Term
from symbounds.notation import claim_to_latex, read_name, to_latex, to_text
from symbounds.notation.text import relations_to_text
from symbounds.prover.numerics.balls import approximate
from symbounds.prover.outcome import Outcome

Along = str | Sequence[str] | None
_POINTS = 90  # points on an axis
_SPECK = 20  # cells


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
    handles.append(Line2D([], [], label=words(f"witness: {_point(land, names)}"), **STAR))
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
    cut = Cut(land, name)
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
    axes, colours = panels[0], ListedColormap([colour for _, colour in SHADES.values()])
    axes.set(xscale=across.scale, yscale=up.scale)
    xs, ys = edges_of(across), edges_of(up)
    axes.pcolormesh(xs, ys, states, cmap=colours, norm=NoNorm(), rasterized=True)
    inside = states != State.OUTSIDE
    axes.set(xlim=_occupied(xs, inside.any(axis=0)), ylim=_occupied(ys, inside.any(axis=1)))
    axes.plot([across.witness], [up.witness], clip_on=False, zorder=5, **STAR)
    canvas.finish(axes, "", caption_of(across, x), caption_of(up, y))
    for axis, shown in ((axes.xaxis, across), (axes.yaxis, up)):
        if shown.is_dotted:
            axis.set_major_locator(MaxNLocator(integer=True))
    handles, seen = [], set(map(State, states.flat))
    for beside in panels[1:]:
        cuts = [(Cut(land, x), y), (Cut(land, y), x)]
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

    wide = sampled(window(land, x, [y], _POINTS), window(land, y, [x], _POINTS))
    if faults(wide) >= _SPECK or {x, y} <= land.integers:
        return wide
    close = sampled(window(land, x, [], _POINTS), window(land, y, [], _POINTS))
    return close if faults(close) >= _SPECK else wide


def _occupied(edges: Floats, is_used: Any) -> tuple[float, float]:
    """The stretch of an axis in which the givens are met, with a margin."""
    used, margin = np.flatnonzero(is_used), 1 + len(edges) // 30
    if len(used) < 3:
        return edges[0], edges[-1]
    return edges[max(used[0] - margin, 0)], edges[min(used[-1] + 1 + margin, len(edges) - 1)]


def _keys(states: set[State]) -> list[Patch]:
    shades = (SHADES[state] for state in sorted(states, reverse=True))
    return [Patch(label=label, facecolor=colour, edgecolor="#999999") for label, colour in shades]
