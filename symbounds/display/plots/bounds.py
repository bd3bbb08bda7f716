"""Bounds against one parameter: the values of a grid, and the orders of a source's table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
import sympy
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from symbounds.calculus.formulas.orders import Order
from symbounds.calculus.formulas.printing import latex, text
from symbounds.calculus.values.evaluation import parameter_name, read_value
from symbounds.calculus.values.grids import Grid
from symbounds.calculus.values.tables import Table
from symbounds.display.plots import canvas
from symbounds.display.plots.canvas import Scale, lettered, words
from symbounds.display.plots.sampling import value_of
from symbounds.errors import InputError
from symbounds.kernel.terms import Term, variable
from symbounds.notation import from_sympy, to_latex
from symbounds.notation.names import variable_name
from symbounds.reductions.opaque import Opaque, applications, masked

_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 3)), (0, (1, 3)))
_MOST_CURVES = 24
# Where an order is drawn along a name of each role, and where the name is held otherwise.
_RANGES = {"small": (1e-4, 0.1), "large": (10, 1e4), "fixed": (1, 10)}
_HELD = {"small": "0.05", "large": "100", "fixed": "2", "opaque": "10"}


@dataclass(frozen=True)
class Curve:
    label: str
    xs: Sequence[Any]
    ys: Sequence[Any]  # None where there is no value


def plot_grid(grid: Grid, along: str | None = None, ax: Axes | None = None) -> Figure:
    """A curve for each result and each value of the other parameters.

    They run along the parameter that has the most values, unless `along` names another.
    """
    counts = {name: len({point[name] for point in grid.points}) for name in grid.points[0]}
    varying = [name for name, count in counts.items() if count > 1]
    if not varying:
        raise InputError("a plot needs a parameter with several values, as in epsilon=[0.1, 0.01]")
    along = max(varying, key=counts.__getitem__) if along is None else _chosen(along, varying)
    rows: dict[str, list[tuple[Any, int]]] = {}
    for row, point in enumerate(grid.points):
        others = "".join(f", {name} = {point[name]}" for name in varying if name != along)
        rows.setdefault(others, []).append((value_of(read_value(along, point[along]), {}), row))
    curves = []
    for column, checked in enumerate(grid.results):
        for others, found in rows.items():
            xs, places = zip(*sorted(found), strict=True)
            label = words(f"{checked.result.name} ({checked.status}){lettered(others)}", width=80)
            curves.append(Curve(label, xs, [grid.values[row][column].number for row in places]))
    held = ", ".join(f"{name} = {grid.points[0][name]}" for name in counts if name not in varying)
    kinds = {checked.result.kind for checked in grid.results}
    title = words(
        f"Bounds as the {grid.edition} edition states them", held and f"at {lettered(held)}"
    )
    return draw_curves(curves, title, along, kinds.pop() if len(kinds) == 1 else "bound", ax, "o")


def plot_table(
    table: Table,
    along: str | None = None,
    ax: Axes | None = None,
    values: Mapping[str, Any] | None = None,
) -> Figure:
    """The order that the edition states in each cell, with 1 for its constant.

    Cells of one order share a curve. All else is held at `values`, or at defaults that are shown.
    """
    cells: dict[Order, list[str]] = {}
    has_columns = len({cell.column for cell in table.cells}) > 1
    for cell in table.cells:
        label = cell.row + f": {cell.column}" * has_columns
        label += "" if cell.verdict == "proved" else f" ({cell.verdict})"
        same = (o for o in cells if (o.side, o.rate) == (cell.printed.side, cell.printed.rate))
        cells.setdefault(next(same, cell.printed), []).append(label)
    rates, roles, meanings = _rates(list(cells))
    if not roles:
        raise InputError(f"no order in {table.name} has a parameter")
    uses = Counter(part.name for rate in rates for part in rate.subterms() if part.name in roles)
    moving = [name for name in uses if roles[name] in ("small", "large")] or list(uses)
    along = max(moving, key=uses.__getitem__) if along is None else _chosen(along, sorted(roles))
    given = {_chosen(name, sorted(roles)): value for name, value in (values or {}).items()}
    xs = _values_along(along, given.pop(along, None), roles[along])
    typed = {name: _HELD[role] for name, role in sorted(roles.items()) if name != along} | given
    point = {name: read_value(name, value) for name, value in typed.items()}
    curves = [
        Curve(
            canvas.formula(latex(order), text(order)) + "\n" + words("; ".join(labels), width=90),
            [value_of(x, {}) for x in xs],
            [value_of(rate, {**point, along: x}) for x in xs],
        )
        for (order, labels), rate in zip(cells.items(), rates, strict=True)
    ]
    held = ", ".join(f"{meanings.get(name, name)} = {value}" for name, value in typed.items())
    title = words(table.heading, held and f"with {lettered(held)} held fixed", width=72)
    return draw_curves(curves, title, along, "order, with its constant taken as 1", ax)


def _rates(orders: Sequence[Order]) -> tuple[list[Term], dict[str, str], dict[str, str]]:
    """The rates as terms, the role of each of their names, and what the opaque ones stand for."""
    opaque, seen = applications(*(order.rate for order in orders)), Counter[str]()
    masks: dict[Opaque, sympy.Symbol] = {}
    for quantity in opaque:
        seen[quantity.name] += 1
        is_first = seen[quantity.name] == 1
        masks[quantity] = sympy.Symbol(quantity.name + f"_{seen[quantity.name]}" * (not is_first))
    rates = [from_sympy(masked(order.rate, masks)) for order in orders]
    meanings = {variable_name(mask.name): text(quantity) for quantity, mask in masks.items()}
    roles = dict.fromkeys(meanings, "opaque")
    for order in orders:
        for role, names in order.roles.items():
            roles |= {variable_name(name.name): role for name in names if name.is_Symbol}
    used = sorted({name for rate in rates for name in rate.variables})
    return rates, {name: roles.get(name, "fixed") for name in used}, meanings


def _values_along(name: str, given: Any, role: str) -> list[Term]:
    if given is None:
        given = np.geomspace(*_RANGES.get(role, _RANGES["large"]), 40)
    if isinstance(given, str) or np.ndim(given) != 1 or len(given) < 2:
        raise InputError(f"the plot runs along {name}, so give it several values, or none")
    terms = [read_value(name, x.item() if hasattr(x, "dtype") else x) for x in given]
    return sorted(terms, key=lambda term: value_of(term, {}))


def _chosen(typed: Any, names: Sequence[str]) -> str:
    name = parameter_name(str(typed)) if str(typed) not in names else str(typed)
    if name not in names:
        raise InputError(f"{typed} is not among the parameters that can vary: {', '.join(names)}")
    return name


def draw_curves(
    curves: Sequence[Curve], title: str, along: str, what: str, ax: Axes | None, marker: str = ""
) -> Figure:
    if len(curves) > _MOST_CURVES:
        raise InputError(f"{len(curves)} curves are too many to tell apart; give fewer values")
    if all(y is None for curve in curves for y in curve.ys):
        raise InputError("no bound has a value there")
    lines = sum(curve.label.count("\n") + 1 for curve in curves)
    (axes,) = canvas.panels(ax, (6.8, 3.8 + 0.21 * lines))
    across = Scale([x for curve in curves for x in curve.xs], decades=0.9)
    up = Scale([y for curve in curves for y in curve.ys], decades=0.9)
    handles = []
    for curve, dashes in zip(curves, cycle(_DASHES)):
        xs, ys = across.floats(curve.xs), up.floats(curve.ys)
        style: dict[str, Any] = {"linestyle": dashes, "marker": marker, "markersize": 4}
        handles += axes.plot(xs, ys, label=curve.label, **style)
    axes.set(xscale=across.kind, yscale=up.kind)
    name = canvas.formula(to_latex(variable(along)), along)
    canvas.finish(axes, title, across.label(name), up.label(words(what)))
    canvas.legend_below(axes, handles, is_own=ax is None)
    return canvas.figure_of(axes)
