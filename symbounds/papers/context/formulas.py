"""Reads the relations of a paper, once it is known how the paper uses each name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from symbounds.notation.formulas import Ambiguous, FormulaError, Habits, Node, head_of, parse_latex
from symbounds.papers.context import nouns
from symbounds.papers.reading import lookalikes
from symbounds.papers.reading.evidence import Evidence
from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reading.names import spelt
from symbounds.papers.reading.reader import ORDER_OF_GROWTH, PaperReader
from symbounds.papers.reading.roles import Roles, counters, family, is_name, uses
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
_OF_SETS = (r"\subset", r"\subseteq", r"\supset", r"\supseteq", r"\subsetneq")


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
        if sign in ("<", r"\le") and right in (r"\infty", r"+\infty"):
            raise Unread(NOT_NUMERIC)
        lefts, rights = self.side(left, setting), self.side(right, setting)
        if any(_is_complex(side, setting.roles) for side in (*lefts, *rights)):
            raise Unread(UNREAD, "it may be about complex numbers")
        for side in (*lefts, *rights):
            if lookalikes.is_function_of_a_matrix(side, setting.roles):
                raise Unread(UNREAD, "it may have the exponential or logarithm of a matrix")
            for name in lookalikes.sets_in_arithmetic(side, setting.roles, sign not in _EQUAL):
                advice = 'if it is a number, say so by a "given" directive'
                raise Unread(NOT_NUMERIC, f"{show(name)} may be a set; {advice}")
        return [make(EXACT[sign], a, b) for a in lefts for b in rights]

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
        for name, role in self._shown(piece):
            self.evidence.add(name, role, place)

    def observe_counters(self, piece: Piece, place: int) -> None:
        """Record the letters that count steps. This needs all else to have been observed."""
        trees = (self.tree(side) for clause in piece.clauses for side in clause.sides)
        for tree in filter(None, trees):
            for letter in counters(tree, Roles(self.evidence, place)):
                self.evidence.add(letter, "counter", place)

    def _shown(self, piece: Piece) -> Iterator[tuple[str, str]]:
        for index, clause in enumerate(piece.clauses):
            trees = [self.tree(side) for side in clause.sides]
            for tree in filter(None, trees):
                yield from uses(tree)
                yield from _evident(tree)
            for at, sign in enumerate(clause.signs):
                for name in _names(trees[at]):
                    yield from _declared(name, sign.latex, trees[at + 1])
                if sign.latex in (r"\in", *_OF_SETS):
                    sets = _names(trees[at + 1]) + _names(trees[at]) * (sign.latex != r"\in")
                    yield from ((stem_of(name), "set") for name in sets)
                if sign.latex in ("<", ">", r"\le", r"\ge"):
                    for name in _names(trees[at]) + _names(trees[at + 1]):
                        yield from ((family(name), "factor"), (stem_of(name), "scalar"))
            maps = any(sign.latex in (r"\to", r"\mapsto") for sign in clause.signs)
            if index and clause.lead == ":" and maps:
                names = _names(self.tree(piece.clauses[index - 1].sides[-1]))
                yield from ((family(name), "function") for name in names)
        if piece.clauses and not piece.display and (role := nouns.role_of(piece)):
            for name in _names(self.tree(piece.clauses[0].sides[0])):
                yield family(name) if role in ("function", "mapping") else stem_of(name), role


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
    parts = list(side.operands())
    if any(part.op == "name" and roles.shows(part.stem, "complex") for part in parts):
        return True
    if "i" in roles.scalars or "i" not in [part.text for part in parts] or "i" not in side.letters:
        return False
    if roles.shows("i", "imaginary") and any(q.text == "i" for q in side.quantities()):
        return True
    powers = (p for p in parts if p.op == "exp" or (p.op == "^" and p.args[0].op == "e"))
    products = (part for power in powers for part in power.args[-1].operands() if part.op == "*")
    return any(arg.is_letter and arg.text == "i" for part in products for arg in part.args[:-1])


def _names(node: Node | None) -> list[Node]:
    parts = [] if node is None else node.operands if node.kind == "list" else [node]
    return [part for part in parts if is_name(part)]


def stem_of(name: Node) -> str:
    return spelt(name, lambda _: Expr("raw")).stem


def _evident(tree: Node) -> Iterator[tuple[str, str]]:
    has_pi = any(part.text == "pi" for part in tree.walk())
    for node in tree.walk():
        if not node.children:
            continue
        if has_pi and lookalikes.pi_as_a_name(node):
            yield "pi", "name"
        if (
            node.kind == "sum"
            and node.children[0].text == "1"
            and node.children[2].kind == "letter"
        ):
            yield node.children[2].text, "scalar"
        if node.kind == "sum" and node.children[1].is_a("sign", "cup", "cap", "setminus"):
            yield from ((stem_of(part), "set") for part in node.operands if is_name(part))
        if node.is_a("font", "mathbf") or node.is_a("accent", "vec"):
            if is_name(node):
                yield stem_of(node), "tensor"
            elif head_of(node).kind == "number":
                yield node.key, "vector"
        elif node.kind == "script" and node.children[0].is_a("font", "mathbf") and is_name(node):
            yield stem_of(node).partition("^")[0], "tensor"
        elif node.kind == "sum" and any(map(_is_identity, node.operands)):
            capitals = (part for part in tree.walk() if is_name(part) and part.kind != "font")
            yield from ((stem_of(part), "operator") for part in capitals if _is_capital(part))
        elif node.kind == "product":
            layers = (pair for pair in pairwise(node.children) if _are_layers(*pair))
            yield from ((stem_of(name), "operator") for pair in layers for name in pair)
            pairs = (pair for pair in pairwise(node.children) if _are_adjoint(*pair))
            yield from ((stem_of(name), "matrix") for pair in pairs for name in pair)
        elif node.kind == "chain" and node.children[1].text == "sim":
            yield from ((stem_of(name), "random") for name in _names(node.children[0]))
        elif node.kind in ("frac", "root"):
            inner = node.children[node.kind == "frac"]
            parts = inner.operands if inner.kind == "product" else (inner,)
            yield from ((part.text, "scalar") for part in parts if part.kind == "letter")
        elif node.kind == "script" and node.children[0].is_a("function", "sum", "prod"):
            top = node.children[2]
            ends = top.operands if top.kind == "sum" else (top,)
            yield from ((end.text, "scalar") for end in ends if end.kind == "letter")


def _is_identity(term: Node) -> bool:
    """As in `I - A` and `A + \\lambda I`."""
    last = term.children[-1] if term.kind == "product" else term
    return last.key in ("I", "I_{d}", "I_{n}", "I_{p}")


def _is_capital(name: Node) -> bool:
    return head_of(name).kind == "letter" and head_of(name).text[0].isupper()


def _are_layers(first: Node, second: Node) -> bool:
    """As in `W_2 W_1`."""
    return first != second and family(first) == family(second) in ("W_", "U_", "V_", "A_", "Q_")


def _are_adjoint(first: Node, second: Node) -> bool:
    """Whether two factors are a capital and its transpose or inverse, as in X'X and UU^*."""
    if not (is_name(first) and head_of(first).text[0].isupper()):
        return False
    marks = ("^{*}", r"^{\dagger}")
    marked = first.key in (second.key + mark for mark in ("'", *marks))
    return marked or second.key in (first.key + mark for mark in marks)


