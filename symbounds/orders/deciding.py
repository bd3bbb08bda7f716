"""Reads a question about an order of growth, and decides it within a time limit."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from symbounds import workers
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim, Term, apply, number, variable
from symbounds.notation import Ambiguous, Syntax, from_sympy, read_claim, read_name, to_text
from symbounds.notation.names import variable_name
from symbounds.notation.symbolic import assumptions_of, require_distinct_names
from symbounds.orders import settling
from symbounds.orders.outcome import OrderOutcome
from symbounds.prover.deciding import DEFAULT_TIMEOUT, check_limits
from symbounds.reductions.orders import Question

_GRACE = 1.0  # seconds in which a search may stop by itself, and its evidence be replayed


def order(
    f: Any,
    at_most: Any,
    *,
    large: Any = (),
    small: Any = (),
    given: Any = (),
    integers: Any = (),
    timeout: float = DEFAULT_TIMEOUT,
    latex: bool = False,
    habits: str | Iterable[str] = (),
) -> OrderOutcome:
    """Prove or refute f = O(`at_most`), and return an OrderOutcome.

    f, at_most: text, LaTeX or SymPy expressions.
    large, small: the names that grow, and those that near 0 from above. Other names are fixed: the
        constant may depend on them, and the order must hold for all their values that meet `given`.
    given, integers, timeout, latex, habits: as for `prove`. A name that is itself an argument of
        factorial or binomial is whole.

    >>> order("n*m", at_most="n + m", large=["n", "m"]).verdict
    'refuted'
    """
    question = _read(f, at_most, large, small, given, integers, Syntax(latex, habits))
    return decide_order(question, timeout)


def decide_order(
    question: Question, timeout: float = DEFAULT_TIMEOUT, evidence: dict[str, Any] | None = None
) -> OrderOutcome:
    """Replay `evidence` if it is valid and settles this question; otherwise search."""
    check_limits(timeout)
    moving = question.large + question.small + question.free
    if twice := [name for name in moving if moving.count(name) > 1]:
        raise InputError(f"{twice[0]!r} has two roles; a name is large, small or free")
    timeout = float(timeout)
    try:
        outcome, seconds = workers.run(
            settling.settle, question, evidence, timeout, timeout=timeout + _GRACE
        )
    except workers.WorkerFailed as failure:
        notes = (f"the search {failure}",)
        return OrderOutcome("unknown", question, seconds=failure.seconds, notes=notes)
    return replace(outcome, seconds=seconds)


def _read(
    f: Any, g: Any, large: Any, small: Any, given: Any, integers: Any, syntax: Syntax
) -> Question:
    sides, given = (
        (_term(f, "the function", syntax), _term(g, "the bound", syntax)),
        _several(given),
    )
    givens = list(read_claim("0 = 0", given, (), syntax).givens)
    parts = [f, g, *given, *_several(large), *_several(small)]
    symbols = {symbol for part in parts for symbol in getattr(part, "free_symbols", ())}
    require_distinct_names(symbols)
    known = Claim((sides[0] <= sides[1],), tuple(givens)).variables
    large, small = _names(large), _names(small)
    _check_roles(large + small, known)
    for symbol in sorted(symbols, key=lambda symbol: symbol.name):
        givens += assumptions_of(symbol)
    whole = [variable(name) for name in _names(integers)]
    if strangers := [name.name for name in whole if name.name not in known]:
        raise _no_variable(strangers[0], "an integer", known)
    for term in (term for side in sides for term in side.subterms()):
        if term.op in ("factorial", "binomial"):
            whole += [arg for arg in term.args if arg.op == "variable"]
    givens += [apply("integer", name) for name in whole]
    return Question(*sides, large, small, tuple(dict.fromkeys(givens)))


def _several(items: Any) -> list[Any]:
    if isinstance(items, Iterable) and not isinstance(items, str | bytes | Mapping):
        return list(items)
    return [] if items is None else [items]


def _term(formula: Any, role: str, syntax: Syntax) -> Term:
    if type(formula) is int:
        return number(formula)
    try:
        term = syntax.term(formula) if isinstance(formula, str) else from_sympy(formula)
    except Ambiguous:
        raise
    except InputError as error:
        raise InputError(f"in {role}: {error}") from None
    if term.is_relation:
        raise InputError(f"{role} must be a term, but {to_text(term)} is a relation")
    return term


def _names(items: Any) -> tuple[str, ...]:
    names = []
    for item in _several(items):
        if isinstance(item, str):
            name = read_name(item)
        elif getattr(item, "is_Symbol", False):
            name = variable_name(item.name)
        else:
            raise InputError(f"a variable is a name or a symbol, not {type(item).__name__}")
        if not name.isidentifier() or name in ("e", "pi"):
            raise InputError(f"{name!r} cannot name a variable")
        names.append(name)
    return tuple(dict.fromkeys(names))


def _check_roles(moving: tuple[str, ...], known: list[str]) -> None:
    """An unused name is harmless, unless it is a slip that leaves the intended one fixed."""
    if not moving:
        raise InputError("name at least one variable as large or small")
    fixed = [name.lower() for name in known if name not in moving]
    for name in (name for name in moving if name not in known):
        if fixed and (set(moving).isdisjoint(known) or get_close_matches(name.lower(), fixed)):
            raise _no_variable(name, "large or small", known)


def _no_variable(name: str, role: str, known: list[str]) -> InputError:
    return InputError(
        f"{name!r} is declared {role} but is no variable of the question "
        f"(its variables: {', '.join(known) or 'none'})"
    )
