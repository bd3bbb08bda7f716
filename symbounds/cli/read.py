"""`symbounds read`."""

import click

from symbounds.cli.notation import TermCommand, habit_option, latex_option
from symbounds.cli.verdicts import json_option
from symbounds.display.console import console, plain, print_json
from symbounds.notation import Ambiguous, read


@click.command("read", cls=TermCommand)
@click.argument("formula")
@latex_option
@habit_option
@json_option
def command(formula: str, latex: bool, habits: tuple[str, ...], as_json: bool) -> None:
    """Show how FORMULA, in text or LaTeX, is read.

    \b
      symbounds read '\\sqrt{\\frac{\\ln(2/\\delta)}{2n}}'
      symbounds read 'a/2b' --habit "slash wide"

    Exit status: 0 read, 2 unreadable or ambiguous.
    """
    try:
        reading = read(formula, latex=latex, habits=habits)
    except Ambiguous as error:
        if as_json:
            print_json(error.to_json())
        raise
    if as_json:
        print_json(reading.to_json())
    else:
        console().print(plain(reading.text), soft_wrap=True)
