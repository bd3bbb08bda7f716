"""Cuts a formula into chains of sides and relation signs."""

import re
from dataclasses import dataclass, field

from symbounds.papers.tex.document import Clause, Piece, Sign
from symbounds.papers.tex.ranges import is_name, is_shared
from symbounds.papers.tex.rows import Item, Row, joined, rows_of
from symbounds.papers.tex.signs import CELL, CONNECTIVES
from symbounds.papers.tex.tidying import tidy
from symbounds.papers.tex.tokens import Stream, Token, Unreadable, render
from symbounds.papers.tex.vocabulary import (
    DISPLAYS_WITH_ARGUMENT,
    SINGLE_DISPLAYS,
    commands,
)
from symbounds.papers.tex.words import find_words

_QUANTIFIED = re.compile(r"(?:\\forall|\\exists|\ball|\bevery|\bany|\bsome|\beach)$")
_IMPLYING = re.compile(r"\\impl|\\iff|\b(?:then|so|hence|thus|therefore|and)\b")
_PREFIXES = commands("min max sup inf sum prod int lim arg operatorname mathbb")
_DOTS = commands("vdots cdots dots ldots")
_UNFINISHED = re.compile(r"(?<![_^])(?:[-+=<>]|\\(?:[lg]e|cdot|times))$")
_CONTINUING = re.compile(r"\+|\\(?:cdot|times)(?![a-z])")


@dataclass
class _Chain:
    lead: list[str]
    row: int
    sides: list[list[Item]] = field(default_factory=lambda: [[]])
    signs: list[tuple[Token, int]] = field(default_factory=list)  # each with its row

    @property
    def last(self) -> Item | None:
        return self.sides[-1][-1] if self.sides[-1] else None

    @property
    def link(self) -> tuple[str, str, str]:
        """Its sides and sign, if it has just one."""
        if len(self.signs) != 1:
            return "", "", ""
        left, right = (render(joined(side)) for side in self.sides)
        return left, self.signs[0][0].text, right

    @property
    def unfinished(self) -> bool:
        return self.last is None or self.last.kind == "operator"

    @property
    def quantified(self) -> bool:
        return bool(self.lead and _QUANTIFIED.search(self.lead[-1]))


def cut(piece: Piece, tokens: list[Token], environment: str) -> str:
    """Gives `piece` its clauses, or else its problem. Returns the punctuation that closes it."""
    try:
        stream = Stream(tokens)
        if environment in DISPLAYS_WITH_ARGUMENT:
            stream.optional()
            stream.argument()
        tokens = tidy(stream.stack[::-1])
        rows = rows_of(tokens)
        for row in rows:
            find_words(row, alone=len(rows) == 1)
    except (Unreadable, RecursionError) as error:
        piece.problem = str(error) if isinstance(error, Unreadable) else "it is nested too deeply"
        return ""
    cutter = _Cutter(one_formula=environment == "multline" or not piece.display)
    for number, row in enumerate(rows):
        cutter.read(row, number)
    piece.labels = tuple(label for row in rows for label in row.labels)
    shared = piece.labels[0] if piece.labels and environment in SINGLE_DISPLAYS else ""
    notes = _notes(rows)
    piece.clauses = tuple(
        Clause(
            tuple(render(joined(side)) for side in chain.sides),
            tuple(
                Sign(sign.text, sign.place, sign.note, notes[row][0] or shared, notes[row][1])
                for sign, row in chain.signs
            ),
            _phrase(chain.lead),
            chain.row,
        )
        for chain in _with_lists(cutter.chains)
    )
    trail = _phrase(cutter.lead)
    stop = trail[-1:] if trail[-1:] in (".", ",", ";") else ""
    latex = render(tokens if piece.display else [token for token in tokens if token.text != CELL])
    if stop and not latex.removesuffix(stop).endswith(("\\", r"\right")):
        latex = latex.removesuffix(stop).strip()
    piece.latex, piece.trail = latex, trail.strip(",;. ")
    return stop


