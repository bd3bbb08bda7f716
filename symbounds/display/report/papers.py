"""A checked paper as the report shows it: its steps by file, and what each rests on."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from symbounds.display.report.formulas import readings
from symbounds.display.report.graph import Graph, Node
from symbounds.display.report.mathml import typeset
from symbounds.display.report.names import FileNames
from symbounds.display.report.prose import with_signs
from symbounds.papers.commands import CheckedPapers
from symbounds.papers.verdicts import HINTS, VERDICTS, Hypothesis, Step

_WARNINGS = VERDICTS[: VERDICTS.index("holds-if")]
_LONGEST_STEM = 15


@dataclass(frozen=True)
class Ground:
    """The hypotheses that a step takes from one place."""

    origin: str
    file: str | None  # as it is shown
    line: int | None
    texts: tuple[str, ...]
    stating: Entry | None  # the step of the paper that they come from, if that is sure

    @property
    def formula(self) -> Markup:
        """In the paper's own notation, if they are just what a step of it says."""
        if self.stating and self.texts == (self.stating.step.reading,):
            return typeset(self.stating.step.source)
        return readings(self.texts)


@dataclass(eq=False)
class Entry:
    """A step with its address in the report."""

    step: Step
    file: str  # as it is shown
    page: str
    anchor: str
    grounds: list[Ground] = field(default_factory=list, repr=False)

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
        self.files: dict[str, list[Entry]] = {}
        self.entries: list[Entry] = []
        self._at: dict[tuple[str | None, int | None], list[Entry]] = defaultdict(list)
        pages = {
            file: names.add(f"steps-{paths[file].rpartition('.')[0]}")
            for file in dict.fromkeys(step.file for step in checked.steps)
        }
        for step in checked.steps:
            beside = self._at[step.file, step.line]
            anchor = f"line-{step.line}" + f"-{len(beside) + 1}" * bool(beside)
            entry = Entry(step, paths[step.file], pages[step.file], anchor)
            for entries in (beside, self.files.setdefault(step.file, []), self.entries):
                entries.append(entry)
        for entry in self.entries:
            entry.grounds = list(self._grounds(entry))

    @property
    def warnings(self) -> list[Entry]:
        found = (entry for entry in self.entries if entry.is_warning)
        return sorted(found, key=lambda entry: VERDICTS.index(entry.step.verdict))

    @property
    def doubts(self) -> list[Entry]:
        """Skipped steps that are worth a look, though they earn no warning."""
        return [entry for entry in self.entries if entry.step.reason in HINTS]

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
            label, formula = self._label(entry.file, step.line), typeset(step.source)
            nodes[entry] = Node(label, entry.place, entry.status, entry.link, formula, uses[entry])
            for ground in entry.grounds if step.verdict != "skipped" else ():
                # Two steps may each be checked under the other, but the graph has no cycle.
                if ground.stating and entry not in _reached(ground.stating, uses):
                    waiting.append(ground.stating)
                    uses[entry].append(ground.stating)
                else:
                    key = ground, ground.file or entry.file  # Letters differ between chapters.
                    nodes.setdefault(key, self._given(ground, entry))
                    uses[entry].append(key)
        return Graph(nodes)

    def _given(self, ground: Ground, user: Entry) -> Node:
        formula = ground.formula
        if ground.file is None:
            text = with_signs(", ".join(ground.texts))
            return Node(text, f"suggested: {text}", "suggested", user.link, formula)
        title = f"{ground.file}:{ground.line}, a {ground.origin}"
        return Node(self._label(ground.file, ground.line), title, "given", user.link, formula)

    def _label(self, file: str, line: int | None) -> str:
        if len(self.files) == 1 and file == self.entries[0].file:
            return f"line {line}"
        stem = re.sub(r"^.*/|\.\w+$", "", file)
        return f"{stem[:_LONGEST_STEM]}{'…' * (len(stem) > _LONGEST_STEM)}:{line}"

    def _grounds(self, user: Entry) -> Iterator[Ground]:
        texts: dict[tuple[str, str | None, int | None, Entry | None], list[str]] = defaultdict(list)
        for h in user.step.hypotheses:
            texts[h.origin, h.file and self.paths[h.file], h.line, self._stating(h, user)].append(
                h.text
            )
        for (origin, file, line, stating), same in texts.items():
            yield Ground(origin, file, line, tuple(same), stating)

    def _stating(self, hypothesis: Hypothesis, user: Entry) -> Entry | None:
        """A line may hold several steps, so only one that reads as the hypothesis is sure."""
        there = [e for e in self._at.get((hypothesis.file, hypothesis.line), ()) if e is not user]
        same = [e for e in there if hypothesis.text in (e.step.reading or "").split(" and ")]
        claims = [e for e in there if e.step.claim and hypothesis.origin == "step"]
        fitting = same or claims * (len(claims) == 1)
        return fitting[0] if fitting and hypothesis.origin != "directive" else None


def files_of(checked: CheckedPapers) -> set[str]:
    stating = (h.file for step in checked.steps for h in step.hypotheses if h.file)
    with_problems = (problem.place.file for problem in checked.problems)
    return {*checked.files, *stating, *with_problems, *(step.file for step in checked.steps)}


def _reached(start: Hashable, uses: Mapping[Hashable, list[Hashable]]) -> set[Hashable]:
    found, waiting = {start}, [start]
    while waiting:
        waiting += (new := set(uses.get(waiting.pop(), ())) - found)
        found |= new
    return found
