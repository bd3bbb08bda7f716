"""Walks through a paper and collects its mathematics, each piece with its surroundings."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from symbounds.errors import InputError
from symbounds.papers.tex.balance import Balance
from symbounds.papers.tex.clauses import cut, runs_on
from symbounds.papers.tex.collecting import (
    CLOSERS,
    INLINE,
    closes_display,
    collect,
    opens_display,
    take_second_dollar,
)
from symbounds.papers.tex.directives import read_directive
from symbounds.papers.tex.document import Directive, Document, Piece, Problem, Scope
from symbounds.papers.tex.expansion import Expander
from symbounds.papers.tex.files import Files
from symbounds.papers.tex.memory import without_collections
from symbounds.papers.tex.prose import Sentences, prose, spoken
from symbounds.papers.tex.signs import ROW
from symbounds.papers.tex.tidying import tidy
from symbounds.papers.tex.tokens import DIRECTIVE, PARAGRAPH, Stream, Token, Unreadable, render
from symbounds.papers.tex.vocabulary import (
    DISPLAYS_WITH_ARGUMENT,
    SECTIONS,
    begins,
    ends,
    environment,
)

_UNSEEN = ("document", "subequations", "center", "small", "footnotesize", "fleqn", "linenomath")
_PROOF = re.compile(r"(?:ieee|my|sub)?proof(?:of|sketch)?|pf|prf", re.IGNORECASE)
_PROOF_HEADING = re.compile(r"\W*(?:\w+ ){0,2}proof of .*\\ref", re.IGNORECASE)
_LONGEST_HEADING, _LONGEST_JOINED = 100, 2000  # tokens


def read_document(
    path: str | os.PathLike[str], allow: Iterable[str | os.PathLike[str]] = ()
) -> Document:
    """Reads a paper. It may read files in its own folder and in the folders of `allow`.

    Raises `InputError` if the file cannot be read or a directive is malformed. Any other fault is
    noted in the result, and the rest of the paper is read.
    """
    main = Path(path)
    with without_collections():
        return _Reader(Expander(main, Files(main, allow))).read(str(main))


class _Reader:
    def __init__(self, tex: Expander) -> None:
        self.tex = tex
        self.sentences = Sentences()
        self.balance = Balance()
        self.pieces: list[tuple[Piece, int]] = []  # each with its position in its sentence
        self.scopes: list[tuple[str, Scope]] = []  # each with the token that closes it
        self.scope_count = 0
        self.section = [0] * len(SECTIONS)
        self.braces: list[tuple[str, tuple[int, bool]] | None] = []  # what each open one holds
        self.always: tuple[Directive, ...] = ()
        self.waiting: list[Directive] = []  # for the next display
        self.malformed: list[str] = []
        self.written: list[Token] = []  # the last formula, while only space has followed it
        self.written_in = ""  # its environment

    def read(self, file: str) -> Document:
        while (token := self.tex.next()) is not None:
            self._take(token)
        if self.malformed:
            raise InputError("\n".join(self.malformed[:20]))
        problems = self.tex.problems + [
            Problem(
                directive.place,
                "no display follows this directive; `always` reaches inline formulas",
            )
            for directive in self.waiting[:1]
        ]
        for piece, index in self.pieces:
            piece.before, piece.after = self.sentences.around(piece.sentence, index)
        pieces = tuple(self._without_repeats())
        faults = [Problem(piece.place, piece.problem) for piece in pieces if piece.problem]
        told = {problem.place for problem in problems}
        warnings = {fault for fault in faults + self.balance.warnings() if fault.place not in told}
        return Document(
            file,
            pieces,
            self.sentences.texts(),
            tuple(dict.fromkeys(problems)),
            tuple(sorted(warnings, key=lambda warning: (warning.place, warning.message))),
        )

    def _without_repeats(self) -> Iterator[Piece]:
        """A macro that runs away may have made one formula thousands of times."""
        seen = set()
        for piece, _ in self.pieces:
            if piece.place not in self.tex.overrun or (piece.place, piece.latex) not in seen:
                seen.add((piece.place, piece.latex))
                yield piece

    def _take(self, token: Token) -> None:
        text = token.text
        if self.written and text not in (" ", PARAGRAPH, "$", r"\(") and not opens_display(text):
            self.written = []
        if text[0] not in "\\{}$%~":
            self.sentences.add(text)
        elif text == "$" and take_second_dollar(self.tex.stream):
            self._formula(Token("$$", token.place))
        elif text in CLOSERS or opens_display(text):
            self._formula(token)
        elif closes_display(text):
            self._stray(token)
        else:
            self.balance.see(token)
            self._take_markup(token)

    def _take_markup(self, token: Token) -> None:
        text = token.text
        if text == DIRECTIVE:
            self._directive(token)
        elif text == PARAGRAPH:
            self.sentences.add(" ")
            self.sentences.blank_line()
        elif text == "{":
            self.braces.append(None)
        elif text == "}":
            self._close_brace()
        elif begins(text):
            self._begin(token)
        elif ends(text):
            self._close(text)
        elif text in (r"\proof", r"\endproof"):  # as the journals of INFORMS have them
            opens = text == r"\proof"
            self._take_markup(Token(r"\begin{proof}" if opens else r"\end{proof}", token.place))
        elif text == r"\label" and self.scopes and self.scopes[-1][0] not in SECTIONS:
            with suppress(Unreadable):
                self.scopes[-1][1].labels.append(self.tex.stream.name())
        elif text == r"\item":
            self._item(token)
        elif text in (*SECTIONS, r"\paragraph", r"\footnote", r"\footnotetext", r"\caption"):
            self._aside(token)
        else:
            self.sentences.add(spoken(token, self.tex.stream))

    def _directive(self, token: Token) -> None:
        def expand(tokens: Sequence[Token]) -> list[Token]:
            self.tex.in_math = True
            try:
                return tidy(self.tex.expanded(tokens), signs=False)
            except (Unreadable, RecursionError) as error:
                raise InputError(str(error)) from None
            finally:
                self.tex.in_math = False

        try:
            directive = read_directive(token, expand)
        except InputError as error:
            self.malformed.append(str(error))
            return
        if directive.always:
            self.always += (directive,)
        else:
            self.waiting.append(directive)

    def _optional(self) -> str:
        with suppress(Unreadable, InputError, RecursionError):
            return prose(self.tex.expanded(self.tex.stream.optional() or []))
        return ""

    def _open(self, name: str, closer: str, token: Token, title: str = "") -> None:
        self.scope_count += 1
        self.scopes.append((closer, Scope(name, token.place, self.scope_count, title)))

    def _begin(self, token: Token) -> None:
        name = environment(token.text)
        if name == "document" and len(self.tex.files.open) == 1:  # The preamble is no prose.
            self.pieces = [entry for entry in self.pieces if entry[0].display]
            self.sentences.end(paragraph=True)
        if name not in _UNSEEN:
            closer = token.text.replace("begin", "end", 1)
            title = self._optional()
            if name == "restatable":  # Its arguments are the kind of theorem, and a macro.
                with suppress(Unreadable):
                    name, _ = self.tex.stream.name(), self.tex.stream.name()
            elif name in ("tabular", "longtable"):  # Its columns may be `>{$}c<{$}`.
                with suppress(Unreadable):
                    self.tex.stream.argument()
            name = self.tex.theorems.get(name, name)
            self._open("proof" if _PROOF.fullmatch(name) else name.lower(), closer, token, title)
            self.sentences.end(paragraph=True)

    def _close(self, closer: str) -> None:
        if self._is_open(closer):
            while self.scopes.pop()[0] != closer:
                pass
            self.sentences.end(paragraph=closer != "}")

    def _is_open(self, closer: str) -> bool:
        return any(closer == other for other, _ in self.scopes)

    def _item(self, token: Token) -> None:
        if self.scopes and self.scopes[-1][0] == token.text:
            self.scopes.pop()
        self._open("item", token.text, token, self._optional())
        self.sentences.end()

    def _aside(self, token: Token) -> None:
        """A heading, footnote or caption: its argument is not part of the sentence around it."""
        name = token.text[1:].removesuffix("text")
        self.tex.stream.take("*")
        self._optional()
        if token.text in SECTIONS:
            level = SECTIONS.index(token.text)
            for closer in SECTIONS[level:]:
                self._close(closer)
            if _PROOF_HEADING.match(title := self._heading()):
                self._open("proof", token.text, token, title)
            self.section[level:] = [self.section[level] + 1] + [0] * (len(SECTIONS) - level - 1)
        if name not in ("footnote", "caption"):
            self.sentences.end(paragraph=True)
            name = "heading"
        if self.tex.stream.take("{"):
            self.balance.see(Token("{", token.place))
            self.tex.macros.enter("{")
            self.braces.append((name, self.sentences.interrupt()))
            self._open(name, "}", token)

    def _heading(self) -> str:
        """The words of the argument that comes next, which stays to be read."""
        stream = self.tex.stream
        with suppress(Unreadable):
            return prose(Stream(stream.stack[:-_LONGEST_HEADING:-1]).argument())
        return ""

    def _close_brace(self) -> None:
        if self.braces and (aside := self.braces.pop()):
            self._close("}")
            self.sentences.resume(aside[1])

    def _formula(self, opener: Token) -> None:
        display = opener.text not in INLINE
        self.tex.in_math = True
        tokens, problem = collect(self.tex, opener.text, self._is_open)
        self.tex.in_math = False
        for token in tokens:
            if token.text == DIRECTIVE:
                self._directive(token)
        piece = Piece(
            opener.place,
            display,
            latex="",
            clauses=(),
            scopes=tuple(scope for _, scope in self.scopes[-20:]),
            section=tuple(self.section),
            directives=self.always + tuple(self.waiting if display else ()),
            problem=problem,
        )
        name = environment(opener.text) if begins(opener.text) else ""
        stop = "" if problem else cut(piece, tokens, name)
        if piece.problem:
            piece.latex = render(tokens)
        piece.sentence, index = self.sentences.add_formula(piece.latex, display=display, stop=stop)
        piece.paragraph = self.sentences.paragraph
        may_join = 0 < len(self.written) < _LONGEST_JOINED and name not in DISPLAYS_WITH_ARGUMENT
        if may_join and runs_on(self.pieces[-1][0], piece):
            self._join(piece, index, tokens)
        else:
            self.pieces.append((piece, index))
            self.written, self.written_in = tokens, name
        if display:
            self.waiting = []

    def _stray(self, closer: Token) -> None:
        """A display whose start was not seen is counted too, unless it was, as unclosed."""
        last = next((piece for piece, _ in reversed(self.pieces) if piece.display), None)
        if last is None or not last.problem.endswith("is never closed"):
            piece = Piece(closer.place, True, "", (), section=tuple(self.section))
            piece.problem = f"{closer.text} closes a display whose start was not found"
            piece.sentence, index = self.sentences.add_formula("", display=True, stop="")
            piece.paragraph = self.sentences.paragraph
            piece.directives, self.waiting = (*self.always, *self.waiting), []
            self.pieces.append((piece, index))

    def _join(self, rest: Piece, index: int, tokens: list[Token]) -> None:
        """Makes one formula of the last and its rest. A display without a sign is still counted."""
        first, position = self.pieces.pop()
        if first.display:
            signless = rest if any(clause.signs for clause in first.clauses) else first
            self.pieces.append((replace(signless, clauses=(), directives=self.always), index))
        self.written += [Token(ROW, rest.place), *tokens]
        first.clauses = ()
        cut(first, self.written, self.written_in)
        self.pieces.append((first, position))
