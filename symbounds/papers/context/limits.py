"""The range that a statement is made for, as in "let a_t = 1/t for t ≥ 1"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symbounds.papers.context import cues
from symbounds.papers.context.statements import Statement
from symbounds.papers.reading.expressions import Expr

_CONDITIONS = ("range", "premise", "declaration")
_NEXT_CASE = re.compile(r"\b(?:and|while|whereas|but),? (?:for|if|when)\b[^§]*$")
_SOME = r"(?:odd|even|large|small|sufficiently|prime|other|(?:non-?)?(?:positive|negative|zero))\b"
_IN_WORDS = re.compile(
    rf"\W*(?:otherwise|else|(?:if|when|for(?: all)?) (?:§ (?:is )?)?{_SOME})", re.IGNORECASE
)


def range_of(statement: Statement, sentence: Sequence[Statement]) -> tuple[Expr, ...] | None:
    """The conditions on its indices, and on a definition's arguments. None if one is not read."""
    indices, arguments = _running(statement)
    if not indices | arguments or statement.kind in ("range", "declaration"):
        return ()
    piece, defines = statement.piece, statement.kind == "definition"
    words = (cues.masked(piece.after), piece.trail, cues.masked(piece.before))
    if defines and any(map(_IN_WORDS.match, words)):
        return None
    own, opening = _conditions(statement, sentence)
    own = [s for s in own if _limits(s, indices | arguments)]
    conditions = own or [s for s in opening if _limits(s, indices | arguments)]
    if defines and any(
        not _stated(s) and s.unread and _is_one_case(s, statement, sentence) for s in conditions
    ):
        return None
    found = (relation for condition in conditions for relation in _stated(condition))
    return tuple(r for r in found if r.op != "integer" or r.letters & arguments)


def _stated(condition: Statement) -> list[Expr]:
    return condition.relations + condition.bounds


def _running(statement: Statement) -> tuple[frozenset[str], frozenset[str]]:
    """The letters in its subscripts, and those in the arguments of a function that it defines."""
    if not statement.relations:
        return frozenset(), frozenset()
    relation = statement.relations[0]
    whole = relation.args[0] if statement.kind == "definition" else relation
    scripts = (script for part in whole.walk() if part.op == "name" for script in part.args)
    indices = frozenset().union(*(script.letters for script in scripts)) & relation.letters
    arguments = whole.args[1:] if whole.op == "call" else ()
    return indices, frozenset().union(*(argument.letters for argument in arguments))


def _limits(condition: Statement, letters: frozenset[str]) -> bool:
    """Whether one of the letters is what it is about, with nothing indexed or applied."""
    parts = [part for relation in _stated(condition) for part in relation.quantities()]
    if not parts:
        return condition.unread is not None and bool(condition.letters & letters)
    plain = all(
        part.op in ("norm", "size") or not part.letters & letters for part in parts if part.args
    )
    return plain and any(part.letters & letters for part in parts)


def _conditions(
    statement: Statement, sentence: Sequence[Statement]
) -> tuple[list[Statement], list[Statement]]:
    """Those that go with it alone, and those that open its sentence."""
    groups: list[list[Statement]] = [[]]  # the conditions before each other statement, and after
    owners: list[Statement] = []
    ahead: list[Statement] = []
    for other in (other for other in sentence if other.kind != "mention"):
        is_condition = other.kind in _CONDITIONS and other.clause is not statement.clause
        if is_condition and _is_plain(other):
            turns = (
                owners and not other.trailing and _NEXT_CASE.search(cues.masked(other.piece.before))
            )
            (ahead if turns or ahead else groups[-1]).append(other)
        elif not owners or other.clause is not owners[-1].clause:
            owners.append(other)
            groups.append(ahead)
            ahead = []
    at = next(at for at, owner in enumerate(owners) if owner.clause is statement.clause)
    # One range may close a list of definitions.
    later = (group for group in groups[at + 1 :] if group)
    return next(later, []) if statement.kind == "definition" else groups[at + 1], groups[0]


def _is_plain(condition: Statement) -> bool:
    """As `t \\ge 1` is, and `a_t \\ge 1` is not."""
    return condition.kind == "range" or not re.search(r"[a-zA-Z}]_", condition.sides[0])


def _is_one_case(
    condition: Statement, definition: Statement, sentence: Sequence[Statement]
) -> bool:
    """ "For x in S" is taken for the whole domain, unless the name is defined once more."""
    twins = [s for s in sentence if s.subject and s.subject == definition.subject]
    return condition.cue.kind == "case" or len(twins) > 1
