"""The dependency graph, of results or of a paper's steps, as shapes for a template to draw."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from symbounds.calculus.inference.steps import Assumption
from symbounds.display.report import layout
from symbounds.display.report.vocabulary import MEANINGS, look

_LONGEST = 28  # characters of a label
_LETTER, _PADDING, _GAP, _MARGIN = 6.3, 30, 40, 16  # in pixels


@dataclass(frozen=True)
class Node:
    label: str
    title: str
    status: str
    page: str  # in the folder of pages, with any fragment
    formula: str  # HTML
    uses: Sequence[Hashable] = ()
    assumes: Sequence[Assumption] = ()
    inherits: bool = False  # Its own steps are better than its status.


@dataclass(frozen=True)
class Box:
    number: int
    label: str
    x: int
    y: int  # of the middle
    width: int


@dataclass(frozen=True)
class Part:
    """A connected part. An edge is the number of the node that it leads to, and an SVG path."""

    width: int
    height: int
    boxes: list[Box]
    edges: list[tuple[int, str]]


class Graph:
    def __init__(self, nodes: Mapping[Hashable, Node], current: Hashable | None = None) -> None:
        numbers = {key: number for number, key in enumerate(nodes)}
        self.nodes = list(nodes.values())
        self.current = numbers.get(current)
        self.uses = {
            numbers[key]: [numbers[u] for u in dict.fromkeys(node.uses)]
            for key, node in nodes.items()
        }
        self.assumptions = list(dict.fromkeys(a for node in self.nodes for a in node.assumes))

    @property
    def legend(self) -> set[tuple[str, bool]]:
        return {(node.status, node.inherits) for node in self.nodes}

    @property
    def worst_first(self) -> list[tuple[int, Node]]:
        order = list(MEANINGS)
        return sorted(
            enumerate(self.nodes), key=lambda n: (-order.index(n[1].status), n[1].inherits)
        )

    def assumed_by(self, node: Node) -> list[int]:
        return list(map(self.assumptions.index, node.assumes))

    @property
    def parts(self) -> Iterator[Part]:
        """Those in which something is in doubt come first."""

        def is_sound(part: layout.Uses) -> bool:
            return all(look(self.nodes[n].status).tone in ("good", "fair", "plain") for n in part)

        return map(self._part, sorted(layout.components(self.uses), key=is_sound))

    def _part(self, uses: layout.Uses) -> Part:
        placed = layout.place(uses)
        labels = {number: _shortened(self.nodes[number].label) for number in uses}
        sizes = {number: round(_PADDING + _LETTER * len(labels[number])) for number in uses}
        widths = [
            max((sizes[n] for n in uses if placed.columns[n] == column), default=0)
            for column in range(max(placed.columns.values()) + 1)
        ]
        lefts = list(accumulate((width + _GAP for width in widths), initial=4))
        heights = {slot: height + _MARGIN for slot, height in placed.heights.items()}

        def path(used: int, user: int) -> str:
            slots = layout.route(used, user, placed.columns)
            strokes = [f"M{lefts[slots[0][1]] + sizes[used]} {heights[slots[0]]}"]
            for before, after in pairwise(slots):
                start, y = lefts[after[1]] - _GAP, heights[after]
                bend = start + _GAP // 2 - 3
                strokes.append(
                    f"H{start}C{bend} {heights[before]} {bend} {y} {start + _GAP - 6} {y}"
                )
            return "".join(strokes) + "h6l-5 -3v6l5 -3"  # with an arrow's head

        boxes = [
            Box(n, labels[n], lefts[placed.columns[n]], heights[n, placed.columns[n]], sizes[n])
            for n in uses
        ]
        edges = [(user, path(used, user)) for user in uses for used in uses[user]]
        return Part(lefts[-1] - _GAP + 4, max(heights.values()) + _MARGIN, boxes, edges)


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST else label[: _LONGEST - 1].rstrip() + "…"
