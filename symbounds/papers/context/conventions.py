"""The habits that a paper states in words, such as "all logarithms are base 2"."""

from __future__ import annotations

import re
from collections.abc import Iterable

_BASE = r"(?:base[ -]\$?(\d+)\$?(?!\.?\d)|(binary))"
_ALL = r"(?:\blog(?:arithm)?s|\b(?:all|every) log(?:arithm)?|\$\\log ?(?:\([^$]*\)|[a-z])?\$)"
_IS = r"(?:is|are|be|has|have|denotes?|means?|stands? for|refers? to|for)"
_BETWEEN = r"(?: (?!not\b|natural\b|and\b|while\b)[a-z]+,?){0,6}?"
_STATED = re.compile(rf"{_ALL}{_BETWEEN} {_IS}{_BETWEEN} {_BASE}", re.IGNORECASE)
_LOG = r"\$\\log ?(?:\([^$]*\)|[a-z])?"
_SPELT = re.compile(rf"{_LOG}(?:\$ (?:to mean|to denote|{_IS}) \$| ?:?= ?)\\log_\{{?(\d+)[^$/]*\$")
_IN_BITS = re.compile(r"(?:entrop|information)[^.]*\b(?:measured|expressed|given) in bits", re.I)


def stated_habits(sentences: Iterable[str]) -> list[str]:
    """Nothing, if the paper names more than one base."""
    said = [text for text in sentences if re.search("[Ll]og|bits|nats", text)]
    matches = (pattern.search(text) for text in said for pattern in (_STATED, _SPELT))
    bases = {match[1] or "2" for match in matches if match}
    if any(map(_IN_BITS.search, said)) and not re.search(r"\bnats\b|natural log", " ".join(said)):
        bases = bases or {"2"}
    return [f"log base {base}" for base in bases if len(bases) == 1 and base in ("2", "10")]
