"""Puts a claim together from what a user passes: text, LaTeX, SymPy objects, or some of each."""

from collections.abc import Iterable, Mapping
from typing import Any

from symbounds.errors import InputError
from symbounds.kernel.terms import Claim, Term, apply, variable
from symbounds.notation.formulas import Ambiguous
from symbounds.notation.names import is_spelt_out, variable_name
from symbounds.notation.reading import Syntax, read_name
from symbounds.notation.symbolic import assumptions_of, from_sympy, require_distinct_names
from symbounds.notation.text import to_text


def read_claim(
    claim: Any, given: Any = (), integers: Any = (), syntax: Syntax | None = None
) -> Claim:
    """The claim that `claim` holds wherever `given` does and the names in `integers` are whole.

    `given` and `integers` are each one item or several. A symbol's own assumptions become givens.
    """
    given, integers, syntax = _several(given), _several(integers), syntax or Syntax()
    symbols = {item for item in integers if getattr(item, "is_Symbol", False)}
    parts = [_relations(claim, symbols, syntax, is_claim=True)]
    parts += [_given(item, symbols, syntax) for item in given]
    relations, givens = parts[0], [term for part in parts[1:] for term in part]
    require_distinct_names(symbols)
    typed = {
        name
        for item, part in zip([claim, *given], parts, strict=True)
        for term in part
        for name in (term.variables if isinstance(item, str) else ())
    }
    lost = any(
        not (part or isinstance(item, str)) for item, part in zip(given, parts[1:], strict=True)
    )
    _require_same_meaning(typed, symbols, lost_given=lost)
    for symbol in sorted(symbols, key=lambda symbol: symbol.name):
        givens += assumptions_of(symbol)
    known = Claim(tuple(relations), tuple(givens)).variables
    givens += [apply("integer", variable(_name(item, known))) for item in integers]
    return Claim(tuple(relations), tuple(dict.fromkeys(givens)))


def _require_same_meaning(typed: set[str], symbols: set[Any], lost_given: bool) -> None:
    """Refuse a mixture of text and SymPy in which a name may not mean what the user thinks."""
    labels = {variable_name(symbol.name): symbol.name for symbol in symbols}
    for name in sorted(typed):
        if name in labels and not is_spelt_out(labels[name]):
            raise InputError(f"the symbol {labels[name]!r} and the name {name!r} would be confused")
        if lost_given and name not in labels:
            raise InputError(
                "a given arrived as a bare True, because SymPy decided it from a symbol's "
                "assumptions; pass it as text"
            )


def _several(items: Any) -> list[Any]:
    if isinstance(items, Iterable) and not isinstance(items, str | bytes | Mapping):
        return list(items)
    return [] if items is None else [items]


def _given(item: Any, symbols: set[Any], syntax: Syntax) -> list[Term]:
    if not isinstance(item, str):
        import sympy

        if item is sympy.true:  # What `x > 0` becomes if x is a positive symbol.
            return []
    try:
        return _relations(item, symbols, syntax)
    except Ambiguous:
        raise
    except InputError as error:
        raise InputError(f"in a given: {error}") from None


def _relations(
    formula: Any, symbols: set[Any], syntax: Syntax, is_claim: bool = False
) -> list[Term]:
    """The relations of `formula`. Its SymPy symbols are added to `symbols`."""
    if isinstance(formula, str):
        return list(syntax.relations(formula, is_claim=is_claim))
    import sympy

    if isinstance(formula, sympy.And):
        return [term for part in formula.args for term in _relations(part, symbols, syntax)]
    term = from_sympy(formula)
    if not term.is_relation:
        raise InputError(f"{to_text(term)} is not a relation; compare it with something")
    symbols |= formula.free_symbols
    return [term]


def _name(item: Any, known: list[str]) -> str:
    if isinstance(item, str):
        name = read_name(item)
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
