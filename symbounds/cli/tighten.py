"""`symbounds tighten`."""

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.tightening.outcomes import Tightening
from symbounds.calculus.tightening.tighten import tighten, tighten_all
from symbounds.cli import results, verdicts
from symbounds.display.console import print_json, progress
from symbounds.display.tightening import show_tightening, table
from symbounds.errors import InputError


@click.command("tighten")
@click.argument("targets", nargs=-1, required=True, metavar="ID...")
@click.option(
    "--finer",
    default="1",
    show_default=True,
    metavar="FACTOR",
    help="Allow a covering scale this much finer.",
)
@click.option(
    "--simulate", "simulates", is_flag=True, help="Run the experiments on the new bounds."
)
@click.option("--markdown", is_flag=True, help="Tabulate several results, or whole sources.")
@results.fresh_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    targets: tuple[str, ...],
    finer: str,
    simulates: bool,
    markdown: bool,
    fresh: bool,
    timeout: float,
    as_json: bool,
) -> None:
    """Find the best bound that a result's proof gives, and check the new derivation.

    Derived bounds are carried forward, sharper forms of lemmas are taken, and free choices are
    optimised. An ID may name a result in a file of your own.

    \b
      symbounds tighten lee1996:sec-3.2.3
      symbounds tighten "Corollary 3.10(1)" --simulate
      symbounds tighten my_paper.py:cor-2

    Exit status: that of `check` on the new derivation; 1 also if an experiment violates a bound.
    """
    if markdown:
        if as_json or simulates:
            raise InputError("--markdown goes with neither --json nor --simulate")
        with progress("Tightening"):
            every = list(tighten_all(targets, Checker(fresh=fresh, timeout=timeout), finer))
        click.echo(table(every), nl=False)
        statuses = {each.exit_status for each in every}
        sys.exit(1 if 1 in statuses else max(statuses))
    if len(targets) > 1:
        raise InputError("name one result, or tabulate several with --markdown")
    with progress("Tightening"):
        found = tighten(targets[0], finer=finer, fresh=fresh, timeout=timeout)
    if not as_json:
        show_tightening(found)
    simulation, is_violated = _simulated(found, not as_json) if simulates else ({}, False)
    if as_json:
        print_json(found.to_json() | simulation)
    sys.exit(1 if is_violated else found.exit_status)


def _simulated(found: Tightening, is_shown: bool) -> tuple[dict[str, Any], bool]:
    from symbounds.display.simulations import show_simulation
    from symbounds.montecarlo.commands import simulate

    with progress("Simulating") as advance, redirect_stdout(sys.stderr):
        tested = simulate(found.result, *found.changed, progress=advance)
    if is_shown:
        click.echo()
        show_simulation(tested)
    return {"simulation": tested.to_json()}, bool(tested.exit_status)
