"""Reads a user's formula about a result, in which that result's opaque quantities may appear."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

import sympy

from symbounds.calculus.formulas.printing import latex, text
from symbounds.calculus.values.evaluation import parameter_name
from symbounds.errors import InputError
from symbounds.kernel.terms import Term
from symbounds.notation import Syntax, to_sympy, to_text
from symbounds.notation.names import variable_name
from symbounds.reductions.opaque import Opaque, Structure, applications, relation

_SPARE = [f"{letter}_{digit}" for letter in "ZYW" for digit in range(10)]  # text and LaTeX alike
_SIGN = re.compile(r"[<>=≤≥]|\\[lg](eq?|t)(slant)?(?![a-zA-Z])")


def formula_from(value: Any, about: Sequence[sympy.Basic]) -> sympy.Basic:
    """A number, a formula or a relation, in the symbols and quantities of the formulas `about`."""
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return sympy.Rational(value)
    if isinstance(value, float):
        value = repr(value)
    if isinstance(value, str):
        return _Reader(about).read(value)
    if not isinstance(value, sympy.Expr | sympy.Rel):
        raise InputError(f"{value!r} is no formula; pass text, or a SymPy expression or relation")
    if value.has(sympy.Float):
        raise InputError(f"{text(value)} holds a Float; use Rational, or pass text")
    _require_known(value.free_symbols, sympy.Tuple(*about).free_symbols)
    return value


class _Reader:
    """Puts a spare name for each opaque quantity, reads the rest, and puts the quantities back."""

    def __init__(self, about: Sequence[sympy.Basic]) -> None:
        self._quantities = applications(*about)
        self._symbols = sympy.Tuple(*about).free_symbols
        self._meanings = {variable_name(symbol.name): symbol for symbol in self._symbols}
        self._structures = sympy.Tuple(*about).atoms(Structure)

    def read(self, source: str) -> sympy.Basic:
        for quantity in sorted(self._quantities, key=lambda q: -len(text(q))):
            for written in (text(quantity), latex(quantity)):
                pattern = r"\s*".join(map(re.escape, written.replace(" ", "")))
                if re.search(pattern := rf"(?<![A-Za-z_]){pattern}", source):
                    source = re.sub(pattern, self._spare(quantity), source)
        source = self._with_calls_read(source).replace("ceiling(", "ceil(")  # as it is printed
        if not _SIGN.search(source):
            return self._restored(Syntax().term(source))
        found, *more = Syntax().relations(source)
        if more:
            raise InputError("a statement is one relation, with its bound on the right")
        left, right = map(self._restored, found.args)
        return relation(left, found.op, right)

    def _spare(self, quantity: sympy.Basic) -> str:
        name = next((name for name in _SPARE if name not in self._meanings), None)
        if name is None:
            raise InputError("the formula has too many covering numbers and like quantities")
        self._meanings[name] = quantity
        return f" {name} "

    def _restored(self, term: Term) -> sympy.Expr:
        _require_modest(term)
        formula = to_sympy(term)
        names = {symbol: variable_name(symbol.name) for symbol in formula.free_symbols}
        names |= {
            s: parameter_name(name) for s, name in names.items() if name not in self._meanings
        }
        _require_known((s for s in names if names[s] not in self._meanings), self._symbols)
        return formula.xreplace({s: self._meanings[name] for s, name in names.items()}).doit(
            deep=False
        )

    def _with_calls_read(self, source: str) -> str:
        """Read calls such as N(epsilon/4, F, m), whose arguments differ from the statement's."""
        calls = (q for q in self._quantities if re.match(r"\w+\(", getattr(q, "text", "")))
        heads = {quantity.text.partition("(")[0]: quantity for quantity in calls}
        for head, like in heads.items():
            while call := re.search(rf"(?<![A-Za-z_]){head}\s*(\\left)?\(", source):
                *arguments, rest = _arguments(source[call.end() :])
                source = source[: call.start()] + self._spare(self._call(like, arguments)) + rest
        return source

    def _call(self, like: Opaque, arguments: list[str]) -> Opaque:
        if len(arguments) != len(like.args):
            raise InputError(f"write all {len(like.args)} arguments, as in {text(like)}")
        pairs = zip(like.args, arguments, strict=True)
        return like.func(
            *(
                self._structure(new) if isinstance(old, Structure) else self.read(new)
                for old, new in pairs
            )
        )

    def _structure(self, written: str) -> sympy.Basic:
        for structure in sorted(self._structures, key=text):
            if "".join(written.split()) in ("".join(f(structure).split()) for f in (text, latex)):
                return structure
        known = ", ".join(sorted(map(text, self._structures), key=len)[:6])
        raise InputError(f"the statement has no class {written.strip()!r}; it has {known}")


def _arguments(source: str) -> Iterator[str]:
    """The arguments of a call whose bracket has just opened, and last what follows the call."""
    depth = start = 0
    for place, char in enumerate(source):
        if depth == 0 and char in ",)":
            yield source[start:place].removesuffix(r"\right")
            start = place + 1
            if char == ")":
                yield source[start:]
                return
        depth += (char in "([{") - (char in ")]}")
    raise InputError("a bracket is opened and never closed")


def _require_modest(term: Term) -> None:
    """SymPy works out 9**9**9 as it builds it."""
    for arg in term.args:
        _require_modest(arg)
    grows = {"^": term.args[1:], "factorial": term.args, "binomial": term.args}.get(term.op, ())
    for limit, part in (*((100, arg) for arg in grows if not arg.variables), (10**100, term)):
        sizes = to_sympy(part).as_coeff_Mul()[0].as_numer_denom()
        if any(abs(size) > limit for size in sizes):
            raise InputError(f"{to_text(term)} is too large a number, or too long a one")


def _require_known(used: Iterable[sympy.Symbol], known: set[sympy.Symbol]) -> None:
    for symbol in sorted(set(used) - known, key=str):
        names = ", ".join(sorted(map(str, known)))
        raise InputError(
            f"{symbol} has no meaning here; " + (f"use {names}" if names else "give a number")
        )
