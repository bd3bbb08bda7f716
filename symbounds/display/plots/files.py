"""Saves the pictures of a simulation. matplotlib is loaded only when one is drawn."""

import os
import re
from pathlib import Path

from symbounds.errors import InputError
from symbounds.montecarlo.outcomes import Simulation

FORMATS = (".png", ".pdf", ".svg")


def require_writable(path: Path) -> None:
    """Refuse a path before the simulation runs, and not after."""
    is_picture = path.suffix.lower() in FORMATS
    if path.suffix and not is_picture and not path.is_dir():
        raise InputError(f"a plot goes in a folder or a {', '.join(FORMATS)} file, not in {path}")
    folder = path.absolute().parent if is_picture else path.absolute()
    nearest = next(place for place in (folder, *folder.parents) if os.path.exists(place))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)) or (is_picture and path.is_dir()):
        raise InputError(f"cannot write a plot to {path}")


def save(simulation: Simulation, path: str | Path) -> None:
    """Draw all in one picture, or each experiment in a file of its own in a folder."""
    from symbounds.display.plots.experiments import plot_experiments

    require_writable(path := Path(path))
    if path.suffix.lower() in FORMATS:
        pictures = {path: simulation.experiments}
    else:
        pictures = {
            path / (re.sub(r"[^\w-]", ".", outcome.id).lstrip(".") + ".png"): (outcome,)
            for outcome in simulation.experiments
        }
    for file, outcomes in pictures.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            plot_experiments(outcomes).savefig(file, dpi=110)
        except OSError as error:
            raise InputError(f"cannot write {file}: {error.strerror}") from None
