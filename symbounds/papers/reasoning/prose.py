"""Words near a step that may give it a reason which no formula shows."""

from __future__ import annotations

import re

from symbounds.papers.reasoning.problems import Problem

_STRUCTURE = re.compile(  # of vectors, sequences and functions
    r"orthog|orthon|perp|pythag|project|\bunit|normali[sz]|idempot|eigen|simplex|sphere|\bball"
    r"|parallel|collinear|aligned|\bangle|cross.term|vanish|non.?expans|contraction"
    r"|monoton|creasing|sorted|ordered|distribution|probabilit|weight|\bmean\b|averag|cent(?:er|r)"
    r"|rademacher|\bsigns?\b|binary|boolean|indicator|spars|support|disjoint|minimi|maximi|optim[au]"
    r"|\b(?:since|because) (?:the|all|each|both|they)\b",
    re.IGNORECASE,
)
_CITING = re.compile(
    r"\\ref|citation|lemma|theorem|\b(?:by|from|under|using) (?:the |our |this )?"
    r"(?:construction|definition|choice|assum|hypothes|induct)",
    re.IGNORECASE,
)
_TIE = re.compile(
    r"\bequality|unique|converse|other direction|reverse|tight|only if|otherwise|cases\b"
    r"|(?:second|other|latter) (?:case|hand)|in the second,",
    re.IGNORECASE,
)
_RENAMING = re.compile(
    r"rescal|reparam|renam|\b(?:replacing|substituting) \$[^$=]*\$ (?:by|with)", re.I
)


def gives_structure(problem: Problem) -> bool:
    unread = not problem.restricted.isdisjoint(problem.goal.letters)
    return unread or bool(_STRUCTURE.search(problem.words))


def explains(problem: Problem) -> bool:
    return gives_structure(problem) or bool(_CITING.search(problem.words))


def may_mean_a_tie(problem: Problem) -> bool:
    """Whether an inequality may be meant although its reverse is known, or was in another case."""
    return bool(_TIE.search(problem.words))


def changes_a_name(problem: Problem) -> bool:
    """As "rescaling ε" does, after which earlier steps speak of another ε."""
    return problem.goal.op != "=" and bool(_RENAMING.search(problem.words))
