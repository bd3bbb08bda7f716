"""Puts a definition, or an equation of the paper, to use inside an expression."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from symbounds.papers.reading.expressions import BINDERS, Entangled, Expr
from symbounds.papers.reasoning import ranges
from symbounds.papers.reasoning.dependence import running_letters
from symbounds.papers.reasoning.problems import Given
from symbounds.papers.reasoning.signs import is_variance

INDICES = frozenset("ijklmnst") | {"ell", "tau"}


def is_rule(given: Given) -> bool:
    relation = given.relation
    if relation.op != "=" or relation.args[0].op == "number":
        return False
    left, right = relation.args
    return left not in right.operands() and (not left.is_arithmetic or left.op in ("*", "^"))


def is_recurrence(rule: Given) -> bool:
    left, right = rule.relation.args
    return bool(rule.parameters) and any(part.stem == left.stem for part in right.operands())


def is_idle(rule: Given, goal: Expr) -> bool:
    """A recurrence only helps to compare two members of its sequence."""
    stem = rule.relation.args[0].stem
    members = [{part for part in side.operands() if part.stem == stem} for side in goal.args]
    return is_recurrence(rule) and members[0] == members[1]


def parameters_of(definition: Expr, declared: bool = False) -> frozenset[str]:
    """The letters that `f_t(x) = ...` is a definition for every value of."""
    left, right = definition.args
    name, arguments = (left.args[0], left.args[1:]) if left.op == "call" else (left, ())
    arguments = tuple(part for a in arguments for part in (a.args if a.op == "tuple" else [a]))
    found = {part.text for part in arguments if _is_variable(part)}
    if name.op == "name":
        indices = {letter for script in name.args for letter in script.letters}
        found |= indices if arguments else indices & INDICES
    return frozenset(found) if declared else frozenset(found) & right.letters


def recurrence_index(relation: Expr, origin: str) -> frozenset[str]:
    """The index of a derived recurrence, x_{t+1} = ... x_t ..., which holds at every time."""
    left, right = relation.args[0], relation.args[-1]
    if origin != "step" or relation.op != "=" or left.op != "name":
        return frozenset()
    recurs = any(part.op == "name" and part.text == left.text for part in right.operands())
    shifted = (letter for script in left.args if script.op == "+" for letter in script.letters)
    return frozenset(shifted) & INDICES if recurs else frozenset()


def rewritten(expr: Expr, rule: Given) -> Expr:
    """`expr` with the rule's right side for its left, wherever that is safe."""
    new, needs = rewritten_if(expr, rule)
    return new if all(need in rule.within for need in needs) else expr


def rewritten_if(expr: Expr, rule: Given) -> tuple[Expr, list[Expr]]:
    """The same, and what puts each use within the rule's range."""
    needs: list[Expr] = []
    return _rewritten(expr, rule, frozenset(), needs), needs


def _rewritten(expr: Expr, rule: Given, running: frozenset[str], needs: list[Expr]) -> Expr:
    left, right = rule.relation.args
    values: dict[str, Expr] = {}
    fixed = rule.relation.letters - rule.parameters
    if matches(left, expr, rule.parameters, values) and running.isdisjoint(fixed):
        with suppress(Entangled):
            new = _instance(right, values, rule.parameters)
            needs += ranges.still_open(_instance(c, values, rule.parameters) for c in rule.within)
            return new
    if expr.op == "name" or (
        rule.by_chance and (expr.op in ("mean", "probability") or is_variance(expr))
    ):
        return expr
    if expr.op in BINDERS:
        # A mean leaves the meaning of its variable alone; any other binder takes the letter over.
        inner = running if expr.op == "mean" else running | running_letters(expr)
        if expr.op == "sum" and not rule.of_some and is_indexed_by(rule.relation, expr.bound):
            inner = running
        inside: list[Expr] = []
        body = _rewritten(expr.args[1], rule, inner, inside)
        with suppress(Entangled):
            needs += ranges.throughout(inside, expr)
            return _rebuilt(expr, expr.args[0], body)
        return expr
    kept = int(expr.op == "call")
    parts = (_rewritten(arg, rule, running, needs) for arg in expr.args[kept:])
    return _rebuilt(expr, *expr.args[:kept], *parts)


def _rebuilt(expr: Expr, *args: Expr) -> Expr:
    """The very same object if nothing changed, since a new one is dear to compare."""
    return expr if all(map(operator.is_, args, expr.args)) else replace(expr, args=args)


def instances(relation: Expr, goal: Expr) -> Iterator[Expr]:
    """A relation on `a_i`, at each index that `a` has in the goal."""
    names = [part for part in goal.quantities() if part.op == "name"]
    for own in dict.fromkeys(part for part in relation.operands() if part.op == "name"):
        letters = [script.text for script in own.args if script.is_letter]
        if letters and len(letters) == len(own.args) and INDICES.issuperset(letters):
            for other in (name for name in names if name.text == own.text):
                with suppress(Entangled):
                    yield relation.substitute(dict(zip(letters, other.args, strict=True)))


def is_indexed_by(relation: Expr, letter: str) -> bool:
    """Whether a letter occurs in a relation, and only as the index of names."""
    bare = any(part.is_letter and part.text == letter for part in relation.operands())
    return letter in relation.letters and not bare


def _is_variable(expr: Expr) -> bool:
    return expr.is_letter and expr.text != "" and not expr.text.endswith(("_star", "_dagger"))


def _instance(right: Expr, values: dict[str, Expr], parameters: frozenset[str]) -> Expr:
    bare = {part.text for part in right.operands() if part.is_letter}

    def freed(expr: Expr) -> Expr:
        """In g_t(w) = ⟨∇f(w_t), w⟩, the name w_t is no entry of the parameter w."""
        indices = frozenset().union(*(script.letters for script in expr.args))
        if expr.op == "name" and indices and indices <= parameters:
            return replace(expr, sealed=expr.sealed - bare)
        return expr.map(freed)

    changed = {letter: value for letter, value in values.items() if value != Expr("name", letter)}
    return freed(right).substitute(changed)


def matches(pattern: Expr, expr: Expr, letters: frozenset[str], values: dict[str, Expr]) -> bool:
    if pattern.letters.isdisjoint(letters):
        return pattern == expr
    if pattern.is_letter:
        return values.setdefault(pattern.text, expr) == expr
    if pattern.op == "+" and len(pattern.args) == 2 and not pattern.args[1].letters:
        index, offset = pattern.args  # As in x_{t+1}.
        if index.is_letter and index.text not in values and expr.letters:
            values[index.text] = Expr("+", "", (expr, Expr("neg", "", (offset,))))
            return True
    if (pattern.op, pattern.text, len(pattern.args)) != (expr.op, expr.text, len(expr.args)):
        return False
    if pattern.op == "name" and not all(map(_fits, pattern.args, expr.args)):
        return False
    pairs = zip(pattern.args, expr.args, strict=True)
    return all(matches(a, b, letters, values) for a, b in pairs)


def _fits(index: Expr, value: Expr) -> bool:
    """Whether a subscript is another value of an index, rather than the label of another name."""
    if index.letters <= INDICES:
        whole = all(part.is_arithmetic or part.is_letter for part in value.walk())
        return whole and value.letters <= INDICES | set("TKr")
    return any(part.text.split("_")[0] in index.letters for part in value.walk())
