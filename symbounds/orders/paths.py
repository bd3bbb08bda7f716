"""Looks for a path that meets the givens far out, and for one on which no constant serves.

Along a path every term depends on one name, so its size settles its sign. Untrusted.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import islice
from math import lcm

from flint import fmpq

from symbounds.kernel.terms import Claim, Rejected, Term, apply, decode, number, variable
from symbounds.orders.facts import Fact, Oracle, Stuck, context_of
from symbounds.orders.lemmas import exp
from symbounds.orders.sizes import Sizes
from symbounds.orders.sums import Split
from symbounds.reductions.orders import Question, domain_faults, path_conditions, refutations

Path = dict[str, Term]
_VALUES = [number(fmpq(v)) for v in ("2", "1", "1/2", "10", "0", "-1", "1/10", "3", "1000", "-10")]
_FAILURES = (Stuck, Split, Rejected)


@dataclass(frozen=True)
class Found:
    verdict: str
    path: Path
    facts: list[Fact]


def _cheapest_first(lengths: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every choice of one place in each list, by the sum of the places."""
    start = (0,) * len(lengths)
    waiting, seen = [(0, start)], {start}
    while waiting:
        cost, places = heappop(waiting)
        yield places
        for i, place in enumerate(places):
            following = (*places[:i], place + 1, *places[i + 1 :])
            if place + 1 < lengths[i] and following not in seen:
                seen.add(following)
                heappush(waiting, (cost + 1, following))


