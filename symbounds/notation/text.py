"""Prints terms in the text syntax. Reading the text back gives the same value and domain."""

from collections.abc import Callable, Sequence
from typing import Protocol, Self, TypeVar

from symbounds.kernel.terms import RELATIONS, Claim, Term
from symbounds.notation.layout import Binding, chains, scientific, tidy


class _Operation(Protocol):
    """A term, or an expression of a paper."""

    @property
    def op(self) -> str: ...
    @property
    def args(self) -> Sequence[Self]: ...


Tree = TypeVar("Tree", bound=_Operation)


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


def infix(
    op: str, args: Sequence[Tree], show: Callable[[Tree, Binding], str]
) -> tuple[str, Binding] | None:
    """An operation that is written with a sign, if `op` is one. `show` prints an operand."""
    match op, args:
        case "+", (first, *rest):
            signed = (
                f"- {show(part.args[0], Binding.PRODUCT)}"
                if part.op == "neg"
                else f"+ {show(part, Binding.SUM)}"
                for part in rest
            )
            return " ".join([show(first, Binding.SUM), *signed]), Binding.SUM
        case "neg", (inner,):
            return f"-{show(inner, Binding.PRODUCT)}", Binding.NEGATIVE
        case "*", factors:
            return "*".join(show(factor, Binding.PRODUCT) for factor in factors), Binding.PRODUCT
        case "/", (top, bottom):
            return f"{show(top, Binding.PRODUCT)}/{show(bottom, Binding.POWER)}", Binding.PRODUCT
        case "^", (base, exponent):
            return f"{show(base, Binding.ATOM)}**{show(exponent, Binding.POWER)}", Binding.POWER
        case _, (left, right) if op in RELATIONS:
            return f"{show(left, Binding.SUM)} {op} {show(right, Binding.SUM)}", Binding.SUM
    return None


def _text(term: Term, place: Binding = Binding.SUM) -> str:
    text, binding = infix(term.op, term.args, _text) or (_atom(term), Binding.ATOM)
    return text if binding >= place else f"({text})"


def _atom(term: Term) -> str:
    if term.op == "number" and (short := scientific(term.value)):
        return f"{short[0]}e{short[1]}"
    return f"{term.op}({', '.join(map(_text, term.args))})" if term.args else term.name or term.op
