"""Findings as a source's author declares them, with the changes that make the later editions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from symbounds.displayed import Displayed
from symbounds.errors import InputError

EDITIONS = ("printed", "errata", "repaired")
RANKS = {  # gravest first
    "unexplained": "a step fails, and no finding on record says why",
    "false": "the statement has a counterexample",
    "statement": "the proof gives another statement than the printed one",
    "gap": "the proof has a flaw with no known repair",
    "algorithm": "the pseudo-code does not do what the text says",
    "proof": "a step of the proof must change",
    "misprint": "a slip whose correction is plain",
    "doubt": "a suspicion that is not settled",
    "wording": "no formula changes",
}
_DECLARABLE = ("statement", "proof", "misprint")
_OPTIONS = ("at", "rank", "evidence", "fix", "printed", "derived")


@dataclass(frozen=True, eq=False)
class Patch(Displayed):
    """A finding, and the change that mends it from `edition` on. With no edition, none does.

    A change names a part of the entry (title, given, states, guarantees), or else a keyword
    parameter of its derivation, whose default is what the source prints.
    """

    edition: str | None
    summary: str
    changes: Mapping[str, Any]
    page: str = ""
    at: str = ""  # the place within the result
    rank: str = ""
    evidence: Callable[..., None] | None = None
    # Words or formulas, where those computed from the changes would not do.
    fix: Any = None
    printed: Any = None
    derived: Any = None

    def applies_to(self, edition: str) -> bool:
        """An edition of another name, such as "tightened", is a revision of the last one."""
        known = EDITIONS.index(edition) + 1 if edition in EDITIONS else len(EDITIONS)
        return self.edition in EDITIONS[:known]


def erratum(summary: str, *, page: str, **changes: Any) -> Patch:
    """An entry of the author's errata sheet. It takes the options of `repair`."""
    return _patch("errata", summary, changes, str(page))


def repair(summary: str, **changes: Any) -> Patch:
    """A defect that the errata do not list. With no changes, another result's repair mends it.

    Its evidence is the steps that fail without it, or else the function `evidence`. The keywords
    `at`, `rank`, `fix`, `printed` and `derived` describe it, and all others are changes.
    """
    return _patch("repaired", summary, changes)


def gap(summary: str, **options: Any) -> Patch:
    """A flaw in the prose of a proof that has no repair. The result is open in every edition."""
    return _unmended("gap", summary, options)


def doubt(summary: str, **options: Any) -> Patch:
    """A suspicion that is not settled. It changes no status."""
    return _unmended("doubt", summary, options)


def _patch(edition: str, summary: str, keywords: dict[str, Any], page: str = "") -> Patch:
    options = {name: keywords.pop(name) for name in _OPTIONS if name in keywords}
    if options.get("rank", "proof") not in _DECLARABLE:
        raise InputError(f"a declared rank is one of {', '.join(_DECLARABLE)}; others are computed")
    return Patch(edition, summary, keywords, page, **options)


def _unmended(rank: str, summary: str, options: dict[str, Any]) -> Patch:
    for name in options.keys() - {"at", "evidence", "printed", "derived"}:
        raise InputError(f"a {rank} has no repair, so it takes no {name!r}")
    return Patch(None, summary, {}, rank=rank, **options)
