"""Whether the paper stands behind a relation, or only denies it, hopes for it or speaks of it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symbounds.papers.context import cues, hedges
from symbounds.papers.context.statements import Statement

# Each pattern of the first kind ends where the formula starts; of the second, starts where it ends.
_CLAUSE = r"[^,;]*$"
_DENIED_BEFORE = re.compile(
    r"(?:\b(?:not|never|no longer|without|than|instead of) (?:\w+ ){0,2}(?:assum|requir|suppos)"
    r"|n't (?:assum|requir)|\b(?:unless|until|impossible|there (?:is|are|exists?) no)\b)" + _CLAUSE,
    re.IGNORECASE,
)
_DENIED_AFTER = re.compile(
    r" ?(?:(?:does|do|need|may|can) ?not (?:hold|be)|fails|is (?:false|violated|not (?:true|met)))"
)
_OF_OTHERS = re.compile(
    r"\b(?:unlike|in contrast to|(?:previous|prior|existing) (?:works?|analys[ei]s|results?)"
    r"|conjectur\w+|(?:might|may|would|could) (?:expect|hope|guess|think|like)|would be nice"
    r"|(?:if|suppose) we (?:had|could|knew)|is it true|ideally|naively)\b[^;]*$",
    re.IGNORECASE,
)
_DESCRIBING = re.compile(
    r"\b(?:(?:probability|chance|event) (?:that|of)"
    r"|(?:(?:first|last) (?:time|round|step|index|iteration)|(?:set|number|fraction) of)"
    r" [^,;]*?(?:that|which|with|where|when|satisfying))(?: §,?| and)*$",
    re.IGNORECASE,
)
_ALTERNATIVE = re.compile(r"(?:\beither|§,? or(?: else)?)$", re.IGNORECASE)
_ALTERNATIVE_AFTER = re.compile(r",? ?(?:or(?: else)? §|unless\b)")
_LOOSE = (
    r"(?:up to (?:[\w-]+ ){0,3}(?:constants?|factors?|terms?)|asymptotically|approximately|roughly"
    r"|heuristically|informally|on average|in (?:expectation|distribution|the limit)|modulo|mod)\b"
)
_LOOSE_BEFORE = re.compile(rf"\b{_LOOSE},?(?: we (?:have|get)| that)*:?$", re.IGNORECASE)
_LOOSE_AFTER = re.compile(rf"[, (]*{_LOOSE}")
_AHEAD = re.compile(
    r"(?:^(?:show|prove|verify) that|\b(?:must|should|let us|let's|now|next|first|will|shall)"
    r" (?:now )?(?:show|prove|check|verify|establish)"
    r"|\b(?:suffices|enough|sufficient) (?:that|if)|\b(?:task|objective) is to"
    r"|\b(?:reduces|amounts|boils down) to (?:show|prov|check|verify)|\bwill be (?:proved|shown)"
    r"|\b(?:claim|lemma|theorem|statement|goal) is equivalent to)[^;]*$",
    re.IGNORECASE,
)
_RESTATING = re.compile(r"\bequivalent|\bthat is\b|\bin other words|\brearranging", re.IGNORECASE)
_PROOF_FOLLOWS = re.compile(
    r"\W*(?:to (?:see|prove|show|verify|derive)|indeed|proof|this (?:is because|follows|can be)"
    r"|we (?:now )?(?:prove|show|verify) (?:this|it))",
    re.IGNORECASE,
)
_YIELDED = re.compile(
    r"\b(?:there (?:is|are|exists?)|returns?|outputs?|finds?|produces?|achieves?)\b"
    r".*\b(?:such that|s\.t\.|satisfying|(?<!run )with)(?: §,?| and)*:?$",
    re.IGNORECASE,
)
_GRANTING = re.compile(r"\b(?:suppose|assume|if)\b(?!.*\bthen\b)", re.IGNORECASE)
_IFF = re.compile(r"\bif and only if\b|\biff\b|\bare equivalent\b")
_SOME_INDICES = re.compile(
    r"\bfor (?:all |every |each |any )?(?:sufficiently|large|small|infinitely|most|many|almost"
    r"|at least|half|such|these|those|odd|even|other|sub-?optimal|optimal|good|bad|active)\b"
    r"|\b(?:[io]n|during) (?:(?:such|these|those|mistake|exploration|exploitation|good|bad) )"
    r"(?:rounds?|steps?|iterations?|epochs?)|\beventually\b",
    re.IGNORECASE,
)


def is_held(statement: Statement) -> bool:
    """Whether the words let it stand as it is written, as a fact or as a supposition."""
    piece = statement.piece
    before, after = cues.masked(piece.before), cues.masked(f"{piece.trail} {piece.after}")
    if _DENIED_BEFORE.search(before) or _DENIED_AFTER.match(after) or _OF_OTHERS.search(before):
        return False
    if _ALTERNATIVE.search(before) or _ALTERNATIVE_AFTER.match(after):
        return "equivalently" in after[:20]
    if statement.kind != "claim" and _DESCRIBING.search(before):
        return before.lower().startswith(("on ", "under ", "condition"))
    return not (_LOOSE_BEFORE.search(before) or _LOOSE_AFTER.match(after))


def is_established(claim: Statement, sentences: Sequence[str], goals: set[int]) -> bool:
    """Whether the paper has a claim behind it, rather than a proof of it ahead.

    `goals` has the sentences that state something to be shown.
    """
    piece, before = claim.piece, cues.masked(claim.piece.before)
    if claim.cue.kind == "announcement" or hedges.is_denied(piece.before, piece.after):
        return False
    if _AHEAD.search(before) and not (claim.cue.kind == "reason" and claim.cue.direct):
        return False
    if _RESTATING.search(before) and not goals.isdisjoint((piece.sentence - 1, piece.sentence)):
        return False
    if any(scope.name.startswith(("conj", "question", "problem")) for scope in piece.scopes[-1:]):
        return False
    following = sentences[piece.sentence + 1 : piece.sentence + 2]
    return not any(_PROOF_FOLLOWS.match(sentence) for sentence in following)


def is_hypothesis(statement: Statement, theorem: Sequence[Statement]) -> bool:
    """Whether all of a theorem's proof may use something that its statement says."""
    piece, before = statement.piece, cues.masked(statement.piece.before)
    if statement.cue.kind in ("", "claim") and statement.sign.latex not in (":=", "=:"):
        then = min((s.piece.sentence for s in theorem if s.cue.words == "then"), default=0)
        return statement.kind == "declaration" or piece.sentence < then
    if _YIELDED.search(before) and not _GRANTING.search(before):
        return False
    if statement.kind == "premise" and _IFF.search(f"{piece.before} {piece.after}"):
        return statement.cue.kind != "case"
    if statement.kind != "premise":
        return True
    # The "if" of one part is none of the others.
    parts = {s.piece.sentence for s in theorem if s.kind == "claim" or s.cue.kind == "case"}
    listed = any(scope.name == "item" for scope in piece.scopes)
    if listed:
        return not any(s.kind == "claim" and s.piece.scopes == piece.scopes for s in theorem)
    cases = {s.piece.sentence for s in theorem if s.cue.kind == "case"}
    is_later = any(at < piece.sentence for at in parts)
    return statement.cue.kind != "case" or not (is_later or len(cases) > 1)


def is_of_some_indices(statement: Statement) -> bool:
    """As "for large t" and "for every suboptimal arm i" make it."""
    piece = statement.piece
    return bool(_SOME_INDICES.search(f"{piece.before} {piece.trail} {piece.after}"))
