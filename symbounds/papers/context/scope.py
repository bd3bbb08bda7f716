"""Finds the definitions, conditions and earlier steps that are in force at a step."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from symbounds.papers.context import cues, stance
from symbounds.papers.context.branches import Branches
from symbounds.papers.context.environments import in_one_item, theorems_of_proofs, walls_of
from symbounds.papers.context.meanings import Meanings
from symbounds.papers.context.statements import ASSUMING_SCOPES, DEFINING_SCOPES, Statement
from symbounds.papers.tex.document import Document, Piece, Scope

_LOOK_BACK, _EARLIER_STEPS = 700, 45  # statements
_LASTING = {*DEFINING_SCOPES, *ASSUMING_SCOPES} - {"algorithm", "algorithmic"}
_END_OF_RANGE = re.compile(r"\b(?:(?:starting|runs?|ranges?) (?:from|at)|until|up to)$")
_TURN = (
    r"\b(?:but|while|whereas|otherwise|and (?:if|when|for)|equality|only if|iff|so|then|which)\b"
)
_STANDING = re.compile(r"throughout|in what follows|in the sequel|from now on|henceforth", re.I)
_DISMISSED = re.compile(r"\b(?:trivial(?:ly)?|obvious|immediate|is clear|nothing to prove)\b")
_ILLUSTRATING = re.compile(r"\bfor (?:example|instance)|\b(?:experiment|simulation)s?\b", re.I)


@dataclass(frozen=True)
class Surroundings:
    usable: list[Statement]  # the nearest first
    unread: list[Statement]  # in force, but of no use to the prover
    withheld: list[Statement]  # conditions that may be in force, or may not


class Scopes:
    def __init__(self, document: Document, statements: Sequence[Statement]) -> None:
        self.sentences, self.statements = document.sentences, statements
        self._index = {statement: index for index, statement in enumerate(statements)}
        self._theorems = theorems_of_proofs(document.pieces)
        self._walls = {s: frozenset(walls_of(s.piece)) for s in statements}
        self._branches = Branches(self.sentences, statements)
        self._goals = {s.piece.sentence for s in statements if s.kind == "goal"}
        self._promised = {
            label: at for at, text in enumerate(self.sentences) for label in cues.to_be_proved(text)
        }
        self._within: dict[Scope, list[Statement]] = {}
        for statement in (s for s in statements if s.kind != "mention"):
            for wall in self._walls[statement]:
                self._within.setdefault(wall, []).append(statement)
        self._exercises = {
            scope
            for statement in statements
            for scope in statement.piece.scopes[-1:]
            if scope.name == "item" and (statement.kind == "premise" or statement.is_value)
        }
        self._meanings = Meanings()
        self._is_established = cache(self._established)
        self._is_held = cache(stance.is_held)
        self._is_hypothesis = cache(self._hypothesis)

    def around(self, step: Statement) -> Surroundings:
        index, piece = self._index[step], step.piece
        labels = cues.relied_on(piece.before, piece.after, step.sign.remark, step.sign.over)
        proved = {self._theorems[s] for s in piece.scopes if s in self._theorems}
        nearby = [s for s in self.statements[index + 1 : index + 40] if self._qualifies(s, step)]
        earlier = [
            other
            for other in self.statements[max(index - _LOOK_BACK, 0) : index]
            if other.piece.section[:1] == piece.section[:1]
        ]
        visible = {s for s in earlier if self._is_visible(s, step, proved, labels)} | {*nearby}
        alive = [
            s for s in self._meanings.current(earlier + nearby, visible) if s.kind != "mention"
        ]
        steps = [s for s in alive if s.kind == "claim" and not self._is_cited(s, labels)]
        old = set(steps[_EARLIER_STEPS:])
        alive = [statement for statement in alive if statement not in old]
        stale = {s for s in visible.difference(alive) if s.kind == "premise" and s.relations}
        doubtful = {s for s in alive if self._is_doubtful(s, step, proved, stale)}
        if _is_elementary(step, [s for s in earlier[-12:] + nearby if s.kind != "claim"]):
            doubtful.update(s for s in alive if s.piece.sentence != piece.sentence)
        readable = [statement for statement in alive if statement.relations or statement.overall]
        return Surroundings(
            [statement for statement in readable if statement not in doubtful],
            [statement for statement in alive if statement.unread],
            [s for s in readable if s in doubtful and s.kind != "claim"],
        )

    def _is_doubtful(
        self, other: Statement, step: Statement, proved: set[Scope], stale: set[Statement]
    ) -> bool:
        if other.piece is step.piece:
            return False
        walls = self._walls[other] - self._walls[step]
        if any(not self._is_hypothesis(other, theorem) for theorem in walls & proved):
            return True
        if other.kind == "claim" and any(walls & self._walls[premise] for premise in stale):
            return True  # A name in the premises of a cited lemma has changed since.
        return not self._is_held(other)

    def _hypothesis(self, statement: Statement, theorem: Scope) -> bool:
        return stance.is_hypothesis(statement, self._within[theorem])

    def _qualifies(self, later: Statement, step: Statement) -> bool:
        """Whether something later is a condition or a reason for the step: "..., where n > 1"."""
        if later.kind in ("goal", "mention") or later.piece.scopes != step.piece.scopes:
            return False
        if later.piece is step.piece:
            rows = {clause.row for clause in step.piece.clauses if not clause.lead}
            own_row = later.clause.row >= step.clause.row and not any(
                step.clause.row < row <= later.clause.row for row in rows
            )
            last = later.clause.row >= max(rows, default=0)
            return later.trailing and later.cue.words != "implies" and (own_row or last)
        gap = later.piece.sentence - step.piece.sentence
        if later.kind == "claim":
            return (
                _is_reason(later)
                and gap <= step.piece.display
                and self._is_established(later)
                and not _is_reason(step)
            )
        if gap == 1 and later.kind == "definition":
            return step.piece.display and later.piece.before.lower().startswith("here")
        between = later.piece.before[len(step.piece.before) :]
        if gap == 0 and cues.SUFFICES.match(step.piece.after):
            return later.kind in ("premise", "range") and not re.search(r"\b(?:so|then)\b", between)
        turned = re.search(_TURN, between)
        return gap == 0 and not turned and not later.piece.display

    def _is_visible(
        self, other: Statement, step: Statement, proved: set[Scope], labels: set[str]
    ) -> bool:
        there, here = other.piece, step.piece
        walls = self._walls[other] - self._walls[step]
        if other.kind == "goal" or (other.subject and _END_OF_RANGE.search(there.before[-20:])):
            return False
        if other.kind == "claim":
            if walls & proved or other.clause is step.clause or not self._is_established(other):
                return False
            if (
                _is_reason(step)
                and here.sentence - there.sentence <= there.display
                and not _is_reason(other)
            ):
                return False  # That step may rest on this reason.
            if self._is_cited(other, labels):
                return True
            if self._promised.get(other.sign.label, here.sentence + 1) <= here.sentence:
                return False
            if any(scope in self._exercises and scope not in here.scopes for scope in there.scopes):
                return False
            if self._branches.has_lapsed(there, here):
                return False
            return not walls and there.section == here.section
        if there is here or (self._is_cited(other, labels) and not other.trailing):
            return True
        if walls and walls <= proved:
            return not other.trailing or other.kind == "definition"
        supposes = other.cue.kind in ("case", "premise") and not _STANDING.search(there.before)
        is_case = (supposes and not walls) or "base case" in there.before.lower()
        if is_case and self._branches.has_turned(there, here):
            return False
        if other.kind == "definition" and not walls and self._branches.has_ended(there, here):
            return False
        if (
            other.is_value
            and there.paragraph != here.paragraph
            and _ILLUSTRATING.search(there.before)
        ):
            return False
        passing = other.subject is not None and other.kind == "premise"
        is_local = passing or (other.cue.kind in ("case", "range") and other.kind != "definition")
        if is_local or (other.trailing and other.kind != "definition"):
            return not walls and self._reaches(other, here)
        names = {wall.name for wall in walls}
        standing = bool(_STANDING.search(there.before))
        if other.is_value and not (names or standing):  # It may be that of one case or exercise.
            supposed = other.cue.kind == "premise" and there.section != here.section
            listed = any(scope.name == "item" for scope in here.scopes)
            if supposed or (listed and not in_one_item(there, here)):
                return False
        if other.kind == "definition":
            return names <= _LASTING and (
                other.cue.kind != "premise" or bool(names) or in_one_item(there, here)
            )
        if names:
            return names <= set(ASSUMING_SCOPES)
        return (standing or there.section[:2] == here.section[:2]) and in_one_item(there, here)

    def _reaches(self, condition: Statement, here: Piece) -> bool:
        """How far "if ..." and "for ..." hold."""
        there = condition.piece
        if condition.trailing:
            return False
        if there.sentence == here.sentence:
            return True
        if _DISMISSED.search(there.after):
            return False
        opens = not cues.masked(there.before).count(cues.MATH) or condition.cue.words == "case"
        lasting = condition.cue.kind == "range" or condition.cue.words == "case"
        return opens and lasting and there.paragraph == here.paragraph and in_one_item(there, here)

    def _is_cited(self, other: Statement, labels: set[str]) -> bool:
        if not labels or other.kind == "mention":
            return False
        own = {sign.label for sign in other.clause.signs[other.link :]}
        own.update(label for scope in other.piece.scopes for label in scope.labels)
        return not labels.isdisjoint(own)

    def _established(self, claim: Statement) -> bool:
        established = stance.is_established(claim, self.sentences, self._goals)
        return established and not self._branches.awaits_proof(claim.piece)


def _is_reason(claim: Statement) -> bool:
    piece = claim.piece
    if piece.display:
        return claim.cue.words in ("since", "because", "lead") and claim.cue.kind == "reason"
    return claim.cue.kind == "reason" or cues.gives_a_reason(piece.before)


def _is_elementary(step: Statement, others: Sequence[Statement]) -> bool:
    """Whether its own sentence claims it "for all" values of each of its names."""
    own = (s for s in others if s.piece.sentence == step.piece.sentence and s.cue.kind == "range")
    ranges = (s for s in own if s.subject is None or s.kind == "mention")
    listed = (side for s in ranges for side in s.clause.sides)
    letters = {letter for side in listed for letter in cues.letters_of(side)}
    names = {name for relation in step.relations for name in relation.quantities()}
    return bool(names) and all(name.is_letter and name.text in letters for name in names)
