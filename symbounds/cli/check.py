"""`symbounds check`."""

import sys

import click

from symbounds.cli import results, verdicts
from symbounds.cli.notation import habit_option
from symbounds.display.console import print_json
from symbounds.display.papers import show_papers, show_problems
from symbounds.display.reports import show_report
from symbounds.papers.commands import CheckedPapers, check, read_papers
from symbounds.papers.tex.document import Document


@click.command("check")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@results.edition_option
@click.option("--full", is_flag=True, help="Show every step, bound and witness, however many.")
@results.fresh_option
@habit_option
@results.allow_input_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    targets: tuple[str, ...],
    edition: str,
    full: bool,
    fresh: bool,
    habits: tuple[str, ...],
    allow_input: tuple[str, ...],
    timeout: float,
    as_json: bool,
) -> None:
    """Check the steps of a LaTeX paper, or re-derive results and prove their steps.

    A TARGET is a .tex file, a source, a result, or a .py file or folder of derivations. With none,
    every installed source is checked.

    \b
      symbounds check paper.tex
      symbounds check lee1996 --edition printed
      symbounds check lee1996:cor-3.5 "Corollary 3.10"

    Exit status: 1 if a result is unsupported or false, a finding's evidence fails, or a paper's
    step is refuted or ill-defined; 2 bad input; 3 if a step is undecided; else 0. In a paper, only
    displays with a `% symbounds:` comment of their own count.
    """
    read = read_papers(targets, allow_input)
    # The author hears of a missing file now, and not after the proofs.
    for paper in read:
        if isinstance(paper, Document):
            show_problems(paper.problems)
            show_problems(paper.warnings, "warning")
    with results.claim_bar() as advance:
        report = check(
            *read, edition=edition, fresh=fresh, timeout=timeout, habits=habits, progress=advance
        )
    if as_json:
        print_json(report.to_json())
    elif isinstance(report, CheckedPapers):
        show_papers(report, full)
        if report.others is not None:
            click.echo()
            show_report(report.others, full)
    else:
        show_report(report, full)
    sys.exit(report.exit_status)
