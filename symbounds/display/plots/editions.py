"""One result's bound as each edition states it, beside the bound that its derivation gives."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from matplotlib.figure import Figure

from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.values.evaluation import Bound, parameters_of
from symbounds.display.plots.bounds import Curve, draw_curves
from symbounds.display.plots.canvas import lettered, words
from symbounds.errors import InputError
from symbounds.reductions.opaque import applications, relation

_ACCURACIES = [Fraction(1, round(5 * 1.3**n)) for n in range(20)]
_SIZES = [round(10 * 1.4**n) for n in range(20)]
_ALONG: dict[str, list[Any]] = {"epsilon": _ACCURACIES, "m": _SIZES, "n": _SIZES, "T": _SIZES}
_HELD = {"epsilon": "0.1", "delta": "0.05", "size": "1000", "d": "10", "m": "1000", "k": "10"}


def plot_editions(editions: Mapping[str, ResultCheck], leading: str) -> Figure:
    """Along the accuracy or the sample size, with the other parameters at values that are shown."""
    checked = editions[leading]
    result, entry = checked.result, checked.result.entry
    if not result.has_bound or result.kind == "identity":
        raise InputError(f"{result.name} states no bound")
    entries: dict[Any, tuple[list[str], Entry]] = {}
    for name, other in editions.items():
        entries.setdefault(other.result.stated, ([], other.result.entry))[0].append(name)
    labelled = {f"stated ({', '.join(names)})": same for names, same in entries.values()}
    if checked.comparison in ("looser", "stronger"):
        derived = relation(entry.states.lhs, entry.states.rel_op, checked.simplified)
        labelled[f"derived ({leading})"] = entry.changed({"states": derived})
    bounds = [other.states.rhs for other in labelled.values()]
    free = {symbol.name for symbol in result.stated.free_symbols}
    usual = ("epsilon",) if entry.guarantees is not None else ("m", "epsilon", "n", "T")
    along = next((name for name in usual if name in free), None)
    # A covering number has no values, so a curve on which it moves would be made up.
    if along is None or any(along == s.name for q in applications(*bounds) for s in q.free_symbols):
        raise InputError(f"the bound of {result.name} has no parameter to plot along")
    names = sorted({name for other in labelled.values() for name in _needed(other)} - {along})
    for otherwise in ("1", "2", "0.1"):
        held = {name: _HELD.get(name, otherwise) for name in names}
        xs = _ALONG[along]
        curves = [
            Curve(words(label), list(map(float, xs)), [_value(e, held | {along: x}) for x in xs])
            for label, e in labelled.items()
        ]
        known = [[y for y in curve.ys if y is not None] for curve in curves]
        if all(len(ys) > len(xs) // 2 for ys in known) and any(len(set(ys)) > 1 for ys in known):
            at = ", ".join(f"{name} = {value}" for name, value in held.items())
            return draw_curves(
                curves, words(result.name, at and f"at {lettered(at)}"), along, result.kind, None
            )
    raise InputError(f"at the usual values, {result.name} has no bound that moves")


def _needed(entry: Entry) -> list[str]:
    bound = entry.states.rhs
    return [name for name, meaning in parameters_of(entry).items() if bound.has(meaning)]


def _value(entry: Entry, values: Mapping[str, Any]) -> Any:
    """None outside the result's assumptions."""
    with suppress(InputError):
        wanted = {name: values[name] for name in _needed(entry)}
        return Bound(entry, wanted).value(6)
    return None
