"""`symbounds best`."""

import sys

import click

from symbounds.cli import verdicts
from symbounds.cli.notation import given_option, habit_option, integer_option, latex_option
from symbounds.cli.prove import ClaimCommand
from symbounds.display.console import print_json
from symbounds.display.outcomes import show_best
from symbounds.prover.constants.searching import DEFAULT_WIDTH, best


@click.command("best", cls=ClaimCommand)
@click.argument("claim")
@click.option("--for", "name", required=True, metavar="NAME", help="The constant to find.")
@given_option
@integer_option
@click.option(
    "--width",
    default=DEFAULT_WIDTH,
    show_default=True,
    metavar="W",
    help="The relative width of the bracket.",
)
@latex_option
@habit_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    claim: str,
    name: str,
    given: tuple[str, ...],
    integer: list[str],
    width: float,
    latex: bool,
    habits: tuple[str, ...],
    timeout: float,
    as_json: bool,
) -> None:
    """Bracket the extreme value of NAME for which CLAIM holds: a proof, and a counterexample.

    \b
      symbounds best "log(x) <= c*x" --for c --given "x > 0"
      symbounds best "2^n >= n^2" --for k --given "n >= k" --integer n --integer k

    Exit status: 0 found; 1 if the claim is not monotone in NAME, or holds for all values or for
    none; 2 bad input; 3 unknown.
    """
    found = best(
        claim,
        name,
        given,
        integers=integer,
        timeout=timeout,
        width=width,
        latex=latex,
        habits=habits,
    )
    if as_json:
        print_json(found.to_json())
    else:
        show_best(found)
    sys.exit({"found": 0, "unknown": 3}.get(found.verdict, 1))
