"""An author's habits, which settle forms that have more than one reading."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from symbounds.errors import InputError

# Each phrase, and what it does. Phrases that differ only in the last word exclude each other.
PHRASES = {
    "slash wide": "a/2b is a/(2b)",
    "slash narrow": "a/2b is (a/2)b",
    "argument wide": r"\log 2n is log(2n)",
    "argument narrow": r"\log 2n is log(2) n",
    "quotient inside": r"\ln 1/\delta is ln(1/delta)",
    "quotient outside": r"\ln n/n is ln(n)/n",
    "power inside": r"\ln(n)^2 is ln(n^2)",
    "power outside": r"\ln(n)^2 is (ln n)^2",
    "naturals from 0": r"\mathbb{N} holds 0",
    "naturals from 1": r"\mathbb{N} starts at 1",
}
_LOG_BASE = re.compile(r"log base (e|[2-9]|[1-9][0-9]{1,5})")


@dataclass(frozen=True)
class Habits:
    phrases: frozenset[str] = frozenset()

    @staticmethod
    def of(phrases: str | Iterable[str]) -> Habits:
        is_one = isinstance(phrases, str) or not isinstance(phrases, Iterable | None)
        several = [str(phrases)] if is_one else phrases or ()
        return reduce(Habits.adopt, several, Habits())

    def adopt(self, phrase: str) -> Habits:
        """These habits and one more, such as "slash wide" or "log base 2"."""
        words = str(phrase).lower().replace("-", " ").split()
        if (tidy := " ".join(words)) not in PHRASES and not _LOG_BASE.fullmatch(tidy):
            known = ", ".join([*PHRASES, "log base N"])
            raise InputError(f"{phrase!r} is not a known habit; the habits: {known}")
        kept = {old for old in self.phrases if old.split()[:-1] != words[:-1]}
        return Habits(frozenset({*kept, tidy}))

    def __contains__(self, phrase: str) -> bool:
        return phrase in self.phrases

    @property
    def log_base(self) -> str | None:
        """The base of a bare `\\log`, if one was named."""
        return next((match[1] for match in map(_LOG_BASE.fullmatch, self.phrases) if match), None)
