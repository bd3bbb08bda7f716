"""Tells claims from definitions, premises, ranges and goals."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from symbounds.notation.formulas import Node
from symbounds.papers.context import cues, hedges
from symbounds.papers.context.cues import Cue
from symbounds.papers.context.formulas import NOT_NUMERIC, Formulas, Setting, Unread
from symbounds.papers.reading.expressions import Entangled, Expr, make
from symbounds.papers.reading.names import letters_in
from symbounds.papers.reading.roles import bracket_of, is_name
from symbounds.papers.tex.document import Clause, Piece, Sign

DEFINING_SCOPES = ("definition", "notation", "algorithm", "algorithmic", "defn", "def")
ASSUMING_SCOPES = ("assumption", "assumptions", "condition", "hypothesis", "setting")
_DECLARING = (r"\in", r"\notin", r"\not\in", r"\sim", r"\subset", r"\subseteq", r"\mapsto")
_QUALIFIED = re.compile(r"\\text\w*\{\s*(?:integers?|real|even|odd|all)\s*\}")
_MEANS = re.compile(r"\\mathbb\{[EP]\}|\\Pr|\\mathrm\{(?:E|Var|Cov)\}")
_DERIVING = ("then", "thus", "hence", "therefore", "so", "implies", "follows", "since", "because")


@dataclass(eq=False)
class Statement:
    """One link of a chain, or one formula without a relation that introduces a name."""

    piece: Piece
    place: int  # the index of the piece
    clause: Clause
    link: int
    sides: tuple[str, str]
    kind: str  # "claim", "definition", "premise", "range", "goal", "declaration" or "mention"
    cue: Cue
    trailing: bool = False  # It qualifies the other clauses of its formula.
    relations: list[Expr] = field(default_factory=list)
    overall: list[Expr] = field(default_factory=list)  # what follows from it and its chain
    unread: Unread | None = None
    subject: Node | None = None  # the name or application that it equates to something
    letters: frozenset[str] = frozenset()

    @property
    def sign(self) -> Sign:
        return self.clause.signs[self.link]

    @property
    def is_value(self) -> bool:
        """Whether it equates a name with a number."""
        valued = self.subject is not None and len(self.relations) == 1
        return (
            valued
            and self.relations[0].args[0].op == "name"
            and not self.relations[0].args[1].letters
        )

    @property
    def source(self) -> str:
        return f"{self.sides[0]} {self.sign.latex} {self.sides[1]}".strip()


class Classifier:
    """Goes through a paper's pieces in order."""

    def __init__(self, formulas: Formulas) -> None:
        self.formulas = formulas
        self._seen: set[tuple[tuple[int, ...], str]] = set()  # subjects, by chapter
        self._last: tuple[Piece, str] | None = None  # the last display, and its last side

    def statements(self, piece: Piece, place: int, setting: Setting) -> Iterator[Statement]:
        cue = self._opening(piece)
        for index, clause in enumerate(piece.clauses):
            cue, trailing = self._of_clause(piece, index, cue)
            if not clause.signs and not piece.display and clause.sides:
                mention = Statement(piece, place, clause, 0, (clause.sides[0], ""), "mention", cue)
                mention.subject = self._subject(clause.sides[0])
                yield mention
            first = ""
            for link, sign in enumerate(clause.signs):
                sides = clause.sides[link] or self._continued(piece, index), clause.sides[link + 1]
                found = Statement(piece, place, clause, link, sides, "", cue, trailing)
                if sign.latex in ("=", ":=", "=:") and (link == 0 or sign.latex != "="):
                    found.subject = self._subject(self._defined_side(found))
                found.kind = self._kind(found, first)
                first = first or found.kind
                self._read(found, setting)
                if found.subject:
                    self._seen.add((piece.section[:1], found.subject.key))
                yield found
            if piece.display and clause.sides and not trailing:
                self._last = piece, clause.sides[-1]

    def _continued(self, piece: Piece, index: int) -> str:
        """A display that starts with a sign goes on from the display before."""
        if self._last is None or not piece.display or index:
            return ""
        last, side = self._last
        return side if last.scopes == piece.scopes and piece.sentence - last.sentence <= 2 else ""

    def _opening(self, piece: Piece) -> Cue:
        names = {scope.name for scope in piece.scopes}
        cue = cues.governing(piece.before, piece.after, piece.display)
        if piece.annotated:
            return Cue("claim", direct=True)
        if cue.kind in ("", "claim") and cue.words not in ("note", "thus", "hence", "therefore"):
            if names.intersection(DEFINING_SCOPES):
                return Cue("definition", direct=True)
            if names.intersection(ASSUMING_SCOPES):
                return Cue("premise", direct=True)
        return cue

    def _of_clause(self, piece: Piece, index: int, cue: Cue) -> tuple[Cue, bool]:
        clause, following = piece.clauses[index], piece.clauses[index + 1 : index + 2]
        lead = cues.of_lead(clause.lead)
        if lead == "consequence":
            return Cue("claim", "implies", True), False
        if following and cues.of_lead(following[0].lead) == "consequence":
            return Cue("case", "implies", True), True
        if lead:
            words = "every" if re.search(r"forall|all|any|every|each", clause.lead) else "lead"
            return Cue(lead, words, True), lead not in ("claim", "announcement", "goal")
        if index == 0:
            return cue, False
        if any(cues.opens_constraints(earlier.lead) for earlier in piece.clauses[:index]):
            return Cue("premise", "lead", True), True
        if cue.words in ("lead", "every") and clause.row == piece.clauses[index - 1].row:
            return cue, True
        if piece.display and clause.row == piece.clauses[index - 1].row:
            if self._is_range(clause) or self._limits(clause, piece.clauses[0]):
                return Cue("range", "lead", True), True
            if self._explains(clause, piece.clauses[0]) and not piece.annotated:
                return Cue("definition", "lead", True), True
        return self._opening(piece), False

    def _is_range(self, clause: Clause) -> bool:
        """As `t \\ge 0` or `i = 1, \\dots, n` is, after a formula."""
        trees = [self.formulas.tree(side) for side in clause.sides]
        if any(sign.latex in _DECLARING for sign in clause.signs):
            return bool(trees[0] and _is_simple(trees[0]))
        dotted = any(r"\dots" in tree.key for tree in trees if tree)
        equation = any(sign.latex in ("=", ":=") for sign in clause.signs)
        return all(tree and _is_simple(tree) for tree in trees) and (dotted or not equation)

    def _limits(self, clause: Clause, main: Clause) -> bool:
        """As `a < k < b` does after a formula in k."""
        if clause.signs and _QUALIFIED.match(clause.sides[0]):
            return True
        rising = len(clause.signs) == 2 and all(s.latex in ("<", r"\le") for s in clause.signs)
        return rising and self._is_letter_of(clause.sides[1], main.sides)

    def _explains(self, clause: Clause, main: Clause) -> bool:
        """As `u = a/x` does after a formula with u on its right."""
        equates = [sign.latex for sign in clause.signs] == ["="]
        return equates and self._is_letter_of(clause.sides[0], main.sides[1:])

    def _is_letter_of(self, side: str, others: Sequence[str]) -> bool:
        letter, trees = self.formulas.tree(side), filter(None, map(self.formulas.tree, others))
        return bool(letter and letter.kind == "letter" and any(letter in t.walk() for t in trees))

    def _defined_side(self, statement: Statement) -> str:
        left, right = statement.sides
        reverse = statement.sign.latex == ":=" and not self._subject(left)
        reverse |= statement.sign.latex == ":=" and statement.link > 0
        return right if statement.sign.latex == "=:" or reverse else left

    def _subject(self, side: str) -> Node | None:
        tree = self.formulas.tree(side)
        if tree is None or is_name(tree):
            return tree
        parts = tree.children if tree.kind == "product" else ()
        if len(parts) == 2 and is_name(parts[0]) and bracket_of(parts[1]) is parts[1]:
            return tree if parts[1].children[0].kind != "sum" else None
        return None

    def _kind(self, statement: Statement, first: str) -> str:
        sign, cue, piece = statement.sign, statement.cue, statement.piece
        if sign.latex in (":=", "=:", r"\gets", r"\leftarrow"):
            return "definition"
        if cue.kind == "goal" or "?" in sign.over:
            return "goal"
        typed = re.match(r"\\mathbb\{[RZNC]\}", statement.sides[1])
        if sign.latex in (r"\in", r"\subset", r"\subseteq") and typed and (first or not cue.direct):
            return "declaration"
        if first:
            defined = statement.clause.signs[0].latex in ("=", ":=") and first != "range"
            return "claim" if defined or first == "declaration" else first
        trees = [self.formulas.tree(side) for side in statement.clause.sides]
        simple = all(tree is not None and _is_simple(tree) for tree in trees)
        named = trees[0] is not None and _is_simple(trees[0])
        if cue.words in ("with", "where") and all(tree and not letters_in(tree) for tree in trees):
            return "claim"
        asserted = cue.kind in ("claim", "reason", "announcement") and cue.direct
        if statement.clause.lead == ":" and sign.latex in (r"\to", r"\mapsto"):
            return "declaration"
        derived = asserted and (piece.display or cue.words in _DERIVING)
        if sign.latex == r"\mapsto" or (sign.latex in _DECLARING and named and not derived):
            conditional = cue.kind in ("case", "range")
            return "range" if conditional else "declaration"
        loose = not cue.direct and not re.match("let|defin|choos|fix|suppos|assum", cue.words)
        if (
            statement.subject
            and simple
            and loose
            and not piece.display
            and cue.kind == "definition"
        ):
            return "premise"  # A value in passing, as in "update it, starting from t = 0".
        says_so = sign.latex == "=" and cue.words.startswith(("defin", "denot"))
        if cue.words == "thing" and statement.subject and not simple:
            return "definition"
        if cue.kind in ("definition", "premise") and (statement.subject or says_so):
            return "definition"
        if cue.kind in ("premise", "case") and (
            cue.direct or not piece.display or cue.kind == "premise"
        ):
            return "premise"
        if cue.kind in ("definition", "range") and (cue.direct or simple):
            return "premise" if cue.kind == "definition" else "range"
        if statement.subject and piece.annotated:
            return "definition" if self._is_new(statement) or _is_introduced(statement) else "claim"
        if statement.subject and cue.words.startswith(("recall", "writ")):
            return "definition"
        if asserted:
            return "claim"
        if statement.subject and simple and not piece.display:
            return "premise"
        if statement.subject and not _is_a_law(statement.subject, trees[1]):
            new = (piece.section[:1], statement.subject.key) not in self._seen
            stated = cue.kind in ("claim", "reason", "announcement") or in_theorem(piece)
            inside = any(scope.name == "proof" for scope in piece.scopes)
            is_moment = _MEANS.match(statement.subject.key)
            if (
                is_moment
                and _MEANS.search(statement.sides[1])
                and not cue.words.startswith("denot")
            ):
                return "claim"
            if not piece.display or (new and not (is_moment or stated or inside)):
                return "definition"
        return (
            "premise"
            if simple and not piece.display and any(map(letters_in, filter(None, trees)))
            else "claim"
        )

    def _is_new(self, statement: Statement) -> bool:
        """Whether a directed display's left side is a name that nothing else speaks of."""
        subject = statement.subject
        others = [statement.sides[1], *(i for d in statement.piece.directives for i in d.items)]
        trees = filter(None, map(self.formulas.tree, others))
        used = any(directive.kind == "use" for directive in statement.piece.directives)
        if subject is None or used or len(statement.clause.signs) == 1:
            return False
        head = subject.children[0] if subject.kind == "product" else subject
        return not any(head in tree.walk() for tree in trees)

    def _read(self, statement: Statement, setting: Setting) -> None:
        left, right = statement.sides
        trees = filter(None, map(self.formulas.tree, statement.sides))
        statement.letters = frozenset().union(*map(letters_in, trees))
        if statement.subject and self._defined_side(statement) != left:
            left, right = right, left
        try:
            if re.fullmatch(
                r"\\?[a-zA-Z{}\\. ]*\b(?:d|D|law|dist|a\.s)\b[.} ]*", statement.sign.over
            ):
                raise Unread(NOT_NUMERIC)
            if hedges.is_loose(statement.piece.trail or statement.piece.after):
                raise Unread(NOT_NUMERIC)
            if _QUALIFIED.match(left):
                raise Unread(NOT_NUMERIC)
            if _is_partial(statement):
                raise Unread("it is claimed only in some cases, or for some values")
            statement.relations = self.formulas.link(left, statement.sign.latex, right, setting)
        except Unread as unread:
            counts = statement.sign.latex == "=" and statement.kind not in ("claim", "goal")
            if counts and (bounds := self.formulas.counted(left, right, setting)):
                statement.kind, statement.subject, statement.relations = "range", None, bounds
            else:
                statement.unread = unread
        for relation in list(statement.relations):
            name, optimum = relation.args[0], relation.args[-1]
            if relation.op == "=" and optimum.op in ("argsup", "arginf") and optimum.bound:
                with suppress(Entangled):
                    value = optimum.args[1].substitute({optimum.bound: name})
                    best = replace(optimum, op=optimum.op.removeprefix("arg"))
                    statement.overall.append(make("=", value, best))
        signs = {sign.latex for sign in statement.clause.signs[: statement.link + 1]} - {"=", ":="}
        is_marked = statement.sign.label or statement.link + 1 == len(statement.clause.signs)
        if statement.link and is_marked and statement.kind == "claim":
            for weak, strict in ((r"\le", "<"), (r"\ge", ">"), ("=", "=")):
                if signs <= {weak, strict}:
                    sign = strict if strict in signs else weak if signs else "="
                    with suppress(Unread):
                        first = statement.clause.sides[0]
                        statement.overall = self.formulas.link(
                            first, sign, statement.sides[1], setting
                        )
                    break


