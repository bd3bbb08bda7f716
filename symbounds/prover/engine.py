"""Best-first search over the attempts that tactics offer."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import log2
from time import monotonic

from symbounds.kernel.context import difference
from symbounds.kernel.normal_form import Undefined
from symbounds.kernel.rules import Proof
from symbounds.kernel.terms import Rejected
from symbounds.prover import tactics
from symbounds.prover.algebra import size, transcendentals
from symbounds.prover.goals import EVIDENT, Attempt, Goal, Offers, Tactic


@dataclass(eq=False)
class _Node:
    goal: Goal
    cost: float  # of the attempts that lead here
    difficulty: float = 0
    proof: Proof | None = None
    waiting: list[tuple[_Node, Attempt, float]] = field(default_factory=list)
    shelved: list[tuple[float, Callable[[], None]]] = field(default_factory=list)


def _difficulty(goal: Goal) -> float:
    poly = goal.poly
    return 0.45 * len(transcendentals(poly)) + 0.45 * len(goal.names) + 0.35 * log2(1 + size(poly))


class Engine:
    def __init__(self, attempt: Attempt, goal: Goal) -> None:
        self.root = _Node(goal, 0)
        self.nodes: dict[Hashable, _Node] = {}
        self._queue: list[tuple[float, int, _Node, Callable[[], None]]] = []
        self._clock = count()
        self._push(self.root, 0, partial(self._resume, self.root, attempt, 0, None))

    @property
    def finished(self) -> bool:
        return self.root.proof is not None or not self._queue

    def run(self, steps: int, deadline: float) -> None:
        while steps and not self.finished and monotonic() < deadline:
            priority, _, node, work = heappop(self._queue)
            if self._is_wanted(node, set()):
                steps -= 1
                work()
            elif node.proof is None:
                node.shelved.append((priority, work))

    def _push(self, node: _Node, priority: float, work: Callable[[], None]) -> None:
        heappush(self._queue, (priority, next(self._clock), node, work))

    def _is_wanted(self, node: _Node, seen: set[_Node]) -> bool:
        if node.proof is not None or node in seen:
            return False
        seen.add(node)
        return node is self.root or any(self._is_wanted(n, seen) for n, _, _ in node.waiting)

    def _resume(self, node: _Node, attempt: Attempt, cost: float, proof: Proof | None) -> None:
        """Run an attempt until it ends or needs a subgoal that is still open."""
        try:
            while True:
                child = self._node(next(attempt) if proof is None else attempt.send(proof), cost)
                if child.proof is None:
                    child.waiting.append((node, attempt, cost))
                    self._revive(child)
                    return
                proof = child.proof
        except StopIteration as end:
            node.proof = end.value
            for parent, waiting, its_cost in node.waiting:
                self._push(parent, -1, partial(self._resume, parent, waiting, its_cost, end.value))
        except Rejected:
            return

    def _revive(self, node: _Node) -> None:
        while node.shelved:
            self._push(node, *node.shelved.pop())

    def _node(self, goal: Goal, cost: float) -> _Node:
        context = goal.context
        key = (goal.relation, frozenset(context.known.items()), frozenset(context.integers))
        if key in self.nodes:
            return self.nodes[key]
        node = _Node(goal, cost)
        try:
            if context.shows(goal.relation):
                node.proof = [EVIDENT]
                return node
            if goal.op != "integer":
                node.difficulty = _difficulty(goal)
        except Undefined:
            pass  # preparation sees to it
        self.nodes[key] = node
        self._push(node, cost + node.difficulty, partial(self._open, node))
        return node

    def _open(self, node: _Node) -> None:
        goal = node.goal
        if goal.op == "integer":
            return
        if goal.relation.code != "(> 0 0)":
            if not goal.samples.allow(difference(goal.relation), goal.op):
                return
        for preparation in tactics.PREPARATIONS:
            if self._offer(node, preparation(goal), 0):
                return
        for cost, tactic in tactics.TACTICS:
            self._push(node, node.cost + node.difficulty + cost, partial(self._try, node, tactic))

    def _try(self, node: _Node, tactic: Tactic) -> None:
        self._offer(node, tactic(node.goal), node.difficulty)

    def _offer(self, node: _Node, offers: Offers, difficulty: float) -> bool:
        offered = False
        try:
            for extra, attempt in offers:
                offered, cost = True, node.cost + extra
                work = partial(self._resume, node, attempt, cost, None)
                self._push(node, cost + difficulty, work)
        except Rejected:
            pass
        return offered
