"""Makes hypotheses of a paper's statements, each with the limits that its words set."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symbounds.notation.formulas import FormulaError
from symbounds.papers.context import doubts, hedges, instantiating, limits, stance
from symbounds.papers.context.environments import walls_of
from symbounds.papers.context.formulas import Formulas, Setting
from symbounds.papers.context.scope import Surroundings
from symbounds.papers.context.statements import Statement, in_theorem
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.problems import Given
from symbounds.papers.reasoning.rewriting import parameters_of, recurrence_index
from symbounds.papers.reasoning.suggestions import suggested
from symbounds.papers.tex.document import Document
from symbounds.papers.verdicts import Hypothesis

_ORIGINS = {"claim": "step", "definition": "definition"}
_UNIVERSAL = re.compile(r"(?:\b(?:all|any|every|each) (?:\w+ ){0,2}\$|\\forall)([^$]*)")
_GENERIC = re.compile(
    r"line to line|(?:change|vary|differ)s? (?:from|between) (?:place|one|line|occ)"
)
_UNIVERSAL_CONSTANT = re.compile(r"(?:universal|absolute|numerical) constant")
_AT_TIMES = re.compile(r"\b[Ww]henever [a-z]")
_AFTERTHOUGHT = re.compile(
    r"\W*(?:this|these|here|we (?:\w+ )?used?|the (?:last|above)|note)\b", re.I
)
_SUPPOSING = ("suppos", "assum", "hypothesis")


class Givens:
    def __init__(
        self,
        document: Document,
        statements: Sequence[Statement],
        formulas: Formulas,
        settings: Sequence[Setting],
    ) -> None:
        self._formulas, self._settings, self._sentences = formulas, settings, document.sentences
        self._has_generic_constants = any(map(_GENERIC.search, document.sentences))
        self._by_sentence: dict[int, list[Statement]] = {}
        for statement in statements:
            self._by_sentence.setdefault(statement.piece.sentence, []).append(statement)
        self._by_chance = set(_after_a_chance(document))
        self._particular = limits.particular_letters(statements)
        self._standing = [s for s in statements if s.kind == "premise" and _is_standing(s)]
        self._made: dict[Statement, list[Given]] = {}

    def of(self, statement: Statement, required: bool = False) -> list[Given]:
        if statement not in self._made:
            self._made[statement] = list(self._make(statement))
        found = self._made[statement]
        return [replace(given, required=True) for given in found] if required else found

    def of_own_display(self, step: Statement, around: Surroundings) -> Iterator[Given]:
        for statement in around.usable:
            if statement.piece is step.piece and statement.kind != "claim":
                yield from self.of(statement, required=True)

    def in_context(
        self, step: Statement, around: Surroundings, doubted: set[Statement]
    ) -> list[Given]:
        """`doubted` has the earlier steps that must not be relied on."""
        found = list(self._remarked(step))
        general: list[tuple[Given, Statement]] = []
        for statement in around.usable:
            if statement in doubted or self._varies(statement):
                continue
            own = self.of(statement)
            if any(other.clause is statement.clause for other in doubted):
                own = own[: len(statement.relations)]
            sentence = self._by_sentence[statement.piece.sentence]
            used = list(filter(None, (limits.as_used(g, statement, sentence, step) for g in own)))
            found += used
            if used and used[0].general and statement.kind in ("claim", "premise"):
                general += ((given, statement) for given in used)
        for given, statement in general:
            found += list(instantiating.instances(given, statement, step.relations[0], found))
        return found

    def has_generic_constant(self, step: Statement) -> bool:
        """Whether it has a C that "may change from line to line"."""
        return self._has_generic_constants and not step.letters.isdisjoint("cC")

    def absorbs_constants(self, step: Statement) -> bool:
        """Whether both sides have a C that the paper calls universal."""
        (goal,) = step.relations
        shared = set(goal.args[0].quantities()).intersection(goal.args[-1].quantities())
        is_shared = goal.op != "=" and any(q.is_letter and q.text in "cC" for q in shared)
        at = step.piece.sentence
        nearby = self._sentences[max(at - 10, 0) : at + 3] if is_shared else ()
        return self.has_generic_constant(step) or any(map(_UNIVERSAL_CONSTANT.search, nearby))

    def meant(
        self, step: Statement, around: Surroundings, givens: list[Given], directed: list[Given]
    ) -> tuple[Given, ...]:
        """What the author may take for granted, though nothing in force says it."""
        (goal,), annotated = step.relations, step.piece.annotated
        names = {name for e in (goal, *(g.relation for g in givens)) for name in e.quantities()}
        found = list(directed)
        for other in around.usable:
            if (other.piece is step.piece or not annotated) and other.sign.latex == r"\in":
                bounds = self._formulas.without_zero(other.source, self._settings[other.place])
                found += map(suggested, bounds)
        found += self._remarked(step) if annotated else self._said_elsewhere(step, around)
        found += (given for other in around.withheld if not annotated for given in self.of(other))
        found = [given for given in found if names.issuperset(given.relation.quantities())]
        found += map(suggested, doubts.distinct_indices(goal, givens))
        found += map(suggested, doubts.identities(goal, self._settings[step.place].roles))
        if annotated:
            open_ = set(goal.quantities()).difference(*(g.relation.quantities() for g in givens))
            defined = (g for s in around.usable if s.kind == "definition" for g in self.of(s))
            found += (g for g in defined if g.relation.args[0] in open_ and g.relation != goal)
        return tuple(dict.fromkeys(replace(g, is_definition=False, within=()) for g in found))

    def _varies(self, statement: Statement) -> bool:
        """Whether a name in it has no one value, as in "we compare β = 0.9 with β = 0.99"."""
        if statement.is_value:
            others = self._by_sentence[statement.piece.sentence]
            return (
                sum(other.is_value and other.subject == statement.subject for other in others) > 1
            )
        return statement.kind == "claim" and self.has_generic_constant(statement)

    def _said_elsewhere(self, step: Statement, around: Surroundings) -> Iterator[Given]:
        """Conditions that come as an afterthought, or were assumed in another section."""
        piece = step.piece
        if step.sign.latex == "=":
            return
        for at in range(piece.sentence + 1, piece.sentence + 4) if piece.display else ():
            later = (s for s in self._by_sentence.get(at, ()) if not s.piece.display)
            for other in (s for s in later if len(s.letters) <= 2 and _is_bound(s)):
                if _AFTERTHOUGHT.match(self._sentences[at]):
                    yield from self.of(other)
        seen = {other.letters for other in around.usable if other.kind == "premise"}
        for other in reversed(self._standing):
            apart = other.piece.section[:2] != piece.section[:2] or hedges.cites(piece.before)
            if apart and other.place < step.place and other.letters not in seen:
                seen.add(other.letters)
                yield from self.of(other)

    def _make(self, statement: Statement) -> Iterator[Given]:
        piece, place = statement.piece, statement.sign.place
        within = limits.range_of(statement, self._by_sentence[piece.sentence])
        if within is None:
            return
        origin = _ORIGINS.get(statement.kind, "condition")
        prose = f"{piece.before} ${piece.latex}$ {piece.after}"
        apart, together = hedges.split_at_chance(prose)
        general = _quantified(together)
        general |= (
            instantiating.universal_letters(statement) if "for" in prose and not apart else set()
        )
        by_chance = hedges.is_by_chance(prose, piece.trail, statement.sign.remark)
        of_some = hedges.is_of_some(piece.before, piece.after)
        by_chance |= of_some and statement.cue.kind in ("premise", "definition") and not general
        if stance.is_of_some_indices(statement):
            of_some, general = True, frozenset()
        if by_chance:  # Each index has its own chance, unless "for all" comes after it.
            of_some |= not (general or within) or bool(
                _quantified(apart) & limits.running(statement)
            )
        by_chance |= statement.kind == "claim" and statement.place in self._by_chance
        by_chance |= bool(_AT_TIMES.search(prose))
        of_some |= bool(self._particular.get(statement, frozenset()) - general) and not within
        for relation in statement.relations + statement.overall:
            yield Given(
                relation,
                Hypothesis(show(relation), origin, place.file, place.line),
                is_definition=origin == "definition",
                parameters=_parameters(statement, relation, general, within),
                general=general,
                by_chance=by_chance,
                of_some=of_some,
                is_reason=statement.cue.kind == "reason",
                within=within,
            )

    def _remarked(self, step: Statement) -> Iterator[Given]:
        """The relations in a side remark, such as "(since $n \\ge 2$)", or over the sign."""
        place = step.sign.place
        over = [step.sign.over.strip("()")] if re.search(r"[<>]|\\[lg]e", step.sign.over) else []
        for latex in re.findall(r"\$([^$]+)\$", step.sign.remark) + over:
            with suppress(FormulaError):
                for relation in self._formulas.relations(latex, self._settings[step.place]):
                    hypothesis = Hypothesis(show(relation), "step", place.file, place.line)
                    yield Given(relation, hypothesis, is_reason=True)


def _quantified(prose: str) -> frozenset[str]:
    spelt = " ".join(re.split(r"\\in|[<>=]|\\[lg]e", m)[0] for m in _UNIVERSAL.findall(prose))
    return frozenset(word.lstrip("\\") for word in re.findall(r"\\[a-zA-Z]+|[a-zA-Z]", spelt))


def _parameters(
    statement: Statement, relation: Expr, general: frozenset[str], within: tuple[Expr, ...]
) -> frozenset[str]:
    """The letters for which other values may be put."""
    if statement.kind != "definition":
        return recurrence_index(relation, _ORIGINS.get(statement.kind, "condition"))
    if not within and re.match(r"\W*(?:if|when(?:ever)?)\b", statement.piece.after):
        return frozenset()
    found = parameters_of(relation)
    if statement.cue.words.startswith(_SUPPOSING) and relation.args[0].op == "name":
        found &= general.union(*(limit.letters for limit in within))  # An induction has one k.
    return found


def _is_bound(statement: Statement) -> bool:
    return bool(statement.relations) and statement.sign.latex not in ("=", ":=")


def _is_standing(premise: Statement) -> bool:
    """Whether a bound is assumed by a theorem, or outside any environment."""
    if not _is_bound(premise) or premise.trailing:
        return False
    assumed = premise.cue.words.startswith("assum") and not any(walls_of(premise.piece))
    return assumed or in_theorem(premise.piece)


def _after_a_chance(document: Document) -> Iterator[int]:
    """The places that come after "with high probability" in their environment or paragraph."""
    marked, unseen = set[object](), 0
    for place, piece in enumerate(document.pieces):
        stretch = [piece.paragraph, *walls_of(piece)][-1]
        if hedges.is_by_chance(*document.sentences[unseen : piece.sentence + 1]):
            marked.add(stretch)
        unseen = max(unseen, piece.sentence + 1)
        if stretch in marked:
            yield place