def _is_introduced(statement: Statement) -> bool:
    """Whether the words define a name of which the display's directives give no value."""
    piece = statement.piece
    inside = any(scope.name in DEFINING_SCOPES for scope in piece.scopes)
    valued = any(d.kind == "use" for d in piece.directives) or any(
        item.replace(" ", "").startswith(statement.sides[0].replace(" ", "") + sign)
        for directive in piece.directives
        for item in directive.items
        for sign in ("=", ":=")
    )
    return (inside or cues.introduces(piece.before) == "definition") and not valued


def _is_a_law(subject: Node, value: Node | None) -> bool:
    """As `f(2x) = 2f(x)` and `E[XY] = E[X] E[Y]` are, which define nothing."""
    if subject.kind != "product" or value is None:
        return False
    head, bracket = subject.children
    is_plain = bracket.children[0].kind != "product" and not _MEANS.match(subject.key)
    return not is_plain and head in value.walk()


def _is_partial(statement: Statement) -> bool:
    """As in `a < b or b < c`. Without a directive, "for some C" only withholds a warning."""
    piece = statement.piece
    leads = " ".join(clause.lead for clause in piece.clauses)
    if piece.annotated and hedges.is_hedged(f"{leads} {piece.trail} {statement.sign.remark}"):
        return True
    return hedges.offers_a_choice(leads)


def _is_simple(tree: Node) -> bool:
    """A name, a number, or a list of them."""
    if tree.kind in ("list", "signed"):
        return all(map(_is_simple, tree.operands))
    return is_name(tree) or not letters_in(tree)


def in_theorem(piece: Piece) -> bool:
    return any(re.match("theorem|lemma|corollary|prop|claim|fact", s.name) for s in piece.scopes)
