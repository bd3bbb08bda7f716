"""Reads what a user types: as text if it is valid text, and otherwise as LaTeX."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from symbounds.displayed import Typeset
from symbounds.errors import InputError
from symbounds.kernel.terms import Term
from symbounds.notation import mistakes
from symbounds.notation.formulas import (
    Ambiguous,
    FormulaError,
    Habits,
    Node,
    Reader,
    name_of,
    parse_latex,
)
from symbounds.notation.formulas.scanning import COMMANDS
from symbounds.notation.formulas.words import is_product
from symbounds.notation.names import GREEK, canonical_name
from symbounds.notation.parsing import parse_formula
from symbounds.notation.text import formula_to_text

_NEVER_TEXT = re.compile(r"[\\${}[|√⌈⌊∈∑∏∫]|!(?!=)")
_AS_IN_TEXT = Habits.of("power outside")
_ESCAPES = dict(zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True))
_LAST_COMMENT = re.compile(r"(?<!\\)%[^\n]*\s*\Z")


@dataclass(frozen=True, repr=False)
class Reading(Typeset):
    """How a formula is read: one term, or some relations."""

    terms: tuple[Term, ...]
    syntax: str  # "text" or "latex"

    @property
    def text(self) -> str:
        return formula_to_text(self.terms)

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "syntax": self.syntax}

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Reading({self.text!r})"


def read(formula: str, *, latex: bool = False, habits: str | Iterable[str] = ()) -> Reading:
    """Read a formula, in text or LaTeX, and return its Reading. Raises Ambiguous if it has several.

    latex: read it as LaTeX even if it is valid text, so that `xy` is a product.
    habits: phrases that settle ambiguous forms, such as "slash wide" or "log base 2".

    >>> read(r"\\frac12 \\ln^2 n").text
    'log(n)**2/2'
    """
    if not isinstance(formula, str):
        raise InputError(f"a formula is text or LaTeX, not {type(formula).__name__}")
    reading = Syntax(latex, habits).read(formula)
    if not reading.terms:
        raise InputError("the formula holds of every real number, and has no form as text")
    return reading


def read_name(typed: str) -> str:
    """The variable that `K_1`, `ε` or `\\hat p` names."""
    name = canonical_name(typed.strip())
    if not name.isidentifier():
        with suppress(FormulaError):
            return name_of(parse_latex(typed)) or name
    return name


class Syntax:
    """Reads the formulas of one question, and sees that a name means the same in all of them."""

    def __init__(self, latex: bool = False, habits: str | Iterable[str] = ()) -> None:
        self.latex, self.habits = latex, Habits.of(habits)
        self._fonts: dict[str, str] = {}
        self._names: dict[str, set[str]] = {"text": set(), "latex": set()}

    def term(self, source: str) -> Term:
        terms = self.read(source).terms
        if not terms or terms[0].is_relation:
            raise InputError("a term is expected, not a relation")
        return terms[0]

    def relations(self, source: str, *, is_claim: bool = False) -> tuple[Term, ...]:
        terms = self.read(source, is_claim=is_claim).terms
        if (is_claim and not terms) or (terms and not terms[0].is_relation):
            raise mistakes.point_at(source, len(source), mistakes.NO_RELATION)
        return terms

    def read(self, source: str, *, is_claim: bool = False) -> Reading:
        _require_backslashes(source)
        reading = self._either(source, is_claim)
        self._names[reading.syntax].update(*(term.variables for term in reading.terms))
        self._require_same_names()
        return reading

    def _either(self, source: str, is_claim: bool) -> Reading:
        if self.latex:
            return self._latex(source, is_claim)
        try:
            terms = parse_formula(source)
        except InputError as error:
            if _is_meant_as_text(source):
                raise
            mistake = error
        else:
            _require_no_lost_exponent(source)
            return Reading(terms, "text")
        try:
            return self._latex(source, is_claim)
        except FormulaError as error:
            raise (error if _is_about_latex(error) else mistake) from None

    def _latex(self, source: str, is_claim: bool) -> Reading:
        tree, reader = parse_latex(source), Reader(source, self.habits)
        if comment := _LAST_COMMENT.search(source):
            raise FormulaError(source, comment.start(), "% would hide the rest of the formula")
        reader.fonts = self._fonts
        if not _states_relations(tree):
            return Reading((reader.read(tree),), "latex")
        relations = reader.relations(tree)
        if is_claim:
            _require_no_conditions(reader, tree)
        return Reading(relations, "latex")

    def _require_same_names(self) -> None:
        """`xy` is one name in text and a product in LaTeX, so a mixture could mislead."""
        in_text, in_latex = self._names["text"], self._names["latex"]
        for name in sorted(in_text - in_latex - set(GREEK.values())) if in_latex else ():
            if is_product(name) and set(name) <= in_text | in_latex | {"e"}:
                raise InputError(
                    f"{name} is one name as text, but a product as LaTeX, and both are in use; "
                    f"write {'*'.join(name)}, or pass --latex"
                )


def _require_backslashes(source: str) -> None:
    r"""Python and JSON turn the start of "\frac" or "\theta" into a control character."""
    for match in re.finditer("([\a\b\f\n\r\t\v])([A-Za-z]+)", source):
        if (command := "\\" + _ESCAPES[match[1]] + match[2]) in COMMANDS:
            advice = "double each backslash in JSON, and use a raw string in Python"
            raise mistakes.point_at(source, match.start(), f"{command} was mangled; {advice}")


def _require_no_lost_exponent(source: str) -> None:
    """A PDF's `1 − x ≤ e−x` is valid text, but only by accident."""
    if not re.search(r"\S ?−\S", source) or re.search(r"\de−\d", source):  # as in 2e−3
        return
    try:
        tree, reader = parse_latex(source), Reader(source, _AS_IN_TEXT)
        reader.relations(tree) if _states_relations(tree) else reader.read(tree)
    except FormulaError as error:
        if isinstance(error, Ambiguous) and source[error.place] == "−":
            raise


def _is_meant_as_text(source: str) -> bool:
    """Whether faulty text has a name that LaTeX would take apart, as in `sqr(x + 1)`."""
    if _NEVER_TEXT.search(source):
        return False
    has_stars = re.search(r"(?<!\^)\*", source) is not None
    return any(
        is_product(run) and (has_stars or run in GREEK.values() or (call and len(run) > 2))
        for run, call in re.findall(r"([A-Za-z]+)(\(?)", source)
    )


def _is_about_latex(error: FormulaError) -> bool:
    """Whether this says more than the text reader's complaint about the same formula."""
    is_marked = _NEVER_TEXT.search(error.source) is not None
    return is_marked or isinstance(error, Ambiguous) or "givens" in error.reason


def _states_relations(tree: Node) -> bool:
    while tree.kind == "group" or tree.is_a("bracket", "()"):
        tree = tree.children[0]
    return tree.kind in ("chain", "list") and any(part.kind == "chain" for part in tree.walk())


def _require_no_conditions(reader: Reader, tree: Node) -> None:
    """In `x^2 \\ge x, \\quad x \\ge 1` the second relation may be a condition or a claim."""
    chains = [part for part in tree.walk() if part.kind == "chain"]
    joins = [part for part in tree.walk() if part.is_a("separator", "text:and")]
    if len(chains) > len(joins) + 1:
        advice = r"state conditions as givens, and join claims with \text{ and }"
        raise reader.refuse(chains[1], f"this may be a condition or a second claim; {advice}")
