"""Bounds one event's probability by another's, by proving that the first implies the second."""

from __future__ import annotations

from collections.abc import Sequence

import sympy

from symbounds.calculus.formulas.classes import Functions
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.quantities import Event, Exists, Probability
from symbounds.calculus.formulas.rewriting import negation
from symbounds.calculus.inference.members import free_members
from symbounds.calculus.inference.scope import Reasons, Scope, Work, several
from symbounds.calculus.inference.steps import Fact
from symbounds.errors import InputError
from symbounds.reductions.opaque import relation


def probability_in(tail: Fact) -> Probability:
    """The probability that a fact bounds from above."""
    bound = tail.relation
    if not (isinstance(bound, sympy.Le | sympy.Lt) and isinstance(bound.lhs, Probability)):
        raise InputError(f"{text(bound)} is not an upper bound on a probability")
    return bound.lhs


def deny(work: Work, event: Event, outer: Sequence[sympy.Basic]) -> None:
    """Oblige the kernel to show that an event does not happen."""
    fixed = [*outer, *([] if work.condition is None else [work.condition])]
    if isinstance(event, Exists) and event.args[0] in free_members(*fixed):
        raise InputError(f"{event.args[0]} is already in use; give the event another function")
    *others, last = event.relations
    work.known += tuple(others)
    work.require("the negation of the event", negation(last))


class GoodSample(Scope):
    """The scope of a sample outside the event that `tail` bounds.

    If that event is "for some f", its negation is a hypothesis for each function in `at`.
    """

    def __init__(self, outer: Scope, tail: Fact, at: Sequence[Functions], by: Reasons) -> None:
        event, work = probability_in(tail).event, outer._start(by)
        if len(event.relations) != 1:
            raise InputError("only an event of one relation can be negated")
        happens = list(event.relations)
        if isinstance(event, Exists):
            f, happens = event.args[0], []
            for function in at or [f]:
                if function.family != f.family or function == f.family:
                    raise InputError(f"{text(function)} is not a member of {text(f.family)}")
                happens += work.rewrite({f: function}, *event.relations)
        # An event also fails to happen where it is undefined, and its negation would not hold.
        sides = (side for h in happens for side in h.args if not side.is_Atom)
        work.require("the event's formula", *(relation(side, "=", side) for side in sides))
        condition = outer._start([tail, *several(by)]).condition
        hypotheses = (*outer.hypotheses, *map(negation, happens))
        super().__init__(outer._record, hypotheses, outer._case, condition)
        self._outside, self._tail = outer.hypotheses, tail
        self._general = dict.fromkeys(map(negation, happens), event) | outer._general
        good = tuple(Fact(negation(h), hypotheses) for h in happens)
        self._log("take a sample outside that event", work, yields=good)

    def excludes(
        self, event: Event | sympy.Rel, by: Reasons = (), *, only_by: Reasons | None = None
    ) -> Fact:
        """Show that an event does not happen on this sample, so that the same bound holds of it.

        With `only_by`, those facts must do it unaided by what else is known of the sample. That
        checks a printed argument as it stands, where the prover might find a better one.
        """
        chance = probability_in(self._tail).of(event)
        work = self._start([*several(by), *several(only_by or ())])
        if only_by is not None:
            about_sample = self.hypotheses[len(self._outside) :]
            shown = [fact.relation for fact in several(only_by)]
            work.known = tuple(k for k in work.known if k in shown or k not in about_sample)
        # The sample is good only for those functions that the tail's event leaves free.
        deny(work, chance.event, (*self._outside, probability_in(self._tail)))
        bound = relation(chance, self._tail.relation.rel_op, self._tail.relation.rhs)
        fact = Fact(bound, self._outside, work.condition)
        self._log("such a sample is outside this event too", work, yields=(fact,))
        return fact

    def ensures(self, outcome: sympy.Rel, by: Reasons = ()) -> Fact:
        """Show a relation on this sample, so that its probability is at least 1 less the bound."""
        shown, tail = self.have(outcome, by), self._tail.relation
        likely = relation(tail.lhs.of(outcome), tail.reversed.rel_op, 1 - tail.rhs)
        fact = Fact(likely, self._outside, shown.condition)
        self._log("this holds on every such sample", self._start(), yields=(fact,))
        return fact


def restated(scope: Scope, tail: Fact, goal: sympy.Rel) -> Fact:
    """What a tail says of the event in `goal`, if that is another event on the same samples."""
    own, wanted = tail.relation.args[0], goal.lhs
    if not (isinstance(own, Probability) and isinstance(wanted, Probability)):
        return tail
    is_tail = isinstance(tail.relation, sympy.Le | sympy.Lt) and len(own.event.relations) == 1
    if not is_tail or own == wanted or own.args[1:] != wanted.args[1:]:
        return tail
    event, is_uniform = wanted.event, isinstance(own.event, Exists)
    if isinstance(event, Exists) and not is_uniform:
        return tail  # It lacks a union bound, which the comparison will show.
    functions = sorted(free_members(*event.relations), key=text)
    at = [f for f in functions if is_uniform and f.family == own.event.args[0].family]
    if isinstance(goal, sympy.Le | sympy.Lt):
        return GoodSample(scope, tail, at, ()).excludes(event)
    if isinstance(event, Exists) or len(event.relations) != 1:
        return tail
    return GoodSample(scope, tail, at, ()).ensures(event.relations[0])
