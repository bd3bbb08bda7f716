"""Simulations in the terminal."""

from typing import Any

from symbounds.display.console import console, plain
from symbounds.display.rows import heading, row, tally
from symbounds.montecarlo.outcomes import Simulation, short


def show_simulation(simulation: Simulation) -> None:
    heading(f"{simulation.edition} edition, seed {simulation.seed}", first=True)
    for outcome in simulation.experiments:
        heading(": ".join(filter(None, (outcome.id, outcome.title))))
        for series in outcome.series:
            subject = ", ".join(filter(None, (series.result.rpartition(":")[2], series.label)))
            row(series.verdict, f"{subject}: {series.summary}")
    heading(f"Experiments: {tally(simulation.counts)}")
    for line in caveats(simulation):
        console().print(plain(line))


def caveats(simulation: Simulation) -> list[str]:
    alarm = short(simulation.false_alarm)
    return [
        f"If every bound is true, the chance of any violation is at most {alarm}.",
        "That takes each order of growth to have set in at the sizes tried.",
        "A size that suffices does so for its experiment's problem; a harder one may need more.",
    ]


def show_experiments(listed: list[dict[str, Any]]) -> None:
    for experiment in listed:
        console().print(plain(experiment["id"], "bold"))
        row("", "\n".join(filter(None, (experiment["title"], ", ".join(experiment["results"])))))
