"""Opaque functions: real quantities, such as covering numbers, known only by declared facts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.errors import InputError


class Inert(sympy.Expr):
    """An expression that SymPy leaves alone. `text` and `latex` lay out its arguments."""

    text: ClassVar[str]
    latex: ClassVar[str]
    is_commutative = True
    is_number = False

    def __new__(cls, *args: Any) -> Any:
        return super().__new__(cls, *(sympy.sympify(arg, strict=True) for arg in args))

    def layout(self) -> tuple[str, str]:
        return self.text, self.latex

    def _sympystr(self, printer: Any) -> str:
        return self.layout()[0].format(*map(printer._print, self.args))

    def _latex(self, printer: Any) -> str:
        return self.layout()[1].format(*map(printer._print, self.args))


class Structure(Inert):
    """An argument that is not a number: a class, a function, an event. Compared as written."""

    def domain(self) -> Iterable[Boolean]:
        """What the numbers in it must meet for it to exist."""
        return ()


class Named(Structure):
    """A structure whose first two arguments are its name in text and in LaTeX."""

    @property
    def name(self) -> str:
        return str(self.args[0])

    def _sympystr(self, printer: Any) -> str:
        return self.name

    def _latex(self, printer: Any) -> str:
        return str(self.args[1])


class Opaque(Inert):
    """An application of an opaque function. Subclasses declare all that is known about it."""

    name: ClassVar[str]
    non_increasing_in: ClassVar[tuple[int, ...]] = ()  # positions of arguments
    usual: ClassVar[int | None] = None  # a value that a witness need not list

    def domain(self) -> Iterable[Boolean]:
        """What the numeric arguments must meet for the value to exist."""
        return ()

    def facts(self) -> Iterable[Boolean]:
        """What holds of the value wherever it exists."""
        return ()

    def facts_with(self, other: Opaque) -> Iterable[Boolean]:
        """What holds of this value and another."""
        return ()


class Sealed(Opaque):
    """An opaque number whose arguments are no numbers of the claim. Compared as written."""


class Binder(Inert):
    """An expression in which some names are bound, as the variable of an integral is."""

    @property
    def bound(self) -> tuple[sympy.Basic, ...]:
        raise NotImplementedError


def is_free(name: sympy.Basic, formula: sympy.Basic) -> bool:
    if isinstance(formula, Binder) and name in formula.bound:
        return False
    return formula == name or any(is_free(name, arg) for arg in formula.args)


class Condition(Boolean):
    """A hypothesis that is no relation between numbers. SymPy leaves it alone."""


class Whole(Condition):
    """The condition that a number is an integer."""

    def __new__(cls, value: Any) -> Any:
        return super().__new__(cls, sympy.sympify(value, strict=True))

    def _sympystr(self, printer: Any) -> str:
        return f"{printer._print(self.args[0])} is an integer"

    def _latex(self, printer: Any) -> str:
        return rf"{printer._print(self.args[0])} \in \mathbb{{Z}}"


def relation(left: Any, op: str, right: Any) -> sympy.Rel:
    """A relation as written; SymPy's operators would decide some on the spot."""
    return sympy.Rel(left, right, "==" if op == "=" else op, evaluate=False)


def verbatim(node: sympy.Basic, args: Sequence[sympy.Basic]) -> sympy.Basic:
    """`node` with other arguments, and none of SymPy's automatic rewriting."""
    if tuple(args) == node.args:
        return node
    if isinstance(node, Inert | Condition | sympy.Tuple):
        return node.func(*args)
    return node.func(*args, evaluate=False)


def applications(*formulas: sympy.Basic) -> list[Opaque]:
    """The opaque numbers in some formulas, in order. Those inside an event are not among them."""
    return list(dict.fromkeys(found for formula in formulas for found in _applications(formula)))


@lru_cache(maxsize=32768)
def _applications(formula: sympy.Basic) -> tuple[Opaque, ...]:
    inside = () if isinstance(formula, Structure | Sealed) else applications(*formula.args)
    return (formula, *inside) if isinstance(formula, Opaque) else tuple(inside)


@lru_cache(maxsize=32768)
def atoms(formula: sympy.Basic, *kinds: type) -> frozenset[Any]:
    """As `formula.atoms`, which would walk the parts that formulas share again and again."""
    inside = frozenset[Any]().union(*(atoms(arg, *kinds) for arg in formula.args))
    return inside | {formula} if isinstance(formula, kinds) else inside


def masked(formula: sympy.Basic, variables: Mapping[Opaque, sympy.Symbol]) -> sympy.Basic:
    """`formula`, word for word, with a variable in place of each application."""
    if isinstance(formula, Structure):
        raise InputError(f"{formula} is used as a number")
    if isinstance(formula, Opaque):
        return variables[formula]
    return verbatim(formula, [masked(arg, variables) for arg in formula.args])
