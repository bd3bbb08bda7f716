"""Reads the relations of a paper, once it is known how the paper uses each name."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

from symbounds.notation.formulas import Ambiguous, FormulaError, Habits, Node, parse_latex
from symbounds.papers.context import usage
from symbounds.papers.reading import lookalikes
from symbounds.papers.reading.evidence import Evidence
from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reading.reader import ORDER_OF_GROWTH, PaperReader
from symbounds.papers.reading.roles import Roles, counters
from symbounds.papers.reading.wording import show
from symbounds.papers.tex.document import Piece

UNREAD = "notation that is not read"
AMBIGUOUS = "more than one reading"
NOT_NUMERIC = "a relation between sets, limits or distributions"
_ROUGH = "an order of growth or an approximation"
EXACT = {"=": "=", ":=": "=", "=:": "=", "<": "<", ">": ">"}
EXACT |= {r"\le": "<=", r"\ge": ">=", r"\ne": "!="}
_EQUAL = ("=", ":=", "=:", r"\ne")
_WORDS = re.compile(r"^\\text(?:up|rm)?\{[A-Za-z ]+\}$")  # A whole side such as \text{test error}.
_COUNTING = re.compile(r"(\d+)\s*,(?:\s*(\d+)\s*,)?[\s\d,]*\\[lc]?dotsc?\s*,?\s*([^,]*)")
_LAW = re.compile(r"(?:\\mathcal ?\{?N\}?|N) ?(?:\\left)?\( ?(?:0|\\mu) ?,[^()]*\)")


class Unread(Exception):
    """`reason` is one of a few fixed phrases."""

    def __init__(self, reason: str, *notes: str) -> None:
        super().__init__(reason, *notes)
        self.reason, self.notes = reason, notes


@dataclass(frozen=True, eq=False)
class Setting:
    """What decides how a formula is read at one place."""

    habits: Habits
    roles: Roles


class Formulas:
    """Parses each formula once."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._parsed = cache(_parsed)
        self.side = lru_cache(maxsize=16)(self._side)  # Each side of a chain is in two links.
        self._require_numbers = lru_cache(maxsize=16)(self._check)

    def tree(self, latex: str) -> Node | None:
        node = self._parsed(latex)
        return node if isinstance(node, Node) else None

    def _side(self, latex: str, setting: Setting) -> list[Expr]:
        """What a side means; several things if it is a list. Raises Unread."""
        node = self._parsed(latex)
        if isinstance(node, FormulaError):
            raise Unread(UNREAD, node.reason)
        marks = {part.text for part in node.children if part.kind == "separator"}
        listed = node.kind == "list" and marks == {","}
        reader = PaperReader(latex, setting.habits, setting.roles)
        try:
            parts = node.operands if listed else (node,)
            return [reader.restored(reader.read(part)) for part in parts]
        except Ambiguous as error:
            raise Unread(AMBIGUOUS, _options(error, reader)) from None
        except FormulaError as error:
            if error.reason == ORDER_OF_GROWTH:
                raise Unread(_ROUGH) from None
            raise Unread(UNREAD, error.reason) from None

    def relations(self, latex: str, setting: Setting, strict: bool = False) -> list[Expr]:
        """The links of a chain, or the bounds that a membership sets. Raises FormulaError.

        Where authors differ on whether a set has 0, it has, unless `strict`.
        """
        reader = PaperReader(latex, setting.habits, setting.roles)
        try:
            terms = reader.relations(parse_latex(latex))
        except Ambiguous as error:
            if "is 0 in" not in error.reason or len(error.terms) > 2:
                raise FormulaError(latex, error.place, _options(error, reader)) from None
            terms = error.terms[strict]
        return [reader.restored(term) for term in terms]

    def without_zero(self, latex: str, setting: Setting) -> list[Expr]:
        """What else a membership says, to an author whose naturals start at 1."""
        if not re.search(r"\\mathbb|[ℕℤℝ]", latex):
            return []
        weak = self.relations(latex, setting)
        return [found for found in self.relations(latex, setting, True) if found not in weak]

    def link(self, left: str, sign: str, right: str, setting: Setting) -> list[Expr]:
        """Raises Unread."""
        if sign == r"\in":
            try:
                return self.relations(rf"{left} \in {right}", setting)
            except FormulaError:
                raise Unread(NOT_NUMERIC) from None
        if sign not in EXACT:
            rough = re.search(r"sim\B|[a-z]sim|approx|asymp|\\ll|\\gg|propto", sign)
            if rough:
                raise Unread(_ROUGH)
            raise Unread(NOT_NUMERIC)
        if not (left and right):
            raise Unread("a side is missing")
        if (sign in ("<", r"\le") and right in (r"\infty", r"+\infty")) or _LAW.fullmatch(right):
            raise Unread(NOT_NUMERIC)
        if all(epsilon in left + right for epsilon in (r"\epsilon", r"\varepsilon")):
            raise Unread(UNREAD, r"\epsilon and \varepsilon may be one name or two")
        lefts, rights = self.side(left, setting), self.side(right, setting)
        for side in (left, right):
            self._require_numbers(side, setting, sign not in _EQUAL)
        return [make(EXACT[sign], a, b) for a in lefts for b in rights]

    def _check(self, latex: str, setting: Setting, is_number: bool) -> None:
        """Raises Unread if the rules for real numbers may be false of a side."""
        for side in self.side(latex, setting):
            if _is_complex(side, setting.roles):
                raise Unread(UNREAD, "it may be about numbers that are not real")
            if lookalikes.is_function_of_a_matrix(side, setting.roles):
                raise Unread(UNREAD, "it may have the exponential or logarithm of a matrix")
            for name in lookalikes.sets_in_arithmetic(side, setting.roles, is_number):
                advice = 'if it is a number, say so by a "given" directive'
                raise Unread(NOT_NUMERIC, f"{show(name)} may be a set; {advice}")

    def counted(self, left: str, right: str, setting: Setting) -> list[Expr]:
        r"""The bounds that `t = 1, \dots, T` sets, if that is what it is."""
        match = _COUNTING.fullmatch(right)
        if (
            match is None
            or match[3].strip() == "1"
            or (match[2] and int(match[2]) != int(match[1]) + 1)
        ):
            return []
        last = f" \\le {match[3]}" if match[3] else ""
        with suppress(FormulaError, Unread):
            whole = [make("integer", name) for name in self.side(left, setting)]
            return self.relations(f"{match[1]} \\le {left}{last}", setting) + whole
        return []

    def observe(self, piece: Piece, place: int) -> None:
        """Record what a piece and the words beside it show of its names."""
        for name, role in usage.shown(piece, self.tree):
            self.evidence.add(name, role, place)

    def observe_counters(self, piece: Piece, place: int) -> None:
        """Record the letters that count steps. This needs all else to have been observed."""
        trees = (self.tree(side) for clause in piece.clauses for side in clause.sides)
        for tree in filter(None, trees):
            for letter in counters(tree, Roles(self.evidence, place)):
                self.evidence.add(letter, "counter", place)


