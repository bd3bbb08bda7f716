"""Which picture each object's `plot` draws."""

from typing import Any

from matplotlib.figure import Figure

from symbounds.calculus.values.grids import Grid
from symbounds.calculus.values.tables import Table
from symbounds.display.plots.bounds import plot_grid, plot_table
from symbounds.display.plots.experiments import plot_experiments, plot_series
from symbounds.display.plots.failures import plot_outcome
from symbounds.display.plots.steps import plot_step
from symbounds.montecarlo import outcomes
from symbounds.papers.verdicts import Step
from symbounds.prover.outcome import Outcome


def draw(thing: object, **options: Any) -> Figure:
    match thing:
        case Outcome():
            return plot_outcome(thing, **options)
        case Step():
            return plot_step(thing, **options)
        case Grid():
            return plot_grid(thing, **options)
        case Table():
            return plot_table(thing, **options)
        case outcomes.Simulation():
            return plot_experiments(thing.experiments, **options)
        case outcomes.Outcome():
            return plot_experiments([thing], **options)
        case outcomes.Series():
            return plot_series([("", thing)], **options)
    raise NotImplementedError(f"{type(thing).__name__} has no plot")
