"""A normal form for expressions, by linearity of sums, means, integrals and inner products.

Equal normal forms have equal values, under the provisos that are recorded on the way. Every sum,
mean, integral and supremum is taken to exist.
"""

from __future__ import annotations

import itertools
import re
from dataclasses import dataclass, replace
from functools import reduce

from symbounds.papers.reading.expressions import (
    LINEAR,
    ONE,
    Expr,
    make,
)
from symbounds.papers.reading.shapes import Shapes, shape
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import binders
from symbounds.papers.reasoning import polynomials as polys
from symbounds.papers.reasoning.dependence import Dependence
from symbounds.papers.reasoning.polynomials import Monomial, Poly
from symbounds.papers.reasoning.signs import is_nonnegative

_NORMS = ("", "1", "2", "∞", "op", "*", "p", "q", "2,1", "1,2", "L1", "L2", "L∞", r"\psi_{2}")
_WEIGHTED = re.compile(r"[A-KM-Z]|\\(?:Sigma|Lambda|mathcal\{[HK]\})")  # by a matrix or a kernel


@dataclass(frozen=True)
class Proviso:
    """What a rewriting takes for granted: a relation, or else something said in words."""

    text: str
    relation: Expr | None = None

    @staticmethod
    def of(relation: Expr) -> Proviso:
        return Proviso(show(relation), relation)


