"""Looks for a point that breaks a claim: by sampling, then by descent from the closest calls."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from math import inf
from time import monotonic

from flint import arb, fmpq
from flint import ctx as arb_context

from symbounds.kernel.certificates import Replayed, at_point
from symbounds.kernel.context import Context, difference
from symbounds.kernel.signs import NIL, SIGNS
from symbounds.kernel.terms import Claim, Rejected, Term, apply, number
from symbounds.prover.algebra import roots
from symbounds.prover.goals import taken_as_defined
from symbounds.prover.numerics.balls import Coordinate, Point, near, sign
from symbounds.prover.numerics.sampling import SIMPLE, Sampler

SPREADS = (0.7, 1, 3, 1, 10, 0.7, 30, 2, 80)  # in decades
FINE_BITS = 3000
MODERATE_DRAWS = 30


class Refuter:
    """Keeps the best that it has found: a counterexample, an undefined point, any point at all."""

    def __init__(self, claim: Claim, context: Context) -> None:
        self.claim = claim
        self._zeros = _zeros(claim, context)
        fixed = [value for _, value in self._zeros if not value.variables]
        self.sampler = Sampler(context, claim.variables, _constants(claim) + fixed, seed=1)
        self.faults: dict[str, Replayed] = {}
        self.example: dict[str, Term] | None = None
        self.tried = 0
        self.closest: tuple[float, Point] | None = None
        self._exact_checks = 0
        self._work = self._explore()

    def run(self, evaluations: int, deadline: float) -> None:
        for _ in range(evaluations if self.claim.variables else 1):
            if "refuted" in self.faults or monotonic() > deadline:
                return
            next(self._work)

    def consider(self, point: Point) -> None:
        self._score(point)

    def _explore(self) -> Iterator[None]:
        sampler = self.sampler
        for point in self._simple_points():
            self._score(point)
            yield
        for round_ in count():
            scored: list[tuple[float, Point]] = []
            for index in range(100):
                sampler.spread = SPREADS[index % len(SPREADS)]
                on_a_zero = self._zeros and index % 8 == 7
                if (drawn := self._on_a_zero() if on_a_zero else sampler.draw()) is not None:
                    scored.append((self._score(drawn), drawn))
                yield
            scored = sorted((entry for entry in scored if entry[0] < inf), key=lambda e: e[0])
            sampler.spread = 2
            if scored:
                # The closest calls are often just ties at infinity, so others get a turn too.
                starts = [scored[0], scored[int(len(scored) * sampler.random.random() ** 2)]]
                yield from self._descend(*starts[round_ % 2], patience=40)
                yield from self._descend(*starts[1 - round_ % 2], patience=25)

    def _on_a_zero(self) -> Point | None:
        name, value = self.sampler.random.choice(self._zeros)
        others = dict.fromkeys(other for other in self.sampler.names if other != name)
        return self.sampler.place({**others, name: value})

    def _simple_points(self) -> Iterator[Point]:
        names = self.sampler.names
        wishes: list[dict[str, Coordinate | None]] = [
            dict.fromkeys(names, t) for t in SIMPLE[1:] + SIMPLE[:1]
        ]
        wishes += [{n: self.sampler.random.choice(SIMPLE) for n in names} for _ in 8 * names]
        wishes += [dict.fromkeys(names, term) for term in self.sampler.special[len(SIMPLE) :]]
        if len(names) == 1 and self.sampler.integers:
            wishes += [{names[0]: arb(n)} for n in range(-3, 40)]
        yield from filter(None, map(self.sampler.place, wishes))

    def _descend(self, score: float, point: Point, patience: int) -> Iterator[None]:
        """Random steps of every size; one that helps is doubled while it does."""
        random, failures, last = self.sampler.random, 0, arb(0.3)
        for _ in range(8 * patience):
            names = list(point.coordinates)
            moving = random.sample(names, random.choice((1, 1, len(names), min(2, len(names)))))
            size = (
                4 * self.sampler.small()
                if random.random() < 0.4
                else last * arb(random.gauss(-1, 1.5)).exp()
            )
            step = size * random.choice((-1, 1))
            scaling, failures = random.random() < 0.6, failures + 1
            for _ in range(60):
                wishes: dict[str, Coordinate | None] = dict(point.coordinates)
                for name in moving:
                    here = point[name]
                    if name in self.sampler.integers and not scaling:
                        wishes[name] = here + (step.ceil() if step > 0 else step.floor())
                    else:
                        wishes[name] = here * step.exp() if scaling else here + step
                trial = self.sampler.place(wishes)
                trial_score = inf if trial is None else self._score(trial)
                yield
                if trial is None or not trial_score < score:
                    break
                if trial_score < score - 1e-3:
                    failures = 0
                score, point, last, step = trial_score, trial, abs(step), step * 2
            if failures > patience or score < -600:
                return

    def _score(self, point: Point) -> float:
        """The log of the relative margin by which the claim holds; inf where it says nothing."""
        self.tried += 1
        if self.example is None and self.tried < 400:
            self._confirm(point)
        best = inf
        for relation in self.claim.relations:
            if relation.op == "integer":
                if not point.term(relation.args[0]).contains_integer():
                    self._confirm(point)
                continue
            left, right = (point.term(side) for side in relation.args)
            seen = sign(left - right)
            if seen in (0, NIL) and not (left - right).is_zero():
                with arb_context.workprec(FINE_BITS if self._affordable(point) else 600):
                    finer = Point(point.coordinates)
                    left, right = (finer.term(side) for side in relation.args)
                    seen = sign(left - right)
                    gap = left - right
            else:
                gap = left - right
            if not seen & SIGNS[relation.op]:
                certain = seen not in (0, NIL) or gap.is_zero()
                known = not seen and "ill-defined" in self.faults
                if not known and (certain or self._affordable(point)):
                    self._confirm(point)
            elif seen != NIL and (margin := abs(gap) / (abs(left) + abs(right))) > 0:
                best = min(best, float(margin.log()))
        if best < inf and (self.closest is None or best < self.closest[0]):
            self.closest = best, point
        return best

    def _affordable(self, point: Point) -> bool:
        """Ties and overflows are common and dear to settle, so extreme ones are left alone."""
        values = [abs(point[name]) for name in point.coordinates]
        moderate = all(value < 1e6 for value in values)
        return moderate and self._exact_checks < 20 + self.tried // 50

    def _confirm(self, point: Point) -> None:
        self._exact_checks += 1
        fault = self._judge(point)
        if fault and fault.verdict not in self.faults:
            self.faults[fault.verdict] = self._moderated(self._simplified(point, fault))

    def _judge(self, point: Point) -> Replayed | None:
        try:
            values = {name: _tidied(term) for name, term in point.exact().items()}
            fault = at_point(self.claim, values)
        except Rejected:
            return None
        self.example = self.example or values
        return fault

    def _simplified(self, point: Point, fault: Replayed) -> Replayed:
        """The same fault at the simplest nearby point that shows it."""
        for name in 2 * list(point.coordinates):
            for candidate in _simpler(point[name]):
                if _length(candidate) >= _length(fault.point[name]):
                    break
                trial = self.sampler.place({**point.coordinates, name: candidate})
                if trial is None or not self._may_show(trial, fault):
                    continue
                found = self._judge(trial)
                if (
                    found
                    and found.verdict == fault.verdict
                    and _total_length(found) < _total_length(fault)
                ):
                    point, fault = trial, found
                    break
        return fault

    def _moderated(self, fault: Replayed) -> Replayed:
        """A counterexample of everyday sizes, if a few draws find one in place of an extreme one.

        Values that are extreme together, as in n = 1/epsilon, cannot be simplified one by one.
        """
        if fault.verdict != "refuted" or not any(map(_is_extreme, fault.point.values())):
            return fault
        self.sampler.spread = min(SPREADS)
        for point in filter(None, (self.sampler.draw() for _ in range(MODERATE_DRAWS))):
            found = self._judge(point) if self._may_show(point, fault) else None
            if found and found.verdict == "refuted":
                return min(fault, self._simplified(point, found), key=_total_length)
        return fault

    def _may_show(self, point: Point, fault: Replayed) -> bool:
        if fault.verdict != "refuted" or fault.culprit is None or fault.culprit.op == "integer":
            return True
        left, right = fault.culprit.args
        seen = sign(point.term(left) - point.term(right))
        return seen == NIL or not seen & SIGNS[fault.culprit.op]


def _is_extreme(value: Term) -> bool:
    return value.op == "number" and max(abs(value.value.p), value.value.q) >= 1000


def _length(value: Term) -> float:
    """How much there is to read. Trailing zeros count for little, and a closed form for more."""
    if value.op != "number":
        return len(value.code) + 12
    return sum(len(part.rstrip("0")) + 0.05 * len(part) for part in value.code.split("/"))


def _total_length(fault: Replayed) -> float:
    return sum(map(_length, fault.point.values()))


def _simpler(value: arb) -> list[Term]:
    candidates = [term.value for term in SIMPLE]
    if value > 0 or value < 0:
        decade = fmpq(10) ** int(float(abs(value).log() / arb(10).log()) // 1)
        candidates += [decade * sign_ for sign_ in (1, 10, -1, -10)]
        for digits in (0, 1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 25, 30, 40, 50, 65):
            unit = decade / 10**digits
            below = (value.mid().fmpq() / unit).floor() * unit
            candidates += [near(value, 0.5 * 10.0**-digits), below, below + unit]
    return sorted(dict.fromkeys(map(number, candidates)), key=_length)


def _tidied(term: Term) -> Term:
    normal = Context().normal(term).term
    return normal if len(normal.code) <= len(term.code) or normal.op == "number" else term


def _constants(claim: Claim) -> list[Term]:
    terms = [t for relation in claim.relations + claim.givens for t in relation.subterms()]
    found = [t for t in terms if not t.variables and not t.is_relation]
    found += [1 / t for t in found if t.op in ("e", "number", "sqrt") and t.code != "0"]
    if any(t.op in ("sin", "cos") for t in terms):
        found = [apply("pi") * fmpq(k, 12) for k in (6, -6, 12, -12, 3, -3, 2, 4, 18, 24)] + found
    return list(dict.fromkeys(found))[:30]


def _zeros(claim: Claim, context: Context) -> list[tuple[str, Term]]:
    """Values of a variable at which the two sides tie, or a term may be undefined."""
    terms = [term for relation in claim.relations for term in relation.subterms()]
    places = [t.args[-1 if t.op == "/" else 0] for t in terms if t.op in ("/", "log", "abs", "^")]
    places += [difference(r) for r in claim.relations if r.op in ("<", ">", "!=")]
    found = []
    for term in dict.fromkeys(places):
        with suppress(Rejected):
            if term.args and len(term.code) < 400:
                poly = taken_as_defined(context, term)
                found += [(n, root) for n in sorted(term.variables) for root in roots(poly, n)]
    return list(dict.fromkeys(found))[:20]