def runs_on(first: Piece, second: Piece) -> bool:
    r"""Whether two formulas in a row are one that was broken to fit: `$a \le b$ $+ c$`."""
    if first.display != second.display or second.annotated:
        return False
    if not (first.clauses and second.clauses):
        return False
    start = second.clauses[0].sides[0]
    related = all(any(clause.signs for clause in piece.clauses) for piece in (first, second))
    if _UNFINISHED.search(first.latex) or _CONTINUING.match(start):
        return True
    return start.startswith("-") and not related if first.display else not start


def _phrase(words: list[str]) -> str:
    return re.sub(r" (?=[,;:.])", "", " ".join(words)) if words else ""


def _notes(rows: list[Row]) -> list[tuple[str, str]]:
    """The label and remark of each row. A row that only ends a side gives its own to the sign."""
    labels, remarks = [list(row.labels) for row in rows], [list(row.remarks) for row in rows]
    owner = next((number for number, row in enumerate(rows) if row.has_sign), 0)
    for number, row in enumerate(rows):
        if row.has_sign:
            owner = number
            remarks[number][:0] = [row.intertext] * bool(row.intertext)
        elif owner != number:
            labels[owner] += row.labels
            remarks[owner] += row.remarks
    return [("".join(own[:1]), " ".join(said)) for own, said in zip(labels, remarks, strict=True)]


class _Cutter:
    def __init__(self, *, one_formula: bool) -> None:
        self.one_formula = one_formula  # whether a new row is only a line break
        self.chains: list[_Chain] = []
        self.open: _Chain | None = None  # the chain that the next item would go on with
        self.main: _Chain | None = None  # the chain that a row which starts with a sign extends
        self.lead: list[str] = []
        self.aligned = False  # whether the rows are aligned at the main chain's sign
        self.indented = False

    def read(self, row: Row, number: int) -> None:
        items = row.items
        if items:
            items = self._start(row)
        elif row.intertext:
            self.lead.append(row.intertext)
        signs_ahead = _signs_ahead(items)
        for index, item in enumerate(items):
            if item.kind in ("punctuation", "connective", "words") or self._is_logical(
                item, signs_ahead[index]
            ):
                self.lead.append(
                    item.words
                    if item.kind == "words"
                    else CONNECTIVES.get(item.text, item.text.replace(r"\colon", ":"))
                )
                self.open = None
                continue
            if index and self._is_parted(item, signs_ahead[index]):
                self.open = None
            if self.open is None:
                self._new_chain(item, number)
            assert self.open is not None
            if item.kind == "sign":
                self.open.signs.append((item.tokens[0], number))
                self.open.sides.append([])
                beside = item.cells or any(other.cells for other in items[index + 1 : index + 2])
                if beside and (self.open is self.main or not self._has_aligned_sign(number)):
                    self.main, self.aligned = self.open, True
            else:
                self.open.sides[-1].append(item)

    def _has_aligned_sign(self, number: int) -> bool:
        return (
            self.aligned
            and self.main is not None
            and any(row == number for _, row in self.main.signs[-1:])
        )

    def _new_chain(self, item: Item, number: int) -> None:
        if self.lead == [","] and item.wide:
            self.lead.append("")  # not a list
        self.open = _Chain(self.lead, number)
        self.chains.append(self.open)
        main = self.main
        starts_row = main is None or (main.signs[-1][1] if main.signs else main.row) != number
        implied = _IMPLYING.search(" ".join(self.lead)) and not self.aligned
        if main is None or starts_row or not main.signs or main.quantified or implied:
            self.main, self.aligned = self.open, False
        self.lead = []

    def _start(self, row: Row) -> list[Item]:
        """Decides whether the row goes on with a chain. Returns the items that are left to read."""
        first, chain = row.items[0], self.open
        indented, self.indented = first.wide and not self.indented, first.wide
        cell = [token for token in first.space if token.text == CELL][:1]
        first.space = [Token(" ", first.tokens[0].place), *cell]
        if first.kind == "sign" and self.main is not None:
            if chain is None or not chain.unfinished:
                chain = self.main
            if (
                self.chains[-1] is not chain
                and self.chains[-1].signs == []
                and not self.chains[-1].lead
            ):
                chain = self.chains[-1]
            if words := _phrase(self.lead).strip(",;. "):
                row.remarks.insert(0, words)
            self.open, self.lead = chain, []
        elif chain is not None and not self._goes_on(row, chain, indented):
            self.open = None
        if self.open is None:
            self.lead += [row.intertext] * bool(row.intertext)
            self.lead += [""] * (self.lead == [","])
            return row.items
        # Some authors repeat the operator or sign at which they break a line.
        chain = self.open
        ended = chain.last.text if chain.last else chain.signs[-1][0].text if chain.signs else ""
        return row.items[first.kind != "operand" and first.text == ended :]

    def _goes_on(self, row: Row, chain: _Chain, indented: bool) -> bool:
        first = row.items[0]
        if chain.unfinished or (first.kind == "operator" and first.text not in ("-", "−")):
            return True
        if row.intertext or (len(row.items) == 1 and first.text in _DOTS):
            return False
        if self.one_formula or (first.kind == "operator" and not (row.has_sign and chain.signs)):
            return True
        if not first.cells and any(item.cells for item in row.items):
            return False  # It has a left side of its own.
        ends_a_side = bool(chain.signs) and not row.has_sign
        return ends_a_side or indented or (self.aligned and first.cells > 0)

    def _is_logical(self, item: Item, sign_ahead: bool) -> bool:
        logical = item.text in (r"\land", r"\lor") or (
            item.text in (r"\wedge", r"\vee") and item.wide
        )
        return logical and sign_ahead and self.open is not None and bool(self.open.signs)

    def _is_parted(self, item: Item, sign_ahead: bool) -> bool:
        """Whether only space parts the item from a finished formula before it."""
        chain = self.open
        if chain is None or chain.unfinished or not item.space:
            return False
        if item.kind == "sign":
            return item.cells > 1 and bool(chain.signs)  # the next column of an `align`
        if not sign_ahead or (item.kind == "operator" and item.text != "-"):
            return False
        if chain.quantified:
            return item.apart or item.spaced
        if chain.signs:
            return item.apart
        return item.wide and item.kind == "operand" and chain.sides[0][0].text not in _PREFIXES


