"""The stretches of an argument that hold only under a supposition: cases, and reductios."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from symbounds.papers.context import cues
from symbounds.papers.context.environments import walls_of
from symbounds.papers.context.statements import Statement
from symbounds.papers.tex.document import Piece

_HEADING = r"(?:theorem|lemma|corollary|proposition|claim)(?: [\w.]+)?(?: \([^()]*\))?[.:]"
_CASE = r"case\b|(?!in |this )(?:[\w-]+ ){1,3}case[.:]?$"
_NEW_CASE = re.compile(
    rf"\W*(?:otherwise|{_CASE}|{_HEADING}|conversely|if not|if,? (?:instead|however|on the)"
    r"|(?:now|next|finally),? (?:suppose|assume)|(?:suppose|assume) (?:now|instead|next|finally)"
    r"|(?:on the other hand|in contrast|alternatively),? (?:if|when|suppose|assume)"
    r"|(?:in|for) (?:the )?(?:other|second|remaining|latter|general|both|either|all) cases?"
    r"|in general\b|for (?:general|larger|arbitrary)\b|for the (?:converse|other direction)"
    r"|(?:(?:for|in) the )?induct(?:ive|ion) step"
    r"|.*\b(?:drop|remove|relax|lift) (?:this|that|the) (?:assumption|restriction))",
    re.IGNORECASE,
)
_OPENING = re.compile(
    rf"\W*(?:{_CASE}|(?:first,? )?suppose|(?:first,? assume|assume first)|for (?:example|instance)"
    r"|.*\b(?:to the contrary|(?:for|of|towards|by) (?:a )?contradiction))",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(r"\W*(?:if|when|in case)\b(?! (?:we|one)\b)", re.IGNORECASE)
_PROVIDED = re.compile(r"§,? (?:if|when(?:ever)?|provided|as long as)\b(?! (?:we|one)\b)")
_OUTSIDE = re.compile(r"\W*For [^$]*\$[^$]*\\not ?\\?in\b")
_ALL_CASES = re.compile(r"\W*in (?:both|either|all|any|each) cases?\b", re.IGNORECASE)
_ABSURD = re.compile(  # What was supposed ends with such a sentence.
    r"\b(?:absurd|impossible|contradict(?:s|ing)|violat(?:es|ing)|cannot (?:be|happen|hold)\W*$"
    r"|(?:which|this) is false)"
    r"|(?:^|[,;:-] ?|\b(?:is|in|to|at|reach|get|gives|yields|obtain) )"
    r"(?:a |the desired )?contradiction",
    re.IGNORECASE,
)
_STATED = re.compile(rf"\W*(?:{_HEADING}|(?P<proof>proof\b))", re.IGNORECASE)
_LONGEST = 8  # sentences of a lemma
_EXCLUDED = {"<": (">", ">="), "<=": (">",), ">": ("<", "<="), ">=": ("<",), "=": ("!=", "<", ">")}


class Branches:
    """Each list has the numbers of sentences, in order."""

    def __init__(self, sentences: Sequence[str], statements: Sequence[Statement]) -> None:
        def matching(pattern: re.Pattern[str]) -> list[int]:
            return [at for at, text in enumerate(sentences) if pattern.match(text)]

        outside = matching(_OUTSIDE)
        conditional = matching(_SUPPOSED) + outside + [at - 1 for at in outside]
        self._cases = {s.piece.sentence for s in statements if s.cue.kind == "case"}
        self._cases.update(conditional)
        self._cases.update(at for at, s in enumerate(sentences) if _PROVIDED.search(cues.masked(s)))
        self._forks = sorted(conditional + matching(_ALL_CASES))
        self._supposing = {
            s.piece.paragraph for s in statements if s.cue.kind in ("case", "premise")
        }
        absurd = [at + 1 for at, text in enumerate(sentences) if _ABSURD.search(text)]
        self._turns = sorted([*matching(_NEW_CASE), *absurd, *_opposites(statements)])
        self._openings = matching(_OPENING)
        self._stated = matching(_STATED)
        self._proofs = {at for at in self._stated if sentences[at].lower().count("proof", 0, 9)}
        self._starts: dict[object, int] = {}
        for piece in (statement.piece for statement in statements):
            self._starts.setdefault(_stretch(piece), piece.sentence)

    def has_turned(self, there: Piece, here: Piece) -> bool:
        """Whether "otherwise" or "case 2" comes between."""
        return _is_between(self._turns, there, here)

    def has_ended(self, there: Piece, here: Piece) -> bool:
        """Whether something stands in a case or an example that is over."""
        opened = _last(self._openings, there.sentence)
        earliest = max(_last(self._turns, there.sentence), self._starts[_stretch(there)] - 1, 0)
        return opened >= earliest and self.has_turned(there, here)

    def has_lapsed(self, claim: Piece, here: Piece) -> bool:
        """Whether a claim was made under a condition that no longer holds."""
        if claim.sentence in self._cases and (
            claim.paragraph != here.paragraph or _is_between(self._forks, claim, here)
        ):
            return True
        supposing = claim.paragraph in self._supposing and self.has_turned(claim, here)
        return supposing or self.has_ended(claim, here)

    def awaits_proof(self, claim: Piece) -> bool:
        """Whether it stands between a "Lemma 1." and a "Proof." that are typed as plain words."""
        at = bisect_right(self._stated, claim.sentence)
        around = self._stated[max(at - 1, 0) : at + 1]
        is_between = [sentence in self._proofs for sentence in around] == [False, True]
        return is_between and around[1] - around[0] <= _LONGEST


def _opposites(statements: Sequence[Statement]) -> Iterator[int]:
    """The sentences that suppose the opposite of what their section has supposed before."""
    supposed: dict[object, str] = {}
    for statement in (s for s in statements if s.kind in ("premise", "range")):
        for relation in statement.relations:
            key = _stretch(statement.piece), relation.args
            if relation.op in _EXCLUDED.get(supposed.get(key, ""), ()):
                yield statement.piece.sentence
            supposed[key] = relation.op


def _stretch(piece: Piece) -> object:
    return piece.section, tuple(walls_of(piece))


def _last(sentences: list[int], at: int) -> int:
    before = bisect_right(sentences, at)
    return sentences[before - 1] if before else -1


def _is_between(sentences: list[int], there: Piece, here: Piece) -> bool:
    return bisect_right(sentences, there.sentence) < bisect_right(sentences, here.sentence)
