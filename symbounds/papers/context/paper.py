"""A whole paper, read and classified: it poses the problem that each of its claims is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from symbounds.notation.formulas import FormulaError, Habits
from symbounds.papers.context import cues, doubts, limits, nouns
from symbounds.papers.context.directives import Directives, setting_of
from symbounds.papers.context.formulas import Formulas
from symbounds.papers.context.scope import Scopes, Surroundings
from symbounds.papers.context.statements import Classifier, Statement
from symbounds.papers.reading import shapes
from symbounds.papers.reading.evidence import Evidence
from symbounds.papers.reading.expressions import BINDERS, Expr
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.problems import Given, Problem
from symbounds.papers.reasoning.rewriting import parameters_of, recurrence_index
from symbounds.papers.reasoning.suggestions import suggested
from symbounds.papers.tex.document import Document
from symbounds.papers.verdicts import Hypothesis

_ORIGINS = {"claim": "step", "definition": "definition"}
_UNIVERSAL = re.compile(r"(?:\b(?:all|any|every|each) (?:\w+ ){0,2}\$|\\forall)([^$]*)")


class Paper:
    def __init__(self, document: Document, habits: Habits) -> None:
        """Raises InputError if a directive cannot be read."""
        pieces = document.pieces
        self.evidence = Evidence(pieces)
        self.formulas = Formulas(self.evidence)
        for hint in nouns.hints(document):
            self.evidence.add(*hint)
        for observe_piece in (self.formulas.observe, self.formulas.observe_counters):
            for place, piece in enumerate(pieces):
                observe_piece(piece, place)
        self.settings = [setting_of(p, at, self.formulas, habits) for at, p in enumerate(pieces)]
        classifier = Classifier(self.formulas)
        self.statements = [
            statement
            for place, piece in enumerate(pieces)
            for statement in classifier.statements(piece, place, self.settings[place])
        ]
        for observe in (shapes.observe, shapes.observe_equation):
            for statement in self.statements:
                for relation in statement.relations:
                    observe(relation, self.evidence, statement.place)
        self._directives = directives = Directives(self.formulas, self.statements)
        self._directed = [
            directives.givens(*both) for both in zip(pieces, self.settings, strict=True)
        ]
        self._scopes = Scopes(document, self.statements)
        self._sentences = document.sentences
        self._has_generic_constants = any("line to line" in text for text in document.sentences)
        self._givens: dict[Statement, list[Given]] = {}
        self._by_sentence: dict[int, list[Statement]] = {}
        for statement in self.statements:
            self._by_sentence.setdefault(statement.piece.sentence, []).append(statement)

    def problem(self, step: Statement, seconds: float, doubted: set[Statement]) -> Problem:
        """`doubted` has the earlier steps that must not be relied on."""
        (goal,), around = step.relations, self._scopes.around(step)
        givens = list(self._directed[step.place])
        if step.piece.annotated:
            givens += self._of_own_display(step, around)
            givens += doubts.at_equal_indices(goal, list(givens))
        else:
            givens += self._remarked(step)
            for statement in around.usable:
                own = self._given(statement)
                if any(other.clause is statement.clause for other in doubted):
                    own = [] if statement in doubted else own[: len(statement.relations)]
                givens += own
            givens = _near(goal, givens)
        exprs = [goal, *(given.relation for given in givens)]
        stems = {part.stem for expr in exprs for part in expr.operands() if part.op == "name"}
        at = step.piece.sentence
        return Problem(
            goal,
            tuple(givens),
            shapes.shapes_at(exprs, self.evidence, step.place),
            frozenset(stem for stem in stems if self._is_random(stem, step.place)),
            self._of_any_sign(step),
            self._may_warn(step, around),
            seconds,
            tuple(r for r in self._source_of(step, around) if any(r == g.relation for g in givens)),
            cues.consequence(step.piece.before) == "rewritten",
            asserted=self._is_asserted(step, around),
            words=" ".join([*self._sentences[max(at - 2, 0) : at + 2], step.sign.remark]),
            restricted=frozenset().union(*(s.letters for s in around.unread if _restricts(s))),
            meant=tuple(dict.fromkeys(self._meant(step, around, givens))),
            doubt=doubts.doubt_about(step, self.settings[step.place].roles),
        )

    def converse(self, step: Statement, problem: Problem) -> Problem | None:
        """The other direction, if the step is the right half of an equivalence."""
        clauses = step.piece.clauses
        if r"\iff" not in step.clause.lead or step.clause is clauses[0]:
            return None
        before = clauses[: clauses.index(step.clause)]
        earlier = [s for s in self.statements if s.piece is step.piece and s.clause in before]
        supposed = [r for s in earlier if s.cue.words == "implies" for r in s.relations]
        if not supposed:
            return None
        givens = [given for given in problem.givens if given.relation not in supposed]
        givens += self._given(step, required=True)
        return replace(problem, goal=supposed[-1], givens=tuple(givens))

    def _source_of(self, step: Statement, around: Surroundings) -> list[Expr]:
        """The step just before, if the words draw this one from it."""
        last = next((s for s in around.usable if s.kind == "claim"), None)
        if last is None or step.link or last.place >= step.place:
            return []
        near = step.piece.sentence - last.piece.sentence <= 1
        drawn = near and cues.consequence(step.piece.before)
        return last.overall + last.relations if drawn else []

    def may_rest_on(self, step: Statement, others: set[Statement]) -> bool:
        near = [other for other in others if other.piece.section[:1] == step.piece.section[:1]]
        if step.piece.annotated or not any(other.letters & step.letters for other in near):
            return False
        return not others.isdisjoint(self._scopes.around(step).usable)

    def roles(self, statement: Statement) -> dict[str, str]:
        """What each name of a statement was taken for."""
        known = shapes.shapes_at(statement.relations, self.evidence, statement.place)
        found: dict[str, str] = {}
        for relation in statement.relations:
            bound = {part.bound for part in relation.walk() if part.op in BINDERS}
            for part in relation.operands():
                if part.op == "call":
                    found[show(part.args[0])] = "function"
                elif part.op == "name" and part.text not in bound:
                    found.setdefault(show(part), known.get(part.stem, "scalar"))
            found |= dict.fromkeys(sorted(bound - {""}), "index")
        return found

    def advice(self, step: Statement) -> tuple[str, ...]:
        """How to settle what was left open in reading a claim."""
        if step.kind != "claim" or len(step.relations) != 1:
            return ()
        return tuple(doubts.advice(step, self.settings[step.place].roles))

    def _meant(self, step: Statement, around: Surroundings, givens: list[Given]) -> Iterator[Given]:
        """What the author may take for granted, though nothing in force says it."""
        (goal,), setting = step.relations, self.settings[step.place]
        names = {name for e in (goal, *(g.relation for g in givens)) for name in e.quantities()}
        found = list(self._directives.meant(step.piece, setting))
        for other in around.usable:
            in_force = other.piece is step.piece or not step.piece.annotated
            if in_force and other.sign.latex == r"\in":
                found += self.formulas.without_zero(other.source, self.settings[other.place])
        found = [relation for relation in found if names.issuperset(relation.quantities())]
        yield from map(suggested, [*found, *doubts.distinct_indices(goal, givens)])
        if step.piece.annotated:
            open_ = set(goal.quantities()).difference(*(g.relation.quantities() for g in givens))
            for other in (other for other in around.usable if other.kind == "definition"):
                for given in self._given(other):
                    if given.relation.args[0] in open_ and given.relation != goal:
                        yield replace(given, is_definition=False, within=())

    def _of_own_display(self, step: Statement, around: Surroundings) -> Iterator[Given]:
        for statement in around.usable:
            if statement.piece is step.piece and statement.kind != "claim":
                yield from self._given(statement, required=True)

    def _given(self, statement: Statement, required: bool = False) -> list[Given]:
        if statement not in self._givens:
            piece, place = statement.piece, statement.sign.place
            origin = _ORIGINS.get(statement.kind, "condition")
            prose = f"{piece.before} ${piece.latex}$ {piece.after}"
            spelt = " ".join(
                re.split(r"\\in|[<>=]|\\[lg]e", m)[0] for m in _UNIVERSAL.findall(prose)
            )
            general = {word.lstrip("\\") for word in re.findall(r"\\[a-zA-Z]+|[a-zA-Z]", spelt)}
            by_chance = cues.is_by_chance(prose, piece.trail, statement.sign.remark)
            defines = origin == "definition"
            within = limits.range_of(statement, self._by_sentence[piece.sentence])
            in_one_case = not within and re.match(r"\W*(?:if|when(?:ever)?)\b", piece.after)
            relations = [] if within is None else statement.relations + statement.overall
            self._givens[statement] = [
                Given(
                    relation,
                    Hypothesis(show(relation), origin, place.file, place.line),
                    defines,
                    parameters_of(relation)
                    if defines and not in_one_case
                    else recurrence_index(relation, origin),
                    frozenset(general),
                    by_chance,
                    required,
                    cues.is_of_some(piece.before, piece.after),
                    is_reason=statement.cue.kind == "reason",
                    within=within or (),
                )
                for relation in relations
            ]
        return self._givens[statement]

    def _remarked(self, step: Statement) -> Iterator[Given]:
        """The relations in a side remark, such as "(since $n \\ge 2$)"."""
        place = step.sign.place
        for latex in re.findall(r"\$([^$]+)\$", step.sign.remark):
            with suppress(FormulaError):
                for relation in self.formulas.relations(latex, self.settings[step.place]):
                    hypothesis = Hypothesis(show(relation), "step", place.file, place.line)
                    yield Given(relation, hypothesis, is_reason=True)

    def _is_random(self, stem: str, place: int) -> bool:
        letter = stem.split("_")[0].split("^")[0]
        shown = any(self.evidence.shows(name, "random", place) for name in (stem, letter))
        return shown or letter in ("X", "Y", "Z")

    def _of_any_sign(self, step: Statement) -> frozenset[str]:
        """The letters that the sentence lets range over all the reals."""
        piece = step.piece
        prose = f"{piece.before} {piece.latex} {piece.after}"
        lists = re.findall(r"([\\\w ,]+)\\in ?\\mathbb\{R\}(?![_^])", prose)
        lists += re.findall(r"\breal (?:numbers? )?\$([^$]*)\$", prose)
        words = re.findall(r"\\[a-zA-Z]+|[a-zA-Z]", " ".join(lists))
        return frozenset(
            word.lstrip("\\").replace("lambda", "lamda").removeprefix("var") for word in words
        )

    def _is_asserted(self, step: Statement, around: Surroundings) -> bool:
        """Not where the words deny the step, or may claim it only loosely."""
        piece, words = step.piece, (step.piece.before, step.piece.after)
        letters = {q.stem.split("_")[0] for q in step.relations[0].quantities() if q.op == "name"}
        listed = [s for s in around.unread if s.sign.latex == r"\in" and "\\{" in s.sides[1]]
        if any(s.sides[0].lstrip("\\").split("_")[0] in letters for s in listed):
            return False  # As after x ∈ {-1, 1}.
        if self._has_generic_constants and not letters.isdisjoint("cC"):
            return False
        if step.sign.latex == "=" and len(step.clause.signs) > 1:
            return True  # A link of a longer chain is an identity.
        if any(
            "contradict" in text
            for text in self._sentences[max(piece.sentence - 6, 0) : piece.sentence + 3]
        ):
            return False  # It may be meant to clash with what was supposed.
        if cues.is_denied(*words) or cues.is_asymptotic(*words):
            return False
        return not cues.is_asymptotic(piece.trail, step.sign.remark)

    def _may_warn(self, step: Statement, around: Surroundings) -> bool:
        """Not where the step may be an equation to solve, or rest on something left unread."""
        piece, words = step.piece, (step.piece.before, step.piece.after)
        letters = {q.stem.split("_")[0] for q in step.relations[0].quantities() if q.op == "name"}
        if step.sign.latex == "=" and len(step.clause.signs) > 1:
            return True
        if step.cue.words == "implies" or cues.is_by_chance(piece.trail):
            return False
        chosen = any(
            s.kind == "definition" and s.piece.sentence == piece.sentence and s.letters & letters
            for s in around.usable
            if s.place < step.place and s.subject
        )
        if step.sign.latex == "=" and cues.is_about_solving(*words, chosen):
            return False
        close = [s for s in around.unread if s.piece.sentence == piece.sentence]
        return not any(
            s.letters & letters and s.kind not in ("claim", "declaration") for s in close
        )


def _restricts(unread: Statement) -> bool:
    """Whether a condition that was left unread says more than that something is real."""
    return unread.kind != "claim" and not unread.sides[1].startswith(r"\mathbb{R}")


def _near(goal: Expr, givens: list[Given]) -> list[Given]:
    """The givens that are tied to the goal by their names, in at most three hops."""

    def names(expr: Expr) -> set[str]:
        return {part.stem for part in expr.operands() if part.op in shapes.NAMED}

    named = [(given, names(given.relation)) for given in givens]
    reached = names(goal)
    for _ in range(2):
        reached = reached.union(*(found for _, found in named if found & reached))
    return [given for given, found in named if found & reached]
