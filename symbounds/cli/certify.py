"""`symbounds certify`."""

import sys

import click

from symbounds.calculus.commands import certify
from symbounds.cli import results, verdicts
from symbounds.display.console import printable


@click.command("certify")
@click.argument("targets", nargs=-1, required=True, metavar="TARGET...")
@results.fresh_option
@verdicts.timeout_option
def command(targets: tuple[str, ...], fresh: bool, timeout: float) -> None:
    """Rewrite the certificates of each TARGET's module, for all editions and all evidence.

    Run it after changing a derivation, so that `check` need not search. Certificates that still
    replay are kept, and unused ones are dropped. Exit status: 3 if a step stays undecided.
    """
    with results.claim_bar() as advance:
        done = certify(*targets, fresh=fresh, timeout=timeout, progress=advance)
    for path, count in done.files.items():
        click.echo(printable(f"{count:5} in {path}"))
    for claim in done.undecided:
        click.echo(printable(f"undecided: {claim}"))
    sys.exit(3 if done.undecided else 0)
