"""What the `% symbounds:` comments in force say about a formula."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symbounds.errors import InputError
from symbounds.notation.formulas import FormulaError, Habits, Node
from symbounds.papers.context.formulas import Formulas, Setting, Unread
from symbounds.papers.context.statements import Statement
from symbounds.papers.context.usage import stem_of
from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reading.roles import Roles, bracket_of, family, is_name, uses
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.problems import Given
from symbounds.papers.reasoning.rewriting import parameters_of
from symbounds.papers.tex.document import Directive, Piece
from symbounds.papers.verdicts import Hypothesis

# Neither constant is so small, so the letter is a variable.
_BELOW_ONE = re.compile(r"(?:^|<|\\leq?\b)\s*(\\pi|e)\s*(?:<=?|\\leq?)\s*(?:1|1/\d|0\.\d+)$")
_DECLARED = re.compile(r"^(\\pi|e)\s*(?:\\in\b|:?=|(?:>=?|\\geq?)\s*0$)")
_TENSOR = re.compile(r"[^<>=(]+\\in\s*\\mathbb\s*\{?R\}?\^(?!\{?[+*])(.+)")


def setting_of(piece: Piece, place: int, formulas: Formulas, habits: Habits) -> Setting:
    """Raises InputError for an unknown habit."""
    functions, scalars = set(), set()
    for directive in piece.directives:
        for item in directive.items:
            if directive.kind in ("habit", "log base"):
                try:
                    habits = habits.adopt(item if directive.kind == "habit" else f"log base {item}")
                except InputError as error:
                    raise InputError(f"{directive.place}: {error}") from None
            elif directive.kind != "use" and (tree := formulas.tree(item)):
                if directive.kind == "function":
                    functions.add(family(tree))
                    continue
                if letter := _BELOW_ONE.search(item) or _DECLARED.search(item):
                    formulas.evidence.add(letter[1].lstrip("\\"), "variable", place)
                sides = tree.operands if tree.kind == "chain" else (tree,)
                scalars |= {family(side) for side in sides if is_name(side)}
                scalars |= {name for name, role in uses(tree) if role == "factor"}
                if tree.kind == "chain" and not _TENSOR.fullmatch(item):
                    for side in filter(is_name, sides if directive.kind == "given" else ()):
                        formulas.evidence.add(stem_of(side), "scalar", place)
                        formulas.evidence.add(stem_of(side), "number", place)
                if tensor := _TENSOR.fullmatch(item):
                    shape = "matrix" if r"\times" in tensor[1] else "vector"
                    formulas.evidence.add(stem_of(sides[0]), shape, place)
                    scalars.discard(family(sides[0]))
                if directive.kind == "let" and _is_applied(sides[0]):
                    functions.add(family(sides[0].children[0]))
    roles = Roles(formulas.evidence, place, frozenset(functions), frozenset(scalars - functions))
    return Setting(habits, roles)


def _is_applied(node: Node) -> bool:
    return node.kind == "product" and bracket_of(node.children[-1]) is not None


class Directives:
    def __init__(self, formulas: Formulas, statements: Sequence[Statement]) -> None:
        self.formulas = formulas
        self._labelled: dict[str, list[Statement]] = {}
        for statement in statements:
            if statement.kind != "mention" and not statement.trailing:
                own = [statement.sign.label] if statement.sign.label else []
                marked = {sign.label for c in statement.piece.clauses for sign in c.signs}
                for label in own + [
                    label for label in statement.piece.labels if label not in marked
                ]:
                    self._labelled.setdefault(label, []).append(statement)
        self._read: dict[Directive, list[Given]] = {}

    def givens(self, piece: Piece, setting: Setting) -> list[Given]:
        """Raises InputError if a directive cannot be read."""
        for directive in piece.directives:
            if directive not in self._read:
                self._read[directive] = list(self._givens(directive, piece, setting))
        found = [
            given
            for directive in piece.directives
            if not self._is_own(directive, piece)
            for given in self._read[directive]
        ]
        latest = {given.relation.args[0]: given for given in found if given.is_definition}
        return [g for g in found if not g.is_definition or latest[g.relation.args[0]] is g]

    def meant(self, piece: Piece, setting: Setting) -> Iterator[Expr]:
        """What the givens may say besides."""
        for directive in piece.directives:
            for item in directive.items if directive.kind in ("given", "let") else ():
                with suppress(FormulaError):
                    yield from self.formulas.without_zero(item, setting)

    def _is_own(self, directive: Directive, piece: Piece) -> bool:
        """Whether it would have a display follow from itself, if only by way of others."""
        reached, seen = [directive], set[int]()
        for each in reached:
            labels = each.items if each.kind == "use" else ()
            for used in (used for label in labels for used in self._labelled.get(label, ())):
                if used.piece is piece:
                    return True
                if used.place not in seen:
                    seen.add(used.place)
                    reached += [d for d in used.piece.directives if not d.always]
        return False

    def _givens(self, directive: Directive, piece: Piece, setting: Setting) -> Iterator[Given]:
        place = directive.place
        for item in directive.items:
            try:
                relations = self._relations(directive, item, setting)
            except (FormulaError, Unread) as error:
                why = error.reason if isinstance(error, FormulaError) else "; ".join(error.args)
                raise InputError(f"{place}: cannot read '{item}': {why}") from None
            is_let = directive.kind == "let" and [relation.op for relation in relations] == ["="]
            is_let &= not item.endswith(") = 0") or r"\cdot" not in item  # one of several values
            for relation in relations:
                hypothesis = Hypothesis(show(relation), "directive", place.file, place.line)
                given = Given(relation, hypothesis, required=not directive.always)
                if is_let and relation.args[0] in relation.args[1].operands():
                    raise InputError(f"{place}: '{item}' defines a name by itself")
                if is_let:
                    parameters = parameters_of(relation, declared=True)
                    given = replace(given, is_definition=True, parameters=parameters)
                yield given
        if not directive.always and self._is_own(directive, piece):
            raise InputError(f"{place}: a display cannot use itself, nor one that uses it")

    def _relations(self, directive: Directive, item: str, setting: Setting) -> list[Expr]:
        if directive.kind in ("given", "let"):
            return [] if _TENSOR.fullmatch(item) else self.formulas.relations(item, setting)
        if directive.kind == "integer":
            return [make("integer", name) for name in self.formulas.side(item, setting)]
        if directive.kind != "use":
            return []
        if item not in self._labelled:
            raise InputError(f"{directive.place}: no displayed relation has the label {item!r}")
        last = self._labelled[item][-1]
        if unread := next((s.unread for s in self._labelled[item] if s.unread), None):
            raise unread
        return [r for statement in self._labelled[item] for r in statement.relations] + last.overall
