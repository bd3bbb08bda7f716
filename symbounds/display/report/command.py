"""The Python function behind `report`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from symbounds.calculus.checks.checking import Checker, Progress
from symbounds.calculus.targets import Target
from symbounds.display.report import folder
from symbounds.display.report.contents import gather
from symbounds.display.report.pages import render
from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.papers.commands import read_papers
from symbounds.papers.tex.document import Problem
from symbounds.prover.deciding import check_progress


@dataclass(frozen=True, repr=False)
class Site(Displayed):
    """A report that has been written. `problems` kept parts of its papers from being read."""

    index: Path
    edition: str
    files: tuple[str, ...]  # relative to the folder of the index
    problems: tuple[Problem, ...] = ()

    @property
    def exit_status(self) -> int:
        """2 if part of a paper could not be read. A fault that the report shows is no failure."""
        return 2 if self.problems else 0

    def to_json(self) -> dict[str, Any]:
        return {
            "index": str(self.index),
            "edition": self.edition,
            "files": list(self.files),
            "problems": [vars(p.place) | {"message": p.message} for p in self.problems],
        }

    def __repr__(self) -> str:
        pages = sum(name.endswith(".html") for name in self.files)
        return f"<Report of {pages} pages at {self.index}>"


def report(
    *targets: Target,
    out: str | os.PathLike[str],
    edition: str | None = None,
    simulate: bool = True,
    fresh: bool = False,
    timeout: float = 10,
    habits: Sequence[str] = (),
    allow_input: Sequence[str | os.PathLike[str]] = (),
    progress: Progress | None = None,
) -> Site:
    """Check papers, sources and results, as `check` does, and write a static site about them.

    `out` is a new or empty folder, or that of an earlier report. The site shows all editions, and
    leads with `edition`. Unless `simulate` is false, the targets' experiments are run and plotted.
    """
    if not isinstance(out, str | os.PathLike) or not os.fspath(out):
        raise InputError(f"the report needs the name of a folder, not {out!r}")
    check_progress(progress)
    folder.require_usable(place := Path(os.path.expanduser(out)))
    contents = gather(
        read_papers(targets, allow_input),
        Checker(fresh=fresh, timeout=timeout),
        edition=edition,
        with_simulation=simulate,
        timeout=timeout,
        habits=habits,
        progress=progress,
    )
    folder.publish(place, files := render(contents))
    problems = tuple(problem for paper in contents.papers for problem in paper.problems)
    return Site(place / folder.INDEX, contents.edition, tuple(sorted(files)), problems)
