"""An author's errata sheet, as a source lists it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from symbounds.displayed import Displayed
from symbounds.errors import InputError

KINDS = ("mathematical", "notational", "editorial")


@dataclass(frozen=True)
class Correction(Displayed):
    """One entry of a sheet. An `erratum` on one of its pages belongs to it and words it.

    Where entries share a page, the patch's `at` or else its result says which is meant.
    """

    page: str  # or several, as "25, 26"
    at: str
    kind: str
    results: Sequence[str] = ()  # keys or names
    summary: str = ""  # only what no patch says
    _: KW_ONLY
    changes_nothing: bool = False  # in the transcription

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"a correction is {', '.join(KINDS)}, not {self.kind!r}")

    @property
    def pages(self) -> list[str]:
        return [page.strip() for page in self.page.split(",")]
