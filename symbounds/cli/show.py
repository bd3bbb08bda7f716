"""`symbounds show`."""

import click

from symbounds.calculus.commands import show
from symbounds.cli import results, verdicts
from symbounds.display.console import print_json
from symbounds.display.results import show_result


@click.command("show")
@click.argument("target", metavar="ID")
@results.edition_option
@results.fresh_option
@verdicts.timeout_option
@verdicts.json_option
def command(target: str, edition: str, fresh: bool, timeout: float, as_json: bool) -> None:
    """Show a result's statement, its checked derivation, what it rests on, and its findings.

    \b
      symbounds show lee1996:cor-3.5
      symbounds show "Section 3.2.2" --edition printed
      symbounds show my_paper.py:thm-2

    Exit status: 0 shown, whatever the status; 2 bad input.
    """
    checked = show(target, edition=edition, fresh=fresh, timeout=timeout)
    if as_json:
        print_json(checked.to_json())
    else:
        show_result(checked)
