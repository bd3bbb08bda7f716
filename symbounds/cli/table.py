"""`symbounds table`."""

from itertools import accumulate

import click

from symbounds.calculus.values.layouts import FORMATS
from symbounds.calculus.values.tables import Table, table
from symbounds.cli import results, verdicts
from symbounds.display.console import console, print_json
from symbounds.display.tables import show_table
from symbounds.errors import InputError


def _listed(values: str) -> list[str]:
    """Split at the commas outside brackets, so that max(1, 2) is one value."""
    depths = accumulate((char in "({") - (char in ")}") for char in values)
    commas = [i for i, depth in enumerate(depths) if values[i] == "," and depth == 0]
    return [values[a + 1 : b] for a, b in zip([-1, *commas], [*commas, len(values)], strict=True)]


@click.command("table")
@click.argument("arguments", nargs=-1, required=True, metavar="ID... [NAME=VALUE,VALUE...]...")
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS),
    default="text",
    show_default=True,
    help="How the table is written.",
)
@click.option(
    "--digits", default=6, show_default=True, metavar="N", help="Significant digits in a grid."
)
@results.edition_option
@results.fresh_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    arguments: tuple[str, ...],
    form: str,
    digits: int,
    edition: str,
    fresh: bool,
    timeout: float,
    as_json: bool,
) -> None:
    """Regenerate a source's table from its derived bounds, or tabulate bounds over a grid.

    \b
      symbounds table lee1996:table-3.2 --edition printed
      symbounds table lee1996:table-7.1 --format latex
      symbounds table lee1996:cor-3.10 T=1 d=10,100 epsilon=0.1,0.01 delta=0.05

    Exit status: 0 written, whatever the verdicts; 2 bad input.
    """
    targets, values = [], dict[str, list[str]]()
    for argument in arguments:
        name, equals, listed = argument.partition("=")
        if not equals:
            targets.append(argument)
        elif not name:
            raise InputError(f"expected NAME=VALUE,VALUE, as in d=10,100, not {argument!r}")
        elif name in values:
            raise InputError(f"{name} is given twice")
        else:
            values[name] = _listed(listed)
    with results.claim_bar() as advance:
        found = table(
            *targets,
            values=values,
            edition=edition,
            digits=digits,
            fresh=fresh,
            timeout=timeout,
            progress=advance,
        )
    if as_json:
        print_json(found.to_json())
    elif form == "text" and isinstance(found, Table):
        show_table(found)
    else:
        print(found.format(form), end="", file=console().file, flush=True)
