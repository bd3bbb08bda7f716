"""The environments that keep statements apart, and the theorem that each proof is of."""

import re
from collections.abc import Iterator, Sequence

from symbounds.papers.context import cues
from symbounds.papers.tex.document import Piece, Scope

_LAYOUT = {"itemize", "enumerate", "description", "center", "subequations", "quote", "minipage"}
_LAYOUT |= {"item", "frame", "tcolorbox", "mdframed", "appendices", "document"}
_THEOREMS = re.compile("theorem|lemma|corollary|prop|claim|fact|thm|lem|cor")


def walls_of(piece: Piece) -> Iterator[Scope]:
    return (scope for scope in piece.scopes if scope.name not in _LAYOUT)


def in_one_item(there: Piece, here: Piece) -> bool:
    """The items of a list are often cases."""
    return all(scope in here.scopes for scope in there.scopes if scope.name == "item")


def theorems_of_proofs(pieces: Sequence[Piece]) -> dict[Scope, Scope]:
    found: dict[Scope, Scope] = {}
    labelled: dict[str, Scope] = {}
    waiting: Scope | None = None
    seen: set[Scope] = set()
    for scope in (scope for piece in pieces for scope in piece.scopes):
        if scope in seen:
            continue
        seen.add(scope)
        if _THEOREMS.match(scope.name):
            waiting = scope
            labelled |= dict.fromkeys(scope.labels, scope)
        elif scope.name == "proof":
            named = [labelled[label] for label in cues.references(scope.title) if label in labelled]
            if theorem := named[0] if named else None if "\\ref" in scope.title else waiting:
                found[scope] = theorem
            waiting = None
    return found
