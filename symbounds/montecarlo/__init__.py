"""Monte Carlo experiments that test a result's stated bound, and can fail."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Imported on first use, so that a worker, which only runs trials, loads no SymPy.
_MODULES = {
    "Experiment": "experiments",
    "experiment": "experiments",
    "Lab": "lab",
    "list_experiments": "commands",
}
__all__ = list(_MODULES)

if TYPE_CHECKING:
    from symbounds.montecarlo.commands import list_experiments as list_experiments
    from symbounds.montecarlo.experiments import Experiment as Experiment
    from symbounds.montecarlo.experiments import experiment as experiment
    from symbounds.montecarlo.lab import Lab as Lab


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
