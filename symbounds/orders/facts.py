"""Builds the steps of evidence, and asks the prover about small scalar claims. Untrusted."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from time import monotonic
from typing import Any

from flint import fmpq

from symbounds.kernel.context import Context
from symbounds.kernel.rules import Proof
from symbounds.kernel.terms import Claim, Rejected, Term, apply, number, variable
from symbounds.notation import claim_to_text, to_text
from symbounds.orders import lemmas
from symbounds.orders.lemmas import equal
from symbounds.reductions.orders import Question, instance, match

_EVIDENT: Proof = [{"rule": "evident"}]
_ASKING_SECONDS = 1.0


class Stuck(Exception):
    """This way of arguing fails. The message says where."""


class OutOfTime(Exception):
    pass


@dataclass(frozen=True, eq=False)
class Fact:
    """A relation, and the step of the evidence that states it."""

    relation: Term
    kind: str
    what: Any
    premises: tuple[Fact, ...] = ()

    @property
    def constant(self) -> Term:
        """K, in a fact `a <= K*b`."""
        return self.relation.args[1].args[0]


@lru_cache(maxsize=512)
def context_of(relations: tuple[Term, ...]) -> Context:
    return Context().assume(*relations)


@dataclass
class Oracle:
    """Finds the kernel's proofs of scalar claims, and remembers them and where they fail."""

    deadline: float
    counterexamples: list[dict[str, str]] = field(default_factory=list)
    directions: list[dict[str, fmpq]] = field(default_factory=list)  # powers of t worth trying
    _found: dict[Claim, Proof | None] = field(default_factory=dict)

    def tick(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfTime

    def proof(self, claim: Claim, seconds: float) -> Proof | None:
        if claim in self._found:
            return self._found[claim]
        self.tick()
        if proof := lemmas.stored_proof(claim):
            return proof
        with suppress(Rejected):
            if context_of(claim.givens).shows(claim.relations[0]):
                return _EVIDENT
        if not seconds or not claim.variables:
            return None
        from symbounds.prover.search import search

        found = None
        with suppress(Rejected):
            found, _ = search(claim, min(self.deadline, monotonic() + seconds))
        if found and found["verdict"] == "proved":
            proof = found["proofs"][0]
        elif found and found["point"] is None:
            proof = [{"rule": "absurd", "proof": found["proofs"][0]}]
        elif found:
            self.counterexamples.append(found["point"])
        self._found[claim] = proof
        return proof


class Writer:
    """Turns facts into the lemmas and steps of evidence. Only what they rest on is written."""

    def __init__(self, oracle: Oracle) -> None:
        self.oracle = oracle
        self.lemmas: list[dict[str, Any]] = []
        self._numbers: dict[Claim, int] = {}

    def steps(self, facts: Iterable[Fact]) -> list[list[Any]]:
        places: dict[Fact, int] = {}
        steps: dict[tuple[Any, ...], int] = {}
        waiting = list(facts)
        while waiting:
            fact = waiting[-1]
            if missing := [premise for premise in fact.premises if premise not in places]:
                waiting += missing
                continue
            what = self._lemma(fact) if fact.kind == "lemma" else fact.what
            step = (fact.kind, what, *(places[premise] for premise in fact.premises))
            places[waiting.pop()] = steps.setdefault(step, len(steps))
        return [list(step) for step in steps]

    def _lemma(self, fact: Fact) -> int:
        # The names in a lemma may hide too much, where one term happens to be a part of another.
        exact = Claim((fact.relation,), tuple(premise.relation for premise in fact.premises))
        for seconds, claim in product((0, 2 * _ASKING_SECONDS), (fact.what, exact)):
            if claim not in self._numbers and (proof := self.oracle.proof(claim, seconds)):
                self._numbers[claim] = len(self.lemmas)
                givens, relation = [given.code for given in claim.givens], claim.relations[0].code
                self.lemmas.append({"given": givens, "claim": relation, "proof": proof})
            if claim in self._numbers:
                return self._numbers[claim]
        raise Stuck(f"the prover did not show {claim_to_text(exact)}")


def replaced(term: Term, names: dict[Term, Term]) -> Term:
    if term in names or not term.args:
        return names.get(term, term)
    return apply(term.op, *(replaced(arg, names) for arg in term.args))


class Facts:
    """What is known of a question that has no small names, far out and in one case."""

    def __init__(self, question: Question, oracle: Oracle) -> None:
        self.question, self.oracle, self.fixed = question, oracle, question.fixed
        self.givens = [Fact(given, "given", i) for i, given in enumerate(question.givens)]
        self.known: dict[Term, Fact] = {}
        self._lasting: dict[Term, Fact] = {}  # on fixed names alone, so all cases share it
        self._basis = list(self.givens)
        self._basis += [self.beyond(name, number(1)) for name in question.large]

    def is_fixed(self, term: Term) -> bool:
        return term.variables <= self.fixed

    def learn(self, fact: Fact) -> Fact:
        if self.is_fixed(fact.relation):
            fact = self._lasting.setdefault(fact.relation, fact)
        return self.known.setdefault(fact.relation, fact)

    def beyond(self, name: str, threshold: Term) -> Fact:
        return Fact(variable(name) >= threshold, "beyond", name, (self.need(threshold > 0),))

    def use(self, lemma: Claim, *premises: Fact) -> Fact:
        """An instance of a lemma, from its first premises. The others must be easy to see."""
        values: dict[str, Term] = {}
        for pattern, premise in zip(lemma.givens, premises, strict=False):
            match(pattern, premise.relation, values)
        premises += tuple(self.need(p.substitute(values)) for p in lemma.givens[len(premises) :])
        return Fact(instance(lemma, [p.relation for p in premises]), "lemma", lemma, premises)

    def step(self, relation: Term, *premises: Fact, hide: Iterable[Term] = ()) -> Fact:
        """A relation that follows at once, even with a name in place of each term to `hide`.

        It is only proved if the evidence comes to need it.
        """
        hide = dict.fromkeys(term for term in hide if term.variables)
        names = {term: variable(f"_{i}") for i, term in enumerate(hide)}
        claim = Claim(
            (replaced(relation, names),), tuple(replaced(p.relation, names) for p in premises)
        )
        return Fact(relation, "lemma", claim, premises)

    def around(self, *terms: Term) -> list[Fact]:
        """The givens that bear on some terms, directly or through other names."""
        names = {name for term in terms for name in term.variables}
        near: list[Fact] = []
        while more := [f for f in self._basis if f not in near and f.relation.variables & names]:
            near += more
            names.update(*(fact.relation.variables for fact in more))
        return near

    def ask(self, relation: Term, *more: Fact, seconds: float = _ASKING_SECONDS) -> Fact | None:
        """The relation, if the prover shows it from the givens and `more`."""
        fact = self.step(relation, *self.around(relation), *more)
        return fact if self.oracle.proof(fact.what, seconds) else None

    def need(self, relation: Term) -> Fact:
        """A relation that is known, is a sign that shows in a term's form, or is on fixed names."""
        found = self._by_form(relation)
        if found is None and self.is_fixed(relation):
            found = self.ask(relation)
        if found is None:
            raise Stuck(f"{to_text(relation)} was not shown")
        return self.learn(found)

    def _by_form(self, relation: Term) -> Fact | None:
        if (known := self._lasting.get(relation) or self.known.get(relation)) or not relation.args[
            1:
        ]:
            return known
        term, other = relation.args
        a, b = lemmas.a, lemmas.b
        if not relation.variables and term.op == other.op == "number":
            return self.ask(relation)
        if relation.op == ">=" and other is number(0):
            for op in ">=":
                if stronger := self._by_form(apply(op, term, 0)):
                    return self.use(Claim((a >= 0,), (apply(op, a, 0),)), stronger)
            if term.op == "abs" and (defined := self._by_form(equal(*term.args * 2))):
                return self.use(Claim((lemmas.size(a) >= 0,), (equal(a, a),)), defined)
        if relation.op == "=" and term is other:
            if not term.args:
                return self.step(relation)
            for op in "><=":
                if sign := self._by_form(apply(op, term, 0)):
                    return self.use(Claim((equal(a, a),), (apply(op, a, 0),)), sign)
        if relation.op != ">" or other is not number(0):
            return None
        names = [variable(f"_{i}") for i in range(len(term.args))]
        needs: Sequence[Term]
        if term.op in ("+", "*", "/", "max", "exp"):
            shape, needs = apply(term.op, *names), [name > 0 for name in names]
        elif term.op == "^":
            shape, needs, names = a**b, [a > 0, equal(b, b)], [a, b]
        elif term.op == "neg":
            shape, needs, names = -a, [a < 0], [a]
        else:
            return None
        values = {name.name: arg for name, arg in zip(names, term.args, strict=True)}
        premises = []
        for premise in (need.substitute(values) for need in needs):
            exponent = premise.op == "=" and self.is_fixed(premise)
            found = self._by_form(premise) or (self.ask(premise) if exponent else None)
            if found is None:
                return None
            premises.append(found)
        return self.learn(self.use(Claim((shape > 0,), tuple(needs)), *premises))
