"""The mark, the colour and the meaning of each status and verdict. The mark alone tells it."""

from typing import NamedTuple


class Look(NamedTuple):
    mark: str
    tone: str  # a class of the style sheet


_LOOKS = {
    Look("✓", "good"): ("proved", "confirmed", "consistent", "sharpens"),
    Look("◐", "fair"): ("conditional", "holds-if", "assumed"),
    Look("○", "plain"): ("cited", "given"),
    Look("◇", "plain"): ("suggested",),
    Look("?", "warn"): ("open", "unknown", "undecided", "gap", "doubt", "no-power", "unconfirmed"),
    Look("!", "warn"): ("suspect", "incomplete", "proof", "misprint"),
    Look("▲", "bad"): ("unsupported", "unmet", "statement", "algorithm", "unexplained"),
    Look("∅", "bad"): ("ill-defined",),
    Look("✕", "worst"): ("false", "refuted", "fails", "violated"),
}
_BY_WORD = {word: look for look, words in _LOOKS.items() for word in words}
_INHERITED = {"▲": "△", "?": "⋯"}

MEANINGS = {  # best first
    "proved": "every step is proved",
    "conditional": "proved but for named prose steps or cited results",
    "holds-if": "proved under the listed conditions",
    "cited": "taken from elsewhere",
    "given": "a directive, definition or premise",
    "suggested": "a condition that the paper does not state",
    "skipped": "not checked",
    "open": "a step is undecided, or a gap",
    "unknown": "neither proved nor refuted",
    "suspect": "fails under every condition found nearby",
    "unsupported": "a step fails; it may still be true",
    "ill-defined": "a term is undefined, or the givens contradict each other",
    "refuted": "fails at an exact point",
    "false": "the statement has a counterexample",
}
EDITIONS = {
    "printed": "the source as it stands",
    "errata": "with its author's errata",
    "repaired": "with further repairs",
}


def look(word: str, inherited: bool = False) -> Look:
    found = _BY_WORD.get(word, Look("–", "plain"))
    return Look(_INHERITED[found.mark], f"{found.tone} inherits") if inherited else found
