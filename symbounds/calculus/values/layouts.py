"""Writes rows of words, numbers and formulas as text, Markdown, CSV or LaTeX."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import sympy

from symbounds.calculus.formulas.printing import latex, text
from symbounds.errors import InputError

FORMATS = ("text", "markdown", "latex", "csv")
_LATEX = {c: "\\" + c for c in "#$%&_{}"} | {c: f"{{{c}}}" for c in "[]*-`'"}
_LATEX |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
_LATEX |= {"<": "$<$", ">": "$>$", "|": "$|$", '"': r"\texttt{\char34}"}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi"
_LATEX |= {chr(ord("\u03b1") + i): f"$\\{name}$" for i, name in enumerate(_GREEK.split())}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u0327\u030c", "`'^~\"cv", strict=True))


class Number(str):
    """A decimal that this program wrote. Unlike words it needs no guarding."""


Item: TypeAlias = str | sympy.Basic


@dataclass(frozen=True)
class Layout:
    """In `rows`, a row of one item among longer ones is a heading."""

    caption: str
    header: Sequence[Item]
    rows: Sequence[Sequence[Item]]
    notes: Sequence[str] = ()

    def write(self, form: str) -> str:
        if form not in FORMATS:
            raise InputError(f"there is no format {form!r}; there are {', '.join(FORMATS)}")
        writers = (self._text, self._markdown, self._latex, self._csv)
        return writers[FORMATS.index(form)]()

    @property
    def _numeric(self) -> list[bool]:
        columns = range(len(self.header))
        return [
            any(isinstance(x, Number) for r in self.rows for x in r[i : i + 1]) for i in columns
        ]

    def _text(self) -> str:
        rows = [[_plain(item) for item in row] for row in (self.header, *self.rows)]
        full = [row for row in rows if len(row) == len(self.header)]
        widths = [max(map(len, column)) for column in zip(*full, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        pads = [str.rjust if numeric else str.ljust for numeric in self._numeric]
        lines = (
            "  ".join(pad(x, width) for x, width, pad in zip(row, widths, pads, strict=False))
            for row in rows
        )
        parts = [_plain(self.caption), "", *map(str.rstrip, lines), "", *map(_plain, self.notes)]
        return "\n".join(parts).rstrip() + "\n"

    def _markdown(self) -> str:
        rows = [[_markdown(item) for item in row] for row in (self.header, *self.rows)]
        rows.insert(1, ["--:" if numeric else "---" for numeric in self._numeric])
        lines = [f"| {' | '.join(row)} |" for row in rows]
        notes = [f"- {_markdown(note)}" for note in self.notes]
        return "\n".join([_markdown(self.caption), "", *lines, "", *notes]).rstrip() + "\n"

    def _csv(self) -> str:
        out = io.StringIO()
        rows = (map(_spreadsheet, row) for row in (self.header, *self.rows))
        csv.writer(out, lineterminator="\n").writerows(rows)
        return out.getvalue()

    def _latex(self) -> str:
        def line(row: Sequence[Item]) -> str:
            if len(row) < len(self.header):
                return rf"\multicolumn{{{len(self.header)}}}{{l}}{{\emph{{{_latex(row[0])}}}}} \\"
            return " & ".join(map(_latex, row)) + r" \\ \addlinespace[2pt]"

        columns = "".join("r" if numeric else "l" for numeric in self._numeric)
        lines = [
            r"% Needs \usepackage{amsmath,booktabs}.",
            r"\begin{table}",
            r"\centering\small",
            rf"\caption{{{_latex(self.caption)}}}",
            r"\smallskip",
            rf"\begin{{tabular}}{{{columns}}}",
            r"\toprule",
            " & ".join(map(_latex, self.header)) + r" \\",
            r"\midrule",
            *map(line, self.rows),
            r"\bottomrule",
            r"\end{tabular}",
            *(rf"\par\smallskip {_latex(note)}" for note in self.notes),
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"


def _plain(item: Item) -> str:
    """One line, with no control characters."""
    words = " ".join((item if isinstance(item, str) else text(item)).split())
    return "".join(char if char.isprintable() else "\ufffd" for char in words)


def _markdown(item: Item) -> str:
    if isinstance(item, Number):
        return item
    if isinstance(item, str):
        escaped = re.sub(r"[\\`*_\[\]<>|$&#~]", r"\\\g<0>", _plain(item))
        return re.sub(r"^(\d*)([-+]|(?<=\d)[.)](?= ))", r"\1\\\2", escaped)  # It is no list.
    return "`" + _plain(item).replace("`", "'").replace("|", r"\|") + "`"


def _spreadsheet(item: Item) -> str:
    """A spreadsheet would run a field that starts like a formula."""
    field = _plain(item)
    return (
        "'" + field if field.startswith(tuple("=+-@")) and not isinstance(item, Number) else field
    )


def _latex(item: Item) -> str:
    if isinstance(item, Number):
        mantissa, _, exponent = item.partition("e")
        return rf"${mantissa} \times 10^{{{int(exponent)}}}$" if exponent else f"${mantissa}$"
    if isinstance(item, str):
        return "".join(map(_latex_character, _plain(item)))
    return f"${latex(item)}$"


def _latex_character(char: str) -> str:
    """Only what any engine can set. Another character is shown by its code point."""
    if char in _LATEX or char.isascii():
        return _LATEX.get(char, char)
    letter, *marks = list(unicodedata.normalize("NFD", char))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{letter}}}"
    return f"{{[}}U+{ord(char):04X}{{]}}"
