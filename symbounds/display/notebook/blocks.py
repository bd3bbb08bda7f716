"""What a view is made of. A `str` is always plain text: only the writers make markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import singledispatch
from typing import TypeAlias

import sympy

from symbounds.calculus.formulas import printing
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim, Term
from symbounds.notation import claim_to_latex, to_latex, to_text
from symbounds.notation.parsing import parse_formula

FEW = 12  # A list of no more than this is shown whole.
MOST = 300  # Not even a folded list is longer.
_LONGEST_FORMULA = 2000
_DECIMAL = re.compile(r"(-?\d+(?:\.\d+)?)(?:e([-+]?\d{1,300}))?")
_FINE = {"proved", "conditional", "cited", "assumed", "consistent", "confirmed", "sharpens"}
_FINE |= {"holds-if", "skipped", "no-change", "no-formula", "supposed"}


@dataclass(frozen=True)
class Math:
    latex: str
    is_large: bool = False  # with fractions at full size


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Strong:
    text: str


Piece: TypeAlias = str | Math | Code | Strong
Text: TypeAlias = "Piece | sympy.Basic | Term | Sequence[Text]"


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Fields:
    """A list, in which an item may have a label."""

    items: Sequence[tuple[str, Text]]


@dataclass(frozen=True)
class Rows:
    """A table. `align` has an l or an r for each column; by default all are l."""

    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    align: str = ""


@dataclass(frozen=True)
class Folded:
    """Shown on a click, where the viewer can."""

    summary: str
    blocks: Sequence[Block]


Block: TypeAlias = Paragraph | Fields | Rows | Folded


@singledispatch
def view(thing: object) -> Iterator[Block]:
    """The blocks that show an object. The first paragraph sums it up."""
    raise NotImplementedError(f"{type(thing).__name__} has no view")


def pieces(text: Text) -> Iterator[Piece]:
    if isinstance(text, str | Math | Code | Strong):
        yield text
    elif isinstance(text, sympy.Basic | Term):
        yield Math(_latex(text))
    else:
        yield from (piece for part in text for piece in pieces(part))


def plain(text: Text) -> str:
    if isinstance(text, Math | Code | Strong):
        return text.latex if isinstance(text, Math) else text.text
    if isinstance(text, sympy.Basic | Term):
        return to_text(text) if isinstance(text, Term) else printing.text(text)
    return text if isinstance(text, str) else "".join(map(plain, text))


def _latex(formula: sympy.Basic | Term) -> str:
    return to_latex(formula) if isinstance(formula, Term) else printing.latex(formula)


def large(formula: sympy.Basic | Term) -> Math:
    return Math(_latex(formula), is_large=True)


def equals(name: sympy.Basic | Term, value: sympy.Basic | Term | Math | str) -> Text:
    """A plain fraction stays on the line."""
    if isinstance(value, str):
        return [name, " = ", decimal(value)]
    written = value.latex if isinstance(value, Math) else _latex(value)
    flat = re.sub(r"^(- ?)?\\frac\{(\d+)\}\{(\d+)\}$", r"\1\2/\3", written)
    return Math(f"{_latex(name)} = {flat}")


def decimal(written: str) -> Piece:
    """A number with its thousands apart, or with its power of ten. Other text is left alone."""
    if not (found := _DECIMAL.fullmatch(written)):
        return written
    digits, exponent = found[1], int(found[2] or 0)
    if -5 < exponent < 6:
        return f"{Decimal(written):,f}"
    return Math(rf"{digits} \times 10^{{{exponent}}}")


def relations(terms: Sequence[Term]) -> Math:
    """Side by side, and as chains where they are, as in 0 < x < 1."""
    return Math(claim_to_latex(Claim(tuple(terms))).replace(r" \text{ and } ", r"\text{, }"))


def typeset(written: str) -> Math | Code:
    """A formula that is on record only as text: typeset if it is in the text syntax."""
    try:
        terms = parse_formula(written) if len(written) <= _LONGEST_FORMULA else ()
    except InputError:
        terms = ()
    if not terms:
        return Code(written)
    return relations(terms) if terms[0].is_relation else Math(to_latex(terms[0]))


def joined(items: Iterable[Text], separator: str = ", ") -> list[Text]:
    return [part for item in items for part in (separator, item)][1:]


def verdict(word: str) -> Piece:
    """Bold if it needs the reader's attention."""
    return word if word in _FINE else Strong(word)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def tally(counts: Mapping[str, int]) -> list[Text]:
    return joined([f"{count} ", verdict(word)] for word, count in counts.items() if count)


def headed(start: Text, blocks: Iterable[Block]) -> Iterator[Block]:
    """A view, with some more words in front of its first paragraph."""
    first, *rest = blocks
    yield Paragraph([start, first.text]) if isinstance(first, Paragraph) else first
    yield from rest


def section(title: str, *blocks: Block) -> list[Block]:
    """Nothing, if there is nothing to put under the title."""
    filled = [block for block in blocks if not is_empty(block)]
    return [Paragraph(Strong(title)), *filled] if filled else []


def folded(summary: str, items: Sequence[tuple[str, Text]], few: int) -> list[Block]:
    """A section of a few items; of more, only its title until a click."""
    if len(items) <= few:
        return section(summary, Fields(items))
    return [Folded(f"{summary} ({len(items)})", [Fields(items)])]


def is_empty(block: Block) -> bool:
    match block:
        case Fields(inside) | Rows(_, inside) | Folded(_, inside):
            return not inside
    return False


def shortened(table: Rows, noun: str, shown: int = FEW) -> list[Block]:
    """The first rows of a table, and the others folded away."""
    if len(table.rows) <= shown + 2 * bool(shown):
        return [table]
    rest = table.rows[shown:]
    hidden: list[Block] = [Rows(table.header, rest[:MOST], table.align)]
    hidden += [Paragraph(f"and {len(rest) - MOST} more")] * (len(rest) > MOST)
    summary = f"{len(rest)} more {noun}" if shown else f"{noun[:1].upper()}{noun[1:]} ({len(rest)})"
    return [Rows(table.header, table.rows[:shown], table.align), Folded(summary, hidden)]
