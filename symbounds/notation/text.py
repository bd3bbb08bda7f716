"""Prints terms in the text syntax. Reading the text back gives the same value and domain."""

from collections.abc import Sequence

from symbounds.kernel.terms import RELATIONS, Claim, Term
from symbounds.notation.layout import Binding, chains, scientific, tidy


def to_text(term: Term) -> str:
    return _text(tidy(term))


def relations_to_text(relations: Sequence[Term]) -> list[str]:
    """One string for each chain among `relations`."""
    return [
        " ".join([to_text(first), *(f"{link.op} {to_text(link.args[1])}" for link in rest)])
        for first, *rest in chains(relations)
    ]


def formula_to_text(terms: Sequence[Term]) -> str:
    """One term, or some relations joined by `and`."""
    return " and ".join(relations_to_text(terms)) if terms[0].is_relation else to_text(terms[0])


def claim_to_text(claim: Claim) -> str:
    """The claim on one line, as in `log(x) <= x - 1 for x > 0`."""
    statement = " and ".join(relations_to_text(claim.relations))
    givens = ", ".join(relations_to_text(claim.givens))
    return f"{statement} for {givens}" if givens else statement


def _text(term: Term, place: Binding = Binding.SUM) -> str:
    text, binding = _bare(term)
    return text if binding >= place else f"({text})"


def _bare(term: Term) -> tuple[str, Binding]:
    match term.op, term.args:
        case "number", _ if short := scientific(term.value):
            return f"{short[0]}e{short[1]}", Binding.ATOM
        case op, ():
            return term.name or op, Binding.ATOM
        case "+", (first, *rest):
            signed = (
                f"- {_text(part.args[0], Binding.PRODUCT)}"
                if part.op == "neg"
                else f"+ {_text(part)}"
                for part in rest
            )
            return " ".join([_text(first), *signed]), Binding.SUM
        case "neg", (inner,):
            return f"-{_text(inner, Binding.PRODUCT)}", Binding.NEGATIVE
        case "*", factors:
            return "*".join(_text(factor, Binding.PRODUCT) for factor in factors), Binding.PRODUCT
        case "/", (top, bottom):
            return f"{_text(top, Binding.PRODUCT)}/{_text(bottom, Binding.POWER)}", Binding.PRODUCT
        case "^", (base, exponent):
            return f"{_text(base, Binding.ATOM)}**{_text(exponent, Binding.POWER)}", Binding.POWER
        case op, (left, right) if op in RELATIONS:
            return f"{_text(left)} {op} {_text(right)}", Binding.SUM
    return f"{term.op}({', '.join(map(_text, term.args))})", Binding.ATOM
