"""`symbounds report`."""

import sys
from contextlib import redirect_stdout

import click

from symbounds.cli import results, verdicts
from symbounds.cli.notation import habit_option
from symbounds.display.console import print_json, printable, progress
from symbounds.display.papers import show_problems
from symbounds.display.report.command import report


@click.command("report")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@click.option(
    "--out", required=True, metavar="FOLDER", help="New, empty, or that of an earlier report."
)
@results.edition_option
@click.option("--no-simulate", is_flag=True, help="Leave out the experiments and their plots.")
@results.fresh_option
@habit_option
@results.allow_input_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    targets: tuple[str, ...],
    out: str,
    edition: str,
    no_simulate: bool,
    fresh: bool,
    habits: tuple[str, ...],
    allow_input: tuple[str, ...],
    timeout: float,
    as_json: bool,
) -> None:
    """Check papers, sources or results, and write a static site at FOLDER/index.html.

    A TARGET is as for `check`. With none, the site covers every installed source.

    \b
      symbounds report paper.tex --out site
      symbounds report "Corollary 3.10" --out site --edition printed
      symbounds report --out site --no-simulate

    Exit status: 0 once the site is written, whatever it shows; 2 for bad input, or if part of a
    paper could not be read.
    """
    # What a derivation or an experiment prints must not end up in the JSON.
    with progress("Checking") as advance, redirect_stdout(sys.stderr):
        site = report(
            *targets,
            out=out,
            edition=edition,
            simulate=not no_simulate,
            fresh=fresh,
            timeout=timeout,
            habits=habits,
            allow_input=allow_input,
            progress=advance,
        )
    show_problems(site.problems)
    if as_json:
        print_json(site.to_json())
    else:
        click.echo(printable(f"Wrote {site.index}"))
    sys.exit(site.exit_status)
