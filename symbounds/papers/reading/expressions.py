"""Expressions of a paper: the kernel's terms, and also vectors, functions, sums and means."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from symbounds.kernel.terms import ARITY

BINDERS = ("sum", "mean", "integral", "sup", "inf", "prod", "argsup", "arginf", "union")
LINEAR = ("sum", "mean", "integral")
_UNORDERED = ("+", "times", "inner", "min", "max")


class Entangled(Exception):
    """A letter cannot be replaced, because it is part of a name or of something left unread."""


@dataclass(eq=False, repr=False)  # Never changed, but a frozen one is slow to make.
class Expr:
    """Expressions that differ only in a bound letter or in the order of a sum are equal.

    | op | text | args |
    | number | its value, which is not negative | |
    | name | its spelling, with `@` for each script: `x_@` | the scripts |
    | raw: something left unread | its LaTeX | |
    | call | | the function, then its arguments |
    | an operation of the kernel, whose `*` keeps its order; times: a product of scalars | | |
    | transpose, inner, trace, size, tuple, probability, indicator | | the operands |
    | norm | its subscript | the operand |
    | opaque: an operation of which nothing is known | a format with `@` for each | the operands |
    | one of BINDERS | the letter that it binds, if just one | the domain, the body |
    | range: from, to; in: a set; such: conditions | | (these are the domains) |
    """

    op: str
    text: str = ""
    args: tuple[Expr, ...] = ()
    sealed: frozenset[str] = frozenset()  # letters that it mentions in its text
    _inner: list[Expr] | None = field(default=None, init=False)  # its operands, once asked for

    @cached_property
    def key(self) -> str:
        args, text = self.args, self.text
        if self.bound:
            try:
                text = f"#{self.height}"
                args = tuple(arg.substitute({self.text: name(text)}) for arg in args)
            except Entangled:
                text = self.text
        keys = [arg.key for arg in args]
        return f"{self.op}:{text}({','.join(sorted(keys) if self.op in _UNORDERED else keys)})"

    @cached_property
    def height(self) -> int:
        return (self.op in BINDERS) + max((arg.height for arg in self.args), default=0)

    @property
    def bound(self) -> str:
        return self.text if self.op in BINDERS else ""

    @property
    def is_letter(self) -> bool:
        return self.op == "name" and not self.args and not self.sealed

    @property
    def is_arithmetic(self) -> bool:
        return self.op in ARITY or self.op in ("number", "times")

    @property
    def value(self) -> Fraction | None:
        if self.op == "neg" and (inner := self.args[0].value) is not None:
            return -inner
        return Fraction(self.text) if self.op == "number" else None

    @property
    def stem(self) -> str:
        """What a name shares with its kin: `x_1` with `x_i`, and `f(x)` with `f(y)`."""
        return f"{self.args[0].stem}()" if self.op == "call" else self.text

    @cached_property
    def letters(self) -> frozenset[str]:
        """The letters that it depends on visibly."""
        if self.is_letter:
            return frozenset([self.text])
        return self.sealed.union(*(arg.letters for arg in self.args)) - {self.bound}

    def walk(self) -> Iterator[Expr]:
        ahead = [self]
        while ahead:
            yield (part := ahead.pop())
            ahead += part.args[::-1]

    def quantities(self) -> Iterator[Expr]:
        """The outermost parts that are not arithmetic."""
        if self.is_arithmetic:
            for arg in self.args:
                yield from arg.quantities()
        else:
            yield self

    def operands(self) -> list[Expr]:
        """Every part that stands for a value: not scripts, nor the functions that are applied."""
        if self._inner is None:
            inner: list[Expr] = []
            for arg in self.args[self.op == "call" :] if self.op != "name" else ():
                inner += arg.operands() if arg.args else (arg,)
            self._inner = inner
        return [self, *self._inner]

    def map(self, change: Callable[[Expr], Expr]) -> Expr:
        return replace(self, args=tuple(map(change, self.args))) if self.args else self

    def substitute(self, values: Mapping[str, Expr]) -> Expr:
        values = {letter: value for letter, value in values.items() if letter in self.letters}
        if not values:
            return self
        if self.is_letter:
            return values[self.text]
        if not self.sealed.isdisjoint(values):
            raise Entangled
        incoming = frozenset().union(*(value.letters for value in values.values()))
        return self.avoiding(incoming).map(lambda arg: arg.substitute(values))

    def avoiding(self, letters: frozenset[str]) -> Expr:
        """The same expression, binding none of `letters` at its top."""
        if self.op in BINDERS and not self.bound and self.args[0].sealed & letters:
            raise Entangled
        if self.bound not in letters:
            return self
        fresh = self.bound
        while fresh in letters | self.letters:
            fresh += "'"
        return self.binding(fresh)

    def binding(self, letter: str) -> Expr:
        """The same binder with another letter, which must not be free in it."""
        if letter == self.bound:
            return self
        renamed = self.map(lambda arg: arg.substitute({self.bound: name(letter)}))
        return replace(renamed, text=letter)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expr) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __reduce__(self) -> tuple[Any, ...]:
        return Expr, (self.op, self.text, self.args, self.sealed)

    def __repr__(self) -> str:
        return self.key


def name(text: str) -> Expr:
    return Expr("name", text)


def number(value: int | Fraction) -> Expr:
    return make("neg", number(-value)) if value < 0 else Expr("number", str(value))


def make(op: str, *args: Expr | int, text: str = "") -> Expr:
    return Expr(op, text, tuple(number(arg) if isinstance(arg, int) else arg for arg in args))


def minus(left: Expr | int, right: Expr | int) -> Expr:
    return make("+", left, make("neg", right))


ZERO, ONE = number(0), number(1)
INFINITY = Expr("raw", "∞")
