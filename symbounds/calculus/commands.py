"""The Python functions behind `check`, `show`, `eval` and `certify`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from symbounds.calculus.checks import certificates
from symbounds.calculus.checks.checking import Checker, Progress
from symbounds.calculus.checks.reports import Report, ResultCheck
from symbounds.calculus.declarations import sources
from symbounds.calculus.declarations.entries import EDITIONS
from symbounds.calculus.declarations.sources import Source
from symbounds.calculus.editions import DEFAULT_EDITION, Edition, Result
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.targets import Target, find_result, find_results, find_source
from symbounds.calculus.values.evaluation import (
    Bound,
    as_values,
    check_digits,
    decimal,
    parameter_name,
)
from symbounds.calculus.values.inversion import invert
from symbounds.calculus.values.numbers import truth
from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.notation import to_text
from symbounds.prover import Outcome


def load(source: str | Path | Source, edition: str = DEFAULT_EDITION) -> Edition:
    """Return an Edition of a source, which maps keys such as "cor-3.10.3" to results.

    source: the id of an installed source, a .py file or folder, or a Source.
    edition: "printed", "errata" or "repaired".
    """
    return Edition(find_source(source), edition)


def check(
    *targets: Target,
    edition: str | None = None,
    fresh: bool = False,
    timeout: float = 10,
    progress: Progress | None = None,
) -> Report:
    """Check sources and results, by default all that are installed, in the repaired edition."""
    results = find_results(targets or tuple(sources.installed_ids()), edition)
    name = results[0].edition.name if results else edition or DEFAULT_EDITION
    return Report(name, Checker(fresh=fresh, timeout=timeout).check_all(results, progress))


def show(
    target: Target, *, edition: str | None = None, fresh: bool = False, timeout: float = 10
) -> ResultCheck:
    """Check one result, and return a ResultCheck: its derivation, what it rests on, its findings.

    target: an id such as "lee1996:cor-3.5", a name, "my_paper.py:thm-2", or a Result.
    edition, fresh, timeout: as for `check`.
    """
    return find_result(target, edition).check(fresh=fresh, timeout=timeout)


@dataclass(frozen=True, repr=False)
class Evaluation(Displayed):
    """The value of a bound, or of the parameter that was solved for."""

    checked: ResultCheck
    value: str  # in decimal; a solution is rounded to the side on which the bound holds
    provided: tuple[str, ...]  # what the values could not show
    sample_size: int | None = None  # the least whole one
    met: bool | None = None  # whether the statement's left side, if it was given, meets the bound
    solved: str | None = None
    side: str | None = None  # "least" or "greatest": which end of its range a solution is
    reading: str = ""  # the values, as they were read

    def to_json(self) -> dict[str, Any]:
        result = self.checked.result
        data = {
            "value": self.value,
            "sample_size": self.sample_size,
            "met": self.met,
            "solved": self.solved,
            "side": self.side,
            "id": result.id,
            "edition": result.edition.name,
            "status": self.checked.status,
            "statement": text(result.statement),
            "reading": self.reading,
            "provided": list(self.provided),
        }
        return {key: value for key, value in data.items() if value is not None}

    def __repr__(self) -> str:
        return f"{self.solved or 'bound'} = {self.value} by {self.checked!r}"


def evaluate(
    target: Target,
    values: Mapping[str, Any] | None = None,
    /,
    *,
    solve: str | None = None,
    edition: str | None = None,
    digits: int = 15,
    timeout: float = 10,
    **more: Any,
) -> Evaluation:
    """Evaluate a result's bound as the edition states it, and return an Evaluation.

    target: as for `show`.
    values, more: the parameters, in a dictionary or as keywords; numbers, or text such as "1/3".
    solve: a parameter to find instead, at which the bound is just met; rounded to the safe side.
    digits: how many significant digits are correct.
    edition, timeout: as for `check`, which gives the result's status.
    """
    check_digits(digits)
    result, unknown = find_result(target, edition), None if solve is None else parameter_name(solve)
    if not result.has_bound:
        raise InputError(f"{result.name} states no single bound to evaluate")
    bound = Bound(result.entry, as_values(values) | more, unknown)
    reading = ", ".join(f"{name} = {to_text(term)}" for name, term in bound.point.items())
    if unknown is not None:
        found = invert(bound, digits)
        bound.point[unknown], side = found.term, "least" if found.is_least else "greatest"
        provided = tuple(bound.provisos())
        return Evaluation(
            result.check(timeout=timeout),
            str(found),
            provided,
            solved=unknown,
            side=side,
            reading=reading,
        )
    value, met = decimal(bound.value(digits), digits), None
    if result.guarantee is not None and result.statement.lhs.is_Symbol:
        condition = bound.as_term(result.statement)
        met = truth(condition, bound.point) if condition.variables <= bound.point.keys() else None
    return Evaluation(
        result.check(timeout=timeout),
        value,
        tuple(bound.provisos()),
        bound.least_whole(),
        met,
        reading=reading,
    )


@dataclass(frozen=True, repr=False)
class Certified(Displayed):
    """What `certify` wrote."""

    files: dict[Path, int]  # how many certificates each holds
    undecided: tuple[str, ...]  # claims that have none, and will be searched on every check

    @property
    def written(self) -> int:
        return sum(self.files.values())

    @property
    def exit_status(self) -> int:
        return 3 if self.undecided else 0

    def to_json(self) -> dict[str, Any]:
        files = {str(path): count for path, count in self.files.items()}
        return {"files": files, "undecided": list(self.undecided)}

    def __repr__(self) -> str:
        lines = [f"{count:5} in {path}" for path, count in self.files.items()]
        lines += [f"undecided: {claim}" for claim in self.undecided]
        return "\n".join(lines) or "No step needs a certificate."


def certify(
    *targets: str | Path | Source,
    fresh: bool = False,
    timeout: float = 10,
    progress: Progress | None = None,
) -> Certified:
    """Write the certificates of the targets' modules, for all editions and all evidence.

    Valid ones are kept unless `fresh`, and unused ones are dropped. Returns a Certified.

    targets: .py files or folders, or ids of sources and results. By default, all installed sources.
    timeout, progress: as for `check`.
    """
    named = find_results(targets or tuple(sources.installed_ids()), None)
    modules = {(result.edition.source, result.entry.module) for result in named}
    folders: dict[Source, Path] = {}
    results: list[Result] = []
    for source in dict.fromkeys(result.edition.source for result in named):
        if source.certificates is None:
            raise InputError(f"{source.id} names no folder for its certificates")
        folders[source] = source.certificates
        for edition in map(Edition(source).named, EDITIONS):
            results += [r for r in edition.values() if (source, r.entry.module) in modules]
    checker = Checker(fresh=fresh, timeout=timeout)
    checker.check_alone(results, progress)
    files: dict[Path, int] = {}
    undecided: set[str] = set()
    for source, module in modules:
        claims = checker.claims[source, module]
        outcomes = [checker.outcomes.get(claim, Outcome("unknown", claim)) for claim in claims]
        missing = [o for o in outcomes if o.certificate is None and o.claim in checker.wanted]
        undecided |= {outcome.reading for outcome in missing}
        kept = [outcome for outcome in outcomes if outcome not in missing]
        certificates.write(path := certificates.file_of(folders[source], module), kept)
        files |= {path: len(kept)} if kept else {}
    for source, folder in folders.items():
        in_use = {certificates.file_of(folder, entry.module) for entry in source.entries.values()}
        if all((source, entry.module) in modules for entry in source.entries.values()):
            for path in set(folder.glob("*.json")) - in_use:
                certificates.remove_if_store(path)
    return Certified(dict(sorted(files.items())), tuple(sorted(undecided)))
