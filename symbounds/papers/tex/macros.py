"""What a macro is, how it reads its arguments, and which macros are in force."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from symbounds.papers.tex.document import Place
from symbounds.papers.tex.tokens import Stream, Token, Unreadable

TRUE, FALSE, NO_VALUE = r"\BooleanTrue", r"\BooleanFalse", r"\NoValue"
Kind = Literal["required", "optional", "star", "scripts", "enclosed", "delimited", "literal"]


@dataclass(frozen=True)
class Parameter:
    # A "literal" must follow the macro's name, and is no argument.
    kind: Kind = "required"
    tokens: tuple[Token, ...] = ()  # the marks or delimiters that it looks for, then its default


@dataclass(frozen=True)
class Macro:
    body: tuple[Token, ...]
    parameters: tuple[Parameter, ...] = ()
    alias: bool = False  # made by `\let` from a built-in command, which it keeps meaning

    @cached_property
    def text(self) -> tuple[str, ...]:
        return tuple(token.text for token in self.body if token.text != " ")

    @cached_property
    def commands(self) -> frozenset[str]:
        return frozenset(text for text in self.text if text[0] == "\\")

    def read_arguments(self, stream: Stream, place: Place) -> list[Sequence[Token]]:
        arguments: list[Sequence[Token]] = []
        for parameter in self.parameters:
            if parameter.kind == "required":
                arguments.append(stream.argument())
            elif parameter.kind == "star":
                mark = parameter.tokens[0].text if parameter.tokens else "*"
                arguments.append([Token(TRUE if stream.take(mark) else FALSE, place)])
            elif parameter.kind == "enclosed":
                opener, closer, *default = (Token(t.text, place) for t in parameter.tokens)
                is_given = stream.take(opener.text)
                arguments.append(_enclosed(stream, opener, closer) if is_given else default)
            elif parameter.kind == "optional":
                given = stream.optional()
                default = [Token(token.text, place) for token in parameter.tokens]
                arguments.append(default if given is None else given)
            elif parameter.kind == "scripts":  # Each is an argument, and they come in any order.
                marks, found = [token.text for token in parameter.tokens], {}
                while (mark := stream.peek()) in marks and mark not in found:
                    stream.take(mark)
                    found[mark] = stream.argument()
                arguments += [found.get(mark, [Token(NO_VALUE, place)]) for mark in marks]
            else:
                expected = [token.text for token in parameter.tokens]
                if parameter.kind == "delimited":
                    arguments.append(unbraced(stream.until(expected.pop(0))))
                if not all(text == " " or stream.take(text) for text in expected):
                    raise Unreadable("the arguments do not match the definition")
        return arguments

    def fill(self, arguments: Sequence[Sequence[Token]], place: Place) -> list[Token]:
        """The body, placed at the call. The arguments keep their own lines."""
        result: list[Token] = []
        body = iter(self.body)
        for token in body:
            if token.text == "#" and not self.alias:
                token = next(body, token)
                if token.text in "123456789"[: len(arguments)]:
                    result += arguments[int(token.text) - 1]
                    continue
            result.append(Token(token.text, place, token.note))
        return result


def _enclosed(stream: Stream, opener: Token, closer: Token) -> list[Token]:
    """The tokens up to the `closer` that matches an `opener` which has been read."""
    tokens: list[Token] = []
    unclosed = 1
    while unclosed:
        part = stream.until(closer.text)
        unclosed += sum(token.text == opener.text for token in part) - 1
        tokens += [*part, closer]
    return tokens[:-1]


def unbraced(tokens: list[Token]) -> list[Token]:
    stream = Stream(tokens)
    if stream.peek() != "{":
        return tokens
    inner = stream.argument()
    return tokens if stream else inner


class Macros:
    """The definitions in force. One that is made in a group ends with the group."""

    def __init__(self) -> None:
        self.defined: dict[str, Macro] = {}
        self.groups: list[tuple[str, dict[str, Macro | None]]] = []
        self.next_is_global = False
        self.doubts = 0  # open conditionals that could not be decided

    def define(self, name: str, macro: Macro | None, *, everywhere: bool = False) -> None:
        old = self.defined.get(name)
        if self.doubts and old and macro and old.text != macro.text:
            macro = None  # Either definition may be the paper's, so use neither.
        if everywhere or self.next_is_global:
            for _, saved in self.groups:
                saved.pop(name, None)
        elif self.groups:
            self.groups[-1][1].setdefault(name, old)
        self.next_is_global = False
        self._set(name, macro)

    def enter(self, group: str) -> None:
        self.groups.append((group, {}))

    def leave(self, group: str) -> None:
        """Closes `group` and what was left open inside it. A stray brace closes nothing."""
        is_last = self.groups and self.groups[-1][0] == group
        if is_last or (group != "{" and any(name == group for name, _ in self.groups[-50:])):
            name = None
            while name != group:
                name, saved = self.groups.pop()
                for key, macro in saved.items():
                    self._set(key, macro)

    def _set(self, name: str, macro: Macro | None) -> None:
        if macro is None:
            self.defined.pop(name, None)
        else:
            self.defined[name] = macro
