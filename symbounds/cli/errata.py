"""`symbounds errata`."""

import sys

import click

from symbounds.calculus.checks.errata import errata
from symbounds.cli import results, verdicts
from symbounds.display.console import print_json
from symbounds.display.errata import show_errata


@click.command("errata")
@click.argument("source")
@results.fresh_option
@verdicts.timeout_option
@verdicts.json_option
def command(source: str, fresh: bool, timeout: float, as_json: bool) -> None:
    """Judge each entry of the errata sheet of SOURCE, and compute its consequences.

    \b
      symbounds errata lee1996

    Exit status: 0 judged, even if an entry is wrong; 2 bad input; 3 if an entry is undecided.
    """
    with results.claim_bar() as advance:
        sheet = errata(source, fresh=fresh, timeout=timeout, progress=advance)
    if as_json:
        print_json(sheet.to_json())
    else:
        show_errata(sheet)
    sys.exit(sheet.exit_status)
