"""Writes the goal as a sum of products of hypotheses and squares, with non-negative weights."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, combinations_with_replacement

from flint import fmpq, fmpq_mat

from symbounds.kernel.polynomials import ONE, UNIT, Monomial, Poly, monomial
from symbounds.kernel.terms import Rejected, Term, fold, number
from symbounds.prover.algebra import ALGEBRAIC
from symbounds.prover.goals import Attempt, Draft, Goal, Offers
from symbounds.prover.numerics.balls import is_ordinary, near

MAX_COLUMNS = 300


@dataclass(frozen=True)
class _Column:
    """A product that is evidently not negative (or is zero, for an equation)."""

    poly: Poly
    parts: tuple[Term, ...]
    op: str

    def __mul__(self, other: _Column) -> _Column:
        ops = {self.op, other.op}
        op = "=" if "=" in ops else ">=" if ">=" in ops else ">"
        return _Column(self.poly * other.poly, self.parts + other.parts, op)


def _column(poly: Poly, op: str) -> _Column:
    return _Column(poly, () if poly == ONE else (poly.term,), op)


def linear(goal: Goal) -> Offers:
    if goal.is_algebraic_in_facts and any(len(fact.terms) > 1 for fact, _ in goal.facts):
        yield 0, combination(goal, rich=False)


def products(goal: Goal) -> Offers:
    if goal.is_algebraic_in_facts and len(goal.poly.terms) <= 30:
        yield 0, combination(goal, rich=True)


def combination(goal: Goal, rich: bool) -> Attempt:
    yield from ()
    columns = list(_columns(goal, rich).values())
    # A strict goal needs weight on a strict column; then its own weight is an unknown too.
    polys = [column.poly for column in columns] + [-goal.poly] * goal.strict
    marks = [column.op == ">" for column in columns] + [False] if goal.strict else None
    weights = _weights(polys, ONE * 0 if goal.strict else goal.poly, marks)
    scale = weights.pop(len(columns), fmpq(0)) if goal.strict else fmpq(1)
    parts = [
        fold("*", [number(w)] * (w != 1) + list(columns[index].parts))
        for index, w in ((index, weight / (scale or 1)) for index, weight in weights.items())
    ]
    if scale or not goal.poly.terms:
        return Draft(goal).conclude(fold("+", parts))
    proof = [{"rule": "identity", "times": "1", "equals": fold("+", parts).code}]
    return Draft(goal).close("absurd", proof=proof)


def _columns(goal: Goal, rich: bool) -> dict[Poly, _Column]:
    context = goal.context
    facts = [_column(p, op) for p, op in goal.facts if op != "!=" and len(p.terms) > 1]
    facts += [_column(-fact.poly, "=") for fact in facts if fact.op == "="]
    facts += _enclosures(goal)
    columns = {fact.poly: fact for fact in facts}
    monomials = dict.fromkeys([*(mono for mono, _ in goal.poly.ordered), UNIT])
    factors = list(facts)
    if rich:
        small = [fact for fact in facts if len(fact.poly.terms) <= 4][:9]
        factors += [a * b for a, b in combinations_with_replacement(small, 2)]
        if len(small) <= 3:
            factors += [a * b * c for a, b, c in combinations_with_replacement(small, 3)]
        factors += _squares(goal)
        columns |= {column.poly: column for column in factors}
    seen: set[tuple[Monomial, int]] = set()
    for _ in range(2 if rich else 1):
        for mono in list(monomials):
            for index, base in enumerate(factors):
                for own, _value in base.poly.ordered:
                    quotient = _quotient(mono, own)
                    if quotient is None or (quotient, index) in seen or len(columns) > MAX_COLUMNS:
                        continue
                    seen.add((quotient, index))
                    for scaled in _signed(goal, quotient.poly, free=base.op == "="):
                        column = scaled * base
                        columns.setdefault(column.poly, column)
        monomials |= dict.fromkeys(mono for poly in columns for mono, _ in poly.ordered)
    for mono in monomials:
        columns |= {column.poly: column for column in _signed(goal, mono.poly)}
    return {} if context.contradictory else columns


def _signed(goal: Goal, poly: Poly, free: bool = False) -> list[_Column]:
    for side in (poly, -poly):
        if goal.context.has(side, ">="):
            return [_column(side, ">" if goal.context.has(side, ">") else ">=")]
    return [_column(poly, "=")] if free else []


@lru_cache(maxsize=1 << 14)
def _quotient(top: Monomial, bottom: Monomial) -> Monomial | None:
    if any(top.powers.get(atom, 0) < power for atom, power in bottom.powers.items()):
        return None
    return monomial(
        {atom: power - bottom.powers.get(atom, 0) for atom, power in top.powers.items()}
    )


def _enclosures(goal: Goal) -> list[_Column]:
    """Rational bounds on the constants and the functions in the goal."""
    found = []
    for atom in goal.poly.atoms:
        if atom.kind not in ALGEBRAIC or not atom.term.variables:
            poly = atom.poly if atom.kind != "base" else Poly.of({atom: fmpq(1, 2)})
            for end, side in zip(goal.context.enclose(poly), (1, -1), strict=True):
                if is_ordinary(end) and not end.is_zero():
                    exact = near(end, 1e-30)
                    bound = exact if exact.q < 100 else near(end - side * abs(end) / 5000, 1e-4)
                    found += [
                        c for c in _signed(goal, poly - bound) if c.poly == (poly - bound) * side
                    ]
    return found


def _squares(goal: Goal) -> list[_Column]:
    """Squares (a - c b)^2 whose outer terms, or whose middle term, are in the goal."""
    context, terms = goal.context, goal.poly.terms
    halves = {}
    for mono in list(dict.fromkeys([*(mono for mono, _ in goal.poly.ordered), UNIT]))[:14]:
        halves[mono] = fmpq(terms.get(mono, 0))
    found = []
    for a, b in combinations(halves, 2):
        atoms = list(dict.fromkeys([*a.powers, *b.powers]))
        common = {atom: min(a.powers.get(atom, 0), b.powers.get(atom, 0)) for atom in atoms}
        rests = [{atom: m.powers.get(atom, 0) - common[atom] for atom in atoms} for m in (a, b)]
        if any(not isinstance(k, int) or k % 2 for rest in rests for k in rest.values()):
            continue
        left, right = (Poly.of({atom: fmpq(k) / 2 for atom, k in rest.items()}) for rest in rests)
        middle = next(iter((left * right * Poly.of(common)).terms))
        ratios = [fmpq(1), fmpq(-1)]
        if middle in terms:
            ratios += [-terms[middle] / (2 * halves[a])] if halves[a] else []
            ratios += [-2 * halves[b] / terms[middle]] if halves[b] else []
        for outer in _signed(goal, Poly.of(common)):
            for ratio in ratios:
                root = left - right * ratio
                op = ">" if context.has(root, "!=") else ">="
                found.append(outer * _Column(root * root, (root.term**2,), op))
    return found


def _weights(polys: list[Poly], target: Poly, marks: list[bool] | None) -> dict[int, fmpq]:
    """Exact weights >= 0 that sum the polynomials to the target; marked ones add up to 1."""
    rows = {m: i for i, m in enumerate(dict.fromkeys(m for p in polys for m, _ in p.ordered))}
    if not polys or any(mono not in rows for mono in target.terms):
        raise Rejected("no combination")
    entries = [{rows[mono]: value for mono, value in p.terms.items()} for p in [*polys, target]]
    for entry, marked in zip(entries, [*marks, True] if marks else [], strict=False):
        entry[len(rows)] = fmpq(marked)
    support = _support(entries, len(rows) + 1)
    chosen = [entries[index] for index in [*support, -1]]
    reduced, rank = fmpq_mat(
        [[e.get(row, 0) for e in chosen] for row in range(len(rows) + 1)]
    ).rref()
    weights = {}
    for row in reduced.tolist()[:rank]:
        pivot = next(index for index, value in enumerate(row) if value)
        if pivot == len(support) or row[-1] < 0:
            raise Rejected("no exact combination")
        if row[-1]:
            weights[support[pivot]] = row[-1]
    return weights


def _support(entries: list[dict[int, fmpq]], height: int) -> list[int]:
    """Which columns a floating-point solution uses. The last entry is the right-hand side."""
    import numpy as np
    from scipy.optimize import nnls

    matrix = np.zeros((height, len(entries)))
    try:
        for index, entry in enumerate(entries):
            for row, value in entry.items():
                matrix[row, index] = int(value.p) / int(value.q)
        for axis in (0, 1, 0):
            largest = np.abs(matrix).max(axis=axis, keepdims=True)
            matrix /= np.where(largest > 0, largest, 1)
        solution, residual = nnls(matrix[:, :-1], matrix[:, -1], maxiter=10 * len(entries))
    except (OverflowError, RuntimeError) as error:
        raise Rejected("no combination") from error
    if residual > 1e-9:
        raise Rejected("no combination")
    return [int(index) for index in np.argsort(-solution) if solution[index] > 1e-14]
