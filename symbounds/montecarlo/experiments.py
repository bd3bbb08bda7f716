"""An experiment: a function that says what to measure, tied to the results that it tests."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from symbounds.calculus.declarations.entries import Entry
from symbounds.displayed import Displayed
from symbounds.errors import InputError

if TYPE_CHECKING:
    from symbounds.montecarlo.lab import Lab


@dataclass(frozen=True, eq=False, repr=False)
class Experiment(Displayed):
    """A design and the results that it tests, as `experiment` makes them. `simulate` takes one."""

    design: Callable[[Lab], None]
    results: tuple[Entry | str, ...]

    @property
    def name(self) -> str:
        return self.design.__name__.replace("_", "-")

    @property
    def place(self) -> str:
        code = inspect.unwrap(self.design).__code__
        return f"{code.co_filename}:{code.co_firstlineno}"

    @property
    def title(self) -> str:
        """The first paragraph of the design's docstring."""
        return " ".join((inspect.getdoc(self.design) or "").split("\n\n")[0].split())

    def __repr__(self) -> str:
        return f"<Experiment {self.name}>"


def experiment(*results: Entry | str) -> Callable[[Callable[[Lab], None]], Experiment]:
    """Declare an experiment on some results: declared entries, or ids of installed ones.

    The decorated function takes a `Lab`. Bounds come from the first result unless it says `of=`.
    """
    if not results or not all(isinstance(result, Entry | str) for result in results):
        raise InputError("write @experiment(result), with a declared result or the id of one")
    return lambda design: Experiment(design, results)
