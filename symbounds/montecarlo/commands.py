"""The Python function behind `simulate`."""

from __future__ import annotations

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

from symbounds.calculus.declarations.places import Mistake, blamed
from symbounds.calculus.editions import Edition
from symbounds.calculus.targets import Target
from symbounds.errors import InputError
from symbounds.montecarlo.discovery import Editions, Found, find_experiments
from symbounds.montecarlo.executors import Runner, runner
from symbounds.montecarlo.experiments import Experiment
from symbounds.montecarlo.lab import Lab
from symbounds.montecarlo.ladders import Ladder
from symbounds.montecarlo.outcomes import Outcome, Simulation
from symbounds.montecarlo.sweeps import Sweep
from symbounds.montecarlo.tallies import Tally
from symbounds.montecarlo.trials import Measure
from symbounds.prover.deciding import check_progress

FALSE_ALARM = 1e-6  # for a whole run
LEVEL = 1e-9  # for one interval; fixed, so that an experiment's numbers are the same in any run
MAX_SCALE = 1e9
Progress = Callable[[int, int], None]  # called with the tasks just done, and how many there are


def simulate(
    *targets: Target | Experiment,
    edition: str | Edition | None = None,
    seed: int = 0,
    scale: float = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
    executor: Any = None,
    progress: Progress | None = None,
) -> Simulation:
    """Run the experiments on some sources, results or files, and return a Simulation.

    targets: as for `check`, or experiments. By default, all that are installed.
    seed: fixes every number, wherever the trials run.
    scale: multiplies the numbers of trials.
    jobs: how many local cores to use; by default all.
    scheduler: the address of a Dask scheduler, to run on its cluster.
    executor: a Dask client, or an executor of `concurrent.futures`, to run on.
    edition, progress: as for `check`.
    """
    if not (isinstance(seed, Integral) and int(seed) >= 0):
        raise InputError(f"the seed must be a whole number, at least 0, not {seed!r}")
    if not (isinstance(scale, Real) and 0 < float(scale) <= MAX_SCALE):
        raise InputError(f"the scale must be above 0 and at most {MAX_SCALE:g}, not {scale!r}")
    check_progress(progress)
    editions = Editions(targets, edition)
    found = find_experiments(targets, editions)
    with runner(jobs, scheduler, executor) as run:
        plans = [_plans(each, editions, scale) for each in found]
        every = [plan for some in plans for plan in some]
        alarms = sum(plan.alarms for plan in every)
        level = min(LEVEL, math.nextafter(FALSE_ALARM / max(alarms, 1), 0))
        done = _measure(every, level, int(seed), run, progress or (lambda steps, total: None))
    outcomes = []
    for each, some in zip(found, plans, strict=True):
        results = [editions.statement(entry).id for entry in each.entries]
        results = list(dict.fromkeys([*results, *(plan.statement.id for plan in some)]))
        with blamed(each.experiment.place):
            series = tuple(plan.judge(done, level) for plan in some)
        outcomes.append(
            Outcome(each.id, each.experiment.title, tuple(results), series, editions.name)
        )
    false_alarm = min(float(f"{alarms * level:.12g}"), FALSE_ALARM)
    return Simulation(editions.name, int(seed), false_alarm, tuple(outcomes))


def list_experiments(*targets: Target | Experiment) -> list[dict[str, Any]]:
    """The `id`, `title` and `results` of each experiment that `simulate` would run."""
    editions = Editions(targets, None)
    return [
        {
            "id": found.id,
            "title": found.experiment.title,
            "results": [editions.statement(entry).id for entry in found.entries],
        }
        for found in find_experiments(targets, editions)
    ]


def _plans(found: Found, editions: Editions, scale: float) -> list[Sweep | Ladder]:
    plans: list[Sweep | Ladder] = []
    experiment = found.experiment
    with blamed(experiment.place, f"in the experiment {experiment.name}"):
        experiment.design(Lab(experiment, editions.statement, editions.patched_as, scale, plans))
    if not plans:
        raise Mistake(experiment.place, f"the experiment {experiment.name} measures nothing")
    return plans


def _measure(
    plans: list[Sweep | Ladder], level: float, seed: int, run: Runner, progress: Progress
) -> dict[Measure, Tally]:
    """Measure in rounds, since a ladder chooses its finer rungs by the coarser ones."""
    done: dict[Measure, Tally] = {}
    total = 0
    while wanted := [m for plan in plans for m in plan.measures(done, level) if m not in done]:
        done |= {measure: Tally() for measure in wanted}
        total += sum(len(measure.tasks) for measure in wanted)
        progress(0, total)
        for measure, tally in run((m, first, seed) for m in wanted for first in m.tasks):
            done[measure].add(tally)
            progress(1, total)
    return done
