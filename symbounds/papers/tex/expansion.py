r"""Turns a paper's files into one run of tokens, with the author's macros expanded.

`\begin{name}` and `\end{name}` come out as one token each. Nothing is executed: the only effect
that a paper can have is to name another file to read.
"""

from collections.abc import Sequence
from pathlib import Path

from symbounds.errors import InputError
from symbounds.papers.tex import conditionals
from symbounds.papers.tex.definitions import DEFINITIONS, Handler
from symbounds.papers.tex.document import Place, Problem
from symbounds.papers.tex.files import Files
from symbounds.papers.tex.inputs import INPUTS, end_input
from symbounds.papers.tex.loops import LOOPS
from symbounds.papers.tex.macros import Macro, Macros
from symbounds.papers.tex.tokens import (
    BROKEN,
    END_OF_FILE,
    UNCLOSED,
    Stream,
    Token,
    Unreadable,
    braced,
    render,
)
from symbounds.papers.tex.vocabulary import (
    DISPLAYS,
    LOW_LEVEL,
    PICTURES,
    TEXTS,
    WHOLE_ARGUMENTS,
    commands,
)

_MOST_TOKENS = 20_000  # that one macro may make for one line, beyond the size of its file
_BUILT_IN = "built in"  # the note on a command that a later definition must not capture
_BY_COMMAND = DISPLAYS | {"aligned", "split", "gathered"}
_OPENERS = DISPLAYS | {f"\\{name}" for name in DISPLAYS} | {r"\[", r"\start@align", "$"}
_CLOSERS = DISPLAYS | {f"\\end{name}" for name in DISPLAYS} | {r"\]"}


