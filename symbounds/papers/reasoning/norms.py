"""Textbook facts about norms and inner products."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations

from symbounds.papers.reading.expressions import INFINITY, ONE, Expr, make, minus
from symbounds.papers.reasoning import polynomials as polys
from symbounds.papers.reasoning.algebra import Algebra
from symbounds.papers.reasoning.problems import Fact

EUCLIDEAN = "‖·‖ is the Euclidean norm"
_DUALS = {("2", "2"): "", ("1", "∞"): "", ("", "*"): "‖·‖_* is the dual norm", ("F", "F"): ""}
_DUALS |= {("", ""): EUCLIDEAN, ("", "2"): EUCLIDEAN, ("L2", "L2"): "", ("L1", "L∞"): ""}


def about(norms: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    for norm in norms:
        yield from _of_norm(norm, algebra)
    yield from _between_norms(norms, algebra)


def _of_norm(norm: Expr, algebra: Algebra) -> Iterator[Fact]:
    (operand,) = norm.args
    found, poly = algebra.shape(operand), algebra.normal(operand)
    if (norm.text, found) in (("2", "vector"), ("", "vector"), ("F", "matrix")):
        square = make("=", make("^", norm, 2), make("inner", operand, operand))
        yield Fact(square, "", "" if norm.text else EUCLIDEAN)
    if 1 < len(poly) <= 4:
        parts = [replace(norm, args=(polys.to_expr({m: w}),)) for m, w in poly.items()]
        yield _triangle(norm, make("+", *parts))
    if operand.op in ("sum", "mean"):
        inside = replace(operand, args=(operand.args[0], replace(norm, args=operand.args[1:])))
        yield _triangle(norm, inside)
        domain = operand.args[0]
        is_counted = domain.op == "range" and domain.args[0] == ONE and INFINITY not in domain.args
        if (operand.op == "mean" or is_counted) and norm.text not in ("p", "q"):
            squares = replace(inside, args=(domain, make("^", inside.args[1], 2)))
            bound = make("*", domain.args[1], squares) if is_counted else squares
            yield Fact(make("<=", make("^", norm, 2), bound), "Jensen's inequality")


def _triangle(norm: Expr, bound: Expr) -> Fact:
    proviso = f"{norm.text} >= 1" if norm.text in ("p", "q") else ""
    return Fact(make("<=", norm, bound), "the triangle inequality", proviso)


def _between_norms(norms: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    for first, second in permutations(norms, 2):
        (a,), (b,), kinds = first.args, second.args, (first.text, second.text)
        shapes = algebra.shape(a), algebra.shape(b)
        is_frobenius = kinds == ("F", "F") and shapes == ("matrix", "matrix")
        if kinds in _DUALS and (shapes == ("vector", "vector") or is_frobenius):
            bound = make("<=", make("abs", make("inner", a, b)), make("*", first, second))
            if kinds[0] != kinds[1] or a.key < b.key:
                title = "Hölder's inequality" if "1" in kinds[0] else "Cauchy-Schwarz"
                yield Fact(bound, title, _DUALS[kinds])
        if shapes == ("vector", "vector") and kinds[1] == f"{kinds[0]}^{{-1}}":
            bound = make("<=", make("abs", make("inner", a, b)), make("*", first, second))
            yield Fact(bound, "Cauchy-Schwarz")
        if shapes[0] == "matrix" and {"2", "op", "F", ""}.issuperset(kinds):
            proviso = "‖·‖ is the Euclidean or the operator norm" if "" in kinds else ""
            for matrix in (a, make("transpose", a)):
                image = replace(second, args=(make("*", matrix, b),))
                bound = make("<=", image, make("*", first, second))
                yield Fact(bound, "the bound by the operator norm", proviso)
        vectors = shapes[0] == "vector" and kinds in (("∞", "2"), ("∞", "1"), ("2", "1"))
        if a == b and (vectors or (shapes[0] == "matrix" and kinds in (("op", "F"), ("2", "F")))):
            yield Fact(make("<=", first, second), "the order of norms")
    for first, second in combinations(norms, 2):
        if first.text == second.text:
            for join in (minus, lambda a, b: make("+", a, b)):
                third = replace(first, args=(join(first.args[0], second.args[0]),))
                if any(base in norms for m in algebra.normal(third) for base, _ in m.powers):
                    yield _triangle(third, make("+", first, second))
