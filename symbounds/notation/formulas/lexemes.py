"""Cuts a formula into lexemes, and rewrites Unicode pasted from a PDF as LaTeX would have it."""

import re
import unicodedata
from typing import NamedTuple

from symbounds.notation.formulas import vocabulary


class Lexeme(NamedTuple):
    text: str
    start: int
    end: int


_SCRIPTS = {"^": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵃᵇᶜᵈᵉᵏᵐᵖʳˢᵗˣʸᵀ", "_": "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₓₖₘₙₚₛₜᵢⱼ"}
_LEXEME = re.compile(
    r"""[\s\u200b-\u200d\u2061\u2062\ufeff]+ | %[^\n]*
    | (?P<lexeme> \\[A-Za-z]+ | \\.
      | [0-9]{1,3} (?: (?:\{,\}|\\,|[\u2009\u202f]) [0-9]{3} (?![0-9]) )+ (?:\.[0-9]+)?
      | [0-9]+ (?:\.[0-9]+)? | \.\.\. | (?<![\w)}])\.[0-9]+
      | (?<=\s)!= | !=(?=\s*0(?![.\d]))
      | [A-Za-z]+ | <= | >= | == | := | =: | [SUPERSCRIPTS]+ | [SUBSCRIPTS]+ | . )
    """.replace("SUPERSCRIPTS", _SCRIPTS["^"]).replace("SUBSCRIPTS", _SCRIPTS["_"]),
    re.VERBOSE | re.DOTALL,
)
_ITALICS = re.compile("[\U0001d434-\U0001d467ℎ]")


def lexemes(source: str) -> list[Lexeme]:
    found: list[Lexeme] = []
    source = _ITALICS.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), source)
    for match in _LEXEME.finditer(source):
        if not (text := match["lexeme"]):
            continue
        if text.isascii() or text[0] in "0123456789":
            found.append(Lexeme(text, *match.span()))
            continue
        for part in _as_latex(text):
            accent = vocabulary.COMBINING_ACCENTS.get(part)
            if accent and found and unicodedata.combining(part):
                _put_accent(found, accent, match.end())
            elif not accent:
                found.append(Lexeme(part, *match.span()))
            else:  # A loose accent may belong to either neighbour, so it stays unreadable.
                found.append(Lexeme(text, *match.span()))
    return found


def _put_accent(found: list[Lexeme], accent: str, end: int) -> None:
    """Put a combining accent on the last letter."""
    text, start, place = found.pop()
    if text.isalpha() and len(text) > 1:
        found.append(Lexeme(text[:-1], start, place - 1))
        text, start = text[-1], place - 1
    found += [Lexeme(f"\\{accent}", start, end), Lexeme(text, start, end)]


def _as_latex(text: str) -> list[str]:
    if len(text) == 1 and (text in vocabulary.LETTERS or text in vocabulary.COMBINING_ACCENTS):
        return [text]
    plain = unicodedata.normalize("NFKC", text)
    for mark, characters in _SCRIPTS.items():
        if text[0] in characters:
            return [mark, "{", *re.findall(r"\d+|.", plain), "}"]
    name = unicodedata.name(text[0], "")
    if name.startswith("VULGAR FRACTION"):
        top, bottom = plain.split("⁄")
        return [r"\frac", "{", top, "}", "{", bottom, "}"]
    if text in "′″’":
        return ["'"] * len(plain)
    if len(plain) == 1 and plain.isalnum():
        fonts = [f"\\{font}" for word, font in vocabulary.UNICODE_FONTS.items() if word in name]
        parts = unicodedata.normalize("NFD", plain)
        if fonts or parts[1:] in vocabulary.COMBINING_ACCENTS:
            return [*fonts[:1], *parts]
        return [plain] if text.isalpha() else [text]
    return [text]
