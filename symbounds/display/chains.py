"""A checked derivation as plain rows, in which consecutive links line up as a chain."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import sympy

from symbounds.calculus.checks.verdicts import StepCheck
from symbounds.calculus.formulas.orders import order_claim
from symbounds.calculus.formulas.printing import latex
from symbounds.calculus.formulas.statements import rule_in, statement_in
from symbounds.calculus.formulas.wording import worded
from symbounds.calculus.inference.steps import Step
from symbounds.reductions.opaque import relation

_SIGNS = {"<": "<", "<=": r"\le", "==": "=", "!=": r"\ne", ">=": r"\ge", ">": ">"}
_TURN = str.maketrans("<>", "><")
_WITHOUT_REASON = ("show", "chain")  # Their reasons are the facts that they are given.


@dataclass(frozen=True)
class Line:
    """`left`, `sign` and `right` are LaTeX, and `reason` is plain text, which may be `Worded`.

    With no `left`, the line goes on from the right side of the one before. With no `sign`, `right`
    is a whole statement, or empty if the step has no formula. A step may take several lines.
    """

    number: int
    left: str
    sign: str
    right: str
    reason: str
    check: StepCheck
    is_last: bool  # of its step: the place for the step's counterexample

    @property
    def verdict(self) -> str:
        return self.check.verdict


@dataclass(frozen=True)
class Case:
    """A run of lines under one case. `title` is plain text, and empty if there are no cases."""

    title: str
    lines: tuple[Line, ...]


def chain(steps: Sequence[StepCheck]) -> list[Case]:
    """The lines of `ResultCheck.steps`, or of a finding's `evidence.steps`, numbered from 1."""
    writer, cases = _Writer(), list[Case]()
    for case, checks in groupby(steps, lambda check: check.step.case):
        writer.previous = None
        title = case or ("all that remains" if cases else "")
        cases.append(Case(title, tuple(line for check in checks for line in writer.lines(check))))
    return cases


class _Writer:
    def __init__(self) -> None:
        self.previous: sympy.Rel | None = None  # the link that the next one may go on from
        self._count = 0
        self._numbers: dict[sympy.Basic, int] = {}  # of the line that last established a relation
        self._condition: sympy.Rel | None = None

    def lines(self, check: StepCheck) -> Iterator[Line]:
        step = check.step
        reason = worded(self._reason(step), *(f" (trusts {name})" for name in check.trusts))
        shown = list(self._formulas(step)) or [(None, "")]
        if _is_restatement(check):
            reason, shown = worded("the derived bound is the stated one"), [(None, "")]
        for place, (formula, remark) in enumerate(shown, 1):
            self._count += 1
            said = reason if place == 1 else remark or "likewise"
            sides = self._sides(formula, step)
            yield Line(self._count, *sides, said, check, place == len(shown))
            if step.yields:
                self._numbers[formula] = self._count

    def _reason(self, step: Step) -> str:
        """The step's action, and the earlier lines that it was given."""
        givens = {given for obligation in step.obligations for given in obligation.givens}
        if not step.obligations and step.action in _WITHOUT_REASON:
            givens = {fact.relation for fact in step.yields}
        hypotheses = {hypothesis for fact in step.yields for hypothesis in fact.context}
        numbers = sorted(self._numbers[g] for g in givens - hypotheses if g in self._numbers)
        cited = ", ".join(f"({number})" for number in numbers)
        if step.action in _WITHOUT_REASON:
            # What an implication's proof is given is on record only if the kernel needs it.
            is_rule = any(rule_in(fact.relation) for fact in step.yields)
            return (
                f"by {cited}" if cited else "under its premises" if is_rule else "by the hypotheses"
            )
        return worded(step.action, f", by {cited}" * bool(cited))

    def _formulas(self, step: Step) -> Iterator[tuple[sympy.Basic, str]]:
        """What a step establishes, each with a remark for a line that is not its first."""
        for fact in step.yields:
            if fact.condition is None or fact.condition == self._condition:
                yield fact.relation, ""
                continue
            self._condition = fact.condition
            yield fact.condition, "suppose"
            yield fact.relation, worded("for such ", fact.condition.lhs)
        if not step.yields and not step.action.startswith("split on"):
            goals = [goal for obligation in step.obligations for goal in obligation.goals]
            for goal in dict.fromkeys([*goals, *step.unmet]):
                yield (self._as_last_link(goal, step) if step.comparison else goal), ""

    def _as_last_link(self, goal: sympy.Rel, step: Step) -> sympy.Rel:
        """The comparison with the stated bound, turned round if it then ends the chain."""
        turned = relation(goal.rhs, goal.rel_op.translate(_TURN).replace("==", "="), goal.lhs)
        ends = self.previous is not None and _goes_on(self.previous, turned, step)
        return turned if ends and statement_in(goal) is None else goal

    def _sides(self, formula: sympy.Basic | None, step: Step) -> tuple[str, str, str]:
        previous, self.previous = self.previous, None
        if formula is None:
            return "", "", ""
        if order := order_claim(formula):
            return latex(order[0]), "=", latex(order[1])
        if not isinstance(formula, sympy.Rel) or statement_in(formula) is not None:
            return "", "", latex(formula)
        self.previous = formula
        goes_on = previous is not None and _goes_on(previous, formula, step)
        return "" if goes_on else latex(formula.lhs), _SIGNS[formula.rel_op], latex(formula.rhs)


def _is_restatement(check: StepCheck) -> bool:
    compared = check.step.comparison
    return check.verdict == "proved" and bool(compared and compared.derived == compared.stated)


def _goes_on(previous: sympy.Rel, link: sympy.Rel, step: Step) -> bool:
    directions = {previous.rel_op[0], link.rel_op[0]} - {"="}
    if len(directions) > 1 or "!" in directions:
        return False
    if link.lhs == previous.rhs:
        return True
    # A weakening proves just this: that the old bound is within the new one.
    goals = (goal for obligation in step.obligations for goal in obligation.goals)
    weakens = step.action.startswith("weaken") and step.yields[0].condition is None
    return (
        weakens
        and link.lhs == previous.lhs
        and len(link.rel_op) == 2
        and any(goal.args == (link.rhs, previous.rhs) for goal in goals)
    )
