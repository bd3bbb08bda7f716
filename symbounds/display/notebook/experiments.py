"""Views of a simulation, of each experiment and of each series."""

from collections.abc import Iterator

from symbounds.display.notebook.blocks import (
    Block,
    Fields,
    Folded,
    Paragraph,
    Rows,
    Strong,
    counted,
    shortened,
    tally,
    verdict,
    view,
)
from symbounds.display.simulations import caveats
from symbounds.montecarlo.experiments import Experiment
from symbounds.montecarlo.outcomes import VIOLATED, Outcome, Point, Series, Simulation, short

_MOST_PANELS = 6  # A larger simulation is plotted only on request.


def is_illustrated(thing: Simulation | Outcome | Series) -> bool:
    if isinstance(thing, Simulation):
        return 0 < sum(len(outcome.series) for outcome in thing.experiments) <= _MOST_PANELS
    return bool(thing.points if isinstance(thing, Series) else thing.series)


def _subject(series: Series) -> str:
    return ", ".join(filter(None, (series.result, series.label)))


@view.register
def _simulation(simulation: Simulation) -> Iterator[Block]:
    count = counted(len(simulation.experiments), "experiment")
    setting = f" ({simulation.edition} edition, seed {simulation.seed}): "
    if len(simulation.experiments) == 1:
        yield from view(simulation.experiments[0])
        yield Paragraph(" ".join([f"Seed {simulation.seed}.", *caveats(simulation)]))
        return
    yield Paragraph([Strong(count), setting, tally(simulation.counts)])
    numbered = sorted(enumerate(simulation.experiments), key=lambda p: p[1].verdict != VIOLATED)
    rows = [[str(i), o.id, verdict(o.verdict), o.decisive.summary] for i, o in numbered]
    yield from shortened(Rows(["", "experiment", "verdict", "found"], rows, "rlll"), "experiments")
    yield Paragraph(" ".join(caveats(simulation)))


@view.register
def _outcome(outcome: Outcome) -> Iterator[Block]:
    yield Paragraph(
        [Strong(outcome.id), f" ({outcome.edition} edition): ", Strong(outcome.verdict)]
    )
    yield Paragraph(outcome.title)
    yield Fields(
        [("", [_subject(s), ": ", verdict(s.verdict), f"; {s.summary}"]) for s in outcome.series]
    )


@view.register
def _series(series: Series) -> Iterator[Block]:
    yield Paragraph([_subject(series), ": ", Strong(series.verdict), f"; {series.summary}"])
    header = [series.along or "", "trials", series.quantity, "from", "to", "bound"]
    rows = [
        ["" if x is None else short(x) for x in (p.x, p.trials, p.estimate, p.low, p.high, p.bound)]
        for p in series.points
    ]
    yield Folded(counted(len(rows), "point"), [Rows(header, rows, "r" * 6)] if rows else [])


@view.register
def _point(point: Point) -> Iterator[Block]:
    place = "" if point.x is None else f"at {short(point.x)}: "
    interval = f" in [{short(point.low)}, {short(point.high)}]"
    rest = f" from {counted(point.trials, 'trial')}; bound {short(point.bound)}"
    yield Paragraph([place, Strong(short(point.estimate)), interval, rest])


@view.register
def _experiment(experiment: Experiment) -> Iterator[Block]:
    tested = ", ".join(r if isinstance(r, str) else r.name for r in experiment.results)
    yield Paragraph([Strong(experiment.name), f": an experiment on {tested}, not yet run"])
    yield Paragraph(experiment.title)
