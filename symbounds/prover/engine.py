"""Best-first search over the attempts that tactics offer."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import log2
from time import monotonic

from symbounds.kernel.context import difference
from symbounds.kernel.normal_form import Undefined
from symbounds.kernel.rules import FALSE, Proof
from symbounds.kernel.terms import Rejected
from symbounds.prover import tactics
from symbounds.prover.algebra import size, transcendentals
from symbounds.prover.goals import EVIDENT, Attempt, Goal, Hopeless, Offers, Tactic

PATIENCE = 150  # steps before the reserve tactics are used


@dataclass(eq=False)
class _Node:
    goal: Goal
    cost: float  # of the attempts that lead here
    difficulty: float = 0
    proof: Proof | None = None
    hopeless: bool = False
    parent: _Node | None = None  # the first to ask for it
    waiting: list[tuple[_Node, Attempt, float]] = field(default_factory=list)
    shelved: list[tuple[float, Callable[[], None]]] = field(default_factory=list)


def _difficulty(goal: Goal) -> float:
    poly, facts = goal.poly, [fact for fact, _ in goal.facts]
    if len(poly.terms) < 40:  # factors of known sign are no trouble
        poly = min(poly, goal.context.essential(poly)[1], key=size)
    atoms = set(transcendentals(poly))
    more_atoms = {atom for fact in facts for atom in transcendentals(fact)} - atoms
    more_names = {name for fact in facts for name in fact.term.variables}.difference(goal.names)
    own = 0.45 * (len(atoms) + len(goal.names)) + 0.35 * log2(1 + size(poly))
    return own + 0.3 * min(len(more_atoms) + len(more_names), 5)


def _is_circular(node: _Node) -> bool:
    """Whether the search has worked its way back to a goal that it set out from."""
    goal, above = node.goal, node.parent
    while above is not None and above.goal.samples is goal.samples:
        if (
            above.difficulty
            and above.cost < node.cost - 0.2
            and above.goal.relation is goal.relation
            and above is not node.parent
        ):
            return True
        above = above.parent
    return False


class Engine:
    def __init__(self, attempt: Attempt, goal: Goal) -> None:
        self.root = _Node(goal, 0)
        self.nodes: dict[Hashable, _Node] = {}
        self._queue: list[tuple[float, int, _Node, Callable[[], None]]] = []
        self._clock, self._steps = count(), 0
        self._reserve: list[_Node] = []
        self._push(self.root, 0, partial(self._resume, self.root, attempt, 0, None))

    @property
    def finished(self) -> bool:
        return self.root.proof is not None or not (self._queue or self._reserve)

    def run(self, steps: int, deadline: float) -> None:
        while steps and not self.finished and monotonic() < deadline:
            self._steps += 1
            while self._reserve and (self._steps > PATIENCE or not self._queue):
                self._consult(self._reserve.pop(), tactics.RESERVE)
            priority, _, node, work = heappop(self._queue)
            if self._is_wanted(node, set()):
                steps -= 1
                work()
            elif node.proof is None:
                node.shelved.append((priority, work))

    def _push(self, node: _Node, priority: float, work: Callable[[], None]) -> None:
        heappush(self._queue, (priority, next(self._clock), node, work))

    def _is_wanted(self, node: _Node, seen: set[_Node]) -> bool:
        if node.proof is not None or node.hopeless or node in seen:
            return False
        seen.add(node)
        return node is self.root or any(self._is_wanted(n, seen) for n, _, _ in node.waiting)

    def _resume(self, node: _Node, attempt: Attempt, cost: float, proof: Proof | None) -> None:
        """Run an attempt until it ends or needs a subgoal that is still open."""
        try:
            while True:
                goal = next(attempt) if proof is None else attempt.send(proof)
                child = self._node(goal, node, cost)
                if child.proof is None:
                    child.waiting.append((node, attempt, cost))
                    self._revive(child)
                    return
                proof = child.proof
        except StopIteration as end:
            node.proof = end.value
            for parent, waiting, its_cost in node.waiting:
                self._push(parent, -1, partial(self._resume, parent, waiting, its_cost, end.value))
        except Rejected as failure:
            node.hopeless |= isinstance(failure, Hopeless)

    def _revive(self, node: _Node) -> None:
        while node.shelved:
            self._push(node, *node.shelved.pop())

    def _node(self, goal: Goal, parent: _Node, cost: float) -> _Node:
        context = goal.context
        key = (goal.relation, frozenset(context.known.items()), frozenset(context.integers))
        if key in self.nodes:
            return self.nodes[key]
        node = _Node(goal, cost, parent=parent)
        try:
            if context.shows(goal.relation):
                node.proof = [EVIDENT]
                return node
            if goal.op != "integer":
                node.difficulty = _difficulty(goal)
                node.cost += 1.5 * _is_circular(node)
        except Undefined:
            pass  # preparation sees to it
        self.nodes[key] = node
        self._push(node, node.cost + node.difficulty, partial(self._open, node))
        return node

    def _open(self, node: _Node) -> None:
        goal = node.goal
        if goal.op == "integer":
            return
        if goal.relation is not FALSE and not goal.samples.allow(
            difference(goal.relation), goal.op
        ):
            return
        self._consult(node, tactics.BEFORE_PREPARATION)
        for preparation in tactics.PREPARATIONS:
            offers: list[tuple[float, Attempt]] = []
            with suppress(Rejected):
                offers.extend(preparation(goal))
            for offer in offers:
                self._schedule(node, *offer)
            if offers:
                return
        self._consult(node, tactics.TACTICS)
        self._reserve.append(node)

    def _consult(self, node: _Node, choices: list[tuple[float, Tactic]]) -> None:
        for cost, tactic in choices:
            priority = node.cost + node.difficulty + cost
            self._push(node, priority, partial(self._offer, node, tactic(node.goal), priority))

    def _offer(self, node: _Node, offers: Offers, priority: float) -> None:
        """Take one offer; the rest are only worked out if that one does not settle the goal."""
        try:
            offer = next(offers, None)
        except Rejected:
            return
        if offer is not None:
            self._schedule(node, *offer)
            self._push(node, priority + 0.03, partial(self._offer, node, offers, priority + 0.03))

    def _schedule(self, node: _Node, extra: float, attempt: Attempt) -> None:
        cost = node.cost + extra
        self._push(node, cost + node.difficulty, partial(self._resume, node, attempt, cost, None))