def _is_arithmetic_on_names(node: Node) -> bool:
    """As `y - \\hat y` is, and a series or a limit that gives e is not."""
    kinds = {part.kind for part in node.walk() if part.text not in ("e", "pi")}
    return "letter" in kinds and kinds.isdisjoint(("function", "symbol"))


def _declared(name: Node, sign: str, other: Node | None) -> Iterator[tuple[str, str]]:
    stem = stem_of(name)
    valued = sign == "=" and other is not None and _is_arithmetic_on_names(other)
    if stem in ("e", "pi") and (valued or sign in (r"\in", ":=", r"\sim")):
        yield stem, "variable"
    if other is not None and other.key == r"\sqrt{-1}":
        yield stem, "complex"
    if sign == r"\sim":
        yield stem, "random"
    elif sign in (r"\succeq", r"\preceq", r"\succ", r"\prec"):
        yield stem, "matrix"
    elif sign in ("=", ":=") and other and other.is_a("bracket", "{}"):
        yield stem, "set"
    elif sign == "=" and other and other.kind == "environment" and "matrix" in other.text:
        yield stem, "tensor"
    elif sign == r"\in" and other:
        base, _, sup = other.children if other.kind == "script" else (other, other, None)
        is_numbers = base.is_a("font", "mathbb") and head_of(base).text in tuple("RZNCS")
        if base.kind != "bracket" and not is_numbers:
            return
        if is_numbers and head_of(base).text == "C":
            yield stem, "complex"
        if sup is None or sup.key in ("", "+"):
            yield stem, "scalar"
        else:
            yield stem, "matrix" if any(part.is_a("sign", "*") for part in sup.walk()) else "vector"
