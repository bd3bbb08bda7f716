"""Places the nodes of an acyclic graph in columns, so that every edge runs from left to right.

It is Sugiyama's method. The long edges from one node share a lane, which keeps a lemma that has
twenty users from filling the picture.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import accumulate, combinations, pairwise
from statistics import fmean

from scipy.cluster.hierarchy import DisjointSet
from scipy.optimize import isotonic_regression

Uses = Mapping[int, Sequence[int]]
Slot = tuple[int, int]  # a node and a column: its own, or one that its lane crosses
ROW, _LANE = 32, 7  # the heights that a node and a lane take up
_SWEEPS = 12


@dataclass(frozen=True)
class Placement:
    columns: dict[int, int]  # by node
    heights: dict[Slot, int]  # of the middle, from 0 down


def components(uses: Uses) -> Iterator[dict[int, Sequence[int]]]:
    """The connected parts, the largest first."""
    parts = DisjointSet(uses)
    for node, used in uses.items():
        for other in used:
            parts.merge(node, other)
    for part in sorted(parts.subsets(), key=lambda part: (-len(part), min(part))):
        yield {node: uses[node] for node in sorted(part)}


def place(uses: Uses) -> Placement:
    columns = _columns(uses)
    links = sorted(
        {
            pair
            for node, used in uses.items()
            for other in used
            for pair in pairwise(route(other, node, columns))
        }
    )
    neighbours: dict[Slot, list[Slot]] = {slot: [] for slot in columns.items()}
    for left, right in links:
        neighbours.setdefault(left, []).append(right)
        neighbours.setdefault(right, []).append(left)
    stacks = _ordered(neighbours, links)
    heights = dict.fromkeys(neighbours, 0.0)
    for stack in (stacks + stacks[::-1]) * _SWEEPS:
        sizes = [ROW if columns[node] == column else _LANE for node, column in stack]
        tight = list(accumulate(((a + b) / 2 for a, b in pairwise(sizes)), initial=0.0))
        wanted = (fmean([heights[n] for n in neighbours[slot]] or [0]) for slot in stack)
        # The nearest heights to those wanted at which nothing overlaps.
        shifts = isotonic_regression([w - t for w, t in zip(wanted, tight, strict=True)]).x
        heights.update(zip(stack, shifts + tight, strict=True))
    top = min(heights.values())
    return Placement(columns, {slot: round(height - top) for slot, height in heights.items()})


def route(used: int, user: int, columns: Mapping[int, int]) -> list[Slot]:
    """The slots through which an edge runs, with both its ends."""
    lane = [(used, column) for column in range(columns[used], columns[user])]
    return [*lane, (user, columns[user])]


def _columns(uses: Uses) -> dict[int, int]:
    order = list(TopologicalSorter(uses).static_order())
    columns: dict[int, int] = {}
    users = defaultdict(list)
    for node in order:
        columns[node] = 1 + max((columns[used] for used in uses[node]), default=-1)
        for used in uses[node]:
            users[used].append(node)
    for node in reversed(order):  # Close up to the first user, where that shortens the edges.
        if users[node] and len(uses[node]) <= len(users[node]):
            columns[node] = min(columns[user] for user in users[node]) - 1
    return columns


def _ordered(
    neighbours: Mapping[Slot, list[Slot]], links: list[tuple[Slot, Slot]]
) -> list[list[Slot]]:
    """The slots of each column from the top, in the order with the fewest crossings found."""
    last = max(column for _, column in neighbours)
    stacks = [sorted(s for s in neighbours if s[1] == column) for column in range(last + 1)]
    between = [[link for link in links if link[0][1] == column] for column in range(last)]
    ranks = {slot: (i + 0.5) / len(stack) for stack in stacks for i, slot in enumerate(stack)}
    tried = []
    for side in (-1, 1) * _SWEEPS:
        for stack in stacks[::-side]:
            near = {s: [ranks[n] for n in neighbours[s] if n[1] == s[1] + side] for s in stack}
            stack.sort(key={s: fmean(near[s] or [ranks[s]]) for s in stack}.__getitem__)
            ranks.update((slot, (i + 0.5) / len(stack)) for i, slot in enumerate(stack))
        crossings = sum(
            (ranks[a] - ranks[c]) * (ranks[b] - ranks[d]) < 0
            for some in between
            for (a, b), (c, d) in combinations(some, 2)
        )
        tried.append((crossings, [list(stack) for stack in stacks]))
    return min(tried)[1]
