"""`symbounds eval`."""

import click

from symbounds.calculus.commands import evaluate
from symbounds.cli import results, verdicts
from symbounds.display.console import print_json
from symbounds.display.results import show_evaluation


@click.command("eval")
@click.argument("target", metavar="ID")
@click.argument("settings", nargs=-1, metavar="NAME=VALUE...")
@click.option("--solve", metavar="NAME", help="Find this parameter, rounded to the safe side.")
@click.option("--digits", default=15, show_default=True, metavar="N", help="Significant digits.")
@results.edition_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    target: str,
    settings: tuple[str, ...],
    solve: str | None,
    digits: int,
    edition: str,
    timeout: float,
    as_json: bool,
) -> None:
    """Evaluate a result's bound as the edition states it.

    \b
      symbounds eval lee1996:cor-3.10.3 T=1 d=10 epsilon=0.1 delta=0.05
      symbounds eval lee1996:cor-3.10.3 T=1 d=10 delta=0.05 m=1e9 --solve epsilon
      symbounds eval lee1996:cor-3.3 M=1 epsilon=0.1 N=1000 bound=0.05 --solve m

    A covering number is given as N, and the size of a class as size.

    Exit status: 0 evaluated; 2 bad input, such as a value outside the assumptions.
    """
    values = results.named_values(settings, example="epsilon=0.1")
    found = evaluate(target, values, solve=solve, edition=edition, digits=digits, timeout=timeout)
    if as_json:
        print_json(found.to_json())
    else:
        show_evaluation(found)
