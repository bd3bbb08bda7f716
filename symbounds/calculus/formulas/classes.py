"""Function classes, their members, and the constructors that transform both."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, ClassVar

import sympy
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean

from symbounds.reductions.opaque import Condition, Named, Structure, relation


class Label(Named):
    """A named thing that is no number, such as a distribution or a sample."""

    def __new__(cls, name: str | Str, latex: str | Str | None = None, *more: Any) -> Any:
        return super().__new__(cls, Str(str(name)), Str(str(latex or name)), *more)

    def _sympyrepr(self, printer: Any) -> str:
        # SymPy's printers go by class name, and have a FunctionClass of their own.
        return f"{type(self).__name__}({', '.join(map(printer._print, self.args))})"


class Functions(Structure):
    """A class of functions, or one member of a class, with values in [low, high]."""

    @property
    def range(self) -> tuple[sympy.Expr, sympy.Expr]:
        raise NotImplementedError

    @property
    def high(self) -> sympy.Expr:
        return self.range[1]

    @property
    def family(self) -> Functions:
        """The class that a member belongs to; a class is its own."""
        return self

    @property
    def root(self) -> Functions:
        """The declared class or member that this one is constructed from."""
        return self

    def member(self, name: str, latex: str | None = None) -> Functions:
        """A function of this class. Nothing else is known of it until a hypothesis says so."""
        return Member(name, latex, self)

    def being(self, *alternatives: str) -> Has:
        """The hypothesis that the class has a property, or one of several."""
        return Has(self, *alternatives)

    def within(self, other: Functions) -> Within:
        """The hypothesis that this class is part of another."""
        return Within(self, other)

    def __truediv__(self, divisor: Any) -> Scaled:
        return Scaled(self, divisor)


class FunctionClass(Label, Functions):
    """A declared class. In a learning problem the observed values lie in the same range."""

    @property
    def range(self) -> tuple[sympy.Expr, sympy.Expr]:
        return self.args[2], self.args[3]


def function_class(
    name: str, low: Any = -sympy.oo, high: Any = sympy.oo, latex: str | None = None
) -> FunctionClass:
    """A class of functions into [low, high]."""
    return FunctionClass(name, latex or rf"\mathcal{{{name}}}", low, high)


class Member(Label, Functions):
    def __new__(cls, name: str | Str, latex: str | Str | None, family: Functions) -> Any:
        if isinstance(family, Constructed):  # A member of Q_F is Q_f for some f in F.
            return family.func(Member(name, latex, family.args[0]), *family.args[1:])
        return super().__new__(cls, name, latex, family)

    @property
    def family(self) -> Functions:
        family: Functions = self.args[2]
        return family

    @property
    def range(self) -> tuple[sympy.Expr, sympy.Expr]:
        return self.family.range


class Constructed(Functions):
    """The image of a class, or of one member, under a map of functions: the first argument."""

    keeps: ClassVar[tuple[str, ...]] = ("permissible",)  # the properties that the image inherits
    degree: ClassVar[int | None] = None  # k, if scaling the problem by c scales the image by c^k

    def domain(self) -> list[Boolean]:
        return []

    @property
    def width(self) -> sympy.Expr:
        low, high = self.args[0].range
        return high - low

    @property
    def family(self) -> Functions:
        family: Functions = self.func(self.args[0].family, *self.args[1:])
        return family

    @property
    def root(self) -> Functions:
        root: Functions = self.args[0].root
        return root


class Scaled(Constructed):
    """F/c: the functions, and the observed values, divided by c. It keeps every property."""

    text, latex = "{0}/{1}", "{0}/{1}"

    def layout(self) -> tuple[str, str]:
        plain = self.args[1].is_Symbol or self.args[1].is_Integer
        return super().layout() if plain else ("{0}/({1})", "{0}/({1})")

    def domain(self) -> list[Boolean]:
        return [relation(self.args[1], ">", 0)]

    @property
    def range(self) -> tuple[sympy.Expr, sympy.Expr]:
        low, high = (end if end.is_infinite else end / self.args[1] for end in self.args[0].range)
        return low, high


class SquaredLoss(Constructed):
    """SquaredLoss(F): the maps (x, y) -> (f(x) - y)^2, of a class or of one member."""

    text, latex, degree = "Q({0})", "Q_{{{0}}}", 2

    @property
    def range(self) -> tuple[sympy.Expr, sympy.Expr]:
        return sympy.S.Zero, self.width**2


class ExcessLoss(Constructed):
    """ExcessLoss(f, F): the squared loss of f less that of the best one in the closure of F."""

    text, latex, degree = "g({0})", "g_{{{0}}}", 2

    @property
    def range(self) -> tuple[sympy.Expr, sympy.Expr]:
        return -(self.width**2), self.width**2


class Has(Condition):
    """The hypothesis that a class has at least one of some named properties."""

    def __new__(cls, family: Functions, *alternatives: str | Str) -> Any:
        return super().__new__(cls, family, *(Str(str(name)) for name in alternatives))

    @property
    def alternatives(self) -> list[str]:
        return [str(name) for name in self.args[1:]]

    def follows_from(self, hypotheses: Collection[Boolean]) -> bool:
        family = self.args[0]
        known = (h for h in hypotheses if isinstance(h, Has) and h.args[0] == family)
        if any(set(h.alternatives) <= set(self.alternatives) for h in known):
            return True
        if not isinstance(family, Constructed):
            return False
        kept = [p for p in self.alternatives if isinstance(family, Scaled) or p in family.keeps]
        return Has(family.args[0], *kept).follows_from(hypotheses)

    def _sympystr(self, printer: Any) -> str:
        return f"{printer._print(self.args[0])} is {' or '.join(self.alternatives)}"

    def _latex(self, printer: Any) -> str:
        return rf"{printer._print(self.args[0])} \text{{ is {' or '.join(self.alternatives)}}}"


class Within(Condition):
    """The hypothesis that one class is a subset of another."""

    def follows_from(self, hypotheses: Collection[Boolean]) -> bool:
        return self.args[0] == self.args[1] or self in hypotheses

    def _sympystr(self, printer: Any) -> str:
        return "{} is a subset of {}".format(*map(printer._print, self.args))

    def _latex(self, printer: Any) -> str:
        return r"{} \subseteq {}".format(*map(printer._print, self.args))
