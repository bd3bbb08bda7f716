"""Puts a claim together from what a user passes: text, SymPy objects, or some of each."""

from collections.abc import Iterable, Mapping
from typing import Any

from symbounds.errors import InputError
from symbounds.kernel.terms import Claim, Term, apply, variable
from symbounds.notation.names import canonical_name, variable_name
from symbounds.notation.parsing import parse_relations
from symbounds.notation.symbolic import assumptions_of, from_sympy, require_distinct_names
from symbounds.notation.text import to_text


def read_claim(claim: Any, given: Any = (), integers: Any = ()) -> Claim:
    """The claim that `claim` holds wherever `given` does and the names in `integers` are whole.

    `given` and `integers` are each one item or several. A symbol's own assumptions become givens.
    """
    symbols: set[Any] = set()
    relations = _relations(claim, symbols)
    givens = [term for item in _several(given) for term in _given(item, symbols)]
    require_distinct_names(symbols)
    for symbol in sorted(symbols, key=lambda symbol: symbol.name):
        givens += assumptions_of(symbol)
    known = Claim(tuple(relations), tuple(givens)).variables
    givens += [apply("integer", variable(_name(item, known))) for item in _several(integers)]
    return Claim(tuple(relations), tuple(dict.fromkeys(givens)))


def _several(items: Any) -> list[Any]:
    if isinstance(items, Iterable) and not isinstance(items, str | bytes | Mapping):
        return list(items)
    return [] if items is None else [items]


def _given(item: Any, symbols: set[Any]) -> list[Term]:
    if not isinstance(item, str):
        import sympy

        if item is sympy.true:  # What `x > 0` becomes if x is a positive symbol.
            return []
    try:
        return _relations(item, symbols)
    except InputError as error:
        raise InputError(f"in a given: {error}") from None


def _relations(formula: Any, symbols: set[Any]) -> list[Term]:
    """The relations of `formula`. Its SymPy symbols are added to `symbols`."""
    if isinstance(formula, str):
        return list(parse_relations(formula))
    import sympy

    if isinstance(formula, sympy.And):
        return [term for part in formula.args for term in _relations(part, symbols)]
    term = from_sympy(formula)
    if not term.is_relation:
        raise InputError(f"{to_text(term)} is not a relation; compare it with something")
    symbols |= formula.free_symbols
    return [term]


def _name(item: Any, known: list[str]) -> str:
    if isinstance(item, str):
        name = canonical_name(item.strip())
    elif getattr(item, "is_Symbol", False):
        name = variable_name(item.name)
    else:
        raise InputError(f"an integer variable is a name or a symbol, not {type(item).__name__}")
    if name not in known:
        raise InputError(
            f"{name!r} is declared an integer but is no variable of the claim "
            f"(its variables: {', '.join(known) or 'none'})"
        )
    return name
