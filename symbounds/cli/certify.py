"""`symbounds certify`."""

import sys

import click

from symbounds.calculus.commands import certify
from symbounds.cli import results, verdicts
from symbounds.display.console import print_json, printable


@click.command("certify")
@click.argument("targets", nargs=-1, required=True, metavar="TARGET...")
@results.fresh_option
@verdicts.timeout_option
@verdicts.json_option
def command(targets: tuple[str, ...], fresh: bool, timeout: float, as_json: bool) -> None:
    """Rewrite the certificates of each TARGET's module, for all editions and all evidence.

    Run it after changing a derivation, so that `check` need not search. Certificates that still
    replay are kept, and unused ones are dropped.

    \b
      symbounds certify my_paper.py

    Exit status: 0 written, 2 bad input, 3 if a step stays undecided.
    """
    with results.claim_bar() as advance:
        done = certify(*targets, fresh=fresh, timeout=timeout, progress=advance)
    if as_json:
        print_json(done.to_json())
    else:
        click.echo(printable(repr(done)))
    sys.exit(done.exit_status)
