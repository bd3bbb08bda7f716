"""The words around the mathematics, as plain sentences."""

import re
from collections.abc import Sequence
from contextlib import suppress

from symbounds.papers.tex.tokens import PARAGRAPH, Stream, Token, Unreadable, render
from symbounds.papers.tex.vocabulary import CITATIONS, REFERENCES, commands

_SPACES = commands(", ; : quad qquad \\ newline enspace") | {"~", "\\ ", PARAGRAPH}
# Commands whose first argument is not words.
_SILENT = commands(
    "label index color textcolor colorbox vspace hspace includegraphics setcounter addtocounter "
    "setlength bibliography bibliographystyle pagestyle thispagestyle"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Za-z]\.)+[A-Za-z]|\b(?:cf|vs|al|resp|eqs?|eqn|ineq|thm|lem|prop|cor|def|sec|fig"
    r"|app|ch|alg|no|pp?|approx|wrt|wlog))\.$",
    re.IGNORECASE,
)
_REACH = 200  # words and formulas of a sentence that are kept on each side of a piece


def spoken(token: Token, stream: Stream) -> str:
    """What `token` adds to the prose. Arguments that are not words are read off `stream`."""
    text = token.text
    if text in _SPACES:
        return " "
    if text[0] != "\\":
        return "" if text[0] in "{}%" else text
    if text in REFERENCES or text in CITATIONS or text in _SILENT:
        with suppress(Unreadable):
            stream.take("*")
            stream.optional()
            stream.optional()
            labels = stream.name().split(",")
            if text in REFERENCES:
                return ", ".join(rf"\ref{{{label.strip()}}}" for label in labels)
        return "[citation]" if text in CITATIONS else ""
    return text[1] if text[1:] in list("%&#_") else ""


def prose(tokens: Sequence[Token]) -> str:
    """A short text, such as a title or a remark, with its mathematics between dollars."""
    stream, parts = Stream(tokens), []
    while stream:
        token = stream.pop()
        if token.text in ("$", r"\("):
            with suppress(Unreadable):
                formula = render(stream.until("$" if token.text == "$" else r"\)"))
                parts.append(f"${formula}$")
        else:
            parts.append(spoken(token, stream))
    return _joined(parts)


def _joined(parts: Sequence[str]) -> str:
    return " ".join("".join(parts).split())


def _ends_in_abbreviation(parts: Sequence[str]) -> bool:
    text = "".join(parts[-8:])
    return bool(_ABBREVIATION.search(text, max(len(text) - 12, 0)))  # Spares a long formula.


class Sentences:
    """Collects prose and formulas into numbered sentences and paragraphs.

    A break takes effect only when something follows it, since that may show it to be none: a blank
    line before a display, or before the "where" after one, does not end the sentence.
    """

    def __init__(self) -> None:
        self.parts: list[list[str]] = [[]]
        self.current = 0
        self.paragraph = 0
        self._ended = self._blank_line = self._after_display = False

    def end(self, *, paragraph: bool = False) -> None:
        self._ended = True
        self._blank_line |= paragraph

    def blank_line(self) -> None:
        self._blank_line = True

    def add(self, text: str) -> None:
        parts = self.parts[self.current]
        if text == " ":
            if parts and parts[-1] in ".?!" and not _ends_in_abbreviation(parts):
                self._ended = True
            if parts and parts[-1] != " ":
                parts.append(text)
        elif text:
            goes_on = self._after_display and not text[0].isupper()
            self._ended |= self._after_display and not goes_on
            self._append(text, goes_on)
            self._after_display = False

    def add_formula(self, latex: str, *, display: bool, stop: str) -> tuple[int, int]:
        """Adds a formula and its closing punctuation. Returns its sentence, and where in it."""
        self._append(f" $${latex}$$" if display else f"${latex}$", display)
        position = self.current, len(self.parts[self.current]) - 1
        self.parts[self.current] += stop
        self._after_display = display
        if display:
            self.add(" ")
        return position

    def interrupt(self) -> tuple[int, bool]:
        """Starts a footnote. `resume` takes the result."""
        self.add(" ")
        state = self.current, self._ended
        self.end()
        return state

    def resume(self, state: tuple[int, bool]) -> None:
        self.current, self._ended = state

    def around(self, sentence: int, index: int) -> tuple[str, str]:
        parts = self.parts[sentence]
        before, after = parts[max(index - _REACH, 0) : index], parts[index + 1 : index + _REACH]
        return _joined(before), _joined(after)

    def texts(self) -> tuple[str, ...]:
        return tuple(map(_joined, self.parts))

    def _append(self, text: str, goes_on: bool) -> None:
        if self._ended or (self._blank_line and not goes_on):
            self.paragraph += self._blank_line
            if self.parts[self.current]:
                self.current = len(self.parts)
                self.parts.append([])
        self._ended = self._blank_line = False
        self.parts[self.current].append(text)
