"""`symbounds tighten`."""

import sys
from contextlib import redirect_stdout

import click

from symbounds.calculus.tightening.tighten import tighten
from symbounds.cli import results, verdicts
from symbounds.display.console import print_json, progress
from symbounds.display.tightening import show_tightening


@click.command("tighten")
@click.argument("target", metavar="ID")
@click.option(
    "--finer", default="1", metavar="FACTOR", help="Let covering scales be this much finer."
)
@click.option(
    "--simulate", "simulates", is_flag=True, help="Run the experiments on the new bounds."
)
@results.fresh_option
@verdicts.timeout_option
@verdicts.json_option
def command(
    target: str, finer: str, simulates: bool, fresh: bool, timeout: float, as_json: bool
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
    with progress("Tightening"):
        found = tighten(target, finer=finer, fresh=fresh, timeout=timeout)
    if not as_json:
        show_tightening(found)
    data, status = found.to_json(), found.exit_status
    if simulates:
        from symbounds.display.simulations import show_simulation
        from symbounds.montecarlo.commands import simulate

        with progress("Simulating") as advance, redirect_stdout(sys.stderr):
            tested = simulate(found.result, *found.changed, progress=advance)
        data, status = data | {"simulation": tested.to_json()}, tested.exit_status or status
        if not as_json:
            click.echo()
            show_simulation(tested)
    if as_json:
        print_json(data)
    sys.exit(status)