def _options(error: Ambiguous, reader: PaperReader) -> str:
    readings = [" and ".join(show(reader.restored(t)) for t in terms) for terms in error.terms]
    habits = [f' (habit "{", ".join(names)}")' if names else "" for names in error.habits]
    return f"it may be {' or '.join(map(str.__add__, readings, habits))}"


def _parsed(latex: str) -> Node | FormulaError:
    try:
        return parse_latex(_WORDS.sub(lambda words: words[0].replace(" ", ""), latex))
    except FormulaError as error:
        return error


def _is_complex(side: Expr, roles: Roles) -> bool:
    """Whether it has a name that was declared so, or e to the power of a multiple of i."""
    parts = side.operands()
    if any(part.op == "name" and roles.shows(part.stem, "complex") for part in parts):
        return True
    if "i" in roles.scalars or "i" not in [part.text for part in parts] or "i" not in side.letters:
        return False
    if roles.shows("i", "imaginary") and any(q.text == "i" for q in side.quantities()):
        return True
    powers = (p for p in parts if p.op == "exp" or (p.op == "^" and p.args[0].op == "e"))
    products = (part for power in powers for part in power.args[-1].operands() if part.op == "*")
    return any(arg.is_letter and arg.text == "i" for part in products for arg in part.args[:-1])
