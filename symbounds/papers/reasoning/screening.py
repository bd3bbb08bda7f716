"""A quick look, in floating point, for a point that breaks a claim.

It only chooses which claims are worth the prover's time, and with which hypotheses.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import Any

import numpy as np
from scipy import special

from symbounds.kernel.terms import Term, apply, fold

Values = dict[str, Any]  # an array for each variable
_POINTS, _SWEEPS, _TOLERANCE = 300, 7, 1e-9
_SLACK = 0.05  # of a mended step, as a share of what the step lacked
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{op: getattr(np, op) for op in ("log", "log2", "log10", "exp", "sqrt", "abs", "floor")},
    **{op: getattr(np, op) for op in ("ceil", "sinh", "cosh", "tanh", "sin", "cos")},
    "neg": np.negative,
    "atan": np.arctan,
    "/": np.divide,
    "^": np.power,
    "factorial": lambda n: np.where(n == np.abs(np.round(n)), special.gamma(n + 1), np.nan),
    "binomial": lambda n, k: np.where(k == np.round(k), special.binom(n, k), np.nan),
    "e": lambda: np.e,
    "pi": lambda: np.pi,
}
_FOLDS = {"+": np.add, "*": np.multiply, "min": np.minimum, "max": np.maximum}
_INVERSES = {"neg": "neg", "log": "exp", "exp": "log"}


def evaluate(term: Term, values: Values) -> Any:
    if term.op == "variable":
        return values[term.name]
    if term.op == "number":
        return np.float64(float(term.value) if len(term.name) < 300 else np.nan)
    args = [evaluate(arg, values) for arg in term.args]
    return reduce(_FOLDS[term.op], args) if term.op in _FOLDS else _FUNCTIONS[term.op](*args)


def verdict(goal: Term, givens: Sequence[Term]) -> str:
    """ "broken" if some point seems to meet the givens but not the goal, "plausible" if points
    meet the givens and none breaks the goal, and "unmet" if no point met the givens."""
    names = sorted(goal.variables.union(*(given.variables for given in givens)))
    random = np.random.default_rng(0)
    values = {name: _draw(random) for name in names}
    givens = sorted(givens, key=lambda given: -len(given.variables))
    seen = "unmet"
    with np.errstate(all="ignore"):
        for sweep in range(_SWEEPS):
            meets = np.ones(_POINTS, bool)
            for given in givens:
                meets &= _holds(given, values)
            if meets.any():
                seen = "plausible"
                if (meets & _fails(goal, values)).any():
                    return "broken"
            if sweep + 1 == _SWEEPS:
                break
            if sweep % 2 and goal.op != "=":
                _move(goal, values, meets, random, across=True)
            for given in givens:
                _move(given, values, ~_holds(given, values), random)
    return seen


def just_enough(step: Term, changed: Sequence[Term], givens: Sequence[Term]) -> list[Term]:
    """Those changes to a step that seem to mend it, where a little less would not."""
    names = sorted(step.variables.union(*(term.variables for term in (*changed, *givens))))
    random = np.random.default_rng(0)
    values = {name: _draw(random) for name in names}
    with np.errstate(all="ignore"):
        for _ in range(_SWEEPS // 2):
            for given in sorted(givens, key=lambda given: -len(given.variables)):
                _move(given, values, ~_holds(given, values), random)
        meets = reduce(np.logical_and, (_holds(g, values) for g in givens), np.ones(_POINTS, bool))
        broken, lack = meets & _fails(step, values), abs(_gap(step, values)[0])
        return [
            goal
            for goal in (changed if broken.any() else ())
            if (broken & (abs(_gap(goal, values)[0]) < _SLACK * lack)).any()
            and not (meets & _fails(goal, values)).any()
        ]


def _draw(random: np.random.Generator) -> Any:
    """Values of many sizes. Most points are positive throughout, as most quantities are."""
    values = np.exp(random.normal(0, 1, _POINTS) * np.resize([0.5, 1, 2.5], _POINTS))
    luck = random.random(_POINTS)
    values = np.where(luck < 0.1, np.round(values), values)
    signed = np.arange(_POINTS) % 5 < 2
    return np.where(signed & (luck > 0.6), -values, values)


def _gap(relation: Term, values: Values) -> tuple[Any, Any]:
    """By how much the sides are in order, and how much of that may be rounding."""
    left, right = (evaluate(side, values) for side in relation.args)
    gap = left - right if relation.op[0] == ">" else right - left
    return gap + np.zeros(_POINTS), _TOLERANCE * (abs(left) + abs(right))


def _holds(relation: Term, values: Values) -> Any:
    if relation.op == "integer":
        value = evaluate(relation.args[0], values) + np.zeros(_POINTS)
        return value == np.round(value)
    gap, noise = _gap(relation, values)
    if relation.op in ("=", "!="):
        return np.isfinite(gap) & ((abs(gap) <= noise / 1e3) == (relation.op == "="))
    return np.isfinite(gap) & (gap >= -noise / 1e3 if "=" in relation.op else gap > noise)


def _fails(goal: Term, values: Values) -> Any:
    if goal.op == "integer":
        return ~_holds(goal, values)
    gap, noise = _gap(goal, values)
    # Large terms that cancel leave noise that the sides do not show.
    sizes = [abs(evaluate(term, values)) for term in _summands(goal)]
    noise = 300 * noise + 1e-11 * reduce(np.add, sizes, 1.0)
    wrong = abs(gap) > noise if goal.op == "=" else gap < -noise
    if goal.op in ("<", ">", "!="):
        wrong = (wrong & (goal.op != "!=")) | (gap == 0)
    moderate = reduce(np.logical_and, [abs(values[name]) < 1e6 for name in goal.variables], True)
    return moderate & (wrong | _undefined(goal, values))


@lru_cache(maxsize=1024)
def _summands(goal: Term) -> list[Term]:
    return list(dict.fromkeys(arg for t in goal.subterms() if t.op == "+" for arg in t.args))


def _undefined(goal: Term, values: Values) -> Any:
    found = np.zeros(_POINTS, bool)
    for term in dict.fromkeys(goal.subterms()):
        if term.op in ("/", "sqrt", "log", "log2", "log10", "^", "factorial"):
            args = [evaluate(arg, values) for arg in term.args]
            underflow = term.op != "^" and any(t.op == "exp" for t in term.args[-1].subterms())
            bad = np.isnan(_FUNCTIONS[term.op](*args)) & np.isfinite(sum(args))
            if term.op == "^":
                bad = bad | ((args[0] == 0) & (args[1] < 0))
            elif term.op not in ("sqrt", "factorial"):
                bad = bad | (args[-1] == 0)
            found |= bad & (args[-1] != 0) if underflow else bad
    return found


def _move(
    relation: Term, values: Values, rows: Any, random: np.random.Generator, across: bool = False
) -> None:
    """At `rows`, put one variable where the sides tie, or on the other side of that."""
    if not relation.variables or not rows.any():
        return
    if relation.op == "integer":
        if (name := relation.args[0].name) in values:
            values[name] = np.ceil(values[name])
        return
    names = sorted(relation.variables)
    names = [names[index] for index in random.permutation(len(names))[:3]]
    choice, luck = random.integers(len(names), size=_POINTS), random.random(_POINTS)
    for index, name in enumerate(names):
        old, edge = values[name], _edge(relation, name, values)
        share = luck if across or "=" not in relation.op else np.maximum(2 * luck - 1, 0)
        # A quantity that overshot a positive edge should stay positive.
        step = np.where(old * edge > 0, edge * (edge / old - 1), edge - old)
        step = np.where((old == edge) | (relation.op == "!="), luck - 0.5, step)
        new = edge if relation.op == "=" else edge + share * step
        values[name] = np.where(rows & (choice == index) & np.isfinite(new), new, old)


def _edge(relation: Term, name: str, values: Values) -> Any:
    """Where the sides tie: exactly if the variable occurs once, or else by a secant."""
    if (solution := _isolated(*relation.args, name)) is not None:
        return evaluate(solution, values)
    old = values[name]
    here, there = (_gap(relation, values | {name: at})[0] for at in (old, 1.5 * old + 0.01))
    return old - here * (0.5 * old + 0.01) / (there - here)


@lru_cache(maxsize=4096)
def _isolated(left: Term, right: Term, name: str) -> Term | None:
    if name in right.variables:
        return None if name in left.variables else _isolated(right, left, name)
    if left.op == "variable":
        return right
    inner, *again = [arg for arg in left.args if name in arg.variables]
    others = [arg for arg in left.args if name not in arg.variables]
    if again:
        return None
    first = inner is left.args[0]
    match left.op:
        case "+":
            right = right - fold("+", others)
        case "*":
            right = right / fold("*", others)
        case "/":
            right = right * others[0] if first else others[0] / right
        case "^":
            right = (
                right ** (1 / others[0]) if first else apply("log", right) / apply("log", *others)
            )
        case "sqrt":
            right = right**2
        case op if op in _INVERSES:
            right = apply(_INVERSES[op], right)
        case op if op not in ("abs", "min", "max"):
            return None
    return _isolated(inner, right, name)
