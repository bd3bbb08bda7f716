"""Writes a view as one formula: an array, since that is all that a notebook's LaTeX can hold."""

import re
from collections.abc import Iterable, Iterator, Sequence

from symbounds.display.notebook import formulas
from symbounds.display.notebook.blocks import (
    Block,
    Code,
    Fields,
    Folded,
    Math,
    Paragraph,
    Rows,
    Strong,
    Text,
    is_empty,
    pieces,
)

_WIDTH, _CELL_WIDTH = 86, 26  # in characters
_COMMANDS = {Strong: r"\textbf", Code: r"\texttt"}


def write_latex(blocks: Iterable[Block]) -> str:
    rows = [row for block in blocks for row in _rows(block)]
    return f"${rows[0] if len(rows) == 1 else _array('l', [[row] for row in rows], '4pt')}$"


def _rows(block: Block) -> Iterator[str]:
    match block:
        case _ if is_empty(block):
            return
        case Paragraph(text):
            yield _text(text, _WIDTH)
        case Fields(items):
            yield _array(
                "ll", [[formulas.words(name), _text(text, _WIDTH)] for name, text in items]
            )
        case Rows(header, rows, align):
            cells = [[_text(cell, _CELL_WIDTH) for cell in row] for row in (header, *rows)]
            yield _array(align or "l" * len(header), cells, "6pt")
        case Folded(summary, blocks):
            yield formulas.words(summary)
            yield from (row for inner in blocks for row in _rows(inner))


def _array(columns: str, rows: Sequence[Sequence[str]], gap: str = "2pt") -> str:
    body = rf" \\[{gap}] ".join(" & ".join(row) for row in rows)
    return rf"\begin{{array}}{{{columns}}} {body} \end{{array}}"


def _text(text: Text, width: int) -> str:
    """Wrapped by a count of characters. A formula is broken only between its words."""
    lines: list[list[tuple[str, str]]] = [[]]
    used = 0
    for command, content in _atoms(text):
        size = len(content) if command else formulas.width(content)
        if used + size > width and used > width // 3 and content.strip(" ,;.:)"):
            lines.append([])
            used = 0
        line, used = lines[-1], used + size
        if command and line and line[-1][0] == command:
            content = line.pop()[1] + content
        line.append((command, content))
    written = [
        [" ".join(formulas.words(part, command) if command else part for command, part in line)]
        for line in lines
    ]
    return written[0][0] if len(written) == 1 else _array("l", written, "0pt")


def _atoms(text: Text) -> Iterator[tuple[str, str]]:
    """Each word with the command that sets it, and each formula with none."""
    for piece in pieces(text):
        if not isinstance(piece, Math):
            content = piece if isinstance(piece, str) else piece.text
            command = r"\text" if isinstance(piece, str) else _COMMANDS[type(piece)]
            yield from ((command, word) for word in re.findall(r"\S+\s*|\s+", content))
            continue
        style = r"\displaystyle " * piece.is_large
        for run, is_latex in formulas.runs(piece.latex, at_signs=False):
            yield from [("", f"{{{style}{formulas.portable(run)}}}")] if is_latex else _atoms(run)
