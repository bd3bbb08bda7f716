"""Converts SymPy objects to terms and back. Text never passes through SymPy."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from flint import fmpq

from symbounds.errors import InputError
from symbounds.kernel.terms import RELATIONS, Rejected, Term, apply, fold, number, variable
from symbounds.notation.limits import MAX_DEPTH, MAX_DIGITS, MAX_EXPONENT, MAX_LENGTH
from symbounds.notation.names import variable_name

_MAX_BITS = (MAX_DIGITS + MAX_EXPONENT) * 10 // 3
# A symbol's sign, strongest first, as a relation to 0.
_SIGNS = {
    "zero": "=",
    "extended_positive": ">",
    "extended_negative": "<",
    "extended_nonnegative": ">=",
    "extended_nonpositive": "<=",
    "extended_nonzero": "!=",
}
# The name of each operation's class in SymPy.
_CLASSES = {op: op for op in ("log", "exp", "floor", "factorial", "binomial")}
_CLASSES |= {op: op for op in ("sinh", "cosh", "tanh", "sin", "cos", "atan")}
_CLASSES |= {"abs": "Abs", "ceil": "ceiling", "min": "Min", "max": "Max"}
_CLASSES |= {"+": "Add", "*": "Mul", "^": "Pow"}
_CLASSES |= {"<": "Lt", "<=": "Le", "=": "Eq", "!=": "Ne", ">=": "Ge", ">": "Gt"}


def from_sympy(expression: Any) -> Term:
    """The term of a SymPy expression or relation. Its symbols' assumptions are not part of it."""
    import sympy

    operations = {getattr(sympy, name): op for op, name in _CLASSES.items()}
    symbols, nodes = set(), 0

    def convert(node: Any, depth: int) -> Term:
        nonlocal nodes
        nodes += 1
        if depth > MAX_DEPTH:
            raise InputError(f"the expression is nested more than {MAX_DEPTH} deep")
        if nodes > MAX_LENGTH:
            raise InputError(f"the expression has more than {MAX_LENGTH:,} parts")
        if isinstance(node, sympy.Symbol):
            symbols.add(node)
            return variable(variable_name(node.name))
        if isinstance(node, sympy.Rational):
            if max(abs(node.p), node.q).bit_length() > _MAX_BITS:
                raise InputError("a number is too long; pass text, where 10**n stays a power")
            return number(fmpq(node.p, node.q))
        if node is sympy.E or node is sympy.pi:
            return apply("e" if node is sympy.E else "pi")
        if type(node) not in operations:
            raise InputError(_why_not(node))
        op, args = operations[type(node)], [convert(arg, depth + 1) for arg in node.args]
        if op == "log" and len(args) == 2:
            return apply("log", args[0]) / apply("log", args[1])
        if op == "+":  # SymPy keeps 1 - x + y as (1, y, -x), and x - 1 as (-1, x).
            args.sort(key=_is_negative)
        return fold(op, args) if op in ("+", "*") else apply(op, *args)

    try:
        term = convert(expression, 0)
    except Rejected as error:
        raise InputError(str(error)) from None
    require_distinct_names(symbols)
    return term


def _is_negative(term: Term) -> bool:
    first = term.args[0] if term.op == "*" else term
    return first.op == "number" and first.value < 0


def _why_not(node: Any) -> str:
    import sympy

    if isinstance(node, bool) or node is sympy.true or node is sympy.false:
        return (
            f"the relation was evaluated to {node} before it arrived; "
            "pass it as text, or use Eq and Ne in place of == and !="
        )
    if isinstance(node, float | sympy.Float):
        return f"the Float {float(node)} is not exact; use Rational('{float(node)}'), or pass text"
    if not isinstance(node, sympy.Basic):
        return f"expected text or a SymPy object, not {type(node).__name__}"
    if node in (sympy.oo, -sympy.oo, sympy.zoo, sympy.nan, sympy.I):
        return f"{node} is not a real number; if SymPy produced it, pass the claim as text"
    return f"{type(node).__name__} is not supported; the operations are {' '.join(_CLASSES)}"


def require_distinct_names(symbols: Iterable[Any]) -> None:
    """Refuse different symbols that would become one variable."""
    seen: dict[str, Any] = {}
    for symbol in symbols:
        name = variable_name(symbol.name)
        if seen.setdefault(name, symbol) != symbol:
            raise InputError(
                f"two different symbols are both read as {name} (to SymPy, symbols with "
                "different assumptions differ); use one of them throughout, or rename one"
            )


def assumptions_of(symbol: Any) -> list[Term]:
    """The givens that say what a SymPy symbol assumes."""
    import sympy

    x, assumed = variable(variable_name(symbol.name)), symbol.assumptions0
    if assumed.get("zero") is False:
        assumed["extended_nonzero"] = True
    facts = {sign: apply(op, x, 0) for sign, op in _SIGNS.items() if assumed.get(sign)}
    facts = dict(list(facts.items())[:1])
    for kind, whole in {"integer": x, "even": x / 2, "odd": (x - 1) / 2}.items():
        if assumed.get(kind):
            facts[kind] = apply("integer", whole)
    # Dropping an assumption such as `prime` would admit counterexamples that are none.
    implied = sympy.Dummy(real=True, **dict.fromkeys(facts, True)).assumptions0
    if lost := sorted(assumed.items() - implied.items()):
        listed = ", ".join(f"{key}={value}" for key, value in lost)
        raise InputError(f"{symbol} assumes {listed}; only signs and whole numbers can be givens")
    return list(facts.values())


def to_sympy(term: Term, symbols: Mapping[str, Any] | None = None) -> Any:
    """The SymPy form of `term`, with `symbols[name]` or else a plain symbol for each variable.

    SymPy rewrites the sides as it builds them, so the result may propose but never decide.
    """
    import sympy

    args = [to_sympy(arg, symbols) for arg in term.args]
    match term.op:
        case "number":
            return sympy.Rational(int(term.value.p), int(term.value.q))
        case "variable":
            return (symbols or {}).get(term.name, sympy.Symbol(term.name))
        case "e" | "pi":
            return sympy.E if term.op == "e" else sympy.pi
        case "neg":
            return -args[0]
        case "/":
            return args[0] / args[1]
        case "sqrt":
            return sympy.sqrt(args[0])
        case "log2" | "log10":
            return sympy.log(args[0]) / sympy.log(int(term.op.removeprefix("log")))
        case "integer":
            return sympy.Contains(args[0], sympy.Integers, evaluate=False)
        case op if op in RELATIONS:
            return getattr(sympy, _CLASSES[op])(*args, evaluate=False)
    return getattr(sympy, _CLASSES[term.op])(*args)
