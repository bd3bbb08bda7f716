"""Cuts a formula into rows of items."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from symbounds.papers.tex import signs
from symbounds.papers.tex.signs import BLANKS, CELL, ROW, SIGNS, THIN, WIDE, nesting
from symbounds.papers.tex.tidying import INTERTEXT, LABEL, TAG
from symbounds.papers.tex.tokens import Stream, Token, render, solid
from symbounds.papers.tex.vocabulary import begins, ends, environment

Kind = Literal["operand", "operator", "sign", "punctuation", "connective", "words"]

# Environments that only lay rows out, with the number of their arguments.
_LAYOUTS = dict.fromkeys(("aligned", "split", "gathered", "multlined", "align"), 0)
_LAYOUTS |= {"autobreak": 0, "alignedat": 1, "alignat": 1, "array": 1, "IEEEeqnarraybox": 1}
_LAYOUT = WIDE | {ROW, CELL}
_MARKS = _LAYOUT | {LABEL, TAG}
_GAPS = THIN - {r"\!", r"\,"}  # Two of these make a wide one.


@dataclass
class Item:
    """A token outside all brackets, or a bracket with all that it holds."""

    kind: Kind
    tokens: list[Token]
    space: list[Token] = field(default_factory=list)  # the blanks before it
    text: str = field(init=False)  # of its first token

    def __post_init__(self) -> None:
        self.text = self.tokens[0].text

    @property
    def words(self) -> str:
        return self.tokens[0].note

    @property
    def cells(self) -> int:
        return [token.text for token in self.space].count(CELL)

    @property
    def spaced(self) -> bool:
        return any(token.text in THIN and token.text != r"\!" for token in self.space)

    @property
    def wide(self) -> bool:
        texts = [token.text for token in self.space]
        return not WIDE.isdisjoint(texts) or sum(map(_GAPS.__contains__, texts)) > 1

    @property
    def apart(self) -> bool:
        return self.wide or self.cells > 0


@dataclass
class Row:
    items: list[Item] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    intertext: str = ""  # the words before the row

    @property
    def has_sign(self) -> bool:
        return any(item.kind == "sign" for item in self.items)


def rows_of(tokens: list[Token]) -> list[Row]:
    rows = _split(_without_layouts(tokens))
    for row in rows:
        _find_angles(row.items)
    return rows


def _without_layouts(tokens: list[Token]) -> list[Token]:
    r"""Opens `aligned` and its kin, and mends a `\left( ... \right.` that the next row closes."""
    texts = " ".join([token.text for token in tokens])
    if r"\right." not in texts and "\\begin{" not in texts:
        return tokens
    stream, out = Stream(tokens), list[Token]()
    opened: list[bool] = []  # for each open bracket or environment, whether it is kept
    cut_at = None
    while stream:
        token = stream.pop()
        text, change = token.text, signs.depth_change(token.text)
        if begins(text) and environment(text) in _LAYOUTS and not any(opened):
            if re.match(r"\[[tbc]?\]", render(solid(stream.stack[:-5:-1]))):
                stream.optional()
                if environment(text) in ("multlined", "IEEEeqnarraybox"):  # It has two options.
                    stream.optional()
            for _ in range(_LAYOUTS[environment(text)]):
                stream.argument()
            opened.append(False)
            continue
        if change > 0:
            opened.append(True)
        elif change < 0 and opened and (opened[-1] or ends(text)) and not opened.pop():
            continue
        if text == r"\left." and cut_at is not None and any(t.text == ROW for t in out[cut_at:]):
            del out[cut_at]
            cut_at = None
            continue
        if signs.is_sized(text):
            cut_at = len(out) if text == r"\right." else None
        out.append(token)
    return out


def _split(tokens: list[Token]) -> list[Row]:
    changes = nesting(tokens)
    balanced = sum(changes) <= 0
    rows, space = [Row()], list[Token]()
    opened: list[str] = []
    for index, (token, change) in enumerate(zip(tokens, changes, strict=True)):
        text, row = token.text, rows[-1]
        if opened and not change and text not in _MARKS:
            row.items[-1].tokens.append(token)
            continue
        laid_out = text in _LAYOUT and not any(t == "{" or begins(t) for t in opened)
        if text == ROW and laid_out and not balanced:
            opened.clear()  # A bracket that is never closed spoils only its own row.
        if text in (LABEL, TAG):
            (row.labels if text == LABEL else row.remarks).append(token.note)
        elif opened:
            row.items[-1].tokens.append(Token(" ", token.place) if laid_out else token)
        elif text in (ROW, INTERTEXT):
            rows.append(Row(intertext=token.note))
            space = []
        elif text in BLANKS:
            space.append(token)
        else:
            row.items.append(Item(_kind(tokens, index), [token], space))
            space = []
        if change > 0:
            opened.append(text)
        elif change < 0 and opened:
            opened.pop()
    return [row for row in rows if row.items or row.labels or row.remarks or row.intertext]


def _kind(tokens: list[Token], index: int) -> Kind:
    text = tokens[index].text
    if index and tokens[index - 1].text in ("^", "_"):
        return "operand"
    if text in SIGNS:
        return "sign"
    if text in signs.CONNECTIVES:
        return "connective"
    if text in signs.PUNCTUATION:
        before = tokens[index - 1].text if index else ""
        after = "".join(token.text for token in tokens[index + 1 : index + 5])
        decimal = text == "." and (after[:1].isdigit() or "." in (before, after[:1]))
        thousands = text == "," and before.isdigit() and re.match(r"\d{3}(?!\d)", after)
        return "operand" if decimal or thousands else "punctuation"
    return "operator" if text in signs.OPERATORS else "operand"


def _find_angles(items: list[Item]) -> None:
    """`<x, y>` is an inner product where one of its ends cannot be a relation."""
    marks = [index for index, item in enumerate(items) if item.kind == "sign"]
    for start, end in reversed(list(pairwise(marks))):
        if end >= len(items) or (items[start].text, items[end].text) != ("<", ">"):
            continue
        inside = items[start + 1 : end]
        outside = items[max(start - 1, 0) : start] + items[end + 1 : end + 2]
        bare = len(outside) < 2 or any(i.kind != "operand" and i.text != "-" for i in outside)
        if bare and [item.text for item in inside].count(",") == 1:
            place = items[start].tokens[0].place
            tokens = [Token(r"\langle", place), *joined(inside), Token(r"\rangle", place)]
            items[start : end + 1] = [Item("operand", tokens, items[start].space)]


def joined(items: list[Item]) -> list[Token]:
    tokens: list[Token] = []
    for index, item in enumerate(items):
        if index and item.space:
            place = item.space[0].place
            tokens.append(Token(" ", place))
            if items[index - 1].kind == item.kind == "operand" and (item.wide or item.cells > 1):
                tokens.append(Token(r"\quad", place))  # These two may be no product.
            elif any(token.text == r"\," for token in item.space):
                tokens.append(Token(r"\,", place))
        tokens += item.tokens
    return tokens
