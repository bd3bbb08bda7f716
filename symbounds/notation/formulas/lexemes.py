"""Cuts a formula into lexemes, and rewrites Unicode pasted from a PDF as LaTeX would have it."""

import re
import unicodedata
from typing import NamedTuple

from symbounds.notation.formulas import vocabulary
from symbounds.notation.formulas.errors import FormulaError


class Lexeme(NamedTuple):
    text: str
    start: int
    end: int


def _tagged(tag: str) -> str:
    codes = (*range(0xA0, 0x300), *range(0x1D00, 0x1DC0), *range(0x2070, 0x20A0), 0x2C7C, 0x2C7D)
    return "".join(c for c in map(chr, codes) if unicodedata.decomposition(c).startswith(tag))


_SCRIPTS = {"^": _tagged("<super>"), "_": _tagged("<sub>")}
_STAND_INS = str.maketrans("ɑɛᐟ⁄", "αε//")  # what Unicode has to offer in a superscript
_LEXEME = re.compile(
    r"""[\s\u200b-\u200d\u2061\u2062\ufeff]+ | %[^\n]*
    | (?P<lexeme> \\[A-Za-z]+ | \\.
      | [0-9]{1,3} (?: (?:\{,\}|\\,|[\u2009\u202f]) [0-9]{3} (?![0-9]) )+ (?:\.[0-9]+)?
      | [0-9]+ (?: (?:\.|\{\.\}) [0-9]+ )? | \.\.\. | (?<![\w)}])\.[0-9]+
      | (?<=\s)!= | !=(?=\s*0(?![.\d]))
      | [A-Za-z]+ | <= | >= | == | := | =: | (?<=\{)\+\+(?=\}) | \u0338= | =\u0338
      | [SUPERSCRIPTS]+ (?: [/ᐟ⁄] [SUPERSCRIPTS]+ )? | [SUBSCRIPTS]+ | . )
    """.replace("SUPERSCRIPTS", _SCRIPTS["^"]).replace("SUBSCRIPTS", _SCRIPTS["_"]),
    re.VERBOSE | re.DOTALL,
)
_RESTYLED = re.compile("[\U0001d434-\U0001d467ℎ\uff01-\uff5e]")  # italic, or full-width
_LETTER = rf"[^\W\d_ˆ{_SCRIPTS['^']}]"
# A PDF sets an accent or a star loose beside its letter. These can belong to only one letter.
_ACCENT_BEFORE = re.compile(rf"(?<![\w)}}\]|])([ˆ˜¯])({_LETTER})")
_ACCENT_AFTER = re.compile(rf"(?<={_LETTER})(?<!e)[ˆ˜¯](?=[)\]|,]|\s+[-−+=<>≤≥]|\s*$)")
_STAR = re.compile(rf"(?<={_LETTER}|\u0302)[∗⋆](?=\s*(?:[-−–+=<>≤≥≠∈/)\]|,]|$))")
_COMBINING = {"ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304"}


def lexemes(source: str) -> list[Lexeme]:
    found: list[Lexeme] = []
    if not source.isascii():  # Each change keeps the length, and so every place.
        source = _RESTYLED.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), source)
        source = _ACCENT_BEFORE.sub(lambda pair: pair[2] + _COMBINING[pair[1]], source)
        source = _ACCENT_AFTER.sub(lambda accent: _COMBINING[accent[0]], source)
    for match in _LEXEME.finditer(source):
        if not (text := match["lexeme"]):
            continue
        if text.isascii() or text[0] in "0123456789":
            found.append(Lexeme(text, *match.span()))
            continue
        for part in _in_context(source, match.start()) or _as_latex(text):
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


def _in_context(source: str, place: int) -> list[str]:
    """LaTeX for a sign that is read only with certain neighbours."""
    if _STAR.match(source, place):
        return ["^", "*"]
    if source.startswith(("∛(", "∜("), place):
        return [r"\sqrt", "[", "3" if source[place] == "∛" else "4", "]"]
    return []


def _as_latex(text: str) -> list[str]:
    if len(text) == 1 and (text in vocabulary.LETTERS or text in vocabulary.COMBINING_ACCENTS):
        return [text]
    plain = unicodedata.normalize("NFKC", text)
    for mark, characters in _SCRIPTS.items():
        if text[0] in characters:
            return [mark, "{", *re.findall(r"\d+|.", plain.translate(_STAND_INS)), "}"]
    if sorted(text) == ["=", "\u0338"]:
        return ["≠"]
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


class Cursor:
    """The lexemes that are still to be scanned."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.ahead = lexemes(source)[::-1]  # The next lexeme is the last.

    def _next(self) -> str:
        return self.ahead[-1].text if self.ahead else ""

    def _take(self, text: str) -> bool:
        return self._next() == text and bool(self.ahead.pop())

    def _skip(self, pattern: re.Pattern[str], place: int) -> None:
        """Drop the source that `pattern` matches at `place`, if it does."""
        if match := pattern.match(self.source, place):
            while self.ahead and self.ahead[-1].start < match.end():
                text, start, end = self.ahead.pop()
                if end > match.end():
                    self.ahead.append(Lexeme(text[match.end() - start :], match.end(), end))

    def _brace_next(self, mark: Lexeme) -> None:
        """Put `mark` next, with the whole of a number that follows as its argument."""
        if self._next()[:1].isdigit():
            _, start, end = digits = self.ahead.pop()
            self.ahead += [Lexeme("}", end, end), digits, Lexeme("{", start, start)]
        self.ahead.append(mark)

    def _raw_argument(self, command: Lexeme) -> tuple[str, list[Lexeme]]:
        """Remove an argument, and give its source without the braces, and its lexemes."""
        taken: list[Lexeme] = []
        unclosed = 0
        while unclosed > 0 or not taken:
            if not self.ahead:
                raise self._error(command.start, f"{command.text} lacks an argument or a brace")
            taken.append(self.ahead.pop())
            unclosed += (taken[-1].text == "{") - (taken[-1].text == "}")
        if len(taken) > 1:
            return self.source[taken[0].end : taken[-1].start], taken
        text, start, end = taken[0]
        if text.isalnum() and len(text) > 1 and command.text not in vocabulary.FONT_SWITCHES:
            self.ahead.append(Lexeme(text[1:], start + 1, end))
            taken = [Lexeme(text[0], start, start + 1)]
        return taken[0].text, taken

    def _error(self, place: int, reason: str) -> FormulaError:
        return FormulaError(self.source, place, reason)
