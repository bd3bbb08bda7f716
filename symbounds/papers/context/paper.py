"""A whole paper, read and classified: it poses the problem that each of its claims is."""

from __future__ import annotations

from dataclasses import replace

from symbounds.notation.formulas import Habits
from symbounds.papers.context import caution, doubts, hedges, instantiating, nouns
from symbounds.papers.context.directives import Directives, setting_of
from symbounds.papers.context.formulas import AMBIGUOUS, Formulas
from symbounds.papers.context.givens import Givens
from symbounds.papers.context.scope import Scopes, Surroundings
from symbounds.papers.context.statements import Classifier, Statement
from symbounds.papers.reading import shapes
from symbounds.papers.reading.evidence import Evidence
from symbounds.papers.reading.expressions import BINDERS, Expr
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.problems import Given, Problem
from symbounds.papers.reasoning.suggestions import suggested
from symbounds.papers.tex.document import Document
from symbounds.papers.tex.memory import without_collections

_NEARBY = 40  # formulas


class Paper:
    @without_collections()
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
        self._ambiguous = [
            s
            for s in self.statements
            if s.unread and s.unread.reason == AMBIGUOUS and s.kind in ("definition", "premise")
        ]
        self._sentences = document.sentences
        self._givens = Givens(document, self.statements, self.formulas, self.settings)

    def problem(self, step: Statement, seconds: float, doubted: set[Statement]) -> Problem:
        """`doubted` has the earlier steps that must not be relied on."""
        (goal,), around = step.relations, self._scopes.around(step)
        givens = list(self._directed[step.place])
        if step.piece.annotated:
            givens += self._givens.of_own_display(step, around)
            givens += doubts.at_equal_indices(goal, list(givens))
        else:
            givens = _near(goal, givens + self._givens.in_context(step, around, doubted))
        meant = [*map(suggested, self._directives.meant(step.piece, self.settings[step.place]))]
        exprs = [goal, *(given.relation for given in givens)]
        stems = {part.stem for expr in exprs for part in expr.operands() if part.op == "name"}
        known = shapes.shapes_at(exprs, self.evidence, step.place)
        if not step.piece.annotated:
            if "expectation" in step.piece.before.lower() and not step.link:
                givens[:0] = instantiating.averaged(givens, goal)
            near = [goal, *(given.relation for given in givens[:2] if given.is_instance)]
            givens += [p for g in givens for p in instantiating.projections(g, near, known)]
            givens += instantiating.weights(goal, known)
        at = step.piece.sentence
        return Problem(
            goal,
            tuple(givens),
            known,
            frozenset(stem for stem in stems if self._is_random(stem, step.place)),
            doubts.of_any_sign(step, around, self._sentences),
            caution.may_warn(step, around, self._sentences),
            seconds,
            tuple(r for r in self._source_of(step, around) if any(r == g.relation for g in givens)),
            hedges.consequence(step.piece.before) == "rewritten",
            asserted=caution.is_asserted(step, around, self._sentences)
            and not self._givens.absorbs_constants(step),
            words=" ".join([*self._sentences[max(at - 2, 0) : at + 2], step.sign.remark]),
            restricted=frozenset().union(*(s.letters for s in around.unread if _restricts(s))),
            meant=self._givens.meant(step, around, givens, meant),
            doubt=doubts.doubt_about(step, around, self.settings[step.place].roles),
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
        givens += self._givens.of(step, required=True)
        return replace(problem, goal=supposed[-1], givens=tuple(givens))

    def _source_of(self, step: Statement, around: Surroundings) -> list[Expr]:
        """The step just before, if the words draw this one from it."""
        claims = (s for s in around.usable if s.kind == "claim")
        last = next((s for s in claims if s.piece.display or s.cue.kind != "reason"), None)
        if last is None or step.link or last.place >= step.place:
            return []
        near = step.piece.sentence - last.piece.sentence <= 1
        drawn = near and hedges.consequence(step.piece.before)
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
        found = list(doubts.advice(step, self.settings[step.place].roles))
        near = (s for s in self._ambiguous if 0 <= step.place - s.place < _NEARBY)
        ambiguous = [s for s in near if s.sides[0] in step.source]
        for other in self._scopes.around(step).unread if ambiguous else ():
            if other in ambiguous and other.unread:
                line, readings = other.sign.place.line, other.unread.notes[0]
                found.append(f"line {line} was not used, as it is ambiguous: {readings}")
        return tuple(found)

    def _is_random(self, stem: str, place: int) -> bool:
        letter = stem.split("_")[0].split("^")[0]
        shown = any(self.evidence.shows(name, "random", place) for name in (stem, letter))
        return shown or letter in ("X", "Y", "Z")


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
