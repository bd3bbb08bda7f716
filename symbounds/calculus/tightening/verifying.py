"""Has the kernel check a proposal: every step, and that the new bound hides no cost."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
import sympy

from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.checks.verdicts import StepCheck
from symbounds.calculus.editions import Result, Revision
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.quantities import Count, Probability
from symbounds.calculus.tightening.aims import Aim, Hypotheses, cases_of, is_upper
from symbounds.calculus.tightening.measures import leading_term
from symbounds.calculus.tightening.proposing import Proposal, Refusals
from symbounds.calculus.tightening.sampling import agree
from symbounds.reductions.opaque import applications, relation

NAME = "tightened"


class Trial:
    """A proposal as an edition, before the kernel."""

    def __init__(self, aim: Aim, proposal: Proposal, checker: Checker) -> None:
        self.aim, self.proposal, self._checker = aim, proposal, checker
        revised = {result.declared: entry for result, entry in proposal.revised.items()}
        self.edition = Revision(aim.target.edition, NAME, revised)
        self.result = self.of(aim.target)

    def of(self, result: Result) -> Result:
        return self.edition.result_of(result.declared)

    def scale_claims(self) -> Iterator[tuple[Result, sympy.Rel]]:
        for result in self.aim.watched:
            yield from ((result, c) for c in self.aim.scale_claims(result, self.of(result).stated))

    def refuse(self, refused: Refusals) -> bool:
        """Whether anything new is left unproved. If so, its likeliest cause joins `refused`."""
        faults = list(self._faults())
        for result, why, is_last_step in faults:
            self._retreat(refused, result, f"in {result.name}, {why}", is_last_step)
        return bool(faults)

    def is_idle(self) -> bool:
        """Whether the new bound is only the stated one, written in another way."""
        old, new = self.aim.target.stated, self.result.stated
        if agree(new, old, self.result.entry.given):
            return True
        # Made-up values cannot tell whether two opaque quantities are tied, as means may be.
        is_plain = all(isinstance(part, Count) for part in applications(old, new))
        return not is_plain and self._verdict(self.aim.target, relation(new, "=", old)) == "proved"

    def no_worse(self) -> str:
        """The verdict on the comparison with the stated bound, wherever neither is trivial."""
        old, sign = self.aim.target.stated, "<=" if is_upper(self.aim.target) else ">="
        goal = relation(self.result.stated, sign, old)
        signs = self._signs_of_logarithms(goal)
        verdict = self._verdict(self.aim.target, goal, *signs)
        if verdict != "proved" and isinstance(self.result.statement.lhs, Probability):
            telling = relation(old, sign[0], int(sign == "<="))
            return self._verdict(self.aim.target, goal, *signs, telling)
        return verdict

    def _signs_of_logarithms(self, goal: sympy.Rel) -> list[sympy.Rel]:
        """Middle steps, from the inside out: with them a comparison is often a polynomial one."""
        proved: list[sympy.Rel] = []
        for part in dict.fromkeys(sympy.postorder_traversal(goal)):
            if isinstance(part, sympy.log) and not part.is_number:
                sign, is_likely = relation(part, ">=", 0), not any(self.aim.points.values(part) < 0)
                if is_likely and self._verdict(self.aim.target, sign, *proved) == "proved":
                    proved.append(sign)
        return proved

    def constant(self) -> sympy.Expr:
        """The new leading constant. If it varies, a number that is proved to bound it."""
        aim = self.aim
        ratio = sympy.factor(leading_term(self.result.stated, aim.target.statement) / aim.term)
        constant = aim.constant * ratio
        if constant.is_number:
            return constant
        worst = np.nanmax(aim.direction * aim.points.values(constant))
        numbers = [aim.direction * number for number in _at_least(float(worst))]
        for number in dict.fromkeys([*numbers, aim.constant]):
            goal = relation(constant, "<=" if aim.direction > 0 else ">=", number)
            if self._verdict(aim.target, goal) == "proved":
                return number
        return constant

    def _faults(self) -> Iterator[tuple[Result, str, bool]]:
        carried, revised = self.proposal.carried, self.proposal.revised
        touched = [
            r for r, run in carried.runs.items() if r in revised or run.read.keys() & revised
        ]
        for result in (result for result in touched if carried.runs[result].error):
            yield result, carried.runs[result].error, False
            return
        checks = {checked.result: checked for checked in self._checker.check(self.result).ancestry}
        bad = {
            checks[new]: r
            for r in touched
            if (new := self.of(r)) in checks and _unproved(checks[new])
        }
        for checked, result in bad.items():
            if not bad.keys() & checked.ancestry[:-1]:  # or else its lemma may be to blame
                steps = _unproved(checked)
                yield result, _described(steps[0]), all(step.step.comparison for step in steps)
        if bad:
            return
        for result, claim in self.scale_claims():
            if self._verdict(result, claim) != "proved":
                yield result, f"the scale is not proved to meet {text(claim)}", True
        if self.aim.finer == 1 and (verdict := self.no_worse()) != "proved":
            yield self.aim.target, f"that the new bound is no worse is {verdict}", True

    def _retreat(self, refused: Refusals, result: Result, why: str, is_last_step: bool) -> None:
        carried, moves = self.proposal.carried, list(self.proposal.values)
        run, revised = carried.runs[result], self.proposal.revised
        if is_last_step and result not in refused.tidying and run.bound != self.of(result).stated:
            refused.tidying.add(result)
        elif own := [move for move in moves if move[0] is result]:
            refused.options[own[-1]] = why
        elif lemmas := [lemma for lemma in run.read if lemma in revised]:
            refused.carrying |= dict.fromkeys(lemmas, why)
            refused.options |= {move: why for move in moves if move[0] in lemmas}
        else:
            refused.carrying[result] = why

    def _verdict(self, result: Result, goal: sympy.Rel, *more: sympy.Rel) -> str:
        """The verdict on a claim in each case in which a result is not trivial."""
        if goal.lhs == goal.rhs:
            return "proved"
        for case in dict.fromkeys(map(_numeric, cases_of(self.aim.before.runs[result]))):
            found = self._checker.settle(self.of(result), (goal,), (*case, *more))
            if found.verdict != "proved":
                return found.verdict
        return "proved"


def _at_least(value: float) -> Iterator[sympy.Rational]:
    """The short fraction that a float seems to be, and then the float rounded up to 3 digits."""
    if math.isclose(short := sympy.Rational(value).limit_denominator(1000), value, rel_tol=1e-12):
        yield short
    unit = sympy.Integer(10) ** (math.floor(math.log10(abs(value))) - 2)
    yield math.ceil(value / unit) * unit


def _numeric(case: Hypotheses) -> Hypotheses:
    """The hypotheses that can bear on a comparison of two bounds: none about a probability."""
    return tuple(h for h in case if not h.has(Probability))


def _unproved(checked: ResultCheck) -> list[StepCheck]:
    return [step for step in checked.steps if step.failed or step.verdict == "unknown"]


def _described(step: StepCheck) -> str:
    at = ", ".join(f"{name} = {value}" for name, value in (step.witness or {}).items())
    return step.summary() + f" (at {at})" * bool(at)
