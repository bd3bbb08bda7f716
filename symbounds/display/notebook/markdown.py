"""Writes a view as Markdown that reads alike in JupyterLab, VS Code and nbconvert."""

import re
from collections.abc import Iterable

from symbounds.display.notebook import formulas
from symbounds.display.notebook.blocks import (
    Block,
    Code,
    Fields,
    Folded,
    Math,
    Paragraph,
    Piece,
    Rows,
    Strong,
    Text,
    is_empty,
    pieces,
)

_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# Besides markup: what starts a link, a list or a rule, and JupyterLab's own marker @@.
_MARKUP = re.compile(r"[&<>\\`*_\[\]|$#~@]|:(?=//)|(?<=www)\.")
# VS Code sees no formula where a word touches its dollar sign.
_TOUCHING = re.compile(r"(?<=\w)(?=\$\{)|(?<=\}\$)(?=\w)")
_TALL = re.compile(r"\\displaystyle [^$]*\\(frac|binom|sum|int)")
_STARTS_BLOCK = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")


def write_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_block(block) for block in blocks if not is_empty(block))


def _block(block: Block) -> str:
    match block:
        case Paragraph(text):
            return _paragraph(text)
        case Fields(items):
            lines = ([Strong(f"{label}:"), " ", text] if label else text for label, text in items)
            written = [f"- {_paragraph(line)}" for line in lines]
            # In a tight list, tall formulas touch.
            return ("\n\n" if any(map(_TALL.search, written)) else "\n").join(written)
        case Rows(header, rows, align):
            rule = ["--:" if side == "r" else ":--" for side in align or "l" * len(header)]
            cells = [list(map(_text, header)), rule, *(list(map(_text, row)) for row in rows)]
            return "\n".join(f"| {' | '.join(row)} |" for row in cells)
        case Folded(summary, blocks):
            inside = write_markdown(blocks)
            return f"<details><summary>{escaped(summary)}</summary>\n\n{inside}\n\n</details>"


def _paragraph(text: Text) -> str:
    return _STARTS_BLOCK.sub(lambda found: f"{found[1]}&#{ord(found[2])};", _text(text))


def _text(text: Text) -> str:
    return _TOUCHING.sub(" ", "".join(map(_piece, pieces(text)))).strip()


def _piece(piece: Piece) -> str:
    match piece:
        case Math(latex, is_large):
            style = r"\displaystyle " * is_large
            return "".join(
                _formula(style, run) if is_latex else escaped(run)
                for run, is_latex in formulas.runs(latex)
            )
        case Code(text):
            return f"<code>{escaped(text)}</code>"
        case Strong(text):
            return f"**{escaped(text).strip()}**" if text.strip() else ""
    return escaped(piece)


def _formula(style: str, run: str) -> str:
    """The braces keep a viewer from breaking the line inside it."""
    return f"${{{style}{formulas.portable(run)}}}$"


def escaped(text: str) -> str:
    return _MARKUP.sub(_entity, formulas.one_line(text))


def _entity(found: re.Match[str]) -> str:
    entity = _NAMED.get(found[0]) or f"&#{ord(found[0])};"
    # MathJax looks for delimiters after Markdown is done, but not across the end of an element.
    return f"<span>{entity}</span>" if found[0] in "$\\" else entity
