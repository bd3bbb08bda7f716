"""Views of a source's table of orders, and of a grid of values."""

from collections import Counter
from collections.abc import Iterator

from symbounds.calculus.values.grids import Grid, Value, layout_of
from symbounds.calculus.values.layouts import Number
from symbounds.calculus.values.tables import CellCheck, Table
from symbounds.display.notebook.blocks import (
    Block,
    Fields,
    Paragraph,
    Rows,
    Strong,
    Text,
    counted,
    decimal,
    large,
    shortened,
    tally,
    typeset,
    verdict,
    view,
)

_ROWS = 24


@view.register
def _table(table: Table) -> Iterator[Block]:
    yield Paragraph([Strong(table.name), f" ({table.edition} edition): {table.caption}"])
    verdicts = tally(Counter(cell.verdict for cell in table.cells))
    yield Paragraph([f"{counted(len(table.cells), 'cell')}: ", verdicts])
    has_columns = len({cell.column for cell in table.cells}) > 1
    rows: list[list[Text]] = []
    originals: list[list[Text]] = []
    for cell in table.cells:
        name = cell.row + f": {cell.column}" * has_columns
        (kind, order), *others = _orders(cell)
        originals += [] if cell.original is None else [[name, others.pop()[1]]]
        rows.append([name, kind, order, verdict(cell.verdict), verdict(cell.checked.status)])
        rows += [["", kind, order, "", ""] for kind, order in others]
    yield Rows(
        ["cell", "form", "order" if has_columns else table.cells[0].column, "verdict", "status"],
        rows,
    )
    printed = Rows(["cell", "printed"], originals)
    yield from shortened(printed, "cells as printed, before they were corrected", shown=0)
    yield from map(Paragraph, table.notes)


def _orders(cell: CellCheck) -> list[tuple[str, Text]]:
    stated = "printed" if cell.original is None else "corrected"
    if cell.derived == cell.printed:
        forms = {f"derived, and as {stated}": cell.printed}
    else:
        forms = {"derived": cell.derived, stated: cell.printed}
    forms |= {} if cell.original is None else {"printed": cell.original}
    return [(kind, large(order)) for kind, order in forms.items() if order is not None]


@view.register
def _cell(cell: CellCheck) -> Iterator[Block]:
    yield Paragraph([Strong(f"{cell.row}: {cell.column}"), ": ", verdict(cell.verdict)])
    used = [("from", ", ".join(cell.sources))] * bool(cell.sources)
    yield Fields([*_orders(cell), ("status", verdict(cell.checked.status)), *used])


@view.register
def _grid(grid: Grid) -> Iterator[Block]:
    layout = layout_of(grid)
    yield Paragraph(layout.caption)
    columns = zip(*layout.rows, strict=True)
    align = "".join("r" if any(isinstance(x, Number) for x in c) else "l" for c in columns)
    varying = len(layout.header) - len(grid.results)
    header = [typeset(name) if i < varying else name for i, name in enumerate(layout.header)]
    rows = [[decimal(x) if isinstance(x, Number) else x for x in row] for row in layout.rows]
    yield from shortened(Rows(header, rows, align), "rows", _ROWS)
    yield Fields([("", note) for note in layout.notes[:_ROWS]])


@view.register
def _value(value: Value) -> Iterator[Block]:
    yield Paragraph([str(value.shown(15)), f": {value.problem}" * bool(value.problem)])
