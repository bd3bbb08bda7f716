"""Runs the checks and the experiments that a report shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

from symbounds.calculus.checks.checking import Checker, Progress
from symbounds.calculus.checks.errata import Errata, judge
from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.declarations import sources
from symbounds.calculus.declarations.patches import EDITIONS
from symbounds.calculus.declarations.places import Mistake
from symbounds.calculus.declarations.sources import Source
from symbounds.calculus.editions import DEFAULT_EDITION, Edition, Result
from symbounds.calculus.targets import Target, find_results
from symbounds.errors import InputError
from symbounds.montecarlo.commands import list_experiments, simulate
from symbounds.montecarlo.outcomes import Simulation
from symbounds.papers.commands import CheckedPapers, Tally, check
from symbounds.papers.tex.document import Document

Key = tuple[Source, str]  # An id will not do, since two files of one name give the same ids.


@dataclass
class Contents:
    edition: str  # the one that the report leads with
    papers: list[CheckedPapers] = field(default_factory=list)  # one for each
    # The targets and all that they rest on, each by edition.
    results: dict[Key, dict[str, ResultCheck]] = field(default_factory=dict)
    targets: set[Key] = field(default_factory=set)
    errata: dict[Source, Errata] = field(default_factory=dict)
    simulation: Simulation | None = None


def key_of(result: Result) -> Key:
    return result.edition.source, result.entry.key


def gather(
    targets: Sequence[Target | Document],
    checker: Checker,
    *,
    edition: str | None,
    with_simulation: bool,
    timeout: float,
    habits: Sequence[str],
    progress: Progress | None,
) -> Contents:
    papers = [target for target in targets if isinstance(target, Document)]
    others = [t for t in targets or sources.installed_ids() if not isinstance(t, Document)]
    if habits and not papers:
        raise InputError("habits are for .tex papers, and none was named")
    if edition not in (None, *EDITIONS):
        raise InputError(f"there is no edition {edition!r}; there are {', '.join(EDITIONS)}")
    results = find_results(others, edition)
    contents = Contents(results[0].edition.name if results else edition or DEFAULT_EDITION)
    tally = Tally(progress)
    for paper in papers:
        checked = check(paper, timeout=timeout, habits=habits, progress=tally.stage())
        contents.papers.append(cast(CheckedPapers, checked))
    contents.targets = set(map(key_of, results))
    contents.results = _in_all_editions(results, checker, tally)
    for source in dict.fromkeys(source for source, _ in contents.results if source.errata):
        keys = {key for home, key in contents.results if home is source}
        shown = contents.results[source, min(keys)][EDITIONS[0]].result.edition
        about = None if len(keys) == len(source.entries) else keys
        if (sheet := judge(shown, checker, tally.stage(), about)).entries:
            contents.errata[source] = sheet
    if with_simulation and (tested := list(filter(_has_experiments, others))):
        stage = tally.stage()  # It counts every call, and the first only gives the total.
        contents.simulation = simulate(
            *tested,
            edition=contents.edition,
            progress=lambda steps, total: stage(steps, total) if steps else None,
        )
    return contents


def _in_all_editions(
    results: Sequence[Result], checker: Checker, tally: Tally
) -> dict[Key, dict[str, ResultCheck]]:
    """Editions may differ in what a result uses, and whatever any of them uses gets a page."""
    if not results:
        return {}
    leading, asked = results[0].edition, Counter(result.edition.source for result in results)
    editions: dict[str, Edition] = {name: leading.named(name) for name in EDITIONS}
    editions[leading.name] = leading
    # One edition of each name serves all sources, so that what they share is checked once.
    found: dict[Key, dict[str, ResultCheck]] = {}
    while waiting := {key_of(r): r for r in results if key_of(r) not in found}:
        for name, edition in editions.items():
            same = [
                r if r.edition.name == name else edition.result_of(r.declared)
                for r in waiting.values()
            ]
            for key, checked in zip(waiting, checker.check_all(same, tally.stage()), strict=True):
                found.setdefault(key, {})[name] = checked
        results = [a.result for key in waiting for c in found[key].values() for a in c.ancestry]
    # The source with the most targets leads, and those that are only cited come last.
    homes = dict.fromkeys([*dict(asked.most_common()), *(source for source, _ in found)])
    return {(s, key): found[s, key] for s in homes for key in s.entries if (s, key) in found}


def _has_experiments(target: Target) -> bool:
    try:
        return bool(list_experiments(target))
    except Mistake:
        raise
    except InputError:
        return False
