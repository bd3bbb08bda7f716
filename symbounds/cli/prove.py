"""`symbounds prove`."""

import re
import sys
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import click

from symbounds.cli import verdicts
from symbounds.cli.notation import given_option, habit_option, integer_option, latex_option
from symbounds.display.console import print_json, progress
from symbounds.display.outcomes import show_answer, show_tally
from symbounds.notation.decoding import decode
from symbounds.prover import prove, prove_batch
from symbounds.prover.batch import Answer, read_lines
from symbounds.prover.certificate_files import save


class ClaimCommand(click.Command):
    """Takes `-x <= abs(x)` for a claim, where Click would see an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        claim = re.compile(r"-(?!-[a-z]+=).*[<>=≤≥≠⩽⩾≦≧\\]", re.DOTALL)
        return super().parse_args(ctx, [f" {arg}" if claim.match(arg) else arg for arg in args])


@click.command("prove", cls=ClaimCommand)
@click.argument("claim", required=False)
@given_option
@integer_option
@latex_option
@habit_option
@verdicts.timeout_option
@click.option(
    "--certificate",
    type=Path,
    metavar="FILE",
    help="Save the certificate of any verdict but unknown, replacing FILE.",
)
@verdicts.explain_option
@click.option("--unneeded", is_flag=True, help="If it is proved, say which givens can go.")
@click.option(
    "--batch", metavar="FILE", help="Decide each line of a JSON Lines file; - is standard input."
)
@click.option("--jobs", type=int, metavar="N", help="Cores to use for a batch.  [default: all]")
@verdicts.json_option
def command(
    claim: str | None,
    given: tuple[str, ...],
    integer: list[str],
    latex: bool,
    habits: tuple[str, ...],
    timeout: float,
    certificate: Path | None,
    explain: bool,
    unneeded: bool,
    batch: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Prove CLAIM for all real values that meet the givens, or find a counterexample.

    \b
      symbounds prove "log(1 + x) <= x" --given "x > -1"
      symbounds prove "2^n > n" --given "n >= 0" --integer n --explain
      symbounds prove '\\sqrt{ab} \\le \\frac{a+b}{2}' --given 'a, b \\ge 0'

    A line of a batch is {"id": 1, "claim": "n^2 >= n", "given": [], "integers": ["n"]}, where only
    the claim is required.

    Exit status: 0 proved, 1 refuted or ill-defined, 2 bad input, 3 unknown. A batch gives the
    first of 2, 1 and 3 that any line earns.
    """
    if batch is not None:
        if claim is not None or given or integer or certificate or unneeded:
            options = "--given, --integer, --certificate or --unneeded"
            raise click.UsageError(f"--batch takes no CLAIM, {options}.")
        lines = decode(sys.stdin.buffer.read()).split("\n") if batch == "-" else read_lines(batch)
        answers = prove_batch(lines, timeout=timeout, jobs=jobs, latex=latex, habits=habits)
        total = sum(1 for line in lines if line.strip())
        verdicts.exit_with(_show_batch(answers, total, explain, as_json))
    if claim is None:
        raise click.UsageError("Give a CLAIM, or --batch FILE.")
    outcome = prove(claim, given, integers=integer, timeout=timeout, latex=latex, habits=habits)
    givens = outcome.givens(timeout=timeout) if unneeded and outcome else None
    verdicts.report(outcome, explain, as_json, givens)  # First, so a failed write loses no answer.
    if certificate and outcome.certificate:
        save(outcome.certificate, certificate)
    elif certificate:
        click.echo("No certificate was written, as there is no verdict to certify.", err=True)
    verdicts.exit_with([outcome.verdict])


def _show_batch(
    answers: Generator[Answer, None, None], total: int, explain: bool, as_json: bool
) -> list[str]:
    seen = []
    with progress("Proving", total) as advance, closing(answers):
        for answer in answers:
            if as_json:
                print_json(answer.to_json() | verdicts.explanation(answer.outcome, explain))
            else:
                show_answer(answer, explain=explain)
            seen.append(answer.verdict)
            advance()
    if not as_json:
        show_tally(seen)
    return seen