class Paths:
    def __init__(self, question: Question, oracle: Oracle) -> None:
        self.question, self.oracle, self.t = question, oracle, question.parameter
        whole = apply("integer", self.t)
        self.sizes = Sizes(Question(number(0), number(0), (self.t.name,), (), (whole,)), oracle)
        self.whole = {given.args[0].name for given in question.givens if given.op == "integer"}

    def candidates(self) -> Iterator[Path]:
        """Paths that meet the givens, the simplest first."""
        question, points = self.question, self._points()
        moving = [name for name in question.names if name not in question.fixed]
        options = [self._courses(name) for name in moving]
        drawn = list(islice(points, 1))
        seen: set[tuple[Term, ...]] = set()
        for hint in self.oracle.directions[-1:] if drawn else ():
            scale = lcm(*(int(power.q) for power in hint.values()))
            path = drawn[0] | {
                name: courses[0] for name, courses in zip(moving, options, strict=True)
            }
            for name, power in hint.items():
                course = self.t if power * scale == 1 else self.t ** (power * scale)
                path[name] = course if name in question.large else 1 / course
            if self._shown(path) is not None:
                yield path
        # A change of the fixed values counts as one step, however many of them change.
        for *places, point in _cheapest_first([*map(len, options), 400]):
            self.oracle.tick()
            if point == len(drawn):
                drawn += [values for values in [next(points, None)] if values is not None]
            if point >= len(drawn):
                if not drawn or (not any(places) and point > sum(map(len, options)) + len(drawn)):
                    return
                continue
            path = drawn[point] | {n: o[i] for n, o, i in zip(moving, options, places, strict=True)}
            for _ in moving:  # A course may be given in terms of other names.
                path = {name: value.substitute(path) for name, value in path.items()}
            path = {name: self._plain(value) for name, value in path.items()}
            if (key := tuple(path.values())) not in seen:
                seen.add(key)
                if self._shown(path) is not None:
                    yield path

    def _plain(self, value: Term) -> Term:
        with suppress(Rejected):
            return min(value, self.sizes.exponents.normal(value).term, key=lambda v: len(v.code))
        return value

    def _courses(self, name: str) -> list[Term]:
        t, question = self.t, self.question
        fast = [t, exp(t), t**2, exp(exp(t)), t**3, t**10, exp(t**2), exp(exp(exp(t))), 10 * t]
        if name in self.whole:
            fast = [apply("ceil", course) if course.op == "exp" else course for course in fast]
        slow = [exp(-course.args[0]) if course.op == "exp" else 1 / course for course in fast]
        if name in question.free:
            courses = [number(1), *fast[:2], number(0), *fast[2:4], *slow[:2], number(2), -t]
        else:
            courses = fast if name in question.large else slow
        return list(dict.fromkeys([*courses[:1], *self._edges(name), *courses[1:]]))

    def _edges(self, name: str) -> Iterator[Term]:
        """Values of a name at and near the edge of each given that bounds it."""
        for given in self.question.givens:
            for side, other in (given.args, given.args[::-1]) if given.args[1:] else ():
                if side is variable(name) and name not in other.variables:
                    if other.variables <= self.question.fixed and name not in self.question.free:
                        continue
                    yield other
                    if given.op != "=":
                        above = (">" in given.op) == (side is given.args[0])
                        yield from (other + 1, 2 * other) if above else (other - 1, other / 2)

    def _points(self) -> Iterator[Path]:
        """Values of the fixed names that meet the givens on them."""
        names = sorted(self.question.fixed)
        givens = tuple(g for g in self.question.givens if g.variables <= self.question.fixed)

        def meets(point: Path) -> bool:
            with suppress(Rejected):
                relevant = (given for given in givens if given.variables <= point.keys())
                return all(context_of(()).shows(g.substitute(point)) for g in relevant)
            return False

        options = []
        for name in names:
            edges = [edge for edge in self._limits(name) if not edge.variables]
            values = [v for v in dict.fromkeys(_VALUES + edges) if meets({name: v})]
            options.append(values or _VALUES)
        base = {name: values[0] for name, values in zip(names, options, strict=True)}
        if meets(base):
            yield base
        elif names:
            from symbounds.prover.search import search

            claim = Claim((number(0) > 0,), givens)
            found, _ = search(claim, self.oracle.deadline)
            if not found or not found["point"]:
                return
            base |= {name: decode(code) for name, code in found["point"].items()}
            yield base
        # Where a claim on the fixed names failed, the order may fail too.
        for hint in self.oracle.counterexamples[:6]:
            if meets(point := base | {n: decode(code) for n, code in hint.items() if n in base}):
                yield point
        for places in _cheapest_first([len(values) for values in options]):
            self.oracle.tick()
            point = base | {n: o[i] for n, o, i in zip(names, options, places, strict=True) if i}
            if any(places) and meets(point):
                yield point

    def _limits(self, name: str) -> Iterator[Term]:
        for given in self.question.givens:
            if variable(name) in given.args:
                for other in given.args:
                    yield from (other, other + 1, other - 1)

    def _shown(
        self, path: Path, more: Sequence[Term] = (), seconds: float = 0
    ) -> list[Fact] | None:
        """That the path meets the givens far out, and that `more` holds along it."""
        with suppress(*_FAILURES):
            relations = [relation.substitute(path) for relation in more]
            relations += path_conditions(self.question, path)
            return [self._far_out(relation, seconds) for relation in relations]
        return None

    def _far_out(self, relation: Term, seconds: float) -> Fact:
        try:
            return self.sizes.eventually(relation)
        except _FAILURES:
            far = self.sizes.beyond(self.t.name, number(100))
            if found := self.sizes.ask(relation, far, seconds=seconds):
                return found
            raise

    def meeting(self, path: Path, verdict: str) -> Found:
        return Found(verdict, path, self._shown(path) or [])

    def fault(self, path: Path, seconds: float = 0) -> Found | None:
        """What is wrong along a path, or along the same one taken faster.

        With `seconds`, the prover is asked about what sizes do not settle.
        """
        f, g = self.question.f, self.question.g
        try:
            top, bottom = (self.sizes.size(side.substitute(path)) for side in (f, g))
        except _FAILURES:
            return self._undefined(path) or (self._refuted(path, 0, seconds) if seconds else None)
        signs = top.sign + bottom.sign
        with suppress(*_FAILURES):
            if signs in (">=", "><") or (
                top.sign == ">" and self.sizes.far_below(bottom.product, top.product, number(1))
            ):
                return self._refuted(path, 0, seconds)
            if signs == "=<" or (
                bottom.sign == "<" and self.sizes.far_below(top.product, bottom.product, number(1))
            ):
                return self._refuted(path, 1, seconds)
        return self._refuted(path, 0, seconds) if seconds and "?" in signs else None

    def _refuted(self, path: Path, way: int, seconds: float) -> Found | None:
        t = self.t
        faster = [t, t**2, t**4, exp(t), exp(t**2), exp(exp(t)), exp(exp(exp(t)))]
        for course in faster[1:3] if seconds else faster:
            if self.whole - self.question.fixed and course.op == "exp":
                course = apply("ceil", course)
            quick = {
                name: self._plain(value.substitute({t.name: course}))
                for name, value in path.items()
            }
            if facts := self._shown(quick, refutations(self.question)[way][::-1], seconds):
                return Found("refuted", quick, facts)
        return None

    def _undefined(self, path: Path) -> Found | None:
        for term in (*self.question.f.subterms(), *self.question.g.subterms()):
            for relations in domain_faults(term):
                if facts := self._shown(path, relations):
                    return Found("ill-defined", path, facts)
        return None
