"""`symbounds certify`."""

import sys

import click

from symbounds.calculus.commands import certify
from symbounds.cli import results, verdicts


@click.command("certify")
@click.argument("source")
@results.fresh_option
@verdicts.timeout_option
def command(source: str, fresh: bool, timeout: float) -> None:
    """Rewrite the file of certificates beside SOURCE, for all its editions.

    Run it after changing a derivation, so that `check` need not search. Certificates that still
    replay are kept, and unused ones are dropped. Exit status: 3 if a claim stays undecided.
    """
    with results.claim_bar() as advance:
        done = certify(source, fresh=fresh, timeout=timeout, progress=advance)
    click.echo(f"{done.written} certificates written to {done.path}")
    if done.undecided:
        click.echo(f"{done.undecided} claims are undecided and have none")
        sys.exit(3)
