"""Steps that apply a general statement, or that discharge a supposition."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.statements import rule_in
from symbounds.calculus.formulas.wording import with_values, worded
from symbounds.calculus.inference.instances import replacement
from symbounds.calculus.inference.steps import Fact, Obligation
from symbounds.errors import InputError
from symbounds.reductions.linear import Vector
from symbounds.reductions.opaque import is_free, relation

if TYPE_CHECKING:
    from symbounds.calculus.inference.scope import Reasons, Scope


def apply_all(
    scope: Scope, statement: Fact | Boolean, /, *, by: Reasons = (), **values: Any
) -> tuple[Fact, ...]:
    """The conclusions of an implication, which is a fact or a hypothesis.

    Its premises become obligations. A quantified name with no value stands for itself.
    """
    if isinstance(statement, Fact):
        statement, by = statement.relation, [statement, *scope._several(by)]
    rule = rule_in(statement)
    work = scope._start(by, rule.args[1] if rule else ())
    if rule is None or statement not in work.known:
        raise InputError(f"{text(statement)} is not an implication that is known here")
    names = {(v.args[0] if isinstance(v, Vector) else v).name: v for v in rule.bound}
    for name in values.keys() - names:
        raise InputError(f"{text(statement)} does not quantify over {name}")
    substitution = {names[n]: replacement(names[n], v, rule) for n, v in values.items()}
    premises = work.substitute(substitution, rule.args[1])
    conclusions = work.rewrite(substitution, *rule.args[2])
    work.require("a premise", *premises)
    facts = tuple(Fact(c, scope.hypotheses, work.condition) for c in conclusions)
    scope._log(worded("apply the statement", with_values("with", values)), work, yields=facts)
    return facts


def apply(scope: Scope, statement: Fact | Boolean, /, *, by: Reasons = (), **values: Any) -> Fact:
    """The one conclusion of an implication, at `values`. Its premises become obligations."""
    facts = apply_all(scope, statement, by=by, **values)
    if len(facts) != 1:
        raise InputError("the statement has several conclusions; use apply_all")
    return facts[0]


def general(
    scope: Scope,
    goal: sympy.Rel,
    given: Sequence[Boolean] = (),
    at: Mapping[sympy.Symbol, Any] | None = None,
    by: Reasons = (),
) -> Fact:
    """Prove a relation from `given` alone, and then put values for its symbols."""
    formulas, work = sympy.Tuple(goal, *given), scope._start(by)
    if not isinstance(goal, sympy.Rel) or not all(isinstance(s, sympy.Symbol) for s in at or {}):
        raise InputError("a general step takes a relation, and values for symbols")
    values = {old: replacement(old, new, formulas) for old, new in (at or {}).items()}
    work.obligations.append(Obligation("the general relation", (goal,), tuple(given)))
    instance, *conditions = work.substitute(values, formulas)
    work.require("what it supposes", *conditions)
    return scope._finish("specialise a general relation", work, instance)


def meet(scope: Scope, fact: Fact, by: Reasons = ()) -> Fact:
    """Prove the condition of a fact, such as a sample size, and go on without it."""
    scope._start(fact)
    if fact.condition is None:
        raise InputError(f"{fact} has no condition to meet")
    work = scope._start(by)
    work.require("the condition", fact.condition)
    return scope._finish("meet the condition", work, fact.relation)


def let_vanish(scope: Scope, fact: Fact, small: sympy.Symbol) -> Fact:
    """The limit of a relation that holds for all `small` in (0, 1), and is polynomial in it."""
    if not isinstance(small, sympy.Symbol):
        raise InputError(f"only a symbol can vanish, not {text(small)}")
    near = [relation(small, sign, end) for sign, end in ((">", 0), ("<", 1), ("<=", 1))]
    inner = scope.suppose(*near, relation(0, "<", small))
    work, found = inner._start(fact), fact.relation
    fixed = [*scope.hypotheses, *([] if work.condition is None else [work.condition])]
    if any(is_free(small, formula) for formula in fixed):
        raise InputError(f"{small} is already in use; let another symbol vanish")
    if not isinstance(found, sympy.Rel) or found.rel_op == "!=":
        raise InputError(f"{text(found)} does not pass to a limit")
    if not all(_is_polynomial(side, small) for side in found.args):
        raise InputError(f"{text(found)} must be a polynomial in {small} on both sides")
    weak = relation(found.lhs, {"<": "<=", ">": ">="}.get(found.rel_op, found.rel_op), found.rhs)
    outer = work.joined(scope._start())
    outer.condition = work.condition
    return scope._finish(f"let {small} go to 0", outer, *outer.rewrite({small: sympy.S.Zero}, weak))


def _is_polynomial(formula: sympy.Expr, x: sympy.Symbol) -> bool:
    if formula == x or not formula.has(x):
        return True
    natural_power = formula.is_Pow and formula.exp.is_Integer and formula.exp > 0
    arithmetic = formula.is_Add or formula.is_Mul or natural_power
    return bool(arithmetic) and all(_is_polynomial(arg, x) for arg in formula.args)
