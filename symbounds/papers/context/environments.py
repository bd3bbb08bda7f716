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
    unproved: list[Scope] = []
    seen: set[Scope] = set()
    for scope in (scope for piece in pieces for scope in piece.scopes):
        if scope in seen:
            continue
        seen.add(scope)
        if _THEOREMS.match(scope.name):
            waiting = scope
            unproved.append(scope)
            labelled |= dict.fromkeys(scope.labels, scope)
        elif scope.name == "proof":
            named = [labelled[label] for label in cues.references(scope.title) if label in labelled]
            if not named and "\\ref" not in scope.title:
                named = _by_its_kind(scope.title, unproved, waiting)
            if named:
                found[scope] = named[0]
                unproved = [theorem for theorem in unproved if theorem != named[0]]
            waiting = None
    return found


def _by_its_kind(title: str, unproved: list[Scope], last: Scope | None) -> list[Scope]:
    """ "Proof of the main theorem" is not that of a lemma just before."""
    kind = re.search(r"\b(?:theorem|lemma|corollary|proposition|claim)", title.lower())
    if kind is None or (last and last.name.startswith(kind[0][:3])):
        return [last] if last else []
    same = [theorem for theorem in unproved if theorem.name.startswith(kind[0][:3])]
    return same if len(same) == 1 else []
