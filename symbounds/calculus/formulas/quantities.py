"""The opaque quantities of learning theory, each with all that a proof may know about it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.formulas.classes import ExcessLoss, Functions, Label
from symbounds.reductions.opaque import Opaque, Structure, Whole

P = Label("P")  # the distribution of the observations
z = Label("z", r"\mathbf{z}")  # the sample, as the distribution with equal mass on its points
m = sympy.Symbol("m")  # the sample size


def _in_range(value: Opaque, functions: Functions) -> Iterator[Boolean]:
    low, high = functions.range
    if not low.is_infinite:
        yield value >= low
    if not high.is_infinite:
        yield value <= high


class Mean(Opaque):
    """Mean(D, f): the mean of f under a distribution, or on a sample."""

    name, text, latex = "E", "E_{0}[{1}]", r"\mathbf{{E}}_{{{0}}}[{1}]"

    def layout(self) -> tuple[str, str]:
        usual = {
            P: ("E[{1}]", r"\mathbf{{E}}[{1}]"),
            z: ("E_hat[{1}]", r"\hat{{\mathbf{{E}}}}[{1}]"),
        }
        return usual.get(self.args[0], super().layout())

    def facts(self) -> Iterator[Boolean]:
        law, function = self.args
        yield from _in_range(self, function)
        if law == P and isinstance(function, ExcessLoss) and len(set(function.family.args)) == 1:
            yield self >= 0  # No function of a class beats the best one in its closure.


class Least(Opaque):
    """Least(D, F): the infimum of Mean(D, f) over a class."""

    name, text, latex = "opt", "opt_{0}({1})", r"\mathrm{{opt}}_{{{0}}}({1})"

    def layout(self) -> tuple[str, str]:
        usual = {
            P: ("opt({1})", r"\mathrm{{opt}}({1})"),
            z: ("opt_hat({1})", r"\widehat{{\mathrm{{opt}}}}({1})"),
        }
        return usual.get(self.args[0], super().layout())

    def facts(self) -> Iterable[Boolean]:
        return _in_range(self, self.args[1])

    def facts_with(self, other: Opaque) -> Iterator[Boolean]:
        if isinstance(other, Mean) and (other.args[0], other.args[1].family) == self.args:
            yield self <= other


class Count(Opaque):
    """An integer that is at least `least`."""

    least = 1

    def facts(self) -> Iterable[Boolean]:
        return self >= self.least, Whole(self)


class Cover(Count):
    """Cover(scale, F, m): the largest l1 covering number of a class on m points."""

    name, text, latex = "N", "N({0}, {1}, {2})", r"N\left({0}, {1}, {2}\right)"
    non_increasing_in = (0,)

    def domain(self) -> Iterable[Boolean]:
        return _positive(self.args[0]), _positive(self.args[2])


class SupCover(Count):
    """SupCover(scale, F): the covering number of a class in the supremum norm."""

    name, text, latex = "N", "N_inf({0}, {1})", r"N\left({0}, {1}, L_\infty\right)"
    non_increasing_in = (0,)

    def domain(self) -> Iterable[Boolean]:
        return (_positive(self.args[0]),)


class Size(Count):
    """Size(F): the number of functions in a finite class."""

    name, text, latex = "size", "size({0})", r"\left|{0}\right|"


class PseudoDimension(Count):
    """PseudoDimension(F): the pseudo-dimension of a class."""

    name, text, latex, least = "Pdim", "Pdim({0})", r"\mathrm{{Pdim}}({0})", 0


class FatShattering(Count):
    """FatShattering(margin, F): the fat-shattering dimension of a class."""

    name, text, latex, least = "fat", "fat({0}, {1})", r"\mathrm{{fat}}_{{{1}}}\left({0}\right)", 0
    non_increasing_in = (0,)

    def domain(self) -> Iterable[Boolean]:
        return (_positive(self.args[0]),)


class Event(Structure):
    """Event(*relations): the samples on which they all hold."""

    def layout(self) -> tuple[str, str]:
        slots = [f"{{{i}}}" for i in range(len(self.args))]
        return " and ".join(slots), r" \wedge ".join(slots)

    @property
    def relations(self) -> tuple[sympy.Rel, ...]:
        return tuple(self.args)


class Exists(Event):
    """Exists(f, *relations): the samples on which they all hold for some f in its class."""

    def __new__(cls, function: Functions, *relations: sympy.Rel) -> Any:
        return super().__new__(cls, function.root, *relations)

    @property
    def relations(self) -> tuple[sympy.Rel, ...]:
        return tuple(self.args[1:])

    def _sympystr(self, printer: Any) -> str:
        parts = (self.args[0], self.args[0].family, Event(*self.relations))
        return "exists {} in {}: {}".format(*map(printer._print, parts))

    def _latex(self, printer: Any) -> str:
        parts = (self.args[0], self.args[0].family, Event(*self.relations))
        return r"\exists {} \in {} : {}".format(*map(printer._print, parts))


class Probability(Opaque):
    """Probability(event, law, m): of an event, over samples of size m drawn from a law."""

    name, text, latex = "Pr", "Pr_{1}{{{0}}}", r"\Pr\nolimits_{{{1}}}\left\{{{0}\right\}}"

    def layout(self) -> tuple[str, str]:
        if self.args[2] != m:
            return "Pr_{1}^({2}){{{0}}}", r"\Pr\nolimits_{{{1}}}^{{{2}}}\left\{{{0}\right\}}"
        return ("Pr{{{0}}}", r"\Pr\left\{{{0}\right\}}") if self.args[1] == P else super().layout()

    @property
    def event(self) -> Event:
        event: Event = self.args[0]
        return event

    def of(self, event: Event | sympy.Rel) -> Probability:
        """The probability of another event, over the same samples."""
        return Pr(event, *self.args[1:])

    def facts(self) -> Iterable[Boolean]:
        return self >= 0, self <= 1


def _positive(value: sympy.Expr) -> sympy.Rel:
    return sympy.Gt(value, 0, evaluate=False)


def Pr(event: Event | sympy.Rel, law: Label = P, size: Any = m) -> Probability:
    """The probability of an event or a relation, by default over m observations from P."""
    return Probability(event if isinstance(event, Event) else Event(event), law, size)


def E(function: Functions) -> Mean:
    """The expectation of a function."""
    return Mean(P, function)


def E_hat(function: Functions) -> Mean:
    """The mean of a function on the sample."""
    return Mean(z, function)


def opt(family: Functions) -> Least:
    """The least expectation in a class."""
    return Least(P, family)


def opt_hat(family: Functions) -> Least:
    """The least mean on the sample in a class."""
    return Least(z, family)
