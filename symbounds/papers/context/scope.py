"""Finds the definitions, conditions and earlier steps that are in force at a step."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from symbounds.notation.formulas import head_of
from symbounds.papers.context import cues, stance
from symbounds.papers.context.branches import Branches
from symbounds.papers.context.environments import in_one_item, theorems_of_proofs, walls_of
from symbounds.papers.context.statements import ASSUMING_SCOPES, DEFINING_SCOPES, Statement
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reading.shapes import NAMED
from symbounds.papers.tex.document import Document, Piece, Scope

_LOOK_BACK, _EARLIER_STEPS = 700, 45  # statements
_LASTING = {*DEFINING_SCOPES, *ASSUMING_SCOPES} - {"algorithm", "algorithmic"}
_END_OF_RANGE = re.compile(r"\b(?:(?:starting|runs?|ranges?) (?:from|at)|until|up to)$")
_INTRODUCING = ("let", "fix", "fixing", "consider", "any", "every", "each", "take", "pick")
_TURN = (
    r"\b(?:but|while|whereas|otherwise|and (?:if|when|for)|equality|only if|iff|so|then|which)\b"
)
_STANDING = re.compile(r"throughout|in what follows|in the sequel|from now on|henceforth", re.I)
_DISMISSED = re.compile(r"\b(?:trivial(?:ly)?|obvious|immediate|is clear|nothing to prove)\b")
_ILLUSTRATING = re.compile(r"\bfor (?:example|instance)|\b(?:experiment|simulation)s?\b", re.I)
_ARBITRARY = re.compile(
    r"\b(?:for (?:all|any|every|each)|arbitrary) (?:\w+ ){0,2}(?:§,? (?:and )?)*$", re.I
)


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
        self._stems, self._arbitrary = cache(_stems), cache(_arbitrary)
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
        alive = [s for s in self._current(earlier + nearby, visible) if s.kind != "mention"]
        steps = [s for s in alive if s.kind == "claim" and not self._is_cited(s, labels)]
        old = set(steps[_EARLIER_STEPS:])
        alive = [statement for statement in alive if statement not in old]
        stale = {s for s in visible.difference(alive) if s.kind == "premise" and s.relations}
        doubtful = {s for s in alive if self._is_doubtful(s, step, proved, stale)}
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

    def _current(self, ordered: list[Statement], visible: set[Statement]) -> Iterator[Statement]:
        """The visible statements, nearest first, but for those whose names have changed since."""
        equated: set[str] = set()  # A later equation for the same name may be a new definition.
        replaced: set[str] = set()
        changed: dict[str, Statement] = {}  # stems, and the statement that gave each a new meaning
        defined: dict[str, Statement] = {}
        first: dict[str, Statement] = {}
        for statement in ordered:
            stem = _subject_stem(statement) if statement.kind == "definition" else ""
            if stem and first.setdefault(stem, statement).sides != statement.sides:
                changed[stem] = statement
        since: dict[str, Statement] = {}
        freed: dict[str, int] = {}  # letters that were made arbitrary, and in which sentence
        for statement in reversed(ordered):
            key, stem = _subject_key(statement), _subject_stem(statement)
            survives = statement.kind == "definition" and key not in replaced
            is_freed = (
                statement.kind == "definition" and freed.get(stem, 0) > statement.piece.sentence
            )
            if statement in visible and not is_freed and (key not in equated or survives):
                stale = since | defined if statement.kind in ("premise", "range") else since
                later = [stale[name] for name in self._stems(statement) if name in stale]
                if all(s.piece.sentence == statement.piece.sentence for s in later):
                    yield statement
            if key and (statement in visible or statement.kind == "definition"):
                equated.add(key)
                if not _is_derived(statement):
                    replaced.add(key)
            if stem and statement.kind == "definition":
                defined.setdefault(stem, statement)
                if changed.get(stem) is statement:
                    since[stem] = statement
            if statement in visible:
                since |= dict.fromkeys(_introduced(statement), statement)
                freed = dict.fromkeys(self._arbitrary(statement), statement.piece.sentence) | freed


def _is_derived(equation: Statement) -> bool:
    """Whether an equation for a name is plainly a result, and no new definition."""
    shown = len(equation.clause.signs) > 1 or (equation.cue.kind == "claim" and equation.cue.direct)
    return equation.kind == "claim" and shown


def _is_reason(claim: Statement) -> bool:
    piece = claim.piece
    if piece.display:
        return claim.cue.words in ("since", "because", "lead") and claim.cue.kind == "reason"
    return claim.cue.kind == "reason" or cues.gives_a_reason(piece.before)


def _subject_key(statement: Statement) -> str:
    """What an equation is about. `f(x)` and `f(y)` are about the same thing, `f(0)` is not."""
    subject = statement.subject
    if subject is None or statement.kind == "mention":
        return ""
    if subject.kind == "product":
        content = subject.children[1].children[0]
        parts = content.operands if content.kind == "list" else (content,)
        if all(part.kind == "letter" for part in parts):
            return f"{subject.children[0].key}({len(parts)})"
    return subject.key


def _subject_stem(statement: Statement) -> str:
    """The name that an equation gives a value to."""
    if statement.subject is None or statement.kind == "mention":
        return ""
    if statement.relations:
        left = statement.relations[0].args[0]
        return _identity(left.args[0] if left.op == "^" else left)
    name = statement.subject.children[0] if statement.subject.kind == "product" else None
    return f"{head_of(name).text}()" if name else statement.subject.text


def _identity(name: Expr) -> str:
    """`x_0` is a thing of its own; `x_i` stands for the whole sequence."""
    parts = name.args[1:] if name.op == "call" else name.args
    return name.stem if all(part.is_letter for part in parts) else name.key


def _stems(statement: Statement) -> frozenset[str]:
    """The names that a statement speaks of, without the parameters of a function it defines."""
    if not statement.relations:
        return statement.letters
    parts = [p for relation in statement.relations for p in relation.operands() if p.op in NAMED]
    left = statement.relations[0].args[0]
    free = frozenset().union(*(relation.letters for relation in statement.relations))
    if statement.kind == "definition" and left.op == "call":
        free -= {arg.text for arg in left.args[1:] if arg.is_letter}
    parts = [part for part in parts if not part.is_letter or part.text in free]
    return frozenset(name for part in parts for name in (part.stem, part.key))


def _arbitrary(statement: Statement) -> list[str]:
    """The letters of "for any constant c" or "let a, b > 0", whose old values are gone."""
    listed = statement.sides[0]
    if statement.kind in ("claim", "definition", "goal") or not re.fullmatch(
        r"[\\a-zA-Z, ]+", listed
    ):
        return []
    words = f"{cues.masked(statement.piece.before)} "
    quantified = _ARBITRARY.search(words) or statement.cue.words == "every"
    if not (quantified or (statement.cue.words == "let" and statement.cue.direct)):
        return []
    return cues.letters_of(listed)


def _introduced(statement: Statement) -> list[str]:
    """The names that "let n be ..." or "for any x > 0" makes arbitrary again."""
    if statement.cue.words not in _INTRODUCING or not statement.cue.direct:
        return []
    if statement.kind == "mention":
        subject = statement.subject
        return [subject.text] if subject and subject.kind == "letter" else []
    if statement.kind not in ("premise", "range", "declaration"):
        return []
    if not statement.relations:
        return sorted(statement.letters) if len(statement.letters) == 1 else []
    sides = [side for relation in statement.relations for side in relation.args]
    return [side.text for side in sides if side.is_letter][:1]
