"""Judges each entry of an errata sheet, and computes what follows from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from symbounds.calculus.checks.checking import Checker, Progress
from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.checks.verdicts import Finding
from symbounds.calculus.declarations.patches import Patch
from symbounds.calculus.declarations.sheets import Correction
from symbounds.calculus.declarations.sources import Source
from symbounds.calculus.editions import Edition, Result
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.targets import find_source
from symbounds.displayed import Displayed
from symbounds.errors import InputError

VERDICTS = {
    "confirmed": "the printed form fails, and the corrected form holds",
    "sharpens": "the corrected statement holds, and so does the printed one",
    "incomplete": "the printed form fails and the correction holds, but other faults remain",
    "fails": "the printed form fails, and so does the corrected form",
    "unconfirmed": "nothing shows that the printed form fails",
    "undecided": "a step is undecided",
    "no-change": "it reads the same before and after in the transcription",
    "no-formula": "it changes no formula that is checked",
}
_FAILING = ("false", "unsupported")


@dataclass(frozen=True, repr=False)
class Consequence(Displayed):
    """A result that uses a corrected one, and whose derived bound changes with it."""

    checked: ResultCheck  # in the errata edition

    def to_json(self) -> dict[str, Any]:
        result = self.checked.result
        return {
            "id": result.id,
            "printed": text(result.printed),
            "becomes": text(self.checked.simplified),
            "stated": text(result.stated),
            "own_status": self.checked.own_status,
        }


@dataclass(frozen=True)
class Judged(Displayed):
    """An entry of the sheet. `before` and `after` are the checks of the results that it patches."""

    correction: Correction
    results: tuple[str, ...]
    findings: tuple[Finding, ...]
    before: tuple[ResultCheck, ...]
    after: tuple[ResultCheck, ...]
    consequences: tuple[Consequence, ...]

    @property
    def summary(self) -> str:
        said = [finding.summary for finding in self.findings] + [self.correction.summary]
        return " ".join(dict.fromkeys(filter(None, said)))

    @property
    def remaining(self) -> list[Finding]:
        """The faults that the sheet leaves in the corrected results that still fail."""
        failing = (checked for checked in self.after if checked.own_status in _FAILING)
        return [f for checked in failing for f in checked.findings if not f.mended]

    @property
    def verdict(self) -> str:
        evidence = {finding.evidence.verdict for finding in self.findings} - {"none"}
        if not evidence and self.correction.changes_nothing:
            return "no-change"
        if not evidence and self.correction.kind != "mathematical":
            return "no-formula"
        if not evidence or "fails" in evidence:
            return "unconfirmed"
        if any(finding.new_faults for finding in self.findings):
            return "fails"
        steps = (step for checked in self.after for step in checked.steps)
        if "undecided" in evidence or any(step.verdict == "unknown" for step in steps):
            return "undecided"
        if any(checked.own_status in _FAILING for checked in self.after):
            return "incomplete"
        restated = all(checked.result.stated != checked.result.printed for checked in self.after)
        held = not any(checked.own_status in _FAILING for checked in self.before)
        return "sharpens" if restated and held else "confirmed"

    def to_json(self) -> dict[str, Any]:
        pairs = zip(self.before, self.after, strict=True)
        return {
            "page": self.correction.page,
            "at": self.correction.at,
            "kind": self.correction.kind,
            "results": list(self.results),
            "verdict": self.verdict,
            "meaning": VERDICTS[self.verdict],
            "summary": self.summary,
            "own_status": {
                a.result.id: {"printed": b.own_status, "errata": a.own_status} for b, a in pairs
            },
            "findings": [finding.to_json() for finding in self.findings],
            "remaining": [finding.summary for finding in self.remaining],
            "consequences": [consequence.to_json() for consequence in self.consequences],
        }

    def __repr__(self) -> str:
        return f"page {self.correction.page} ({self.correction.kind}): {self.verdict}"


@dataclass(frozen=True, repr=False)
class Errata(Displayed):
    source: str
    entries: tuple[Judged, ...]

    def __iter__(self) -> Iterator[Judged]:
        return iter(self.entries)

    @property
    def kinds(self) -> dict[str, int]:
        return dict(Counter(entry.correction.kind for entry in self).most_common())

    @property
    def verdicts(self) -> dict[str, int]:
        counts = Counter(entry.verdict for entry in self)
        return {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}

    @property
    def exit_status(self) -> int:
        """3 if an entry is undecided. A wrong entry is an answer, and no failure."""
        return 3 if "undecided" in self.verdicts else 0

    def to_json(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "entries": [entry.to_json() for entry in self],
            "counts": {"kinds": self.kinds, "verdicts": self.verdicts},
        }

    def __repr__(self) -> str:
        return super().__repr__() if self.entries else f"{self.source} has no errata sheet"


def errata(
    source: str | Source,
    *,
    fresh: bool = False,
    timeout: float = 10,
    progress: Progress | None = None,
) -> Errata:
    """Judge every entry of a source's errata sheet, with its consequences. Returns an Errata.

    source: as for `load`.
    fresh, timeout, progress: as for `check`.
    """
    found = find_source(source)
    return judge(Edition(found), Checker(fresh=fresh, timeout=timeout), progress)


def judge(
    edition: Edition,
    checker: Checker,
    progress: Progress | None = None,
    about: Collection[str] | None = None,
) -> Errata:
    """The whole sheet, or only the entries that touch the results with the keys in `about`."""
    source, printed, corrected = edition.source, edition.named("printed"), edition.named("errata")
    placed: list[list[tuple[str, Patch]]] = [[] for _ in source.errata]
    for key, entry in source.entries.items():
        for patch in entry.patches_in("errata"):
            placed[_position(source, key, patch)].append((key, patch))
    sheet = list(source.errata)
    if about is not None:
        kept = [i for i, c in enumerate(sheet) if _touches(source, c, placed[i], about)]
        sheet, placed = [sheet[i] for i in kept], [placed[i] for i in kept]
    own = [list(dict.fromkeys(key for key, _ in patches)) for patches in placed]
    following = [_affected(printed, corrected, patches) for patches in placed]
    wanted = [e[key] for keys in own for key in keys for e in (printed, corrected)]
    checker.check_all([*wanted, *(result for results in following for result in results)], progress)
    entries = []
    for correction, patches, keys, results in zip(sheet, placed, own, following, strict=True):
        listed = [key for name in correction.results for key in source.keys_for(name)]
        findings = (
            checker.check(corrected[key]).findings[list(source.entries[key].patches).index(patch)]
            for key, patch in patches
        )
        entries.append(
            Judged(
                correction,
                tuple(f"{source.id}:{key}" for key in dict.fromkeys([*listed, *keys])),
                tuple(findings),
                checker.check_all([printed[key] for key in keys]),
                checker.check_all([corrected[key] for key in keys]),
                tuple(map(Consequence, checker.check_all(results))),
            )
        )
    return Errata(source.id, tuple(entries))


def _touches(
    source: Source, correction: Correction, patches: list[tuple[str, Patch]], keys: Collection[str]
) -> bool:
    listed = (key for name in correction.results for key in source.keys_for(name))
    return any(key in keys for key in (*listed, *(key for key, _ in patches)))


def _position(source: Source, key: str, patch: Patch) -> int:
    """Which entry of the sheet a patch belongs to."""
    pages = {page.strip() for page in patch.page.split(",")}
    on_page = {i: c for i, c in enumerate(source.errata) if pages <= set(c.pages)}
    here = [i for i, c in on_page.items() if c.at and c.at in patch.at]
    about = [i for i, c in on_page.items() if any(key in source.keys_for(n) for n in c.results)]
    for fitting in (list(on_page), [i for i in here if on_page[i].at == patch.at], here, about):
        if len(fitting) == 1:
            return fitting[0]
    places = " or ".join(repr(correction.at) for correction in on_page.values())
    problem = f"needs at={places}" if on_page else "is not on the sheet"
    raise InputError(f"the erratum to {source.entries[key].name} on page {patch.page} {problem}")


def _affected(printed: Edition, errata: Edition, patches: list[tuple[str, Patch]]) -> list[Result]:
    """The results whose derived bounds follow the statements that some patches change."""
    reached = [errata[key] for key, patch in patches if "states" in patch.changes]
    affected = []
    for used in reached:
        for key, result in errata.items():
            changes = used in result.uses and result.derived != printed[key].derived
            if changes and result not in affected:
                affected.append(result)
                reached += [result] if result.stated != result.printed else []
    return affected
