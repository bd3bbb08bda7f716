"""Evaluates a stated bound rigorously, at values that meet the result's assumptions."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from numbers import Rational, Real
from typing import Any

import mpmath
import sympy
from flint import arb, ctx, fmpq
from sympy.logic.boolalg import Boolean

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.formulas.orders import Order
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.rewriting import lower_bounds
from symbounds.calculus.values.numbers import PRECISIONS, exactly, narrowing, truth
from symbounds.errors import InputError
from symbounds.kernel.terms import Term, apply, number
from symbounds.notation import Ambiguous, Syntax, from_sympy, read_name, to_text
from symbounds.notation.names import variable_name
from symbounds.reductions.opaque import Opaque, Whole, applications, masked

MAX_DIGITS = 10_000
TARGET = "bound"  # the name for the value that a plain bound is to reach
_MAX_WHOLE = 10**4000  # Python writes no integer that is much longer


class OutsideAssumptions(InputError):
    """The result claims nothing at these values."""


def check_digits(digits: int) -> None:
    if not isinstance(digits, int) or not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"digits must be a whole number from 1 to {MAX_DIGITS}, not {digits!r}")


def parameter_name(typed: str | sympy.Symbol) -> str:
    if not isinstance(typed, str | sympy.Symbol):
        raise InputError(f"a parameter is a name or a symbol, not {typed!r}")
    name = read_name(typed) if isinstance(typed, str) else variable_name(typed.name)
    return "epsilon" if name == "eps" else name


def as_values(values: Mapping[Any, Any] | None) -> dict[Any, Any]:
    if not isinstance(values, Mapping | None):
        raise InputError(f'the values are a dictionary, such as {{"delta": 0.05}}, not {values!r}')
    return dict(values or {})


def parameters_of(entry: Entry) -> dict[str, sympy.Expr]:
    """What each name that can be given a value stands for."""
    found = {variable_name(s.name): s for s in entry.formulas.free_symbols}
    opaque, seen = applications(entry.states.rhs), Counter[str]()
    for quantity in opaque:
        seen[quantity.name] += 1
        several = sum(other.name == quantity.name for other in opaque) > 1
        found[f"{quantity.name}_{seen[quantity.name]}" if several else quantity.name] = quantity
    return found


def read_value(name: str, value: Any) -> Term:
    """A float is read as the decimal that Python shows for it; text is parsed, never run."""
    try:
        if isinstance(value, Rational) and not isinstance(value, bool):  # NumPy's integers too
            return number(fmpq(int(value.numerator), int(value.denominator)))
        is_text = isinstance(value, str | Real | Decimal) and not isinstance(
            value, bool | sympy.Basic
        )
        term = Syntax().term(str(value)) if is_text else from_sympy(value)
    except Ambiguous as error:
        raise InputError(f"the value of {name} may be {' or '.join(error.readings)}") from None
    except InputError as error:
        raise InputError(f"the value of {name} cannot be read: {error}") from None
    if term.variables or term.is_relation or not any(narrowing(term, {})):
        raise InputError(f"the value of {name} is {to_text(term)}: no real number, or too large")
    return term


class Bound:
    """An entry's bound with values for its parameters, but for `unknown` if one is to be found.

    An opaque quantity in the bound is a parameter too, under the name of its function.
    """

    def __init__(self, entry: Entry, values: Mapping[str, Any], unknown: str | None = None) -> None:
        self.entry, self.unknown = entry, unknown
        if entry.states.has(Order):
            raise InputError(
                f"{entry.name} states only an order of growth, whose constant is not given, so it "
                "has no value; `show` gives the explicit bound that its derivation reaches"
            )
        self.parameters = parameters_of(entry)
        opaque = {q: name for name, q in self.parameters.items() if isinstance(q, Opaque)}
        self._masks = {quantity: sympy.Symbol(name) for quantity, name in opaque.items()}
        self.term = self.as_term(entry.states.rhs)
        declared = [c for q in opaque for c in (*q.domain(), *q.facts())]
        implied = [bound for given in entry.given for bound in lower_bounds(given)]
        self.hypotheses = [*entry.given, *implied, *declared]
        self.point: dict[str, Term] = {}
        allowed = [*sorted(self.parameters), *[TARGET] * bool(unknown and entry.guarantees is None)]
        for typed, value in values.items():
            name = typed if typed in allowed else parameter_name(typed)
            if name in self.point or name == unknown:
                raise InputError(f"{name} is given twice, or is both given and solved for")
            self._require_known(name, allowed)
            self.point[name] = read_value(name, value)
        if unknown:
            self._require_known(unknown, sorted(self.parameters))
        self._fill_in_definitions()
        self.require(self.term)
        for hypothesis, term in self.checkable().items():
            if unknown not in term.variables and not (verdict := truth(term, self.point)):
                at = ", ".join(f"{n} = {to_text(self.point[n])}" for n in sorted(term.variables))
                how = "breaks" if verdict is False else "cannot be shown to meet"
                raise OutsideAssumptions(
                    f"{at} {how} the assumption of {entry.name} that {text(hypothesis)}"
                )

    def _definitions(self) -> dict[str, Term]:
        """The parameters that a hypothesis sets to a formula in the others."""
        equations = (h for h in self.entry.given if isinstance(h, sympy.Eq) and h.lhs.is_Symbol)
        plain = (h for h in equations if not applications(h) and not h.rhs.has(h.lhs))
        return {variable_name(h.lhs.name): self.as_term(h.rhs) for h in plain}

    def _fill_in_definitions(self) -> None:
        for name, formula in self._definitions().items():
            if name in self.point or name == self.unknown:
                continue
            if formula.variables <= self.point.keys():
                self.point[name] = formula.substitute(self.point)
            elif formula.variables <= {*self.point, self.unknown}:
                raise InputError(
                    f"{self.entry.name} depends on {self.unknown} through {name} = "
                    f"{to_text(formula)}; solve for {name}"
                )

    def _require_known(self, name: str, allowed: list[str]) -> None:
        if name not in allowed:
            raise InputError(
                f"{self.entry.name} has no parameter {name}; it has {', '.join(allowed)}"
            )

    def as_term(self, formula: sympy.Basic) -> Term:
        if isinstance(formula, Whole):
            return apply("integer", self.as_term(formula.args[0]))
        return from_sympy(masked(formula, self._masks))

    def require(self, term: Term) -> None:
        """Name every parameter of a term that has no value, with what is assumed of it."""
        lines = []
        for name in sorted(term.variables - {*self.point, self.unknown}):
            meaning = self.parameters[name]
            about = [h for h in self.hypotheses if meaning in h.args]
            opaque = f", which stands for {text(meaning)}" if isinstance(meaning, Opaque) else ""
            assumed = f" ({', '.join(map(text, about))})" if about and not opaque else ""
            if (formula := self._definitions().get(name)) is not None:
                lacking = ", ".join(sorted(formula.variables - {*self.point}))
                assumed = f" = {to_text(formula)} (give {name} itself, or {lacking})"
            lines.append(f"{name}{opaque}{assumed}")
        if lines:
            raise InputError(f"{self.entry.name} needs a value for " + "; and for ".join(lines))

    def checkable(self) -> dict[Boolean, Term]:
        """The hypotheses that the values decide."""
        numeric = (h for h in self.hypotheses if isinstance(h, sympy.Rel | Whole))
        terms = {h: self.as_term(h) for h in numeric if set(applications(h)) <= self._masks.keys()}
        return {
            h: term for h, term in terms.items() if term.variables <= {*self.point, self.unknown}
        }

    def provisos(self) -> list[str]:
        """What the value takes for granted: the hypotheses left over, and the opaque values."""
        subject = self.entry.states.lhs
        unchecked = (h for h in self.entry.given if h not in self.checkable())
        found = [text(h) for h in unchecked if h.free_symbols != {subject}]
        for quantity, mask in self._masks.items():
            shown = quantity.func(*map(self._rounded, quantity.args))
            implicit = subject in shown.free_symbols
            place = f" at the {subject} that is taken" if implicit else ""
            found.append(f"{text(shown)} = {to_text(self.point[mask.name])}{place}")
        return found

    def _rounded(self, argument: sympy.Basic) -> sympy.Basic:
        """A numeric argument as a decimal, for a reader; any other as it is."""
        if argument.has(Opaque) or not isinstance(argument, sympy.Mul | sympy.Add | sympy.Symbol):
            return argument
        term = self.as_term(argument)
        if not term.variables <= self.point.keys():
            return argument
        return sympy.Symbol(decimal(self.value(6, term), 6).removesuffix(".0"))

    def value(self, digits: int = 15, term: Term | None = None) -> Any:
        """The bound, or another term, as an mpmath number with `digits` correct digits."""
        check_digits(digits)
        wanted, defined = math.ceil(digits * math.log2(10)) + 16, False
        precisions = tuple(bits + wanted for bits in PRECISIONS)
        for found, bits in narrowing(self.term if term is None else term, self.point, precisions):
            with ctx.workprec(bits), mpmath.workprec(wanted):
                ball, defined = arb(found), True
                mantissa, exponent = map(int, ball.mid().man_exp())
                if ball.rel_accuracy_bits() >= wanted and abs(exponent) < _MAX_WHOLE:
                    return mpmath.mpf((mantissa, exponent))
        why = (
            "too close to 0, or too large, to write"
            if defined
            else "undefined, or too large to hold"
        )
        raise InputError(f"at these values, {text(self.entry.states.rhs)} is {why}")

    def least_whole(self) -> int | None:
        """The least positive integer that certainly meets a condition `m >= bound`.

        None if the statement is of another kind, or the integer has thousands of digits.
        """
        states = self.entry.states
        if self.entry.guarantees is None or states.rel_op[0] != ">":
            return None
        if Whole(states.lhs) not in self.entry.given:
            return None
        least = None
        for found, bits in narrowing(self.term, self.point):
            with ctx.workprec(bits):
                if not abs(found) < _MAX_WHOLE:
                    return None
                low, high = (found, found) if isinstance(found, fmpq) else _ends(found)
            least = int(high.ceil()) if states.rel_op == ">=" else int(high.floor()) + 1
            if least - 1 < low:
                break
        return None if least is None else max(least, 1)


def _ends(ball: arb) -> tuple[fmpq, fmpq]:
    if abs(ball) < fmpq(1, 2):  # An exact end of a tiny ball could be enormous.
        return fmpq(-1, 2), fmpq(1, 2)
    return exactly(ball.lower()), exactly(ball.upper())


def decimal(value: Any, digits: int) -> str:
    return str(mpmath.nstr(value, digits))
