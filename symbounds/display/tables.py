"""Shows a regenerated table in the terminal."""

from symbounds.calculus.formulas.printing import text
from symbounds.calculus.values.tables import Table
from symbounds.display.console import console
from symbounds.display.rows import heading, row, rows


def show_table(table: Table) -> None:
    heading(table.heading, first=True)
    for cell in table.cells:
        heading(f"{cell.row}: {cell.column}")
        if cell.derived is not None:
            row("derived", text(cell.derived))
        row("printed", text(cell.original or cell.printed))
        if cell.original is not None:
            row("corrected", text(cell.printed))
        names = ", ".join(used.result.name for used in cell.checked.uses)
        row(cell.verdict, f"from {names}; " * bool(names) + f"status {cell.checked.status}")
    console().print()
    rows(("note", note) for note in table.notes)
