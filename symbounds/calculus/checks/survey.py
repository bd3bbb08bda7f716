"""All the findings on whole sources, with what each edition comes to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import sympy

from symbounds.calculus.checks.checking import Checker, Progress
from symbounds.calculus.checks.reports import Report
from symbounds.calculus.checks.verdicts import Finding
from symbounds.calculus.declarations import sources
from symbounds.calculus.declarations.patches import EDITIONS
from symbounds.calculus.declarations.sources import Source
from symbounds.calculus.editions import Edition
from symbounds.calculus.targets import find_sources
from symbounds.displayed import Displayed


@dataclass(frozen=True, repr=False)
class Survey(Displayed):
    reports: dict[Source, dict[str, Report]]  # by edition

    @property
    def latest(self) -> Report:
        """All the results, in the last edition."""
        reports = (editions[EDITIONS[-1]] for editions in self.reports.values())
        return Report(EDITIONS[-1], tuple(checked for report in reports for checked in report))

    @property
    def findings(self) -> list[Finding]:
        return self.latest.findings

    def to_json(self) -> dict[str, Any]:
        return {
            "findings": [finding.to_json() for finding in self.findings],
            "counts": {
                source.id: {name: report.counts for name, report in editions.items()}
                for source, editions in self.reports.items()
            },
        }

    def __repr__(self) -> str:
        return "\n".join(f"{f.rank}: {f.place}: {f.summary}" for f in self.findings)


def findings(
    *targets: str | Source,
    fresh: bool = False,
    timeout: float = 10,
    progress: Progress | None = None,
) -> Survey:
    """Check whole sources in every edition, and return a Survey of their findings.

    targets: sources, as for `load`. By default, all that are installed.
    fresh, timeout, progress: as for `check`.
    """
    found = [s for target in targets or sources.installed_ids() for s in find_sources(target)]
    return survey(found, Checker(fresh=fresh, timeout=timeout), progress)


def survey(found: list[Source], checker: Checker, progress: Progress | None = None) -> Survey:
    reports: dict[Source, dict[str, Report]] = {}
    for source in dict.fromkeys(found):
        reports[source] = {
            edition.name: Report(edition.name, checker.check_all(list(edition.values()), progress))
            for edition in map(Edition(source).named, EDITIONS)
        }
    return Survey(reports)


def has_constant(bound: sympy.Basic) -> bool:
    """Whether a bound holds a number other than 0 and 1, which a misprint could have changed."""
    return any(abs(number) not in (0, 1) for number in bound.atoms(sympy.Rational))
