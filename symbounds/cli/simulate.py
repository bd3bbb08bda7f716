"""`symbounds simulate`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from symbounds.cli import results, verdicts
from symbounds.display.console import print_json, progress
from symbounds.display.plots import files as plots
from symbounds.display.simulations import show_experiments, show_simulation
from symbounds.errors import InputError
from symbounds.montecarlo.commands import list_experiments, simulate

_PLOTS = "plots"


@click.command("simulate")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@results.edition_option
@click.option("--seed", default=0, show_default=True, metavar="N", help="Fixes every number.")
@click.option(
    "--scale",
    default=1.0,
    show_default=True,
    metavar="FACTOR",
    help="Multiply the numbers of trials.",
)
@click.option("--jobs", type=int, metavar="N", help="Cores to use.  [default: all]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's cluster.")
@click.option(
    "--plot",
    type=click.Path(path_type=Path),
    is_flag=False,
    flag_value=_PLOTS,
    metavar="[PATH]",
    help="Draw each experiment in a folder (by default plots), or all in a .png, .pdf or .svg.",
)
@click.option("--list", "only_list", is_flag=True, help="Name the experiments, and run none.")
@verdicts.json_option
def command(
    targets: tuple[str, ...],
    edition: str,
    seed: int,
    scale: float,
    jobs: int | None,
    scheduler: str | None,
    plot: Path | None,
    only_list: bool,
    as_json: bool,
) -> None:
    """Run Monte Carlo experiments against the bounds that an edition states.

    A TARGET is a source, a result, an experiment, or a .py file or folder of your own. With
    none, every installed experiment is run.

    \b
      symbounds simulate
      symbounds simulate "Corollary 3.10" --plot sizes.png
      symbounds simulate lee1996:lem-B.9 --edition printed

    Exit status: 1 if a bound is violated, 2 bad input, else 0.
    """
    if plot is not None and _is_target(plot):
        targets, plot = (*targets, str(plot)), Path(_PLOTS)
    if only_list:
        listed = list_experiments(*targets)
        return print_json({"experiments": listed}) if as_json else show_experiments(listed)
    if plot is not None:
        plots.require_writable(plot)
    # What an experiment prints must not end up in the JSON.
    with progress("Simulating") as advance, redirect_stdout(sys.stderr):
        found = simulate(
            *targets,
            edition=edition,
            seed=seed,
            scale=scale,
            jobs=jobs,
            scheduler=scheduler,
            progress=advance,
        )
    if as_json:
        print_json(found.to_json())
    else:
        show_simulation(found)
    if plot is not None:
        plots.save(found, plot)
    sys.exit(found.exit_status)


def _is_target(path: Path) -> bool:
    """Whether what follows `--plot` was meant as a target, and not as the place for the plots."""
    if path.is_dir() or path.suffix.lower() in plots.FORMATS:
        return False
    try:
        return bool(list_experiments(str(path)))
    except InputError:
        return False
