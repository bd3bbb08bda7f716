"""What the prose says that a name is: "the matrix A", "let π be a policy"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from symbounds.papers.context import cues
from symbounds.papers.tex.document import Document, Piece

_ROLES = {
    "matrix": r"matri(?:x|ces)|(?:semi-?)?definite|PSD|Hessian|covariance",
    "complex": r"imaginary unit|complex numbers?",
    "vector": r"vectors?",
    "random": r"random variables?|stopping times?",
    "set": r"(?:sub)?sets|subset|(?:a|the|convex|finite|compact) set|subspaces?|bod(?:y|ies)",
    "variable": r"polic(?:y|ies)|permutations?|prior|posterior|distributions?|strategy"
    r"|edges?|residuals?|errors?",
    "function": r"functions?|c\.?d\.?f\.?|CDF|sigmoid|activation",
    "mapping": r"operators?(?! norm)|projections?",
}
_NOUNS = "|".join(f"(?P<{role}>{words})" for role, words in _ROLES.items())
_BEFORE = re.compile(rf"\b(?:{_NOUNS}) (?:§,? (?:and )?)*$")
_AFTER = re.compile(
    r"(?:,? (?:and )?§)* ?(?:be|is|are|denotes?) (?:(?!of|in|with|for|onto)[\w§-]+,? ){0,4}"
    rf"(?:{_NOUNS})\b"
)
_NAMES_PI = re.compile(r"[Pp]olic(?:y|ies)\b|[Pp]ermutation|stationary distribution")
_MAY_NAME_PI = re.compile(r"\b(?:prior|posterior|proportion)s?\b")
_WHOLE_PART = re.compile(r"(?:integer|integral|whole) part|(?:greatest|largest|nearest) integer")


def role_of(piece: Piece) -> str | None:
    """That of the names which an inline formula starts with."""
    noun = _BEFORE.search(cues.masked(piece.before)[-200:] + " ")
    noun = noun or _AFTER.match(" " + cues.masked(piece.after))
    return noun and noun.lastgroup


def hints(document: Document) -> Iterator[tuple[str, str, int]]:
    """Where the words suggest that π is a name, i imaginary or a bracket a rounding."""
    unseen = 0
    for place, piece in enumerate(document.pieces):
        prose = " ".join(document.sentences[unseen : piece.sentence + 1])
        unseen = max(unseen, piece.sentence + 1)
        own = f"{piece.before} {piece.after}" if re.search(r"\\pi|\[|\\\{", piece.latex) else ""
        alone = piece.latex == r"\pi" and "constant" not in own
        if alone or _NAMES_PI.search(prose) or (r"\pi" in piece.latex and _MAY_NAME_PI.search(own)):
            yield "pi", "name", place
        if "characteristic function" in prose or "Fourier" in prose:
            yield "i", "imaginary", place
        if "[" in piece.latex and _WHOLE_PART.search(own):
            yield "[]", "rounding", place
        if r"\{" in piece.latex and "fractional part" in own:
            yield "{}", "rounding", place
