"""A checked paper as the report shows it: its steps by file, and what each rests on."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field

from symbounds.display.report.formulas import reading
from symbounds.display.report.graph import Graph, Node
from symbounds.display.report.mathml import typeset
from symbounds.display.report.names import FileNames
from symbounds.papers.commands import CheckedPapers
from symbounds.papers.verdicts import VERDICTS, Hypothesis, Step

_WARNINGS = VERDICTS[: VERDICTS.index("holds-if")]


@dataclass(eq=False)
class Entry:
    """A step with its address in the report."""

    step: Step
    file: str  # as it is shown
    page: str
    anchor: str
    # Each hypothesis, with the step of the paper that states it if there is one.
    rests_on: list[tuple[Hypothesis, Entry | None]] = field(default_factory=list)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.step.line}"

    @property
    def link(self) -> str:
        return f"{self.page}#{self.anchor}"

    @property
    def is_warning(self) -> bool:
        return self.step.verdict in _WARNINGS

    @property
    def status(self) -> str:
        return self.step.verdict if self.step.claim else "given"


class Paper:
    def __init__(self, checked: CheckedPapers, paths: Mapping[str, str], names: FileNames) -> None:
        self.checked, self.paths, self.name = checked, paths, paths[checked.files[0]]
        self.files: dict[str, list[Entry]] = defaultdict(list)
        self.entries: list[Entry] = []
        self._at: dict[tuple[str | None, int | None], list[Entry]] = defaultdict(list)
        for step in checked.steps:
            if step.file not in self.files:
                names.add((self, step.file), paths[step.file])
            beside = self._at[step.file, step.line]
            anchor = f"line-{step.line}" + f"-{len(beside) + 1}" * bool(beside)
            entry = Entry(step, paths[step.file], names[self, step.file], anchor)
            for entries in (beside, self.files[step.file], self.entries):
                entries.append(entry)
        for entry in self.entries:
            entry.rests_on = [(h, self._stating(h, entry)) for h in entry.step.hypotheses]

    @property
    def warnings(self) -> list[Entry]:
        found = (entry for entry in self.entries if entry.is_warning)
        return sorted(found, key=lambda entry: VERDICTS.index(entry.step.verdict))

    def origin(self, hypothesis: Hypothesis, entry: Entry) -> str:
        if hypothesis.file is None:
            return hypothesis.origin
        where = "" if hypothesis.file == entry.step.file else f" of {self.paths[hypothesis.file]}"
        return f"{hypothesis.origin}, line {hypothesis.line}{where}"

    def graph(self, file: str | None = None) -> Graph:
        """The checked steps, of one file or of all, and what they were checked under."""
        entries = self.entries if file is None else self.files[file]
        waiting = [entry for entry in entries if entry.step.verdict != "skipped"]
        nodes: dict[Hashable, Node] = {}
        uses: dict[Hashable, list[Hashable]] = {}
        for entry in waiting:  # It grows as steps turn out to be used.
            if entry in nodes:
                continue
            step, uses[entry] = entry.step, []
            label = f"line {step.line}" if len(self.files) == 1 else _label(entry)
            formula = typeset(step.source)
            nodes[entry] = Node(
                label, entry.place, entry.status, entry.link, uses[entry], (), formula
            )
            for hypothesis, stating in entry.rests_on if step.verdict != "skipped" else ():
                # Two steps may each be checked under the other, but the graph has no cycle.
                used: Hashable = hypothesis
                if stating and entry not in _reached(stating, uses):
                    waiting.append(used := stating)
                else:
                    nodes.setdefault(hypothesis, self._given(hypothesis, entry))
                if used not in uses[entry]:
                    uses[entry].append(used)
        return Graph(nodes)

    def _given(self, hypothesis: Hypothesis, user: Entry) -> Node:
        status = "suggested" if hypothesis.origin == "suggested" else "given"
        title = self.origin(hypothesis, user)
        return Node(hypothesis.text, title, status, user.link, formula=reading(hypothesis.text))

    def _stating(self, hypothesis: Hypothesis, user: Entry) -> Entry | None:
        """A line may hold several steps, so only one that reads as the hypothesis is sure."""
        there = [e for e in self._at.get((hypothesis.file, hypothesis.line), ()) if e is not user]
        same = [e for e in there if hypothesis.text in (e.step.reading or "").split(" and ")]
        claims = [e for e in there if e.step.claim and hypothesis.origin == "step"]
        fitting = same or claims * (len(claims) == 1)
        return fitting[0] if fitting and hypothesis.origin != "directive" else None


def files_of(checked: CheckedPapers) -> set[str]:
    stating = (h.file for step in checked.steps for h in step.hypotheses if h.file)
    places = (*checked.steps, *(problem.place for problem in checked.problems))
    return {*checked.files, *stating, *(place.file for place in places)}


def _label(entry: Entry) -> str:
    stem = re.sub(r"^.*/|\.\w+$", "", entry.file)
    return f"{stem[:15]}{'…' * (len(stem) > 15)}:{entry.step.line}"


def _reached(start: Hashable, uses: Mapping[Hashable, list[Hashable]]) -> Iterator[Hashable]:
    found = [start]
    for node in found:
        yield node
        found += [used for used in uses.get(node, ()) if used not in found]
