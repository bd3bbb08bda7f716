"""Terms and relations, exactly as they were written: building one never rewrites it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from flint import fmpq

RELATIONS = ("<", "<=", "=", "!=", ">=", ">")
# The number of arguments of each operation; None is two or more.
ARITY: dict[str, int | None] = {
    **dict.fromkeys(("e", "pi"), 0),
    **dict.fromkeys(("neg", "log", "log2", "log10", "exp", "sqrt", "abs", "floor", "ceil"), 1),
    **dict.fromkeys(("factorial", "sinh", "cosh", "tanh", "sin", "cos", "atan", "integer"), 1),
    **dict.fromkeys(("/", "^", "binomial", *RELATIONS), 2),
    **dict.fromkeys(("+", "*", "min", "max"), None),
}


class Rejected(Exception):
    """The kernel does not accept a term, a step or a certificate."""


class Term:
    """A number, a variable or an operation on terms. Equal terms are one object.

    `a <= b` builds a relation, which is a term too, and so is `apply("integer", n)`.
    """

    op: str  # "number", "variable" or a key of ARITY
    args: tuple[Term, ...]
    value: fmpq  # of a number
    name: str  # of a variable; the digits of a number
    variables: frozenset[str]

    @cached_property
    def code(self) -> str:
        """The prefix form that certificates store, such as `(<= (log x) (+ x -1))`."""
        return self.name or f"({' '.join([self.op, *(arg.code for arg in self.args)])})"

    @property
    def is_relation(self) -> bool:
        return self.op in RELATIONS or self.op == "integer"

    def subterms(self) -> Iterator[Term]:
        """Every subterm, innermost first."""
        for arg in self.args:
            yield from arg.subterms()
        yield self

    def substitute(self, values: Mapping[str, Term]) -> Term:
        return self._replaced(values, {})

    def _replaced(self, values: Mapping[str, Term], done: dict[Term, Term]) -> Term:
        if self.variables.isdisjoint(values):
            return self
        if self.op == "variable":
            return values[self.name]
        if self not in done:
            done[self] = apply(self.op, *[arg._replaced(values, done) for arg in self.args])
        return done[self]

    # fmt: off
    def __add__(self, other: Operand) -> Term: return apply("+", self, other)
    def __radd__(self, other: Operand) -> Term: return apply("+", other, self)
    def __sub__(self, other: Operand) -> Term: return apply("+", self, apply("neg", other))
    def __rsub__(self, other: Operand) -> Term: return apply("+", other, -self)
    def __mul__(self, other: Operand) -> Term: return apply("*", self, other)
    def __rmul__(self, other: Operand) -> Term: return apply("*", other, self)
    def __truediv__(self, other: Operand) -> Term: return apply("/", self, other)
    def __rtruediv__(self, other: Operand) -> Term: return apply("/", other, self)
    def __pow__(self, other: Operand) -> Term: return apply("^", self, other)
    def __neg__(self) -> Term: return apply("neg", self)
    def __lt__(self, other: Operand) -> Term: return apply("<", self, other)
    def __le__(self, other: Operand) -> Term: return apply("<=", self, other)
    def __gt__(self, other: Operand) -> Term: return apply(">", self, other)
    def __ge__(self, other: Operand) -> Term: return apply(">=", self, other)
    def __reduce__(self) -> tuple[Any, ...]: return decode, (self.code,)
    def __repr__(self) -> str: return self.code
    # fmt: on


Operand = Term | int | fmpq
_built: WeakValueDictionary[tuple[str, str, tuple[Term, ...]], Term] = WeakValueDictionary()
_building = Lock()


def _build(op: str, name: str, args: tuple[Term, ...]) -> Term:
    term = _built.get((op, name, args))
    if term is None:
        term = Term()
        term.op, term.name, term.args = op, name, args
        term.variables = frozenset([name] if op == "variable" else []).union(
            *(arg.variables for arg in args)
        )
        if op == "number":
            term.value = fmpq(name)
        with _building:
            term = _built.setdefault((op, name, args), term)
    return term


def number(value: int | fmpq) -> Term:
    return _build("number", str(fmpq(value)), ())


def variable(name: str) -> Term:
    if not name.isidentifier() or name in ("e", "pi"):
        raise Rejected(f"{name!r} cannot name a variable")
    return _build("variable", name, ())


@lru_cache(maxsize=1 << 16, typed=True)
def apply(op: str, *operands: Operand) -> Term:
    args = tuple(arg if isinstance(arg, Term) else number(arg) for arg in operands)
    arity = ARITY.get(op, -1)
    if len(args) != arity and not (arity is None and len(args) >= 2):
        raise Rejected(f"{op!r} is no operation on {len(args)} arguments")
    if any(arg.is_relation for arg in args):
        raise Rejected(f"a relation is used as a number in {op!r}")
    return _build(op, "", args)


def fold(op: str, terms: list[Term]) -> Term:
    """The sum ("+") or product ("*") of any number of terms."""
    return apply(op, *terms) if len(terms) > 1 else terms[0] if terms else number(int(op == "*"))


@lru_cache(maxsize=1 << 14)
def decode(code: str) -> Term:
    """The term whose `code` this is."""
    stack: list[list[Any]] = [[]]
    for token in re.findall(r"\([^\s()]+|[^\s()]+|\S", code):
        if token[0] == "(":
            stack.append([token[1:]])
        elif token == ")" and len(stack) > 1:
            finished = apply(*stack.pop())
            stack[-1].append(finished)
        else:
            stack[-1].append(_leaf(token))
    if len(stack) != 1 or len(stack[0]) != 1:
        raise Rejected(f"{code[:80]!r} is not one term")
    term: Term = stack[0][0]
    return term


@lru_cache(maxsize=4096)
def _leaf(token: str) -> Term:
    is_number = re.fullmatch(r"-?[0-9]+(/[1-9][0-9]*)?", token)
    return number(fmpq(token)) if is_number else variable(token)


@dataclass(frozen=True)
class Claim:
    """All of `relations` hold at every real point that meets all of `givens`."""

    relations: tuple[Term, ...]
    givens: tuple[Term, ...] = ()

    @property
    def variables(self) -> list[str]:
        return sorted({name for term in self.relations + self.givens for name in term.variables})
