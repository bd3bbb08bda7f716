"""Prints terms as LaTeX."""

import re
from collections.abc import Sequence

from symbounds.kernel.terms import Claim, Term, variable
from symbounds.notation.layout import Binding, chains, scientific, tidy
from symbounds.notation.names import FUNCTION_LETTERS, GREEK

_RELATIONS = {"<": "<", "<=": r"\le", "=": "=", "!=": r"\ne", ">=": r"\ge", ">": ">"}
_OPERATORS = {"log2": r"\log_2", "log10": r"\log_{10}", "atan": r"\arctan"}
# Operations that enclose their arguments, which therefore need no brackets.
_TEMPLATES = {
    "e": "e",
    "pi": r"\pi",
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "floor": r"\left\lfloor %s\right\rfloor",
    "ceil": r"\left\lceil %s\right\rceil",
    "binomial": r"\binom{%s}{%s}",
    "integer": r"%s \in \mathbb{Z}",
}


def to_latex(term: Term) -> str:
    return _latex(tidy(term))


def claim_to_latex(claim: Claim) -> str:
    statement = _relations(claim.relations, r" \text{ and } ")
    givens = _relations(claim.givens, r",\; ")
    return rf"{statement} \quad\text{{for }} {givens}" if givens else statement


def _relations(relations: Sequence[Term], separator: str) -> str:
    return separator.join(
        to_latex(first) + "".join(f" {_RELATIONS[r.op]} {to_latex(r.args[1])}" for r in rest)
        for first, *rest in chains(relations)
    )


def _latex(term: Term, place: Binding = Binding.SUM) -> str:
    latex, binding = _bare(term)
    return latex if binding >= place else rf"\left({latex}\right)"


def _bare(term: Term) -> tuple[str, Binding]:
    match term.op, term.args:
        case "number", _ if short := scientific(term.value):
            factor = "" if short[0] == "1" else rf"{short[0]} \cdot "
            return f"{factor}10^{{{short[1]}}}", Binding.PRODUCT
        case "number", _:
            return term.name, Binding.ATOM
        case "variable", _:
            return _name(term.name), Binding.ATOM
        case "+", (first, *rest):
            signed = (_latex(part) if part.op == "neg" else f"+ {_latex(part)}" for part in rest)
            return " ".join([_latex(first), *signed]), Binding.SUM
        case "neg", (inner,):
            return f"- {_latex(inner, Binding.PRODUCT)}", Binding.NEGATIVE
        case "*", factors:
            return _product(factors), Binding.PRODUCT
        case "/", (top, bottom):
            return rf"\frac{{{_latex(top)}}}{{{_latex(bottom)}}}", Binding.PRODUCT
        case "^", (base, exponent):
            return f"{_latex(base, Binding.ATOM)}^{{{_latex(exponent)}}}", Binding.POWER
        case "factorial", (inner,):
            return f"{_latex(inner, Binding.ATOM)}!", Binding.POWER
        case op, (left, right) if op in _RELATIONS:
            return f"{_latex(left)} {_RELATIONS[op]} {_latex(right)}", Binding.SUM
        case op, args if op in _TEMPLATES:
            return _TEMPLATES[op] % tuple(map(_latex, args)), Binding.ATOM
    operator = _OPERATORS.get(term.op, f"\\{term.op}")
    return rf"{operator}\left({', '.join(map(_latex, term.args))}\right)", Binding.POWER


def _product(factors: Sequence[Term]) -> str:
    parts = [_latex(factor, Binding.PRODUCT) for factor in factors]
    return parts[0] + "".join(
        rf" \cdot {part}" if _needs_dot(before, part) else f" {part}"
        for before, part in zip(factors, parts[1:], strict=False)
    )


def _needs_dot(before: Term, latex: str) -> bool:
    """Side by side, 2 and 3 would read as 23, 2 and 1/3 as a mixed number, f (x + y) as a call."""
    base = before.args[0] if before.op == "^" else before
    is_call = base.name.split("_")[0] in FUNCTION_LETTERS and latex.startswith(r"\left(")
    is_transpose = base.op == "variable" and before.args[1:] == (variable("T"),)
    return is_call or is_transpose or re.match(r"\d|\\frac\{\d+\}", latex) is not None


def _name(name: str) -> str:
    head, *indices = name.split("_")
    if not (head and all(indices)):
        return _word(name)
    if indices[:1] == ["hat"]:
        return rf"\hat{{{_word(head)}}}" + _subscript(indices[1:])
    return _word(head) + _subscript(indices)


def _subscript(indices: list[str]) -> str:
    return f"_{{{','.join(map(_word, indices))}}}" if indices else ""


def _word(word: str) -> str:
    if word in GREEK.values():
        return "\\" + word.replace("amda", "ambda")
    escaped = word.replace("_", r"\_")
    return escaped if len(word) == 1 or word.isdigit() else rf"\mathit{{{escaped}}}"