class Expander:
    def __init__(self, main: Path, files: Files) -> None:
        self.files = files
        self.stream = Stream(files.enter(main))
        self.macros = Macros()
        self.in_math = False  # kept up by whoever reads the tokens
        self.problems: list[Problem] = []
        self.theorems: dict[str, str] = {}  # environment: title
        self.hidden = set(PICTURES)  # environments whose contents are not read
        self.packages: set[Path] = set()
        self.branches: list[bool | None] = []  # open conditionals; None if undecided
        self.negated = False
        self._made: dict[tuple[Place, str], int] = {}
        self._runaways: set[tuple[str, bool]] = set()  # apart in packages, where none is reported
        self.overrun: set[Place] = set()  # the lines on which a macro ran away

    def next(self) -> Token | None:
        while self.stream.stack:
            token = self.stream.stack.pop()
            if token.text[0] in "\\{}%":
                result = self._attempt(token)
                if result is None:
                    continue
                token = result
            if not self.files.in_style:
                return token
        return None

    def expanded(self, tokens: Sequence[Token]) -> list[Token]:
        """`tokens` expanded on their own, without a look at what follows."""
        outer, self.stream, result = self.stream, Stream(tokens), []
        try:
            while self.stream:
                if (token := self.step(self.stream.pop())) is not None:
                    result.append(token)
        finally:
            for _ in range(sum(token.text == END_OF_FILE for token in self.stream.stack)):
                self.files.leave()
            self.stream = outer
        return result

    def single_expanded(self, *, skip_spaces: bool = True) -> Token:
        while (token := self.step(self.stream.single(skip_spaces=skip_spaces))) is None:
            pass
        return token

    def report(self, place: Place, message: str) -> None:
        if not self.files.in_style:
            self.problems.append(Problem(place, message))

    def _attempt(self, token: Token) -> Token | None:
        try:
            return self.step(token)
        except Unreadable as error:
            if token.text in INPUTS:
                self.report(token.place, f"{token.text}: {error}")
            return Token(BROKEN, token.place, f"{token.text}: {error}")
        except RecursionError:
            return self._run_away(token)
        except InputError as error:
            self.problems.append(Problem(token.place, str(error)))
            return Token(BROKEN, token.place, str(error))

    def step(self, token: Token) -> Token | None:
        """Expands or obeys `token`, or else returns it."""
        text = token.text
        if text[0] != "\\":
            if text == "{":
                self.macros.enter("{")
            elif text == "}":
                self.macros.leave("{")
            elif text == END_OF_FILE:
                return self._leave_file(token)
            elif text == UNCLOSED:
                self.report(token.place, token.note)
            return token
        macro = None if token.note == _BUILT_IN else self.macros.defined.get(text)
        if macro is not None:
            return self._call(token, macro) if self._can_follow(macro) else token
        if handler := _COMMANDS.get(text):
            handler(self, token)
        elif text == r"\begin":
            return self._begin(token)
        elif text == r"\end":
            return self._end(token)
        elif text.startswith(r"\if") and conditionals.opens(self, text, self.stream.peek()):
            conditionals.begin(self, token)
        else:
            return self._built_in(token)
        return None

    def _built_in(self, token: Token) -> Token | None:
        text = token.text
        if text in TEXTS and self.in_math:
            self._mark_math_in_text()
        if text in WHOLE_ARGUMENTS:
            self._brace_arguments(WHOLE_ARGUMENTS[text], token.place)
        elif text == r"\noexpand":
            return self.stream.single()
        elif text == _CLOSE:
            self.macros.leave(token.note)
            return None if self.in_math else Token(rf"\end{{{token.note}}}", token.place)
        elif text[1:].removesuffix("*") in _BY_COMMAND:  # what `\begin{align}` itself calls
            return Token(rf"\begin{{{text[1:]}}}", token.place)
        elif text.startswith(r"\end") and text[4:].removesuffix("*") in _BY_COMMAND:
            return Token(rf"\end{{{text[4:]}}}", token.place)
        return token

    def _mark_math_in_text(self) -> None:
        r"""`\mbox{\ensuremath{x}}` is `\mbox{$x$}`."""
        stream = self.stream
        if [token.text for token in stream.stack[:-3:-1]] == ["{", r"\ensuremath"]:
            brace, dollar = stream.pop(), Token("$", stream.pop().place)
            stream.push([brace, dollar, *stream.argument(), dollar])

    def _can_follow(self, macro: Macro) -> bool:
        """Whether to expand a macro. One that is left stays in the formula, under its name."""
        unknown = [name for name in macro.commands if "@" in name and name != r"\@"]
        plain = macro.commands.isdisjoint(LOW_LEVEL) and all(
            name in _COMMANDS or name in self.macros.defined for name in unknown
        )
        return plain or ("#" in macro.text and not _OPENERS.isdisjoint(macro.text))

    def _call(self, token: Token, macro: Macro) -> Token | None:
        if (token.text, self.files.in_style) in self._runaways:
            return Token(BROKEN, token.place, f"the macro {token.text} expands without end")
        result = macro.fill(macro.read_arguments(self.stream, token.place), token.place)
        if macro.alias:
            result = [Token(result[0].text, result[0].place, _BUILT_IN)]
        return self.insert(token, result)

    def insert(self, token: Token, result: list[Token]) -> Token | None:
        """Puts what `token` has made next in line, unless it makes tokens without end."""
        key = token.place, token.text
        made = self._made[key] = self._made.get(key, 0) + len(result) + 1
        size = self.files.open[-1].size if self.files.open else 0
        if made > _MOST_TOKENS + 2 * size:
            self._runaways.add((token.text, self.files.in_style))
            return self._run_away(token)
        self.stream.push(result)
        return None

    def _run_away(self, token: Token) -> Token:
        message = f"the macro {token.text} expands without end"
        self.report(token.place, message)
        self.overrun.add(token.place)
        return Token(BROKEN, token.place, message)

    def _brace_arguments(self, count: int, place: Place) -> None:
        r"""In `\frac\a\b` each macro is a whole argument, however long its expansion."""
        if count == 1 and self.stream.peek() == "{":
            return
        tokens: list[Token] = []
        try:
            for _ in range(count):
                if self.stream.peek() == "{":
                    tokens += braced(self.stream.argument(), place)
                elif macro := self.macros.defined.get(self.stream.peek()):
                    name = self.stream.single()
                    tokens += [name] if macro.parameters else braced([name], name.place)
                elif self.stream.peek()[0].isalnum():
                    tokens += braced([self.stream.single()], place)
                elif self.stream.peek()[0] == "\\":
                    tokens.append(self.stream.single())
        finally:
            self.stream.push(tokens)

    def _begin(self, token: Token) -> Token | None:
        name = render(self.expanded(self.stream.argument()))
        if name in self.hidden and not self.in_math:
            self._skip_environment(token, name)
            return None
        if name != "document":
            self.macros.enter(name)
        opening = self._own_environment(name)
        if opening is not None:
            if broken := self._call(Token(rf"\begin{{{name}}}", token.place), opening):
                return broken
            if self.in_math or not _OPENERS.isdisjoint(set(opening.text) - {"$"}):
                return None  # It is a formula, or part of one, and no place in the text.
        return Token(rf"\begin{{{name}}}", token.place)

    def _end(self, token: Token) -> Token | None:
        name = render(self.expanded(self.stream.argument()))
        fused = Token(rf"\end{{{name}}}", token.place)
        if self._own_environment(name) is not None:
            self.stream.push([Token(_CLOSE, token.place, name)])
            return self._call(fused, self.macros.defined[f"end {name}"])
        self.macros.leave(name)
        if name == "document":
            end_input(self, token)
        return fused

    def _own_environment(self, name: str) -> Macro | None:
        defined = self.macros.defined
        opening, closing = defined.get(f"begin {name}"), defined.get(f"end {name}")
        if not (opening and closing):
            return None
        is_display = not _CLOSERS.isdisjoint(closing.text)
        return opening if is_display or all(map(self._can_follow, (opening, closing))) else None

    def _skip_environment(self, token: Token, name: str) -> None:
        depth, stream, skipped = 1, self.stream, []
        while depth and stream.peek() != END_OF_FILE:
            skipped.append(first := stream.pop())
            if first.text in (r"\begin", r"\end") and stream.peek() == "{":
                skipped += braced(inside := stream.argument(), first.place)
                depth += (render(inside) == name) * (1 if first.text == r"\begin" else -1)
        if depth:
            self.report(token.place, rf"\begin{{{name}}} is never closed")
            stream.restore_after_paragraph(skipped)

    def _leave_file(self, token: Token) -> Token | None:
        if self.files.in_style:  # What a package leaves open must not reach the paper.
            self.branches.clear()
            self.macros.doubts = 0
        self.files.leave()
        return Token(" ", token.place)


