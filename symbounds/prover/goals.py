"""Goals, and the drafts in which tactics write their proofs.

A tactic offers attempts. An attempt is a generator: it yields each subgoal, is resumed with that
subgoal's proof, and returns a proof of its own goal. It gives up by raising Rejected.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import cached_property
from itertools import count
from typing import Any

from symbounds.kernel.context import Context, difference
from symbounds.kernel.facts import FACTS
from symbounds.kernel.normal_form import Undefined
from symbounds.kernel.polynomials import Poly
from symbounds.kernel.rules import Checker, Proof, Step
from symbounds.kernel.signs import SIGNS
from symbounds.kernel.terms import Rejected, Term, apply, number, variable
from symbounds.prover.algebra import transcendentals
from symbounds.prover.numerics.samples import Samples
from symbounds.prover.relevance import Fact, distinct_facts

EVIDENT: Step = {"rule": "evident"}
Attempt = Generator["Goal", Proof, Proof]
Lines = Generator["Goal", Proof, None]
Offers = Iterator[tuple[float, Attempt]]  # each with a cost: the lower, the likelier to work
Tactic = Callable[["Goal"], Offers]


def compared(subject: Poly | Term, op: str) -> Term:
    return apply(op, subject.term if isinstance(subject, Poly) else subject, 0)


class Hopeless(Rejected):
    """The goal is false, so no other attempt at it is worth making."""


class Goal:
    def __init__(self, context: Context, relation: Term, samples: Samples | None = None) -> None:
        """`samples` are those of a context with the same points, if there is one."""
        self.context, self.relation, self.op = context, relation, relation.op
        self.samples = samples or Samples(context, relation.variables, None)
        self.written: tuple[Term, ...] | None = None  # the givens as typed, for the claim itself

    @cached_property
    def poly(self) -> Poly:
        """Tactics past preparation may take the goal to be `poly > 0` or `poly >= 0`."""
        return self.context.normal(difference(self.relation))

    @property
    def strict(self) -> bool:
        return self.op == ">"

    @cached_property
    def names(self) -> list[str]:
        try:
            return sorted(self.poly.term.variables)
        except Undefined:
            return sorted(self.relation.variables)

    @cached_property
    def facts(self) -> list[Fact]:
        """The hypotheses that bear on the goal."""
        facts = distinct_facts(self.context)
        names = set(self.names)
        if not names:
            return facts
        for _ in facts:
            names.update(*(p.term.variables for p, _ in facts if p.term.variables & names))
        return [fact for fact in facts if fact[0].term.variables <= names]

    @cached_property
    def is_algebraic_in_facts(self) -> bool:
        """Whether some hypothesis speaks of each function that the goal applies to a variable."""
        bound = {atom for fact, _ in self.facts for atom in fact.atoms}
        return all(a in bound for a in transcendentals(self.poly) if a in self.poly.atoms)

    def fresh(self, letters: str = "tuvws") -> Iterator[Term]:
        used = self.relation.variables.union(*(fact.variables for fact in self.context.facts))
        names = (letter + str(index or "") for index in count() for letter in letters)
        return (variable(name) for name in names if name not in used)

    def under(
        self, context: Context, relation: Term | None = None, new: dict[str, Term] | None = None
    ) -> Goal:
        """A goal in another context, which may share our points; `new` names more coordinates."""
        relation = self.relation if relation is None else relation
        return Goal(context, relation, Samples(context, relation.variables, self.samples, new))


class Draft:
    """A proof in the making. Its context grows just as it will when the kernel replays it."""

    def __init__(self, goal: Goal) -> None:
        self.goal, self.context = goal, goal.context
        self.steps: Proof = []
        self._held: list[Term] = []

    def subgoal(self, relation: Term) -> Goal:
        return Goal(self.context, relation, self.goal.samples)

    def add(self, step: Step, conclusion: Term) -> None:
        self.steps.append(step)
        self.context = self.context.assume(conclusion)

    def is_evident(self, relation: Term) -> bool:
        try:
            return self.context.shows(relation)
        except Undefined:
            return False

    def have(self, *relations: Term) -> Lines:
        for relation in relations:
            if not self.is_evident(relation):
                yield from self.state(relation)
                yield from self.define(*relation.args)

    def need(self, *relations: Term) -> Lines:
        """Prove relations for the last step alone, so that they clutter no other subgoal."""
        for relation in relations:
            if not self.is_evident(relation):
                yield from self.define(*relation.args)
                proof = yield self.subgoal(relation)
                self.steps.append(
                    {"rule": "have", "claim": relation.code, "proof": proof, "for_last": True}
                )
                self._held.append(relation)

    def settle(self) -> None:
        """Bring in what was proved for the last step."""
        if self._held:
            self.context, self._held = self.context.assume(*self._held), []

    def state(self, relation: Term) -> Lines:
        """Prove a relation and record it, even if it is evident."""
        proof = yield self.subgoal(relation)
        self.add({"rule": "have", "claim": relation.code, "proof": proof}, relation)

    def define(self, *terms: Term) -> Lines:
        """Prove whatever it takes for the terms to be evidently defined."""
        asked: set[Term] = set()
        while not self.context.contradictory:
            try:
                for term in terms:
                    self.context.normal(term)
                return
            except Undefined as undefined:
                if undefined.certain or undefined.condition in asked:
                    raise
                condition = undefined.condition
            asked.add(condition)
            yield from self.state(condition)

    def cite(self, name: str, **values: Term) -> Lines:
        fact = FACTS[name]
        yield from self.define(*values.values())
        yield from self.have(*(given.substitute(values) for given in fact.givens))
        step = {"rule": "fact", "name": name, "with": _codes(values)}
        self.add(step, fact.relations[0].substitute(values))

    def lemma(self, claim: Term, givens: Iterable[Term], **values: Term) -> Lines:
        """Prove a claim from these givens alone, and use it at the values."""
        givens = list(dict.fromkeys(givens))
        proof = yield self.goal.under(Context().assume(*givens), claim, values)
        yield from self.define(*values.values())
        yield from self.have(*(given.substitute(values) for given in givens))
        step = {"rule": "lemma", "claim": claim.code, "given": [given.code for given in givens]}
        self.add({**step, "with": _codes(values), "proof": proof}, claim.substitute(values))

    def rest(self) -> Attempt:
        """Go on with the same goal, knowing more."""
        return self.steps + (yield self.subgoal(self.goal.relation))

    def close(self, rule: str = "evident", **fields: Any) -> Proof:
        last = self.steps[-1] if self.steps else {}
        restates = last.get("rule") == "have" and last["claim"] == self.goal.relation.code
        if rule == "evident" and restates:
            return self.steps[:-1] + list(last["proof"])
        self.settle()
        step = {"rule": rule, **fields}
        Checker().check(self.context, self.goal.relation, [step])
        return [*self.steps, step]

    def conclude(self, total: Term, scale: Term | None = None) -> Proof:
        """Close by `scale * goal = total`."""
        self.settle()
        if self.is_evident(self.goal.relation):
            return self.close()
        return self.close("identity", times=(scale or number(1)).code, equals=total.code)

    def cases(self, on: Poly | Term, *ops: str) -> Attempt:
        term = on.term if isinstance(on, Poly) else on
        yield from self.define(term)
        possible = self.context.sign(self.context.normal(term))
        ops = tuple(op for op in ops if SIGNS[op] & possible)
        if any(not possible & ~SIGNS[op] for op in ops):
            raise Rejected("one case is all there is")
        proofs = {}
        for op in ops:
            proofs[op] = yield self.goal.under(self.context.assume(compared(term, op)))
        return [*self.steps, {"rule": "cases", "on": term.code, "cases": proofs}]

    def substitute(
        self, name: str, by: Term, where: dict[str, Term], knowing: Iterable[Term] = ()
    ) -> Attempt:
        knowing = list(knowing)
        yield from self.define(*where.values(), by.substitute(where))
        yield from self.have(*(relation.substitute(where) for relation in knowing))
        step = {"rule": "substitute", "variable": name, "by": by.code, "where": _codes(where)}
        whole: Step = {**step, "knowing": [relation.code for relation in knowing]}
        context, relation = Checker().substitute(self.context, self.goal.relation, whole)
        return [*self.steps, whole, *(yield self.goal.under(context, relation, where))]


def _codes(values: dict[str, Term]) -> dict[str, str]:
    return {name: term.code for name, term in values.items()}


def split(goal: Goal, on: Poly | Term, *ops: str) -> Attempt:
    return Draft(goal).cases(on, *(ops or (">=", "<=")))


def taken_as_defined(context: Context, term: Term) -> Poly:
    """A normal form to plan with, before the term is shown to be defined."""
    try:
        return context.normal(term)
    except Undefined:
        trusting = Context(context)
        trusting.trusting = True
        return trusting.normal(term)
