"""Tells what a run of letters with no backslash is: a product, a function or a word."""

import re

from symbounds.notation.formulas import vocabulary
from symbounds.notation.names import GREEK, canonical_name

_GREEK = {name for name in GREEK.values() if len(name) > 2}
# As in `nlogn`. Other functions' names occur inside too many words.
_AROUND_FUNCTION = re.compile(r"([A-Za-z]{0,2}?)((?:log|ln|exp|sqrt)+)([A-Za-z]?)")


def split_letters(run: str, before_bracket: bool) -> list[tuple[str, str, int]]:
    """The kind, the text and the length of each node that the run makes."""
    if len(run) == 1:
        return _letters(run)
    if run in vocabulary.PLAIN_FUNCTIONS:
        return [("function", vocabulary.PLAIN_FUNCTIONS[run], len(run))]
    if canonical_name(run) in _GREEK or run == "pi":
        return [("letter", canonical_name(run), len(run))]
    if match := _AROUND_FUNCTION.fullmatch(run):
        names = re.findall("log|ln|exp|sqrt", match[2])
        functions = [("function", name, len(name)) for name in names]
        return [*_letters(match[1]), *functions, *_letters(match[3])]
    return [("word", run, len(run))] if _is_word(run, before_bracket) else _letters(run)


def is_product(run: str) -> bool:
    """Whether LaTeX takes a name of the text syntax for letters side by side."""
    return len(run) > 1 and run.isalpha() and split_letters(run, False) == _letters(run)


def _letters(run: str) -> list[tuple[str, str, int]]:
    return [("letter", letter, 1) for letter in run]


def _is_word(run: str, before_bracket: bool) -> bool:
    """`loss`, `err` and the `Var` of `Var(X)` are words; `abcd` and `emk` are products."""
    if len(run) < 3 or not run[1:].islower():
        return False
    if run in ("eps", "sgn") or len(set(run)) < len(run):
        return True
    neighbours = ord(max(run)) - ord(min(run)) <= len(run)
    speakable = re.search("[aeiou]", run[1:]) and not neighbours
    return bool(speakable) and (before_bracket or len(run) > 3)