class Algebra:
    def __init__(self, shapes: Shapes, dependence: Dependence) -> None:
        self.shapes, self.dependence = shapes, dependence
        self.provisos: dict[Proviso, None] = {}  # Callers empty it, and read it after a call.
        self._known: dict[tuple[Expr, str], tuple[Poly, dict[Proviso, None]]] = {}

    def shape(self, expr: Expr) -> str:
        return shape(expr, self.shapes)

    def tidy(self, expr: Expr) -> Expr:
        return polys.to_expr(self.normal(expr))

    def normal(self, expr: Expr) -> Poly:
        key = expr, expr.bound
        if key not in self._known:
            outer, self.provisos = self.provisos, {}
            try:
                self._known[key] = self._normal(expr), self.provisos
            finally:
                self.provisos = outer
        poly, provisos = self._known[key]
        self.provisos |= provisos
        return poly

    def grant(self, words: str) -> None:
        self.provisos[Proviso(words)] = None

    def require(self, op: str, *sides: Expr | int) -> None:
        self.provisos[Proviso.of(make(op, *sides))] = None

    def _normal(self, expr: Expr) -> Poly:
        args = expr.args
        match expr.op:
            case "number":
                return polys.constant(expr.value or 0)
            case "+":
                return polys.added(map(self.normal, args))
            case "neg":
                return polys.scaled(self.normal(args[0]), -1)
            case "*" | "times":
                return self._product(expr)
            case "/" if self.shape(args[1]) == "scalar":
                return self.times(self.normal(args[0]), self._power(args[1], -1))
            case "^":
                return self._raised(args[0], self.tidy(args[1]))
            case "transpose":
                return self._transposed(self.normal(args[0]))
            case "inner":
                return self._inner(*args)
            case "trace":
                return self._trace(self.normal(args[0]))
            case "norm" if is_a_norm(expr.text):
                return self._homogeneous(expr)
            case "abs" if self.shape(args[0]) != "scalar":
                return self._atom(make("norm", self.tidy(args[0]), text="|"))
            case "abs":
                return self._homogeneous(expr)
            case op if op in LINEAR:
                return binders.linear(self, expr, self.normal(args[1]))
            case "prod" if (factor := self.tidy(args[1])).op == "exp":
                total = replace(expr, op="sum", args=(args[0], *factor.args))
                return self.normal(make("exp", total))
            case "prod" if (count := binders.equal_factors(self, expr)) is not None:
                return self.normal(make("^", args[1], count))
            case "sup" | "inf":
                return binders.extreme(self, expr)
        return self._atom(expr.map(self.tidy_part))

    def tidy_part(self, expr: Expr) -> Expr:
        structural = expr.op in ("range", "in", "such", "tuple", "<", "<=", "=", "!=", ">=", ">")
        return expr.map(self.tidy_part) if structural else self.tidy(expr)

    def _atom(self, expr: Expr) -> Poly:
        return polys.scalar(expr) if self.shape(expr) == "scalar" else polys.tensor(expr)

    # Products.

    def _product(self, expr: Expr) -> Poly:
        shapes = [found for arg in expr.args if (found := self.shape(arg)) != "scalar"]
        if any(a == b == "vector" for a, b in itertools.pairwise(shapes)):
            # A dot product, or one entry by entry: it may not even be associative.
            pattern = "·".join("@" * len(expr.args))
            return self._atom(make("opaque", *map(self.tidy, expr.args), text=pattern))
        return reduce(self.times, map(self.normal, expr.args))

    def times(self, left: Poly, right: Poly) -> Poly:
        if len(left) * len(right) > 400:
            raise polys.TooLarge
        return polys.added(
            polys.scaled(self._word(a.word + b.word), u * v, self._merged(a.powers, b.powers))
            for a, u in left.items()
            for b, v in right.items()
        )

    def _merged(self, *groups: frozenset[tuple[Expr, int]]) -> frozenset[tuple[Expr, int]]:
        powers = polys.merged(*groups)
        for base, exponent in groups[0] | groups[1]:
            if exponent < 0 <= dict(powers).get(base, 0):
                self.require("!=", base, 0)
        return powers

    def _word(self, word: tuple[Expr, ...]) -> Poly:
        if len(word) < 2:
            return polys.tensor(*word)
        for index, letter in enumerate(word):
            before, after = word[:index], word[index + 1 :]
            if letter.op == "name" and letter.text in ("I", "I_@", "I_bf"):
                return self._word(before + after)
            if after and (_is_inverse(letter, after[0]) or _is_inverse(after[0], letter)):
                return self._word(before + after[1:])
            if letter.op in LINEAR and (
                inside := binders.moved_inside(self, before, letter, after)
            ):
                return self.normal(inside)
        shapes = [self.shape(letter) for letter in word]
        for start in (index for index, found in enumerate(shapes) if found == "row"):
            end = next((i for i in range(start + 1, len(word)) if shapes[i] != "matrix"), start)
            if shapes[end] == "vector":
                rest = self._word(word[:start] + word[end + 1 :])
                return self.times(self._bilinear(word[start : end + 1]), rest)
        return polys.tensor(*word)

    def _bilinear(self, word: tuple[Expr, ...]) -> Poly:
        """The scalar xᵀA…y, which equals its own transpose."""
        mirror = self._mirror(word)
        if mirror == word and len(word) % 2 == 0:
            half = Monomial(word=word[len(word) // 2 :]).expr
            return polys.scalar(make("norm", half, text="2"), 2)
        word = min(word, mirror, key=lambda letters: [letter.key for letter in letters[1:-1]])
        first = self._mirror(word[:1])[0]
        return polys.scalar(make("inner", first, Monomial(word=word[1:]).expr))

    def _mirror(self, word: tuple[Expr, ...]) -> tuple[Expr, ...]:
        return tuple(
            letter.args[0] if letter.op == "transpose" else make("transpose", letter)
            for letter in reversed(word)
        )

    def _transposed(self, poly: Poly) -> Poly:
        if not all(monomial.word for monomial in poly):
            return self._atom(make("opaque", polys.to_expr(poly), text="@ᵀ"))
        terms = []
        for monomial, weight in poly.items():
            word = self._mirror(monomial.word)
            if len(word) == 1 and (binder := monomial.word[0]).op in LINEAR:
                body = self._transposed(self.normal(binder.args[1]))
                terms.append(
                    polys.scaled(binders.linear(self, binder, body), weight, monomial.powers)
                )
            else:
                terms.append({Monomial(monomial.powers, word): weight})
        return polys.added(terms)

    def _inner(self, left: Expr, right: Expr) -> Poly:
        polynomials, shapes = (
            (self.normal(left), self.normal(right)),
            {self.shape(left), self.shape(right)},
        )
        if not all(polynomials):
            return {}
        if len(shapes) > 1 or not all(monomial.word for poly in polynomials for monomial in poly):
            return polys.scalar(make("inner", *map(polys.to_expr, polynomials)))
        product = self.times(self._transposed(polynomials[0]), polynomials[1])
        return product if shapes == {"vector"} else self._trace(product)

    def _trace(self, poly: Poly) -> Poly:
        terms = []
        for monomial, weight in poly.items():
            word = monomial.word
            turns = [word[index:] + word[:index] for index in range(len(word))]
            if scalar := next((t for t in turns if self.shape(t[0]) == "row"), None):
                value = self._word(scalar)
            elif len(word) == 1 and word[0].op in LINEAR:
                value = binders.linear(self, word[0], self._trace(self.normal(word[0].args[1])))
            else:
                turns += [self._mirror(turn) for turn in turns]
                least = min(
                    (Monomial(word=turn).expr for turn in turns or [()]), key=lambda e: e.key
                )
                value = polys.scalar(make("trace", least))
            terms.append(self.times({Monomial(monomial.powers): weight}, value))
        return polys.added(terms)

    # Powers and norms.

    def _raised(self, base: Expr, exponent: Expr) -> Poly:
        value, found = exponent.value, self.shape(base)
        if base.op == "e":
            return self._atom(make("exp", exponent))
        if value and found == "scalar":
            if value.denominator == 1 and abs(value) <= 8:
                return self._power(base, int(value))
            if value * 2 == 1:
                return self._atom(make("sqrt", self.tidy(base)))
        if found == "matrix" and value in (2, 3):
            return reduce(self.times, [self.normal(base)] * int(value or 0))
        return self._atom(make("^", self.tidy(base), exponent))

    def _power(self, base: Expr, exponent: int) -> Poly:
        poly = self.normal(base)
        if len(poly) == 1 and not next(iter(poly)).word:
            ((monomial, weight),) = poly.items()
            for factor, own in monomial.powers:
                if own < 0 and exponent < 0:
                    self.require("!=", factor, 0)
            powers = frozenset((factor, own * exponent) for factor, own in monomial.powers)
            return {Monomial(powers): weight**exponent}
        if 0 < exponent <= 4:
            return reduce(self.times, [poly] * exponent)
        return polys.scalar(polys.to_expr(poly), exponent)

    def _homogeneous(self, expr: Expr) -> Poly:
        """‖c v‖ is |c| ‖v‖, and so for an absolute value."""
        poly = self.normal(expr.args[0])
        if not poly:
            return {}
        if expr.op == "norm" and not all(monomial.word for monomial in poly):
            return polys.scalar(replace(expr, args=(polys.to_expr(poly),)))
        word, *others = {monomial.word for monomial in poly}
        if word and not others and len(poly) > 1:
            factor = polys.to_expr({Monomial(m.powers): w for m, w in poly.items()})
            vector = replace(expr, args=(Monomial(word=word).expr,))
            return self.normal(make("*", make("abs", factor), vector))
        common = polys.common_powers(poly)
        poly = polys.scaled(poly, 1, [(base, -exponent) for base, exponent in common])
        weight = polys.ordered(poly)[0][1]
        rest = polys.to_expr(polys.scaled(poly, 1 / weight))
        core = polys.constant(1) if rest == ONE else polys.scalar(replace(expr, args=(rest,)))
        sizes = [
            (base if exponent % 2 == 0 or is_nonnegative(base) else make("abs", base), exponent)
            for base, exponent in common
        ]
        return polys.scaled(core, abs(weight), sizes)


def is_a_norm(subscript: str) -> bool:
    """Whether bars with this subscript are homogeneous and obey the triangle inequality."""
    return subscript in _NORMS or bool(_WEIGHTED.match(subscript))


def _is_inverse(letter: Expr, other: Expr) -> bool:
    return letter.op == "^" and letter.args == (other, make("neg", 1))
