"""The object that a derivation is handed: its steps on bounds, its cases and its conclusion."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import sympy

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.declarations.places import blamed
from symbounds.calculus.formulas import proposals
from symbounds.calculus.formulas.classes import Functions, Has
from symbounds.calculus.formulas.orders import Order, of_order
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.quantities import Event, Pr, Probability
from symbounds.calculus.formulas.rates import rate_of
from symbounds.calculus.formulas.rewriting import negation
from symbounds.calculus.formulas.wording import worded
from symbounds.calculus.inference.assumptions import rescaling
from symbounds.calculus.inference.events import GoodSample, deny, restated
from symbounds.calculus.inference.instances import may_depend_on_sample
from symbounds.calculus.inference.members import tied_to_sample
from symbounds.calculus.inference.scope import Reasons, Record, Scope, several
from symbounds.calculus.inference.steps import Comparison, Fact
from symbounds.errors import InputError
from symbounds.reductions.linear import Indexed
from symbounds.reductions.opaque import applications, relation


class Proof(Scope):
    """A derivation, or one case of it. Each step records obligations and decides nothing."""

    def weaken(self, fact: Fact, by: Entry | Fact, **values: Any) -> Fact:
        """Replace a quantity in the bound of `fact` by what `by` bounds it with.

        A result is first used with the values that make its left side that quantity.
        """
        if isinstance(by, Entry):
            pattern = self._record.as_stated(by).states.lhs
            found = [proposals.match(pattern, part) for part in applications(fact.bound)]
            if len(matches := [match for match in found if match is not None]) != 1:
                raise InputError(f"{text(fact.bound)} must hold one term like {text(pattern)}")
            by = self.use(by, **{key.name: new for key, new in matches[0].items()} | values)
        if by.condition is not None or not fact.bound.has(by.relation.lhs):
            raise InputError(f"{by} does not bound a part of {text(fact.bound)}")
        self._start(fact)
        old = fact.relation if fact.condition is None else fact.condition
        new = relation(old.lhs, old.rel_op, old.rhs.xreplace({by.relation.lhs: by.bound}))
        work = self._start(by)
        safe = safe_sign(old, is_condition=fact.condition is not None)
        work.require("the weakening", relation(new.rhs, safe, old.rhs))
        is_long = isinstance(by.relation.lhs, Probability)
        action = worded("weaken by the bound on ", "a probability" if is_long else by.relation.lhs)
        if fact.condition is None:
            return self._finish(action, work, new)
        return self._finish(action, replace(work, condition=new), fact.relation)

    def solve(self, fact: Fact, unknown: sympy.Symbol, level: Any = None, by: Reasons = ()) -> Fact:
        """The condition `unknown >= ...` under which an upper bound is at most `level`.

        With no level, the fact's own condition is solved for another of its symbols. A fact
        in `by` may suppose more than this proof does, if that follows from the new condition.
        """
        self._start(fact)
        if (level is None) == (fact.condition is None):
            raise InputError("solve either an upper bound for a level, or a condition without one")
        if fact.condition is None:
            if not isinstance(fact.relation, sympy.Le | sympy.Lt):
                raise InputError(f"{fact} is no upper bound, so it cannot be solved for a level")
            bounded = fact.relation.lhs
            least = proposals.threshold(fact.bound, level, unknown)
            goal, result = relation(fact.bound, "<=", level), relation(bounded, "<=", level)
        else:
            least = proposals.solution(fact.condition.lhs, fact.bound, unknown)
            goal, result = fact.condition, fact.relation
        work = self._start()
        work.condition = relation(unknown, ">=", least)
        work.known += (work.condition,)
        for hint in several(by):
            if self.suppose(*hint.context)._start(hint).condition is not None:
                raise InputError(f"a fact that needs {text(hint.condition)} cannot serve here")
            work.require("what a reason supposes", *hint.context)
            work.known += (hint.relation,)
        work.require(f"the solution for {unknown}", goal)
        return self._finish(worded("solve for ", unknown), work, result)

    def rescale(self, fact: Fact, by: Reasons = ()) -> Fact:
        """Say of a class F what `fact` says of F/c."""
        self._start(fact)
        if fact.condition is not None:
            raise InputError("rescale a bound before solving it")
        equations = self.assume_all(rescaling(fact.relation))
        work = self._start(by)
        values = {equation.relation.lhs: equation.bound for equation in equations}
        return self._finish("scale back", work, *work.rewrite(values, fact.relation))

    def unless(self, tail: Fact, at: Sequence[Functions] = (), by: Reasons = ()) -> GoodSample:
        """Go on with a sample on which the event that `tail` bounds does not happen."""
        return GoodSample(self, tail, at, by)

    def never(self, event: Event | sympy.Rel, by: Reasons = ()) -> Fact:
        """Show that an event happens on no sample, so that its probability is 0."""
        chance, work = Pr(event), self._start(by)
        deny(work, chance.event, self.hypotheses)
        return self._finish("no sample is in this event", work, relation(chance, "<=", 0))

    def case(self, condition: sympy.Rel) -> Proof:
        """Split off the case that `condition` holds. This proof goes on with its negation."""
        if not isinstance(condition, sympy.Rel) or may_depend_on_sample(condition):
            raise InputError(f"a case is a relation between parameters, which {condition} is not")
        if condition.has(Indexed) and self._record.entry.formulas.has(Probability):
            raise InputError(f"a case on {text(condition)} may depend on the sample")
        work = self._start()
        work.require("the case's formula", *(relation(x, "=", x) for x in condition.args))
        self._log(worded("split on ", condition), work)
        branch = self._branch(condition)
        self.hypotheses += (negation(condition),)
        return branch

    def cases(self, hypothesis: Has) -> list[Proof]:
        """One case for each alternative of a hypothesis on a class. They end this proof."""
        if hypothesis not in self.hypotheses:
            raise InputError(f"{text(hypothesis)} is not a hypothesis")
        self._close()
        return [self._branch(Has(hypothesis.args[0], name)) for name in hypothesis.alternatives]

    def trivial(self, by: Reasons = ()) -> None:
        """End a case in which the result holds outright, with no bound to derive."""
        entry, work = self._record.entry, self._start(by)
        if work.condition is not None:
            raise InputError(f"the case is not trivial: it needs {text(work.condition)}")
        goal = entry.states if entry.guarantees is None else entry.guarantees
        work.require("the trivial case", goal)
        self._finish("the case is trivial", work, goal)
        self._close()

    def conclude(self, fact: Fact, by: Reasons = ()) -> None:
        """End with the derived bound, which must be at least as good as the stated one."""
        entry, stated = self._record.entry, self._record.entry.states
        self._start(fact)
        work = self._start()
        if (fact.condition is None) != (entry.guarantees is None):
            kind = "a plain bound" if entry.guarantees is None else "a sufficient condition"
            raise InputError(f"{entry.name} states {kind}, which this is not: {fact}")
        fact = restated(self, fact, stated if entry.guarantees is None else entry.guarantees)
        derived = fact.relation if fact.condition is None else fact.condition
        sign = safe_sign(stated, is_condition=entry.guarantees is not None)
        if derived.rel_op != "==" and derived.rel_op[0] != stated.rel_op[0]:
            raise InputError(f"{text(derived)} bounds the wrong side for {entry.name}")
        weak, strong = (stated, derived) if entry.guarantees is None else (derived, stated)
        if weak.rel_op in ("<", ">") and strong.rel_op not in ("<", ">"):
            sign = sign[0]
        if derived.lhs != stated.lhs:
            work.require("the left side of the statement", relation(derived.lhs, "=", stated.lhs))
        if entry.guarantees is not None:
            promise = self._start(fact)
            promise.require("the guarantee", entry.guarantees)
            work.obligations += promise.obligations
        if work.obligations:
            self._log("match the statement", work)
        work, goal = self._start(by), relation(stated.rhs, sign, derived.rhs)
        if work.condition is not None:
            raise InputError(f"the comparison cannot rest on {text(work.condition)}")
        if isinstance(stated.rhs, Order):
            if entry.kind == "table":  # What a table shows is computed.
                order = stated.rhs.at(rate_of(derived.rhs, stated.rhs))
                self.have(of_order(derived.rhs, order), action="reduce the bound to its order")
                derived = relation(derived.lhs, derived.rel_op, order.rate)
            goal = of_order(derived.rhs, stated.rhs)
        work.require("the stated bound", goal)
        comparison = Comparison(derived.rhs, stated.rhs, work.givens)
        self._log("compare with the statement", work, comparison=comparison)
        self._close()

    def _branch(self, hypothesis: sympy.Basic) -> Proof:
        case = worded(self._case, ", " * bool(self._case), hypothesis)
        branch = Proof(self._record, (*self.hypotheses, hypothesis), case)
        self._record.unfinished.append(branch)
        return branch

    def _close(self) -> None:
        if self not in self._record.unfinished:
            raise InputError("this case has ended already")
        self._record.unfinished.remove(self)


def safe_sign(statement: sympy.Rel, is_condition: bool) -> str:
    """How a new right side may compare with the old one, for the statement to stay true."""
    if statement.rel_op == "!=":
        raise InputError(f"{text(statement)} states no bound")
    if statement.rel_op == "==":
        return "="
    return ">=" if (statement.rel_op[0] == "<") != is_condition else "<="


def derive(entry: Entry, as_stated: Callable[[Entry], Entry]) -> Record:
    """Run an entry's derivation. A mistake in it is reported with its file and line."""
    record = Record(entry, as_stated, tied=tied_to_sample(entry.given))
    if entry.derivation is None:
        return record
    proof = Proof(record, entry.given)
    record.unfinished.append(proof)
    with blamed(entry.place, f"in the derivation of {entry.name}"):
        entry.derivation(proof, **entry.choices)
        for scope in record.unfinished:
            raise InputError(f"{f'the case {scope._case}' if scope._case else 'it'} has no end")
    return record
