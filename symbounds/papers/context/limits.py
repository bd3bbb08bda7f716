"""The range that a statement is made for, as in "let a_t = 1/t for t ≥ 1"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from symbounds.papers.context import cues
from symbounds.papers.context.statements import Statement
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reasoning.problems import Given

_CONDITIONS = ("range", "premise", "declaration")
_IF = ("if", "when", "whenever", "provided", "as long as", "as soon as", "once")
_MEMBER = (r"\in", r"\notin", r"\not\in")
_THE = re.compile(r"\s*(?:be|denote) the (?:first|last|largest|smallest|earliest|latest|best)\b")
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
    if defines and any(s.unread and _is_one_case(s, statement, sentence) for s in conditions):
        return None
    found = (relation for condition in conditions for relation in condition.relations)
    return tuple(r for r in found if r.op != "integer" or r.letters & arguments)


def as_used(
    given: Given, statement: Statement, sentence: Sequence[Statement], step: Statement
) -> Given | None:
    """A hypothesis with the limits that matter where `step` uses it, if it can."""
    (goal,) = step.relations
    if statement.kind == "definition" and _is_drawn(given.relation.args[0], goal):
        return None
    if (
        statement.kind in ("range", "declaration")
        or statement.piece.sentence == step.piece.sentence
    ):
        return given
    own, opening = _conditions(statement, sentence)
    moving = running(statement)
    for condition in (s for s in own + opening if s.unread and s.sign.latex in _MEMBER):
        letters = moving & condition.letters
        domains = {part.args[0] for part in goal.walk() if part.bound in letters}
        if letters and not all(_is_the_set(domain, condition) for domain in domains):
            if statement.kind == "definition" and any(d.op == "range" for d in domains):
                return None
            given = replace(given, of_some=True, general=given.general - condition.letters)
    if statement.kind != "claim":
        return given
    cases = [relation for s in _cases(statement, sentence) for relation in s.relations]
    if any(_is_on_an_index(case, moving) for case in cases):
        given = replace(given, of_some=True, general=frozenset())
    return replace(given, within=tuple(dict.fromkeys((*given.within, *cases))))


def _cases(claim: Statement, sentence: Sequence[Statement]) -> list[Statement]:
    """The conditions that a claim is made under: "if A, then B", "B if A" and "A ⟹ B"."""
    own, opening = _conditions(claim, sentence)
    found = [
        s for s in own + opening if s.cue.words in _IF or (s.cue.words == "for" and s.is_value)
    ]
    for other in sentence[: sentence.index(claim)]:
        implies = other.piece is claim.piece and claim.cue.words == other.cue.words == "implies"
        between = cues.masked(claim.piece.before)[len(cues.masked(other.piece.before)) :]
        supposes = other.cue.words == "if" and not re.search(r";|\.\)", between)
        if (implies or supposes) and other.kind == "premise":
            found.append(other)
    return found


def _is_on_an_index(case: Expr, indices: frozenset[str]) -> bool:
    """As `a_t <= 1` is, which may hold at some t and not at others."""
    return any(part.args and part.letters & indices for part in case.quantities())


def _is_drawn(name: Expr, goal: Expr) -> bool:
    """Whether a mean draws this letter from a law, whatever value it had."""
    letter = name.args[0] if name.op == "call" else name
    laws = (part.args[0].text for part in goal.walk() if part.op == "mean")
    drawn = (cues.letters_of(law.partition(r"\sim")[0]) for law in laws if r"\sim" in law)
    return letter.is_letter and any(letter.text in letters for letters in drawn)


def _is_the_set(domain: Expr, membership: Statement) -> bool:
    """Whether a sum's domain, if it names one, has the letters of the set in `i \\in S`."""
    if membership.sides[1].startswith(r"\mathbb{R}"):
        return True
    if domain.op != "in":
        return not domain.args and membership.sign.latex == r"\in"
    letters = domain.letters | {part.text.split("_")[0] for part in domain.walk()}
    return membership.sign.latex == r"\in" and len(membership.letters - letters) <= 1


def particular_letters(statements: Sequence[Statement]) -> dict[Statement, frozenset[str]]:
    """For each statement, its indices that "let t be the last round" has given one value."""
    found: dict[Statement, frozenset[str]] = {}
    chosen: dict[str, tuple[int, ...]] = {}  # with the section in which each was
    for statement in statements:
        subject, piece = statement.subject, statement.piece
        letter = subject.text if subject and subject.kind == "letter" else ""
        is_chosen = statement.kind == "definition" or _THE.match(piece.after)
        if letter and is_chosen and statement.cue.kind == "definition":
            chosen[letter] = piece.section
        elif statement.cue.kind == "range" and statement.kind != "claim":
            for other in statement.letters | {letter}:
                chosen.pop(other, None)
        elif here := {other for other in statement.letters if chosen.get(other) == piece.section}:
            found[statement] = _running(statement)[0] & here
    return found


def running(statement: Statement) -> frozenset[str]:
    return frozenset().union(*_running(statement))


def _running(statement: Statement) -> tuple[frozenset[str], frozenset[str]]:
    """The letters in its subscripts, and those in the arguments of its functions."""
    if not statement.relations:
        return frozenset(), frozenset()
    relation = statement.relations[0]
    whole = relation.args[0] if statement.kind == "definition" else relation
    scripts = (script for part in whole.walk() if part.op == "name" for script in part.args)
    indices = frozenset().union(*(script.letters for script in scripts)) & relation.letters
    calls = [whole] if statement.kind == "definition" else whole.operands()
    arguments = (argument for call in calls if call.op == "call" for argument in call.args[1:])
    return indices, frozenset().union(*(part.letters for part in arguments)) & relation.letters


def _limits(condition: Statement, letters: frozenset[str]) -> bool:
    """Whether one of the letters is what it is about, with nothing indexed or applied."""
    parts = [part for relation in condition.relations for part in relation.quantities()]
    if not parts:
        return condition.unread is not None and bool(condition.letters & letters)
    inner = (arg for part in parts if part.op not in ("norm", "size") for arg in part.args)
    plain = not any(arg.letters & letters for arg in inner)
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
