"""Turns what people type in a directive, words and text syntax included, into LaTeX."""

import re
from collections.abc import Callable

from symbounds.notation.formulas.vocabulary import LETTERS

_SPELT = {letter[1:]: letter for letter in LETTERS if letter[0] == "\\"}
_SPELT |= {"eps": r"\epsilon", "lamda": r"\lambda"}
_WORD = r"(?<![\\A-Za-z])(?:{})(?![A-Za-z])"
_JOINING = r"and|with|where|such that|s\.t\."
_INDICES = r"\\?\w+(?:\s*,\s*[a-z](?=\s*(?:[,;:]|$)))*"
_EVERY = rf"(?:{_WORD.format('for (?:all|every|each|any)')}|\\forall\b)\s*{_INDICES}"
_REWRITINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?<!\\)%.*", ""),
    (r"\\[()]", "$"),
    (r"\$\s*,\s*\$", ";"),
    (r"\\(?:text|textrm|mbox)\{\s*((?:and|for|with|where|is|such)\b[^{}]*)\}", r" \1 "),
    (r"\$|\\[ ,;:!]|~", " "),
    (r"^\s*(?i:that)\b|\s\((?:by|since|from|see|as|because)\b.*\)[\s.]*$|(?<!\.)\.\s*$", ""),
    (rf",?\s*(?:{_WORD.format(f'(?i:{_JOINING})')}|\\land\b|&&)", ";"),
    (r",\s*\\q?quad\b", ";"),
    (rf"(?:,|\\q?quad)?\s*{_EVERY}\s*(?=;|$)|^\s*\\forall\s*\\?\w+\s*[,:]", ""),
    (r"(?<=\s)in(?=[\s(\[\\])", r"\\in "),
    (r"(?<=\S)\s+be\s+(?!an?\s|[a-z]{4})", " = "),
    (r"=\s*(\d+)\s*\.\.\s*([^\s.,;]+)", r"\\in \\{\1, \\dots, \2\\}"),
    (
        r"=\s*((?:\d+\s*,\s*)+)(?:\\[lc]?dotsc?|\.\.\.|…)\s*,?\s*([^,;]+)",
        r"\\in \\{\1\\dots, \2\\}",
    ),
    (r"(?<=[(\[,<])\s*(-?)(?:inf|infinity|oo)\s*(?=[)\],;]|$)", r" \1\\infty"),
    (r"(\\in|∈)\s*\]([^][;]*[][])", r"\1 (\2"),
    (r"((?:\\in|∈)\s*[(\[][^][;]*,[^][;]*)\[(?=\s*(?:[,;]|$))", r"\1)"),
    (r"(\^|\*\*|_)(-?\d[\d.]*\d|-\d|-[A-Za-z](?![A-Za-z(_]))", r"\1{\2}"),
    (r"(\\?[A-Za-z]+)_(hat|bar|tilde)(?![A-Za-z])", r"\\\2{ \1}"),
    (r"_star(?![A-Za-z])", "^*"),
    (r"_prime(?![A-Za-z])", "'"),
    (rf"(?<![{{]){_WORD.format('|'.join(_SPELT))}(?!\d)", lambda word: _SPELT[word[0]]),
    (r"_([A-Za-z]{3,})(?![A-Za-z_])", r"_{\1}"),
]
_OF_SETS = [
    (r"(\\in|∈)\s*\\?([NZR])(?![A-Za-z])", r"\1 \\mathbb{\2}"),
    (r"(\\mathbb\s*\{?[NZR]\}?)[_^]\{\+\+\}", r"\1_{>0}"),
    (r"(\\mathbb\s*\{?N\}?)\s*\\(?:setminus|backslash)\s*\\\{\s*0\s*\\\}", r"\1_{>0}"),
    (r"(\\mathbb\s*\{?N\}?)\s*\\cup\s*\\\{\s*0\s*\\\}", r"\1_0"),
]


def as_latex(typed: str) -> str:
    """A semicolon then stands where the words part two formulas for certain."""
    for pattern, replacement in _REWRITINGS:
        typed = re.sub(pattern, replacement, typed)
    return typed


def with_known_sets(item: str) -> str:
    r"""`\N` and `\mathbb{R}_{++}` in the spellings that formulas have."""
    for pattern, replacement in _OF_SETS:
        item = re.sub(pattern, replacement, item)
    return item