_CLOSE = r"\end of an author's environment"


def _expand_after(tex: Expander, command: Token) -> None:
    first = tex.stream.single()
    try:
        if second := tex.step(tex.stream.single()):
            tex.stream.push([second])
    finally:
        tex.stream.push([first])


def _command_name(tex: Expander, command: Token) -> None:
    name = render(tex.expanded(tex.stream.until(r"\endcsname")))
    name = name if name.replace("@", "").removesuffix("*").isalnum() else "relax"
    tex.stream.push([Token(f"\\{name}", command.place, conditionals.BY_NAME)])


def _ensure_math(tex: Expander, command: Token) -> None:
    inside = tex.stream.argument()
    if not tex.in_math:
        inside = [
            Token(r"\begin{math}", command.place),
            *inside,
            Token(r"\end{math}", command.place),
        ]
    tex.stream.push(inside)


def _align(tex: Expander, command: Token) -> None:
    rows, place = tex.stream.argument(), command.place
    tex.stream.push([Token(r"\aligned", place), *rows, Token(r"\endaligned", place)])


def _start_align(tex: Expander, command: Token) -> None:
    """What authors copy from amsmath to make their own `align`."""
    for _ in range(3):
        tex.stream.argument()
    tex.stream.push([Token(r"\align", command.place)])


def _sized(tex: Expander, command: Token) -> None:
    tex.stream.argument()
    tex.stream.push([Token(r"\Big", command.place)])


def _at_once(tex: Expander, command: Token) -> None:
    tex.stream.push(tex.stream.argument())


def _group(tex: Expander, command: Token) -> None:
    (tex.macros.enter if command.text == r"\begingroup" else tex.macros.leave)("group")


def _brace(tex: Expander, command: Token) -> None:
    tex.stream.push([Token("{" if command.text == r"\bgroup" else "}", command.place)])


def _nothing(tex: Expander, command: Token) -> None:
    pass


_COMMANDS: dict[str, Handler] = {
    **DEFINITIONS,
    **conditionals.CONDITIONALS,
    **INPUTS,
    **LOOPS,
    **dict.fromkeys(commands("eqalign displaylines"), _align),
    r"\start@align": _start_align,
    r"\bBigg@": _sized,
    r"\expandafter": _expand_after,
    r"\csname": _command_name,
    r"\ensuremath": _ensure_math,
    r"\AtBeginDocument": _at_once,
    **dict.fromkeys(commands("bgroup egroup"), _brace),
    **dict.fromkeys(commands("begingroup endgroup"), _group),
    **dict.fromkeys(commands("relax protect xspace long makeatletter makeatother"), _nothing),
}
