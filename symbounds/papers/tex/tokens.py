"""Cuts TeX source into tokens, and reads arguments off them.

pylatexenc does not serve here. It expands no macros, so it cannot see a display that a macro opens,
and on real papers its tokenizing alone takes longer than all of this reader's work; see
tests/benchmarks/read_papers.py.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from symbounds.papers.tex.document import Place


@dataclass(slots=True)  # Never changed, but a frozen one or a named tuple is slow to make.
class Token:
    text: str  # a command, a run of letters, one other character, or one of the marks below
    place: Place
    note: str = ""  # what a mark carries


# No token of a source file starts with "%", so these cannot be mistaken for one.
DIRECTIVE, END_OF_FILE, BROKEN, UNCLOSED = "%directive", "%end of file", "%broken", "%unclosed"
PARAGRAPH = r"\par"

_VERBATIM = r"(?:[BL]?[Vv]erbatim|lstlisting|minted|comment|filecontents|alltt)\*?"
_TOKEN = re.compile(
    rf"""
      (?P<plain> [A-Za-z]+ | [^\\%\s] | [ ](?!\s) )
    | (?P<space> \s+ )
    | (?P<comment> %[^\n]* (?: \n[ \t]*+(?!\n) )? )
    | (?P<verbatim>
          \\begin\s*\{{(?P<name>{_VERBATIM})\}}
          (?: (?s:.*?) \\end\s*\{{(?P=name)\}} | (?P<open> (?s:.*?) (?=\n\s*?\n|\Z) ) )
        | \\(?:url|href|path|nolinkurl) \{{ [^{{}}\n\#]* \}}
        | \\(?:lstinline|mintinline) (?:\[[^]\n]*\])? (?:\{{\w+\}}(?=\S))? \{{ [^}}\n]* \}}
        | \\(?:[Vv]erb\*?+|lstinline(?:\[[^]\n]*\])?+|mintinline\{{\w+\}})
          (?P<fence>[^A-Za-z\s@\\}}]) [^\n]*? (?P=fence)
      )
    | (?P<command> \\ (?: [A-Za-z@]+ | \S )? )
    """,
    re.VERBOSE,
)
_DIRECTIVE = re.compile(
    r"%+\s*symbounds(?:\s*:|(?=\s+(?:always|given|integer|let|use|function|skip)\b))", re.IGNORECASE
)


def tokenize(source: str, file: str, line: int = 1) -> list[Token]:
    """The tokens of `source`, without its comments and verbatim text."""
    tokens: list[Token] = []
    place = Place(file, line)
    for match in _TOKEN.finditer(source):
        kind, text = match.lastgroup, match.group()
        if kind == "plain":
            tokens.append(Token(text, place))
            continue
        breaks = text.count("\n")
        if kind == "command":
            tokens.append(Token("\\ " if text == "\\" else text, place))
        elif kind == "space":
            tokens.append(Token(PARAGRAPH if breaks > 1 else " ", place))
        elif kind == "comment" and (start := _DIRECTIVE.match(text)):
            tokens.append(Token(DIRECTIVE, place, text[start.end() :].strip()))
        elif match["open"] is not None:
            tokens.append(Token(UNCLOSED, place, rf"\begin{{{match['name']}}} is never closed"))
        if breaks:
            place = Place(file, place.line + breaks)
    return tokens + [Token(END_OF_FILE, place)]


def fragment(source: str, place: Place) -> list[Token]:
    return tokenize(source, place.file, place.line)[:-1]


def render(tokens: Iterable[Token]) -> str:
    """The tokens as LaTeX on one line."""
    parts: list[str] = []
    after_space, after_word = True, False  # the latter, after a command that ends in a letter
    for token in tokens:
        text = token.text
        if text[0] not in " \\%":
            parts.append(" " + text if after_word and text[0].isalpha() else text)
            after_space = after_word = False
        elif text in (" ", PARAGRAPH):
            if not after_space:
                parts.append(" ")
            after_space, after_word = True, False
        elif text[0] == "\\":
            parts.append(text)
            after_space, after_word = text[-1] == " ", text[-1].isalpha()
    if parts and parts[-1] == " ":
        parts.pop()
    return "".join(parts)


def solid(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.text != " "]


def braced(tokens: Sequence[Token], place: Place) -> list[Token]:
    return [Token("{", place), *tokens, Token("}", place)]


class Unreadable(Exception):
    """What is being read is not well formed. The message says how."""


class Stream:
    """Tokens to be read, onto which more can be pushed. No argument runs past a file's end."""

    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self.stack = list(reversed(tokens))

    def __bool__(self) -> bool:
        return bool(self.stack)

    def push(self, tokens: Sequence[Token]) -> None:
        self.stack.extend(reversed(tokens))

    def pop(self) -> Token:
        return self.stack.pop()

    def peek(self) -> str:
        """The text of the next token that is no space."""
        if self.stack and (text := self.stack[-1].text) != " ":
            return text
        for token in reversed(self.stack):
            if token.text != " ":
                return token.text
        return END_OF_FILE

    def single(self, *, skip_spaces: bool = True) -> Token:
        """The next token as TeX counts them: one letter of a word."""
        if self.peek() == END_OF_FILE:
            raise Unreadable("an argument is missing")
        token = self.pop()
        while skip_spaces and token.text == " ":
            token = self.pop()
        if len(token.text) > 1 and token.text[0].isalpha():
            self.stack.append(Token(token.text[1:], token.place))
            return Token(token.text[0], token.place)
        return token

    def plain(self) -> list[Token]:
        """Reads up to the next command, brace, dollar or mark."""
        stack, run = self.stack, []
        while stack and stack[-1].text[0] not in "\\{}$%":
            run.append(stack.pop())
        return run

    def take(self, text: str) -> bool:
        """Reads the next token if it is `text`."""
        found = self.peek() == text
        while found and self.pop().text == " ":
            pass
        return found

    def argument(self) -> list[Token]:
        following = self.peek()
        if following == "}":
            raise Unreadable("an argument is missing")
        return self._enclosed("}") if following == "{" else [self.single()]

    def optional(self) -> list[Token] | None:
        return self._enclosed("]") if self.peek() == "[" else None

    def name(self) -> str:
        return render(self.argument())

    def until(self, closer: str) -> list[Token]:
        """The tokens before the first `closer` outside braces, which is read too."""
        depth, marks = 0, {closer, "{", "}", END_OF_FILE}
        for count, token in enumerate(reversed(self.stack), 1):
            if token.text not in marks:
                continue
            text = token.text
            if text == closer and depth == 0:
                found = self.stack[:-count:-1]
                del self.stack[-count:]
                return found
            if text == "{":
                depth += 1
            elif text == "}" and depth:
                depth -= 1
            elif text in ("}", END_OF_FILE):
                break
        raise Unreadable(f"a closing {closer} is missing")

    def restore_after_paragraph(self, skipped: Sequence[Token]) -> None:
        """Takes back a skip that found no end. Only its first paragraph stays unread."""
        self.push(list(dropwhile(lambda token: token.text != PARAGRAPH, skipped)))

    def _enclosed(self, closer: str) -> list[Token]:
        while (token := self.stack.pop()).text == " ":
            pass
        try:
            return self.until(closer)
        except Unreadable:
            self.stack.append(token)
            raise
