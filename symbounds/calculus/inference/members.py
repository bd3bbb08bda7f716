"""Decides whether a function is an arbitrary member of its class, or one that was singled out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from typing import TYPE_CHECKING

import sympy

from symbounds.calculus.formulas.classes import Member
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.quantities import Exists, Least, Mean, Probability, z
from symbounds.calculus.formulas.rewriting import Rewriter
from symbounds.errors import InputError
from symbounds.reductions.opaque import Inert, applications

if TYPE_CHECKING:
    from symbounds.calculus.inference.scope import Record


def free_members(*formulas: sympy.Basic) -> set[Member]:
    """The functions that some formulas speak of, but for those that an event quantifies over."""
    found: set[Member] = set()
    for formula in formulas:
        inner = {formula} if isinstance(formula, Member) else free_members(*formula.args)
        found |= inner - {formula.args[0]} if isinstance(formula, Exists) else inner
    return found


def tied_to_sample(formulas: Iterable[sympy.Basic]) -> dict[sympy.Basic, sympy.Basic]:
    """The functions and symbols that may depend on the sample, each with a formula that says so."""
    tied: dict[sympy.Basic, sympy.Basic] = {}
    waiting = list(formulas)
    while found := [(f, things) for f in waiting if (things := _ties(f, tied.keys()))]:
        for formula, things in found:
            tied |= dict.fromkeys(things, formula)
            waiting.remove(formula)
    return tied


def _ties(formula: sympy.Basic, tied: Set[sympy.Basic]) -> set[sympy.Basic]:
    """What one formula ties to the sample, directly or through what is `tied` already."""
    means = [x for x in applications(formula) if isinstance(x, Mean | Least) and x.args[0] == z]
    found: set[sympy.Basic] = {*free_members(*means)}
    if isinstance(formula, sympy.Eq) and not formula.has(Probability):
        names = _bare_symbols(formula) | free_members(formula)
        if means or names & tied:
            # An equation defines a side that is a new name. Otherwise it may fix any number in it.
            found |= (names & set(formula.args)) - tied or _bare_symbols(formula)
    return found - tied


def _bare_symbols(formula: sympy.Basic) -> set[sympy.Basic]:
    """The symbols that stand outside every opaque quantity."""
    if isinstance(formula, Inert):
        return set()
    return {formula} if formula.is_Symbol else set().union(*map(_bare_symbols, formula.args))


def fixed_in(formulas: Sequence[sympy.Basic]) -> set[sympy.Basic]:
    """What a result's probabilities take to be fixed before the sample is drawn."""
    chances = [x for x in applications(*formulas) if isinstance(x, Probability)]
    named = free_members(*chances).union(*(chance.free_symbols for chance in chances))
    return named - tied_to_sample(formulas).keys()


def require_fixed(record: Record) -> None:
    """Refuse a tail that holds of a fixed function for one that is chosen with the sample."""
    for thing in sorted(record.fixed.keys() & record.tied.keys(), key=text):
        advice = "bound the whole class by `union_bound`" if isinstance(thing, Member) else ""
        raise InputError(
            f"{record.fixed[thing]} needs {text(thing)} fixed before the sample is drawn, and "
            f"{text(record.tied[thing])} ties it to the sample" + f"; {advice}" * bool(advice)
        )


def require_arbitrary(f: Member, record: Record, supposed: Iterable[sympy.Basic], by: str) -> None:
    """Refuse to pass from `f` to its whole class if anything is known of `f` alone."""
    reasons = [f"{text(formula)} is supposed" for formula in supposed if f in free_members(formula)]
    if reason := next(iter(reasons), "") or record.singled_out.get(f) or _in_used(f, record):
        raise InputError(
            f"{by!r} needs an arbitrary member of {text(f.family)}, and {text(f)} is not one: "
            f"{reason}"
        )


def _in_used(f: Member, record: Record) -> str:
    """Why a result in use is about one function only."""
    from symbounds.calculus.inference.proof import derive  # which imports this module

    for entry, substitution in record.instances:
        rewrite = Rewriter(substitution)
        for own in (own for own in free_members(entry.formulas) if rewrite(own).root == f):
            inner = derive(entry, record.as_stated)
            if reason := inner.singled_out.get(own) or _in_used(own, inner):
                return f"in {entry.name}, {reason}"
    return ""
