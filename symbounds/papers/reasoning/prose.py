"""Words near a step that may give it a reason which no formula shows."""

from __future__ import annotations

import re

from symbounds.papers.reasoning.problems import Problem

_STRUCTURE = re.compile(  # of vectors, sequences and functions
    r"orthog|orthon|perp|pythag|project|\bunit|normali[sz]|idempot|eigen|simplex|sphere|\bball"
    r"|parallel|collinear|aligned|\bangle|cross.term|vanish|non.?expans|contraction"
    r"|monoton|creasing|sorted|ordered|distribution|probabilit|weight|\bmean\b|averag|cent(?:er|r)"
    r"|rademacher|\bsigns?\b|binary|boolean|indicator|spars|support|disjoint|minimi|maximi|optim[au]"
    r"|\b(?:since|because) (?:the|all|each|both|they)\b|\b(?:is|are|has) [a-z][^.]{0,60}, so\b",
    re.IGNORECASE,
)
_CITING = re.compile(
    r"\\ref|citation|lemma|theorem|\b(?:by|from|under|using) (?:the |our |this )?"
    r"(?:construction|definition|choice|assum|hypothes|induct)",
    re.IGNORECASE,
)
_TIE = re.compile(
    r"\b(?:with|have|is an|the case of) equality|unique|converse|other direction|reverse|is tight"
    r"|only if|otherwise|cases\b"
    r"|(?:second|other|latter) (?:case|hand)|in the second,|parallel|collinear|aligned"
    r"|deterministic|by symmetry",
    re.IGNORECASE,
)
_ATTAINED = re.compile(
    r"attain|achiev|(?:mini|maxi)mi[sz]|optimal|best|minimax|dual|saddle", re.IGNORECASE
)
_OTHER_MEANING = re.compile(
    r"rescal|reparam|renam|\breplacing \$[^$=]*\$ (?:by|with)|applying (?:this|it) (?:with|to)"
    r"|\bforc(?:es|ing)\b|matching coeff|equilibrium",
    re.IGNORECASE,
)


def gives_structure(problem: Problem) -> bool:
    unread = not problem.restricted.isdisjoint(problem.goal.letters)
    return unread or bool(_STRUCTURE.search(problem.words))


def explains(problem: Problem) -> bool:
    return gives_structure(problem) or bool(_CITING.search(problem.words))


def may_mean_a_tie(problem: Problem) -> bool:
    """Whether an inequality may be meant although its reverse is known, or was in another case."""
    is_extreme = any(part.op in ("sup", "inf") for part in problem.goal.quantities())
    return bool(_TIE.search(problem.words) or (is_extreme and _ATTAINED.search(problem.words)))


def bends_the_step(problem: Problem) -> bool:
    """As "rescaling ε" does, and "this forces", and a law that is called symmetric."""
    goal = problem.goal
    is_random = any(part.op in ("mean", "probability") for part in goal.walk())
    if goal.op == "=" and is_random and re.search(r"symmetr(?:ic|y)", problem.words):
        return True
    return bool(_OTHER_MEANING.search(problem.words))
