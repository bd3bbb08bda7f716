"""The textbook facts about functions that proofs may cite, and the table of derivatives.

Under its premises, each conclusion is defined and true.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from math import factorial

from flint import fmpq

from symbounds.kernel.terms import Claim, Rejected, Term, apply, fold, number, variable

x, y, z, pi = variable("x"), variable("y"), variable("z"), apply("pi")
log, exp, sin, cos, atan, floor, ceil, whole, equal = (
    partial(apply, op)
    for op in ("log", "exp", "sin", "cos", "atan", "floor", "ceil", "integer", "=")
)
MAX_TAYLOR_DEGREE = 24


def _fact(conclusion: Term, *premises: Term) -> Claim:
    return Claim((conclusion,), premises)


def _series(degree: int, step: int = 1) -> Term:
    """Taylor's polynomial of exp (step 1), or of sin or cos (step 2, by the degree's parity)."""
    degrees = range(degree % step, degree + 1, step)
    signs = [(-1) ** (k // 2) if step == 2 else 1 for k in degrees]
    return fold("+", [x**k * fmpq(s, factorial(k)) for k, s in zip(degrees, signs, strict=True)])


_stirling = (x + fmpq(1, 2)) * log(x) - x + log(2 * pi) / 2
_log_factorial = log(apply("factorial", x))

FACTS: dict[str, Claim] = {
    "log-tangent": _fact(log(x) <= x - 1, x > 0),
    "log-monotone": _fact(log(x) <= log(y), x > 0, x <= y),
    "log-increasing": _fact(log(x) < log(y), x > 0, x < y),
    "exp-monotone": _fact(exp(x) <= exp(y), x <= y),
    "exp-increasing": _fact(exp(x) < exp(y), x < y),
    "root-monotone": _fact(x <= y, x >= 0, y >= 0, z > 0, x**z <= y**z),
    "root-increasing": _fact(x < y, x >= 0, y >= 0, z > 0, x**z < y**z),
    "atan-monotone": _fact(atan(x) <= atan(y), x <= y),
    "atan-below": _fact(atan(x) < pi / 2),
    "atan-above": _fact(atan(x) > -pi / 2),
    "atan-reciprocal": _fact(equal(atan(x) + atan(1 / x), pi / 2), x > 0),
    "sin-nonnegative": _fact(sin(x) >= 0, x >= 0, x <= pi),
    "sin-positive": _fact(sin(x) > 0, x > 0, x < pi),
    "sin-of-sum": _fact(equal(sin(x + y), sin(x) * cos(y) + cos(x) * sin(y))),
    "cos-of-sum": _fact(equal(cos(x + y), cos(x) * cos(y) - sin(x) * sin(y))),
    "pythagoras": _fact(equal(sin(x) ** 2 + cos(x) ** 2, 1)),
    "floor-below": _fact(floor(x) <= x),
    "floor-near": _fact(floor(x) > x - 1),
    "ceil-above": _fact(ceil(x) >= x),
    "ceil-near": _fact(ceil(x) < x + 1),
    "integer-gap": _fact(x >= 1, whole(x), x > 0),
    "integer-power": _fact(equal(apply("abs", x**y), (-x) ** y), x < 0, whole(y)),
    "factorial-monotone": _fact(
        apply("factorial", x) <= apply("factorial", y), whole(x), whole(y), x >= 0, x <= y
    ),
    # Robbins' form of Stirling's formula.
    "stirling-below": _fact(_log_factorial > _stirling + 1 / (12 * x + 1), whole(x), x >= 1),
    "stirling-above": _fact(_log_factorial < _stirling + 1 / (12 * x), whole(x), x >= 1),
}
# Taylor's theorem: the sign of Lagrange's remainder says on which side the polynomial lies.
for _n in range(1, MAX_TAYLOR_DEGREE + 1):
    _wave = sin(x) if _n % 2 else cos(x)
    for _f, _step, _above in ((exp(x), 1, True), (_wave, 2, _n % 4 >= 2)):
        _everywhere = (_n + _step) % 2 == 0  # the first power left out is even
        for _up, _sides in ((_above, [] if _everywhere else [x >= 0]), (not _above, [x <= 0])):
            if _up == _above or not _everywhere:
                _relation = apply(">=" if _up else "<=", _f, _series(_n, _step))
                FACTS[f"{_f.op}-{'above' if _up else 'below'}-series-{_n}"] = _fact(
                    _relation, *_sides
                )

# Wherever one of these is defined, the function is differentiable and has that slope.
_SLOPES: dict[str, Callable[[Term], Term]] = {
    "log": lambda u: u**-1,
    "exp": exp,
    "abs": lambda u: u / apply("abs", u),
    "sin": cos,
    "cos": lambda u: -1 * sin(u),
    "atan": lambda u: (1 + u**2) ** -1,
}


@lru_cache(maxsize=4096)
def derivative(term: Term, name: str) -> Term:
    """The derivative of a normal form's term. Refuses one that may not be continuous."""
    if name not in term.variables or term.op == "variable":
        return number(int(name in term.variables))
    moving = [(i, derivative(a, name)) for i, a in enumerate(term.args) if name in a.variables]
    if term.op == "+":
        return fold("+", [slope for _, slope in moving])
    if term.op == "*":
        return fold("+", [apply("*", *term.args[:i], d, *term.args[i + 1 :]) for i, d in moving])
    if term.op == "^" and name not in term.args[1].variables:
        base, exponent = term.args
        if exponent.op == "number":
            return apply("*", exponent, base ** (exponent.value - 1), moving[0][1])
        return exponent * term / base * moving[0][1]
    if term.op in _SLOPES:
        return _SLOPES[term.op](term.args[0]) * moving[0][1]
    raise Rejected(f"{term} may not be continuous in {name}")
