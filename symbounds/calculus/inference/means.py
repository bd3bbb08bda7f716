"""Steps on means and inner products: what linearity alone does not give."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import sympy

from symbounds.calculus.formulas.printing import text
from symbounds.calculus.inference.steps import Fact
from symbounds.errors import InputError
from symbounds.reductions.expansion import existence, linear_terms
from symbounds.reductions.linear import Index, inner, mean, norm
from symbounds.reductions.opaque import is_free, relation

if TYPE_CHECKING:
    from symbounds.calculus.inference.scope import Reasons, Scope, Work


def average(scope: Scope, pointwise: sympy.Rel | Fact, over: Index, by: Reasons = ()) -> Fact:
    """Prove a relation at every point, and take the mean of both sides."""
    if isinstance(pointwise, Fact):
        pointwise, by = pointwise.relation, [pointwise, *scope._several(by)]
    if not isinstance(pointwise, sympy.Rel) or pointwise.rel_op == "!=":
        raise InputError(f"only an equation or an inequality can be averaged, not {pointwise}")
    work = scope._start(by)
    work.require("the relation at every point", pointwise)
    means = (mean(over, side) for side in pointwise.args)
    left, right = (m if is_free(over, m.args[0]) else m.args[0] for m in means)
    return scope._finish(f"average over {over}", work, relation(left, pointwise.rel_op, right))


def jensen(
    scope: Scope,
    function: Callable[[Any], Any],
    of: Any,
    over: Index,
    by: Reasons = (),
    *,
    concave: bool = False,
) -> Fact:
    """Jensen's inequality, by averaging the tangent at the mean. The tangent is proved to bound."""
    centre, sign = mean(over, of), ">=" if concave else "<="
    if function in (abs, sympy.Abs):
        lines = [of, -of]
    else:
        x = sympy.Dummy()
        slope = sympy.diff(function(x), x).xreplace({x: centre})
        lines = [function(centre) + slope * (of - centre)]
    value = function(of)
    averaged = [average(scope, relation(line, sign, value), over, by) for line in lines]
    goal = relation(function(centre), sign, mean(over, value))
    return scope.have(goal, averaged, action="Jensen's inequality")


def cauchy_schwarz(
    scope: Scope, left: Any, right: Any, over: Index | None = None, by: Reasons = ()
) -> Fact:
    """The Cauchy-Schwarz inequality for two vectors, or for two numbers under a mean."""
    if over is None:
        paired, lengths = inner(left, right), [norm(left), norm(right)]
    else:
        paired = mean(over, left * right)
        lengths = [sympy.sqrt(mean(over, side**2)) for side in (left, right)]
    work = scope._start(by)
    if over is None:
        _require_vectors(work, lengths)
    else:
        work.require("the factors", *(relation(side, "=", side) for side in (left, right)))
    bound = relation(sympy.Abs(paired, evaluate=False), "<=", lengths[0] * lengths[1])
    return scope._finish("the Cauchy-Schwarz inequality", work, bound)


def triangle(scope: Scope, *vectors: Any, by: Reasons = ()) -> Fact:
    """The norm of a sum of vectors is at most the sum of their norms."""
    if len(vectors) < 2:
        raise InputError(f"the triangle inequality needs two vectors or more, not {text(vectors)}")
    lengths, work = [norm(part) for part in vectors], scope._start(by)
    _require_vectors(work, lengths)
    bound = relation(norm(sympy.Add(*vectors)), "<=", sympy.Add(*lengths))
    return scope._finish("the triangle inequality", work, bound)


def _require_vectors(work: Work, lengths: list[Any]) -> None:
    for length in lengths:
        linear_terms(length.args[0])
        work.require("the vectors", *existence(length))