def _signs_ahead(items: list[Item]) -> list[bool]:
    """For each item, whether a sign follows before the clause must end."""
    ahead, found = [], False
    for item in reversed(items):
        ahead.append(found)
        if item.kind == "sign":
            found = True
        elif item.kind in ("connective", "words") or (
            item.kind == "punctuation" and item.text != ","
        ):
            found = False
    return ahead[::-1]


def _with_lists(chains: list[_Chain]) -> list[_Chain]:
    r"""Puts a list back into one side: `a, b > 0` and `i = 1, \dots, n`."""
    named_later = [False] * (len(chains) + 1)  # whether only names and commas lead to a sign
    for index, chain in reversed(list(enumerate(chains))):
        listed = chain.lead == [","] and is_name(render(joined(chain.sides[0])))
        named_later[index] = listed and (bool(chain.signs) or named_later[index + 1])
    result: list[_Chain] = []
    for index, chain in enumerate(chains):
        before = result[-1] if result and chain.lead == [","] and chain.sides[0] else None
        if before is None:
            joins = False
        elif not before.signs:
            joins = named_later[index] or not (before.quantified and chain.signs)
        elif chain.signs:
            joins = is_shared(before.link, chain.link)
        else:
            joins = before.signs[-1][0].text == "=" or not named_later[index]
        if before is not None and joins:
            comma = Item("punctuation", [Token(",", chain.sides[0][0].tokens[0].place)])
            before.sides[-1] += [comma, *chain.sides[0]]
            before.sides += chain.sides[1:]
            before.signs += chain.signs
        else:
            chain.lead = [word for word in chain.lead if word]
            result.append(chain)
    return result
