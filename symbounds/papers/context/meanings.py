"""Follows the meanings of names: what was said of one lapses when it is defined again."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from symbounds.notation.formulas import head_of
from symbounds.papers.context import cues
from symbounds.papers.context.statements import Statement
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reading.shapes import NAMED

_RENAMING = re.compile(r"\b(?:[Ww]e write|[Dd]enote by) $")
_ARBITRARY = re.compile(
    r"\b(?:for (?:all|any|every|each)|arbitrary) (?:\w+ ){0,2}(?:§,? (?:and )?)*$", re.I
)
_INTRODUCING = ("let", "fix", "fixing", "consider", "any", "every", "each", "take", "pick")


class Meanings:
    def __init__(self) -> None:
        self._stems, self._arbitrary = cache(_stems), cache(_arbitrary)

    def current(self, ordered: list[Statement], visible: set[Statement]) -> Iterator[Statement]:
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
                later = [s for s in later if not _is_a_setting(s, statement)]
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


def _is_a_setting(later: Statement, update: Statement) -> bool:
    """Whether it only chooses or bounds the step size, say, of an update rule."""
    if update.kind != "definition" or not update.relations or later.kind == "mention":
        return False
    name = update.relations[0].args[0]
    is_update = name.op == "name" and any(script.op == "+" for script in name.args)
    return is_update and name.text.split("_")[0].split("^")[0] not in later.letters


def _is_derived(equation: Statement) -> bool:
    """Whether an equation for a name is plainly a result, and no new definition."""
    shown = len(equation.clause.signs) > 1 or (equation.cue.kind == "claim" and equation.cue.direct)
    return equation.kind == "claim" and shown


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
    renamed = statement.kind == "mention" and _RENAMING.search(words)
    if not (quantified or renamed or (statement.cue.words == "let" and statement.cue.direct)):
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
