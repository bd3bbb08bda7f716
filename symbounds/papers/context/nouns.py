"""What the prose says that a name is: "the matrix A", "let π be a policy"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from symbounds.papers.context import cues
from symbounds.papers.tex.document import Document, Piece

_ROLES = {
    "matrix": r"matri(?:x|ces)|(?:semi-?)?definite|PSD|Hessian|covariance|Jacobian|projectors?"
    r"|transition kernels?",
    "square": r"(?:symmetric|orthogonal|diagonal|invertible|unitary)(?! (?!and|with)\w)",
    "complex": r"imaginary unit|complex numbers?",
    "vector": r"vectors?",
    "random variable": r"random variables?",
    "density": r"densit(?:y|ies)",
    "iterate": r"iterates?|step ?sizes|sequences?",
    "set": r"(?:sub)?sets|subset|(?:a|the|convex|finite|compact) set|subspaces?|bod(?:y|ies)",
    "variable": r"polic(?:y|ies)|permutations?|prior|posterior|distributions?|strategy"
    r"|edges?|residuals?|errors?",
    "function": r"functions?|c\.?d\.?f\.?|CDF|sigmoid|activation",
    "mapping": r"operators?(?! norm)|projections?",
}
_NOUNS = "|".join(f"({words})" for words in _ROLES.values())
_BEFORE = re.compile(rf"\b(?:{_NOUNS}) (?:§,? (?:and )?)*$")
_IS = r"(?:,? (?:and )?§)* ?(?:be|is|are|denotes?) "
_AFTER = re.compile(
    rf"(?:{_IS}(?:(?!of|in|with|for|onto)[\w§-]+,? ){{0,4}}| (?=diagonal))(?:{_NOUNS})\b"
)
_RANDOM = (
    r"(?:random|noises?|stochastic gradients?|Rademacher|i\.?i\.?d\b|drawn|sampled"
    r"|(?:stopping|hitting) times?|first (?:time|round)"
    r"|number of (?:pulls|plays|times|visits|mistakes))"
)
_RANDOM_BEFORE = re.compile(
    rf"(?<![\w-]){_RANDOM} (?:(?:variable|vector|sign)s? )?(?:§,? (?:and )?)*$"
)
_RANDOM_AFTER = re.compile(rf"{_IS}(?:(?!of|in|with|for|not|non)[\w-]+,? ){{0,5}}{_RANDOM}")
_NAMED = re.compile(r" ?(?:be|denotes?|is) (?:the|an?) ")
_NAMES_PI = re.compile(r"[Pp]olic(?:y|ies)\b|[Pp]ermutation|stationary distribution")
_MAY_NAME_PI = re.compile(r"\b(?:prior|posterior|proportion)s?\b")
_WHOLE_PART = re.compile(r"(?:integer|integral|whole) part|(?:greatest|largest|nearest) integer")


def roles_of(piece: Piece) -> Iterator[str]:
    """Those of the names which an inline formula starts with."""
    before, after = cues.masked(piece.before)[-200:] + " ", " " + cues.masked(piece.after)
    if noun := _BEFORE.search(before) or _AFTER.match(after):
        yield list(_ROLES)[(noun.lastindex or 1) - 1]
    if _RANDOM_BEFORE.search(before) or _RANDOM_AFTER.match(after):
        yield "random"
    if before.lower().endswith("let ") and _NAMED.match(after):
        yield "named"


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
