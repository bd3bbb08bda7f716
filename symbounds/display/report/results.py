"""A checked result as the report shows it: in all editions, with its neighbours in the graph."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from markupsafe import Markup

from symbounds.calculus.checks.reports import STATUSES, ResultCheck
from symbounds.calculus.checks.verdicts import Finding
from symbounds.calculus.declarations.entries import KINDS
from symbounds.calculus.declarations.sources import Source
from symbounds.display.report.contents import Contents, Key, key_of
from symbounds.display.report.formulas import formula, statement
from symbounds.display.report.graph import Graph, Node
from symbounds.display.report.names import FileNames
from symbounds.display.results import title

Alike = list[tuple[list[str], ResultCheck]]  # the names of editions that agree, and one of them
_LEADING, _OF_ONE_RANK = 8, 4  # findings that the first page shows in full


@dataclass(eq=False)
class Page:
    """All that the report has on one result. `checked` is in the edition that it leads with."""

    file: str
    checked: ResultCheck
    editions: dict[str, ResultCheck]
    users: list[Page] = field(default_factory=list)
    dependants: int = 0  # the results that rest on it, directly or not

    @property
    def statements(self) -> Alike:
        return self._alike(
            lambda c: (c.result.entry.formulas, c.status, c.own_status, c.simplified, c.comparison)
        )

    @property
    def shared(self) -> dict[str, Markup]:
        """The parts of the statement that no edition changes."""
        first, *others = (statement(checked) for _, checked in self.statements)
        return {
            label: part
            for label, part in first.items()
            if all(o.get(label) == part for o in others)
        }

    @property
    def is_worth_a_plot(self) -> bool:
        """Whether it gives a sample size, or has bounds to compare."""
        stated = {checked.result.statement for checked in self.editions.values()}
        differs = len(stated) > 1 or self.checked.comparison in ("looser", "stronger")
        return differs or self.checked.result.guarantee is not None

    @property
    def derivations(self) -> Alike:
        """The leading edition's comes first."""
        alike = self._alike(lambda c: tuple((s.step, s.verdict) for s in c.steps))
        return sorted(alike, key=lambda pair: self.checked.result.edition.name not in pair[0])

    def _alike(self, gist: Callable[[ResultCheck], Hashable]) -> Alike:
        groups: dict[Hashable, tuple[list[str], ResultCheck]] = {}
        for name, checked in self.editions.items():
            groups.setdefault(gist(checked), ([], checked))[0].append(name)
        return list(groups.values())


@dataclass(frozen=True, eq=False)
class Placed:
    finding: Finding
    page: Page
    anchor: str

    @property
    def link(self) -> str:
        return f"{self.page.file}#{self.anchor}"


class Results:
    def __init__(self, contents: Contents, names: FileNames) -> None:
        self.edition = contents.edition
        self.pages: dict[Key, Page] = {}
        self.by_source: dict[Source, list[Page]] = {}
        for key, editions in contents.results.items():
            checked = editions[self.edition]
            self.pages[key] = Page(names.add(checked.result.id), checked, editions)
            self.by_source.setdefault(key[0], []).append(self.pages[key])
        for page in self.pages.values():
            for used in page.checked.uses:
                self.page_of(used).users.append(page)
            for used in page.checked.ancestry[:-1]:
                self.page_of(used).dependants += 1
        self.targets = [page for key, page in self.pages.items() if key in contents.targets]
        self.editions = list(next(iter(contents.results.values()), ()))
        placed = (placed for page in self.pages.values() for placed in findings_of(page))
        self.findings = sorted(
            placed, key=lambda p: (p.finding.gravity, p.finding.in_errata, -p.page.dependants)
        )

    def page_of(self, checked: ResultCheck) -> Page:
        return self.pages[key_of(checked.result)]

    def named(self, id: str) -> Page | None:
        return next((page for page in self.pages.values() if page.checked.result.id == id), None)

    @property
    def subjects(self) -> dict[Source, list[Page]]:
        """The sources that were asked about, without those that are only cited."""
        asked = {page.checked.result.edition.source for page in self.targets}
        return {source: pages for source, pages in self.by_source.items() if source in asked}

    @cached_property
    def leading(self) -> list[Placed]:
        """The gravest findings. Those on what was asked for come before those that it inherits."""
        grave = [placed for placed in self.findings if placed.finding.rank != "wording"]
        grave.sort(key=lambda placed: placed.page not in self.targets)
        spare = []  # Where there is a choice, one rank or one result does not take all the room.
        for _, same in groupby(grave, lambda p: (p.page in self.targets, p.finding.rank)):
            first: dict[Page, Placed] = {}
            for placed in same:
                if len(first) == _OF_ONE_RANK or first.setdefault(placed.page, placed) != placed:
                    spare.append(placed)
        chosen = sorted(grave, key=lambda p: (p.page not in self.targets, p in spare))[:_LEADING]
        return [placed for placed in grave if placed in chosen]

    @property
    def standing(self) -> list[Placed]:
        """The other findings that the leading edition does not mend."""
        return [p for p in self.findings if not p.finding.mended and p not in self.leading]

    @property
    def undecided(self) -> list[Page]:
        pages = self.pages.values()
        return [page for page in pages if any(s.verdict == "unknown" for s in page.checked.steps)]

    @cached_property
    def editions_differ(self) -> bool:
        return any(len(page.statements) > 1 for page in self.pages.values())

    @staticmethod
    def counts(pages: Sequence[Page], status: str, editions: Iterable[str]) -> list[int]:
        return [sum(page.editions[name].status == status for page in pages) for name in editions]

    def graph(self, pages: Iterable[Page], edition: str, current: Page | None = None) -> Graph:
        """Some results and all that they rest on."""
        reached = {key_of(a.result) for page in pages for a in page.editions[edition].ancestry}
        nodes: dict[Hashable, Node] = {
            page: self._node(page, page.editions[edition])
            for key, page in self.pages.items()
            if key in reached
        }
        return Graph(nodes, current)

    def _node(self, page: Page, checked: ResultCheck) -> Node:
        return Node(
            label=_label(checked),
            title=title(checked),
            status=checked.status,
            page=page.file,
            uses=[self.page_of(used) for used in checked.uses],
            assumes=list(
                dict.fromkeys(s.step.assumption for s in checked.steps if s.step.assumption)
            ),
            formula=formula(checked.result.statement),
            inherits=inherits(checked),
        )


def findings_of(page: Page) -> Iterator[Placed]:
    for number, finding in enumerate(page.checked.findings, 1):
        yield Placed(finding, page, f"finding-{number}")


def faulty_grounds(checked: ResultCheck) -> list[ResultCheck]:
    """What a result rests on that is open or worse by its own steps, the worst first."""
    faulty = (used for used in checked.ancestry[:-1] if used.own_status in STATUSES[:3])
    return sorted(faulty, key=lambda used: STATUSES.index(used.own_status))


def inherits(checked: ResultCheck) -> bool:
    """Whether a result is in doubt only because of what it uses."""
    return checked.status in ("unsupported", "open") and checked.own_status != checked.status


def _label(checked: ResultCheck) -> str:
    entry = checked.result.entry
    if not entry.name.startswith(f"{KINDS[entry.kind]} {entry.number}"):  # It goes by its title.
        return entry.key.replace("-", " ", 1).capitalize()
    return entry.kind.capitalize() + entry.name.removeprefix(KINDS[entry.kind])
