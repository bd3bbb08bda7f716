"""`symbounds findings`."""

import sys

import click

from symbounds.calculus.checks.survey import findings
from symbounds.cli import results, verdicts
from symbounds.display.console import print_json
from symbounds.display.findings_page import page
from symbounds.display.reports import show_survey


@click.command("findings")
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option("--markdown", is_flag=True, help="Print a Markdown page.")
@results.fresh_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    sources: tuple[str, ...], markdown: bool, fresh: bool, timeout: float, as_json: bool
) -> None:
    """List every finding in full, gravest first, with the counts for each edition.

    A SOURCE is an installed one, or a .py file or folder. With none, all that are installed.

    \b
      symbounds findings anthony-bartlett

    Exit status: that of `check` in the repaired edition.
    """
    if markdown and as_json:
        raise click.UsageError("choose --markdown or --json")
    with results.claim_bar() as advance:
        found = findings(*sources, fresh=fresh, timeout=timeout, progress=advance)
    if as_json:
        print_json(found.to_json())
    elif markdown:
        click.echo(page(found).encode("utf-8"), nl=False)
    else:
        show_survey(found)
    sys.exit(found.latest.exit_status)
