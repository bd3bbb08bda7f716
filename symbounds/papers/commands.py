"""The Python function behind `check`, which takes papers as well as sources and results."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from symbounds.errors import InputError
from symbounds.papers.tex.document import Document, Problem
from symbounds.papers.verdicts import PaperReport
from symbounds.prover.deciding import check_progress

if TYPE_CHECKING:
    from symbounds.calculus.checks.reports import Report
    from symbounds.calculus.targets import Target

Folder = str | os.PathLike[str]
Progress = Callable[[int, int], None]  # steps just done, and steps in all
_STATUSES = (2, 1, 3, 0)  # gravest first


@dataclass(frozen=True, repr=False)
class CheckedPapers(PaperReport):
    """The steps of the papers, and the report on any other targets that were checked with them."""

    files: tuple[str, ...] = ()
    displays: int = 0
    inline: int = 0  # formulas, with a relation or without
    problems: tuple[Problem, ...] = ()
    others: Report | None = None

    @property
    def exit_status(self) -> int:
        """2 if part of a paper could not be read, else the gravest status of any target."""
        found = {super().exit_status, self.others.exit_status if self.others else 0}
        return 2 if self.problems else min(found, key=_STATUSES.index)

    def to_json(self) -> dict[str, Any]:
        data = super().to_json()
        data["summary"] |= {"displays": self.displays, "inline": self.inline}
        data["problems"] = [vars(p.place) | {"message": p.message} for p in self.problems]
        return data | (self.others.to_json() if self.others else {})

    def __repr__(self) -> str:
        others = [repr(self.others)] if self.others else []
        return "\n".join([*map(str, self.problems), super().__repr__(), *others])


def check(
    *targets: Target | Document,
    edition: str | None = None,
    fresh: bool = False,
    timeout: float = 10,
    habits: Sequence[str] = (),
    allow_input: Sequence[Folder] = (),
    progress: Progress | None = None,
) -> Report | CheckedPapers:
    """Check papers, sources and results. Returns CheckedPapers if any is a paper, else a Report.

    targets: .tex files, .py files or folders, ids or names of sources and results, or a Source,
        Edition or Result. By default, all installed sources.
    edition: "printed", "errata" or "repaired". By default the targets' own, or else "repaired".
    fresh: search for every proof, and replay no stored certificate.
    timeout: the seconds allowed for each claim.
    habits: as for `read`, for papers.
    allow_input: the folders, besides its own, in which a paper may read files.
    progress: a function, called with the number of things just done and their total so far.
    """
    check_progress(progress)
    read = read_papers(targets, allow_input)
    papers = [target for target in read if isinstance(target, Document)]
    rest = [target for target in read if not isinstance(target, Document)]
    if habits and not papers:
        raise InputError("habits are for .tex papers, and none was named")
    others, tally = None, Tally(progress)
    if rest or not papers:
        from symbounds.calculus import commands

        others = commands.check(
            *rest, edition=edition, fresh=fresh, timeout=timeout, progress=tally.stage()
        )
        if not papers:
            return others

    from symbounds.papers.checking import check_document

    reports = [
        check_document(paper, timeout=timeout, habits=habits, progress=tally.stage())
        for paper in papers
    ]
    pieces = [piece for paper in papers for piece in paper.pieces]
    displays = sum(piece.display for piece in pieces)
    return CheckedPapers(
        steps=tuple(step for report in reports for step in report.steps),
        seconds=sum(report.seconds for report in reports),
        files=tuple(paper.file for paper in papers),
        displays=displays,
        inline=len(pieces) - displays,
        problems=tuple(problem for paper in papers for problem in paper.problems),
        others=others,
    )


@dataclass
class Tally:
    """Reports the progress of several checks as that of one."""

    progress: Progress | None
    done: int = 0

    def stage(self) -> Progress:
        earlier = self.done

        def advance(_: int, total: int) -> None:
            self.done += 1
            if self.progress:
                self.progress(1, earlier + total)

        return advance


def read_papers(
    targets: Iterable[Target | Document], allow_input: Sequence[Folder] = ()
) -> list[Target | Document]:
    """The targets, with each .tex file read once. Nothing is proved yet."""
    folders: Sequence[Any] = allow_input if isinstance(allow_input, list | tuple) else [allow_input]
    if not all(isinstance(folder, str | os.PathLike) for folder in folders):
        raise InputError(f"allow_input is a folder or a list of folders, not {allow_input!r}")
    read: list[Target | Document] = []
    seen = set()
    for target in targets:
        if not isinstance(target, str | os.PathLike) or not _is_paper(os.fspath(target)):
            read.append(target)
        elif (real := os.path.realpath(target)) not in seen:
            from symbounds.papers.tex.reading import read_document

            seen.add(real)
            read.append(read_document(target, folders))
    return read


def _is_paper(name: str) -> bool:
    return name.lower().endswith((".tex", ".ltx"))
