"""Runs a trial function in batches, each from a random stream of its own.

A stream depends on the seed, the measure's key and the batch's number, and on nothing else. So
it does not matter where a batch runs, or whether it runs again after its worker has died.
"""

from __future__ import annotations

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle
import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from symbounds.errors import InputError
from symbounds.montecarlo.tallies import Tally

Trial = Callable[..., Any]  # (rng, trials, **values) -> one outcome for each trial
BATCHES_PER_TASK = 8
_LARGEST_OUTCOME = 1e140  # so that sums of squares are finite


@dataclass(frozen=True, eq=False)
class Measure:
    """So many trials at one point."""

    experiment: str
    place: str
    key: str  # tells it from the experiment's other measures
    trial: bytes  # pickled, so that it can travel, and no batch sees what another changed
    values: bytes
    trials: int
    batch: int
    kind: str  # "chance", "mean", "quantile" or "worst"
    within: tuple[float, float] = (-np.inf, np.inf)

    @property
    def tasks(self) -> range:
        """The first batch of each task."""
        return range(0, -(-self.trials // self.batch), BATCHES_PER_TASK)


def run_task(measure: Measure, first: int, seed: int) -> Tally:
    name = f"{measure.experiment}/{measure.key}".encode()
    tally, stream = Tally(), int.from_bytes(hashlib.sha256(name).digest()[:16])
    try:
        with one_thread():
            for batch in range(first, first + BATCHES_PER_TASK):
                if (size := min(measure.batch, measure.trials - batch * measure.batch)) > 0:
                    seeds = np.random.SeedSequence(seed, spawn_key=(stream, batch))
                    tally.add(Tally.of(_outcomes(measure, seeds, size), measure.kind == "quantile"))
    except (Exception, SystemExit) as error:
        raise InputError(_located(error, measure)) from error
    return tally


def _located(error: BaseException, measure: Measure) -> str:
    from symbounds.calculus.declarations.places import blamed

    try:
        with blamed(measure.place, f"in the experiment {measure.experiment}"):
            raise error
    except Exception as mistake:
        return str(mistake)


def _outcomes(measure: Measure, seeds: np.random.SeedSequence, size: int) -> NDArray[np.float64]:
    rng = np.random.default_rng(seeds)
    unused = rng.bit_generator.state
    returned = pickle.loads(measure.trial)(rng, size, **pickle.loads(measure.values))
    found = np.atleast_1d(returned)
    if found.dtype.kind not in "biuf" or found.shape != (size,):
        what = "None" if returned is None else f"{found.dtype} of shape {np.shape(returned)}"
        raise InputError(f"the trial must return {size} numbers, one for each trial, not {what}")
    found = found.astype(float)
    if not (abs(found) < _LARGEST_OUTCOME).all():
        raise InputError("the trial returned NaN, an infinity or a number too large to add up")
    if measure.kind == "chance" and not ((found == 0) | (found == 1)).all():
        raise InputError("the trial must return True or False: whether the event happened")
    low, high = measure.within
    if (outside := found[(found < low) | (found > high)]).size:
        raise InputError(f"the trial returned {outside[0]}, which is not within [{low}, {high}]")
    drew = rng.bit_generator.state != unused or seeds.n_children_spawned
    if not drew and found.min() < found.max() and measure.kind != "worst":
        raise InputError("the trial is random, but draws nothing from the generator it is given")
    return found


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def one_thread() -> Any:
    """A context in which linear algebra rounds the same way, however many cores there are."""
    return _libraries().limit(limits=1)


def wanted_by(function: Callable[..., Any], values: Mapping[str, Any], skip: int) -> dict[str, Any]:
    """The values that a function names among its parameters, after the first `skip`."""
    parameters = list(inspect.signature(function).parameters.values())
    if any(p.kind is p.VAR_KEYWORD for p in parameters):
        return dict(values)
    if len(parameters) < skip:
        raise InputError("a trial takes a generator and a number of trials, then values by name")
    for p in parameters[skip:]:
        if p.name not in values and p.default is p.empty:
            raise InputError(f"nothing gives a value to the parameter {p.name} of a function")
    return {p.name: values[p.name] for p in parameters[skip:] if p.name in values}


def packed(trial: object, neighbours: list[ModuleType]) -> bytes:
    """A trial, or its values, with the code that it uses from modules that a worker may lack."""
    registered = cloudpickle.list_registry_pickle_by_value()
    added = {m.__name__: m for m in neighbours if m.__name__ not in registered}.values()
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(trial))
    except (pickle.PicklingError, TypeError) as error:
        if not neighbours:
            raise InputError(f"the trial cannot be sent to a worker: {error}") from None
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)
    return packed(trial, [])  # Some code cannot travel, and can still be imported.


def neighbours_of(function: Callable[..., Any]) -> list[ModuleType]:
    """The loaded modules in the folder of a function's file."""
    folder = Path(function.__code__.co_filename).parent
    return [
        module
        for name, module in list(sys.modules.items())
        if isinstance(module, ModuleType)
        and vars(module).get("__name__") == name
        and (file := vars(module).get("__file__"))
        and file.startswith(str(folder))
        and Path(file).parent == folder
    ]
