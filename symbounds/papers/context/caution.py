"""Whether the words round a step let a counterexample be a warning."""

from __future__ import annotations

from collections.abc import Sequence

from symbounds.papers.context import hedges
from symbounds.papers.context.scope import Surroundings
from symbounds.papers.context.statements import Statement, in_theorem


def is_asserted(step: Statement, around: Surroundings, sentences: Sequence[str]) -> bool:
    """Not where the words deny the step, or may claim it only loosely."""
    piece, words = step.piece, (step.piece.before, step.piece.after)
    letters = {q.stem.split("_")[0] for q in step.relations[0].quantities() if q.op == "name"}
    members = [*around.unread, *(s for s in around.usable if "_" in s.sides[0])]
    listed = [s for s in members if s.sign.latex == r"\in" and "\\{" in s.sides[1]]
    if any(s.sides[0].lstrip("\\").split("_")[0] in letters for s in listed):
        return False  # As after x ∈ {-1, 1}.
    if _is_another_value(step, around):
        return False
    if step.sign.latex == "=" and len(step.clause.signs) > 1:
        return True  # A link of a longer chain is an identity.
    nearby = sentences[max(piece.sentence - 6, 0) : piece.sentence + 3]
    if not in_theorem(piece) and any("contradict" in text for text in nearby):
        return False  # It may be meant to clash with what was supposed.
    if hedges.is_denied(*words) or hedges.is_asymptotic(*words):
        return False
    return not hedges.is_asymptotic(piece.trail, step.sign.remark)


def may_warn(step: Statement, around: Surroundings, sentences: Sequence[str]) -> bool:
    """Not where the step may be an equation to solve, or rest on something left unread."""
    piece, words = step.piece, (step.piece.before, step.piece.after)
    letters = {q.stem.split("_")[0] for q in step.relations[0].quantities() if q.op == "name"}
    if step.sign.latex == "=" and len(step.clause.signs) > 1:
        return True
    if step.cue.words == "implies" or hedges.is_by_chance(piece.trail):
        return False
    later = sentences[piece.sentence + 1 : piece.sentence + 3] if step.sign.over else ()
    if step.sign.latex != "=" and hedges.cites_a_condition(*words, step.sign.remark, *later):
        return False
    chosen = any(
        s.kind == "definition" and s.piece.sentence == piece.sentence and s.letters & letters
        for s in around.usable
        if s.place < step.place and s.subject
    )
    is_equation = step.sign.latex == "=" and step.cue.kind != "reason"
    if is_equation and hedges.is_about_solving(*words, chosen):
        return False
    close = [s for s in around.unread if s.piece.sentence == piece.sentence]
    return not any(s.letters & letters and s.kind not in ("claim", "declaration") for s in close)


def _is_another_value(step: Statement, around: Surroundings) -> bool:
    """Whether it may give a name a new value, as in "μ = 0 under the null, and μ = 1 otherwise"."""
    if (
        step.subject is None
        or len(step.clause.signs) > 1
        or not step.relations[0].args[0].is_letter
    ):
        return False
    return any(
        other.piece.section != step.piece.section or (other.is_value and step.is_value)
        for other in around.usable
        if other.subject == step.subject
    )
