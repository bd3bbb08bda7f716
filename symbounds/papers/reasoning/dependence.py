"""Which quantities stay the same while a sum, a mean or a supremum runs over its domain.

An index shows wherever it matters. Randomness does not, nor does a parameter that stands for
several others. So under a mean or a supremum, a quantity is steady only if the step itself also
writes it outside, and nothing in the paper says that it varies.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from symbounds.papers.reading.events import TIME
from symbounds.papers.reading.expressions import BINDERS, Expr
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.problems import Problem


@dataclass(frozen=True)
class Dependence:
    outside: frozenset[Expr] = frozenset()  # what the step writes outside means and suprema
    random: frozenset[str] = frozenset()  # stems of random variables
    hidden: Mapping[Expr, frozenset[str]] = field(default_factory=dict)  # letters in definitions
    counts: frozenset[Expr] = frozenset()  # the limits of the step's sums, which are fixed
    assuming: bool = True  # whether a quantity may be steady by a proviso
    numbers: frozenset[Expr] = frozenset()  # letters that a directive lets range over numbers

    @staticmethod
    def of(problem: Problem, assuming: bool) -> Dependence:
        hidden = {
            given.relation.args[0]: given.relation.args[1].letters - given.parameters
            for given in problem.givens
            if given.is_definition
        }
        for given in [given for given in problem.givens if given.is_definition] * 3:
            name, value = given.relation.args  # A definition may use others.
            inherited = (hidden.get(part, ()) for part in value.operands())
            hidden[name] = hidden[name].union(*inherited) - given.parameters
        outside = frozenset(_written_outside(problem.goal))
        ranges = (part for part in problem.goal.walk() if part.op == "range")
        counts = frozenset(end for part in ranges for end in part.args if end.is_letter)
        stated = (g.relation for g in problem.givens if g.origin == "directive")
        numbers = frozenset(
            part
            for relation in stated
            for part in relation.quantities()
            if part.is_letter and part in outside and part not in hidden
        )
        return Dependence(outside, problem.random, hidden, counts, assuming, numbers)

    def is_apart(self, expr: Expr, binder: Expr) -> bool:
        """Whether nothing ties `expr` to the letters that `binder` runs over."""
        letters = expr.letters.union(*(self.hidden.get(part, ()) for part in expr.operands()))
        return letters.isdisjoint(running_letters(binder))

    def is_steady(self, expr: Expr, binder: Expr) -> bool:
        if not self.is_apart(expr, binder) and not _is_averaged(expr, binder):
            return False
        if is_indexed(binder):
            return True
        if not self.assuming and any(self.provisos(expr, binder)):
            return False
        # If the rule made all of the body steady, the author would not have written the operator.
        body = [part for part in binder.args[1].quantities() if not _is_averaged(part, binder)]
        varies = not all(self._is_written_outside(part, binder) for part in body)
        return all(
            _is_averaged(part, binder) or (varies and self._is_written_outside(part, binder))
            for part in expr.quantities()
        )

    def provisos(self, expr: Expr, binder: Expr) -> Iterator[str]:
        """What is taken for granted when `expr` is moved across `binder`."""
        if binder.op == "mean" or not running_letters(binder):
            for part in _operands(expr):
                is_number = part in self.numbers and not self.is_random(part)
                if not (_is_averaged(part, binder) or part in self.counts or is_number):
                    verb = "is not random" if binder.op == "mean" else "is constant"
                    if binder.op == "mean" and is_conditional(binder.args[0].text):
                        verb = "is fixed by what the mean is given"
                    yield f"{show(part)} {verb}"

    def is_random(self, expr: Expr) -> bool:
        if expr.op in ("mean", "probability") and not is_conditional(expr.args[0].text):
            return False
        return expr.stem in self.random or any(map(self.is_random, expr.args))

    def _is_written_outside(self, part: Expr, binder: Expr) -> bool:
        if (
            part.op in ("transpose", "norm", "inner")
            and not part.sealed
            and part not in self.outside
        ):
            inner = (quantity for arg in part.args for quantity in arg.quantities())
            return all(self._is_written_outside(quantity, binder) for quantity in inner)
        random = binder.op == "mean" and self.is_random(part)
        return (
            (part in self.outside or part in self.counts)
            and self.is_apart(part, binder)
            and not random
        )


def is_conditional(law: str) -> bool:
    """Whether a mean with this under its E, or after its bar, is given something."""
    return "|" in law or is_given_the_past(law)


def is_given_the_past(law: str) -> bool:
    """As in E_t[X] and E[X | Y]. The mean given an event is a plain number."""
    if law.startswith("|"):
        return not re.search(r"[=<>]|\\(?:[lgn]e|in)\b|^\| (?:\\mathcal\{E\}|[ABE])(?:[_^]|$)", law)
    return bool(TIME.fullmatch(law))


def is_indexed(binder: Expr) -> bool:
    return binder.op in ("sum", "integral", "prod") and bool(running_letters(binder))


def running_letters(binder: Expr) -> frozenset[str]:
    return frozenset([binder.bound]) if binder.bound else binder.args[0].sealed


def _written_outside(expr: Expr) -> Iterator[Expr]:
    """The quantities that are not under a mean, a supremum or a sum without an index."""
    for part in expr.quantities():
        yield part
        if part.op in BINDERS and not is_indexed(part):
            continue
        if part.op not in ("name", "call"):
            for arg in part.args:
                yield from _written_outside(arg)


def _operands(expr: Expr) -> Iterator[Expr]:
    """Its quantities, and for a norm or an inner product the vectors in it."""
    for part in expr.quantities():
        if part.op in ("transpose", "norm", "inner") and not part.sealed:
            yield from (operand for arg in part.args for operand in _operands(arg))
        else:
            yield part


def _is_averaged(expr: Expr, binder: Expr) -> bool:
    """Whether `expr` is itself a mean over all that `binder` averages."""
    if not binder.op == expr.op == "mean":
        return False
    return expr.args[0] == binder.args[0] and expr.bound == binder.bound
