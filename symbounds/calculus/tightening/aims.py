"""What a better bound for one result is: a smaller leading constant, at no cost elsewhere."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import sympy

from symbounds.calculus.editions import Result, derived_bound
from symbounds.calculus.formulas.quantities import Probability
from symbounds.calculus.inference.proof import safe_sign
from symbounds.calculus.tightening.carrying import Carried, Carrier, Run
from symbounds.calculus.tightening.measures import (
    coefficient,
    finest_scales,
    is_confidence,
    leading_term,
)
from symbounds.calculus.tightening.sampling import Floats, Points, points
from symbounds.reductions.opaque import relation

Hypotheses = tuple[sympy.Basic, ...]


def cases_of(run: Run) -> list[Hypotheses]:
    """The hypotheses of each case in which a result derives a bound, and so is not trivial."""
    cases = [step.comparison.givens for step in run.record.steps if step.comparison]
    return cases or [tuple(run.record.entry.given)]


def points_of(run: Run) -> Points:
    samples = [points(case, run.record.entry.formulas) for case in cases_of(run)]
    shared = set.intersection(*(set(sample.columns) for sample in samples))
    names = (symbol for symbol in samples[0].columns if symbol in shared)
    return Points({s: np.concatenate([sample.columns[s] for sample in samples]) for s in names})


def is_upper(result: Result) -> bool:
    """Whether a smaller bound is the better one."""
    return safe_sign(result.statement, is_condition=result.guarantee is not None) == ">="


class Aim:
    """Compares new bounds with a result's stated one. Scales may become `finer` times as fine."""

    def __init__(self, target: Result, carrier: Carrier, finer: sympy.Expr) -> None:
        self.target, self.finer, self.before = target, finer, carrier.as_stated([target])
        self.term = leading_term(target.stated, target.statement)
        self.constant = coefficient(self.term)
        self.direction = 1 if is_upper(target) or is_confidence(target.statement) else -1
        self.watched = list(dict.fromkeys(self._with_scales(target, carrier)))
        everywhere = points_of(self.before.runs[target])
        term, old = everywhere.values(self.term), everywhere.values(self._size(target.stated))
        self.points = everywhere.where(np.isfinite(term) & (term > 0))
        derived = derived_bound(self.before.runs[target].record) or target.stated
        usable = np.isfinite(old) & (old > 1e-100) & np.isfinite(everywhere.values(derived))
        telling = usable & (old < 1) if isinstance(target.statement.lhs, Probability) else usable
        self._telling = everywhere.where(telling if telling.any() else usable)

    def _size(self, bound: sympy.Expr) -> sympy.Expr:
        return 1 - bound if is_confidence(self.target.statement) else bound

    def _with_scales(self, result: Result, carrier: Carrier) -> Iterator[Result]:
        """A result whose bound shows a scale, or else the nearest ones under it that do."""
        if result.has_bound and finest_scales(result.stated):
            yield result
        else:
            for used in carrier.uses(self.before.runs[result]):
                yield from self._with_scales(used, carrier)

    def scale_claims(self, result: Result, bound: sympy.Expr) -> Iterator[sympy.Rel]:
        """That a new bound for a watched result has no scale that is too fine."""
        old, new = finest_scales(result.stated), finest_scales(bound)
        for kind in (kind for kind in old if kind in new):
            yield relation(new[kind], ">=", old[kind] / self.finer)

    def judge(self, carried: Carried, free: Sequence[sympy.Symbol]) -> Callable[..., Floats]:
        """The costs and the limits of `Problem`, for the bounds that have been carried."""
        bound = carried.entries[self.target].states.rhs
        lead = _log_ratio(self.points, leading_term(bound, self.target.statement), self.term, free)
        whole = _log_ratio(self._telling, self._size(bound), self._size(self.target.stated), free)
        scales = [
            _log_ratio(points_of(self.before.runs[result]), claim.rhs, claim.lhs, free)
            for result in carried.restated(r for r in self.watched if r in carried.runs)
            for claim in self.scale_claims(result, carried.runs[result].bound or result.stated)
        ]

        def judged(*values: float) -> Floats:
            leading, overall = (self.direction * ratio(*values) for ratio in (lead, whole))
            limits = [leading.max(), *(scale(*values).max() for scale in scales)]
            limits += [overall.max()] if self.finer == 1 else []
            return np.array([leading.max(), overall.mean(), *limits])

        return judged


def _log_ratio(
    sample: Points, new: sympy.Expr, old: sympy.Expr, free: Sequence[sympy.Symbol]
) -> Callable[..., Floats]:
    if not len(sample):
        return lambda *_: np.array([np.nan])
    top, bottom = sample.function(new, free), sample.function(old, free)

    def ratio(*values: float) -> Floats:
        with np.errstate(all="ignore"):
            found = top(*values) / bottom(*values)
            return np.log(np.where(found == 0, 1e-200, found))  # a tail may underflow

    return ratio
