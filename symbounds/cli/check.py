"""`symbounds check`."""

import sys

import click

from symbounds.calculus.commands import check
from symbounds.cli import results, verdicts
from symbounds.display.console import print_json
from symbounds.display.reports import show_report


@click.command("check")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@results.edition_option
@click.option("--full", is_flag=True, help="Show every bound and witness, however many.")
@results.fresh_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    targets: tuple[str, ...], edition: str, full: bool, fresh: bool, timeout: float, as_json: bool
) -> None:
    """Re-derive results and prove their steps. With no TARGET, check every installed source.

    \b
      symbounds check lee1996 --edition printed
      symbounds check lee1996:cor-3.5 "Corollary 3.10"

    Exit status: 1 if a result is unsupported or false or a finding's evidence fails, 2 bad input,
    3 if a step is undecided.
    """
    with results.claim_bar() as advance:
        report = check(*targets, edition=edition, fresh=fresh, timeout=timeout, progress=advance)
    if as_json:
        print_json(report.to_json())
    else:
        show_report(report, full)
    sys.exit(report.exit_status)
