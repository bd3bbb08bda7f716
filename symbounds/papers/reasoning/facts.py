"""Textbook facts about norms, inner products, means, sums and suprema.

Each is a relation between quantities that the step or its hypotheses already mention.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from symbounds.papers.reading.expressions import (
    INFINITY,
    LINEAR,
    ONE,
    Entangled,
    Expr,
    make,
    minus,
    name,
)
from symbounds.papers.reading.wording import domain_text, show
from symbounds.papers.reasoning import polynomials as polys
from symbounds.papers.reasoning.algebra import TRUE_NORMS, Algebra
from symbounds.papers.reasoning.signs import is_nonnegative, is_variance

EUCLIDEAN = "‖·‖ is the Euclidean norm"
_DUALS = {("2", "2"): "", ("1", "∞"): "", ("", "*"): "‖·‖_* is the dual norm", ("F", "F"): ""}
_DUALS |= {("", ""): EUCLIDEAN, ("", "2"): EUCLIDEAN}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_MOST = 8  # quantities of one kind that are compared with each other


@dataclass(frozen=True)
class Fact:
    relation: Expr
    title: str = ""  # for the reader of a proof that uses it
    proviso: str = ""


def signs(quantity: Expr, every: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    if quantity.op == "size" and quantity.args[0] in every:  # These bars count nothing.
        yield Fact(make("=", quantity, make("abs", quantity.args[0])))
    is_modulus = quantity.op == "norm" and algebra.shape(quantity.args[0]) == "vector"
    if algebra.shape(quantity) == "scalar" and (is_nonnegative(quantity) or is_modulus):
        yield Fact(make(">=", quantity, 0))
    if quantity.op in ("probability", "indicator"):
        yield Fact(make("<=", quantity, 1))
    if quantity.op == "indicator":
        yield Fact(make("integer", quantity))


def about(own: Sequence[Expr], others: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    """Facts about the quantities of a step (`own`) and of its hypotheses."""
    every = list(dict.fromkeys([*own, *others]))
    norms = [q for q in every if q.op == "norm" and q.text in TRUE_NORMS][:_MOST]
    for norm in norms:
        yield from _of_norm(norm, algebra)
    yield from _between_norms(norms, algebra)
    for extreme in [q for q in every if q.op in ("sup", "inf")][:_MOST]:
        with suppress(Entangled):
            yield from _of_extreme(extreme, own)
    with suppress(Entangled):
        yield from _between_squares([q for q in own if q.op in LINEAR][:_MOST], algebra)
    for quantity in own:
        with suppress(Entangled):
            if quantity.op == "mean":
                yield from _of_mean(quantity, algebra)
                yield from _named_means(quantity, others)
            elif quantity.op == "sum":
                yield from _of_sum(quantity, every, algebra)
                yield from _against_ones(quantity, own, algebra)
        if is_variance(quantity) and algebra.shape(x := quantity.args[1]) == "scalar":
            square, mean = (make("mean", Expr("raw"), part) for part in (make("^", x, 2), x))
            if quantity.args[0].is_letter:
                yield Fact(make("=", quantity, minus(square, make("^", mean, 2))), "the variance")
        elif quantity.op == "probability" and (event := quantity.args[0]).op in _OPPOSITE:
            complement = replace(quantity, args=(replace(event, op=_OPPOSITE[event.op]),))
            yield Fact(make("=", make("+", quantity, complement), 1), "complementary events")
            yield from _markov(quantity)
        if quantity.op in LINEAR and quantity.args[1].op == "abs" and quantity.op != "integral":
            inner = replace(quantity, args=(quantity.args[0], quantity.args[1].args[0]))
            yield Fact(make("<=", make("abs", inner), quantity), "the triangle inequality")


def with_squares_expanded(expr: Expr) -> Expr:
    """With ⟨u, u⟩ for ‖u‖², which takes a norm without a subscript to be Euclidean."""
    is_square = expr.op == "^" and expr.args[1].value == 2
    if is_square and expr.args[0].op == "norm" and expr.args[0].text in ("", "2", "F"):
        return make("inner", *expr.args[0].args * 2)
    return expr.map(with_squares_expanded) if expr.is_arithmetic else expr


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


def _triangle(norm: Expr, bound: Expr) -> Fact:
    proviso = f"{norm.text} >= 1" if norm.text in ("p", "q") else ""
    return Fact(make("<=", norm, bound), "the triangle inequality", proviso)


def _between_norms(norms: list[Expr], algebra: Algebra) -> Iterator[Fact]:
    for first, second in permutations(norms, 2):
        (a,), (b,), kinds = first.args, second.args, (first.text, second.text)
        shapes = algebra.shape(a), algebra.shape(b)
        is_frobenius = kinds == ("F", "F") and shapes == ("matrix", "matrix")
        if kinds in _DUALS and (shapes == ("vector", "vector") or is_frobenius):
            bound = make("<=", make("abs", make("inner", a, b)), make("*", first, second))
            if kinds[0] != kinds[1] or a.key < b.key:
                title = "Hölder's inequality" if "1" in kinds else "Cauchy-Schwarz"
                yield Fact(bound, title, _DUALS[kinds])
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


def _of_mean(mean: Expr, algebra: Algebra) -> Iterator[Fact]:
    domain, body = mean.args
    if algebra.shape(body) != "scalar":
        return
    title = "Jensen's inequality"
    square = make(
        "mean", domain, make("^", body.args[0], 2) if body.op == "abs" else make("^", body, 2)
    )
    if body.op != "sqrt":
        yield Fact(make("<=", make("^", mean, 2), square), title)
    if body.op in ("sqrt", "log", "exp"):
        outside = make(body.op, make("mean", domain, body.args[0]))
        yield Fact(make(">=" if body.op == "exp" else "<=", mean, outside), title)


def _named_means(mean: Expr, others: Sequence[Expr]) -> Iterator[Fact]:
    """A paper may say what a mean is over in one place, and not in the next."""
    for other in others:
        if other.op == "mean" and other.args[1] == mean.args[1] and other != mean:
            domains = sorted(each.args[0].text for each in (mean, other))
            if not domains[0] and "|" not in domains[1]:
                yield Fact(make("=", mean, other), "", f"E is the mean over {domains[1]}")


def _between_squares(totals: list[Expr], algebra: Algebra) -> Iterator[Fact]:
    squares = [
        total
        for total in totals
        if total.args[1].op == "^" and total.args[1].args[1].value == 2 and total.op != "integral"
    ]
    for first, second in combinations(squares, 2):
        alike = (first.op, first.args[0]) == (second.op, second.args[0])
        if alike and algebra.shape(first) == algebra.shape(second) == "scalar":
            if first.bound != second.bound and first.bound in second.letters:
                continue
            a, b = first.args[1].args[0], second.binding(first.bound).args[1].args[0]
            for body in (make("*", a, b), make("*", make("abs", a), make("abs", b))):
                mixed = make("^", replace(first, args=(first.args[0], body)), 2)
                yield Fact(make("<=", mixed, make("*", first, second)), "Cauchy-Schwarz")


def _against_ones(total: Expr, own: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    """(Σ a)² <= n Σ a², if the step has both sums."""
    domain, body = total.args
    if domain.op != "range" or domain.args[0] != ONE or INFINITY in domain.walk():
        return
    square = body.args[0] if body.op == "sqrt" else make("^", body, 2)
    square = make("^", body.args[0], 2) if body.op == "abs" else square
    squares = algebra.tidy(replace(total, args=(domain, square)))
    if algebra.shape(total) == "scalar" and squares in own:
        bound = make("*", domain.args[1], squares)
        yield Fact(make("<=", make("^", total, 2), bound), "Cauchy-Schwarz")


def _markov(probability: Expr) -> Iterator[Fact]:
    (event,) = probability.args
    if event.op in (">", ">=") and not probability.text and is_nonnegative(event.args[0]):
        size, level = event.args
        proviso = f"{show(level)} is not random" if any(level.quantities()) else ""
        for power in (1, 2):
            mean = make("mean", Expr("raw"), make("^", size, power))
            weight = level if power == 1 else make("*", level, make("abs", level))
            yield Fact(
                make("<=", make("*", weight, probability), mean), "Markov's inequality", proviso
            )


def _of_sum(total: Expr, every: list[Expr], algebra: Algebra) -> Iterator[Fact]:
    """A sum is the sum over a range beside its own, but for a few terms."""
    domain, body = total.args
    if domain.op != "range" or not total.bound:
        return
    ranges = {q.args[0]: None for q in every if q.op == "sum" and q.args[0].op == "range"}
    shifted = any(part.op == "+" and total.bound in part.letters for part in _scripts(body))
    for other in list(ranges)[:_MOST]:
        for shift in (0, 1, -1) if shifted else (0,):
            moved = (
                body.substitute({total.bound: make("+", name(total.bound), -shift)})
                if shift
                else body
            )
            low, high = (make("+", end, shift) for end in domain.args)
            gaps = [
                algebra.normal(minus(a, b))
                for a, b in ((other.args[0], low), (high, other.args[1]))
            ]
            if not all(set(gap) <= {polys.UNIT} for gap in gaps) or not (shift or any(gaps)):
                continue
            before, after = (gap.get(polys.UNIT, 0) for gap in gaps)
            if {before, after} <= {-1, 0, 1}:
                ends = [
                    (before, low if before > 0 else other.args[0]),
                    (after, high if after > 0 else other.args[1]),
                ]
                extra = [
                    make("*", int(n), moved.substitute({total.bound: at})) for n, at in ends if n
                ]
                rest = replace(total, args=(other, moved))
                yield Fact(
                    make("=", total, make("+", rest, 0, *extra)), "splitting off terms of a sum"
                )


def _scripts(expr: Expr) -> Iterator[Expr]:
    return (arg for part in expr.walk() if part.op in ("name", "call") for arg in part.args)


def _of_extreme(extreme: Expr, own: Sequence[Expr]) -> Iterator[Fact]:
    """A supremum is at least the value at each point that the step names."""
    letter, (domain, body) = extreme.bound, extreme.args
    if not letter:
        return
    points = {
        part: None
        for quantity in own
        for part in quantity.walk()
        if part.op == "name"
        and part.text.split("_")[0] == letter
        and (letter in quantity.letters or not part.is_letter or part.text != letter)
    }
    for point in list(points)[:3]:
        value = body.substitute({letter: point}) if point != name(letter) else body
        bound = make(">=" if extreme.op == "sup" else "<=", extreme, value)
        certain = not domain.args and point == name(letter)
        yield Fact(bound, "", "" if certain else in_range(point, extreme))


def in_range(point: Expr, binder: Expr) -> str:
    return f"{show(point)} is in the range of {domain_text(binder)}"
