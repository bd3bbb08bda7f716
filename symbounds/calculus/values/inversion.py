"""Solves a bound for one parameter, and rounds the answer to the side where it holds."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from flint import arb, ctx, fmpq

from symbounds.calculus.formulas.printing import text
from symbounds.calculus.values.evaluation import TARGET, Bound
from symbounds.calculus.values.numbers import PRECISIONS, exactly, truth
from symbounds.errors import InputError
from symbounds.kernel.terms import Term, apply, number, variable
from symbounds.notation.limits import MAX_EXPONENT

MAX_DIGITS = 200
_NEAR = [fmpq(k, 4) for k in range(1, 80)]
_FAR = [fmpq(2) ** k for k in (*range(5, 64), 64, 128, 256, 512, 1024, 2048)]
_EXPONENTS = sorted([fmpq(0), *_NEAR, *_FAR, *(-t for t in _NEAR + _FAR)])  # of 10, to try first
_EDGE_STEPS = 100


@dataclass(frozen=True)
class Solution:
    """`digits * 10**exponent`, at which the bound certainly holds, next to where it fails."""

    digits: int
    exponent: int
    is_least: bool

    @property
    def term(self) -> Term:
        if abs(self.exponent) <= MAX_EXPONENT:
            return number(self.digits * fmpq(10) ** self.exponent)
        return number(self.digits) * number(10) ** self.exponent

    def __str__(self) -> str:
        written = str(self.digits)
        point = len(written) + self.exponent
        if self.exponent >= 0 and point <= 21:
            return written + "0" * self.exponent
        if -5 < point <= 21:
            written = "0" * (1 - point) + written
            point = max(point, 1)
            return f"{written[:point]}.{written[point:]}".rstrip("0").rstrip(".")
        return f"{written[0]}.{written[1:]}".rstrip("0").rstrip(".") + f"e{point - 1:+}"


def invert(bound: Bound, digits: int) -> Solution:
    """The positive value of the unknown at which the statement starts or stops being met."""
    if digits > MAX_DIGITS:
        raise InputError(f"a solution has at most {MAX_DIGITS} digits")
    search = _Search(bound)
    states = [(t, search.at(number(10) ** t)) for t in _EXPONENTS]
    pairs = [(a, b) for a, b in pairwise(states) if a[1] != b[1] and False in (a[1], b[1])]
    # Next to a value where it fails, the bound may hold just before the assumptions end.
    for pair in sorted(pairs, key=lambda pair: None in (pair[0][1], pair[1][1])):
        (bad, _), (other, state) = sorted(pair, key=lambda item: item[1] is not False)
        if found := search.between(bad, other, bool(state), digits):
            return found
    name, goal = bound.unknown, search.description
    if any(state for _, state in states):
        raise InputError(f"every {name} that was tried within the assumptions gives {goal}")
    raise InputError(f"no positive {name} within the assumptions was found to give {goal}")


class _Search:
    def __init__(self, bound: Bound) -> None:
        entry, self._point, self._name = bound.entry, bound.point, str(bound.unknown)
        if entry.guarantees is not None:
            self._goal, self.description = bound.as_term(entry.states), text(entry.states)
            bound.require(self._goal)
        elif TARGET in bound.point:
            sign = ">=" if entry.states.rel_op[0] == ">" else "<="
            self._goal = apply(sign, bound.term, variable(TARGET))
            self.description = f"{text(entry.states.rhs)} {sign} {TARGET}"
        else:
            raise InputError(f"say what the bound of {entry.name} must reach, as in {TARGET}=0.05")
        if self._name not in self._goal.variables:
            raise InputError(f"the bound of {entry.name} has no explicit {self._name} to solve for")
        self._limits = [t for t in bound.checkable().values() if self._name in t.variables]
        self._whole = apply("integer", variable(self._name)) in self._limits

    def at(self, value: Term, final: bool = False) -> bool | None:
        """Whether the goal is met; None outside the assumptions, or where that cannot be told."""
        point = {**self._point, self._name: value}
        precisions = PRECISIONS if final else PRECISIONS[:-1]
        limits = (limit for limit in self._limits if final or limit.op != "integer")
        if not all(truth(limit, point, precisions) for limit in limits):
            return None
        return truth(self._goal, point, precisions)

    def between(self, bad: fmpq, other: fmpq, holds: bool, digits: int) -> Solution | None:
        """Bisect between two exponents. The goal fails at the first; `holds` is for the second."""
        is_least, tries = other > bad, 0
        while abs(other - bad) * 10 ** (digits + 3) > 1 or not holds:
            tries += not holds
            if tries > _EDGE_STEPS:
                return None
            middle = (bad + other) / 2
            state = self.at(number(10) ** middle)
            if state is False:
                bad = middle
            else:
                other, holds = middle, holds or bool(state)
        exponent = int(other.floor()) - digits + 1
        exponent = max(exponent, 0) if self._whole else exponent
        with ctx.workprec(4 * digits + 64):
            below = int(exactly((arb(10) ** arb(other - exponent)).mid()).floor())
        nearby = range(max(below - 1, 0), below + 3)
        for candidate in nearby if is_least else reversed(nearby):
            found = Solution(candidate, exponent, is_least)
            if self.at(found.term, final=True):
                return found
        return None
