"""The formulas of results, findings and counterexamples, as HTML for the templates."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

import sympy
from markupsafe import Markup

from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.checks.verdicts import StepCheck
from symbounds.calculus.editions import Result
from symbounds.calculus.formulas.classes import FunctionClass
from symbounds.calculus.formulas.printing import latex, text
from symbounds.display.report.mathml import as_code, typeset
from symbounds.display.report.prose import prose
from symbounds.errors import InputError
from symbounds.kernel.terms import Term
from symbounds.notation import parse_relations, parse_term, to_latex


def _joined(formulas: Iterable[Markup]) -> Markup:
    """With commas, and with each on one line if it fits."""
    items = list(formulas)
    item = Markup('<span class="item">{}{}</span>')
    return Markup(" ").join(item.format(f, "," * (n < len(items))) for n, f in enumerate(items, 1))


def formula(expression: sympy.Basic) -> Markup:
    return typeset(latex(expression))


def listed(expressions: Iterable[sympy.Basic]) -> Markup:
    return _joined(map(formula, expressions))


def worded(parts: Iterable[str | sympy.Basic]) -> Markup:
    return Markup().join(prose(p) if isinstance(p, str) else formula(p) for p in parts)


def _hypotheses(result: Result) -> Markup:
    """All that a result is given, with the ranges of its classes."""
    ranges = [
        typeset(rf"{latex(c)} \text{{ maps into }} [{', '.join(map(latex, c.range))}]")
        for c in sorted(result.entry.formulas.atoms(FunctionClass), key=text)
        if not all(end.is_infinite for end in c.range)
    ]
    return _joined([*ranges, *map(formula, result.entry.given)])


def statement(checked: ResultCheck) -> dict[str, Markup]:
    """The parts of a statement, by their labels."""
    result = checked.result
    parts = {"Given": _hypotheses(result)}
    if result.guarantee is None:
        parts["Statement"] = formula(result.statement)
    else:
        parts[result.kind.capitalize()] = formula(result.statement)
        parts["Guarantee"] = formula(result.guarantee)
    return {label: part for label, part in parts.items() if part}


def counterexample(step: StepCheck) -> Markup:
    witness = (step.fault[1].witness if step.fault else None) or {}
    values = sorted(witness.items(), key=lambda item: (not item[0].is_Symbol, text(item[0])))
    return _joined(typeset(f"{latex(name)} = {_value(value)}") for name, value in values)


def point(witness: Mapping[str, str]) -> Markup:
    """A paper's names may be whole expressions, which are shown as they were read."""
    return _joined(_assigned(name, value) for name, value in witness.items())


def _assigned(name: str, value: str) -> Markup:
    with suppress(InputError):
        if not _holds_superscripts_and_powers(name):
            return typeset(f"{_latex(parse_term(name))} = {_value(parse_term(value))}")
    return as_code(f"{name} = {value}")


def readings(texts: Iterable[str]) -> Markup:
    """Relations in the text syntax. Those with sums, means and the like are shown as they are."""
    return _joined(shown for relation in texts for shown in _reading(relation))


def _reading(relation: str) -> list[Markup]:
    if _holds_superscripts_and_powers(relation):
        return [as_code(relation)]
    try:
        if whole := re.fullmatch(r"integer\((.*)\)", relation):
            return [typeset(rf"{_latex(parse_term(whole[1]))} \in \mathbb{{Z}}")]
        return [typeset(_latex(term)) for term in parse_relations(relation)]
    except InputError:
        return [as_code(relation)]


def _holds_superscripts_and_powers(text: str) -> bool:
    """In a paper's reading `x^t` is a name, so `x^t**2` must not be parsed as a tower."""
    return "^" in text and "**" in text


def _latex(term: Term) -> str:
    """A paper's own `log` may have another base."""
    return re.sub(r"\\log(?![_a-z])", r"\\ln", to_latex(term))


def _value(term: Term) -> str:
    """A fraction stays on the line."""
    return re.sub(r"^(- )?\\frac\{(\d+)\}\{(\d+)\}$", r"\1\2/\3", _latex(term))
