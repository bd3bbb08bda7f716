"""A context: the hypotheses in force at one place in a proof."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache

from symbounds.kernel.normal_form import Normaliser, Undefined
from symbounds.kernel.polynomials import ONE, Poly
from symbounds.kernel.signs import RELATION, SIGNS
from symbounds.kernel.terms import Rejected, Term, apply

# Atoms whose normal form can improve when more is known.
_PROVISIONAL = ("abs", "^", "binomial", "factorial", "floor", "ceil")


def difference(relation: Term) -> Term:
    if relation.op not in SIGNS:
        raise Rejected(f"{relation} is not an equation or an inequality")
    left, right = relation.args
    return left if right.code == "0" else left - right


class Context(Normaliser):
    """A point *meets* a context if every hypothesis is defined and true there."""

    @property
    def contradictory(self) -> bool:
        return 0 in self.known.values() or any(low > high for low, high in self.box.values())

    @property
    def facts(self) -> list[Term]:
        if self.contradictory:
            return [ONE.term < 0]
        integers = [apply("integer", poly.term) for poly in self.integers]
        return integers + [apply(RELATION[s], poly.term, 0) for poly, s in self.known.items()]

    def assume(self, *relations: Term) -> Context:
        """The context with more hypotheses. The simplest are read first, as they help most."""
        new = Context(self)
        new.trusting = True
        try:
            for relation in sorted(relations, key=lambda term: len(term.code)):
                new._learn(relation)
            new._revise()
        except Undefined as undefined:
            if not undefined.certain:
                raise
            new.known[ONE] = 0
        new.trusting = False
        new._forget()
        return new

    def _learn(self, relation: Term) -> None:
        if self.contradictory:
            return
        if relation.op == "integer":
            poly = self.normal(relation.args[0])
            if not self.is_integer(poly):
                self.integers.append(poly)
            return
        poly, signs = self.normal(difference(relation)), SIGNS[relation.op]
        if not self.sign(poly) & signs:
            self.known[ONE] = 0
        else:
            self.record(poly, signs)
            self.propagate(poly, signs)

    def _revise(self) -> None:
        """Read again each fact on a variable of which more is known now."""
        for poly, signs in reversed(list(self.known.items())):
            if self.contradictory:
                return
            if poly.term.variables and self.touched.isdisjoint(poly.term.variables):
                continue
            if self._is_outdated(poly):
                self._learn(apply(RELATION[signs], poly.term, 0))
                del self.known[poly]
            elif not poly.as_atom:
                self.record(poly, signs)
                self.propagate(poly, signs)

    def _is_outdated(self, poly: Poly) -> bool:
        provisional = any(atom.kind in _PROVISIONAL for atom in poly.nested_atoms)
        return provisional and self.normal(poly.term).primitive[1] != poly

    def without(self, name: str, more: Iterable[Term] = ()) -> Context:
        """The hypotheses that do not mention a variable, and some more."""
        return Context().assume(*(fact for fact in self.facts if name not in fact.variables), *more)

    def substituted(self, values: Mapping[str, Term], more: Iterable[Term] = ()) -> Context:
        return Context().assume(*more).assume(*(fact.substitute(values) for fact in self.facts))

    def shows(self, relation: Term) -> bool:
        """Whether a relation is evident; raises Undefined unless it is evidently defined."""
        if self.contradictory:
            return True
        if relation.op == "integer":
            return self.is_integer(self.normal(relation.args[0]))
        return self.has(self.normal(difference(relation)), relation.op)

    def denies(self, relation: Term) -> bool:
        """Whether a relation is evidently defined and false."""
        if relation.op == "integer":
            return self._is_fraction(self.normal(relation.args[0]))
        return not self.sign(self.normal(difference(relation))) & SIGNS[relation.op]


@lru_cache(maxsize=256)  # The steps of a derivation share their givens.
def assuming(givens: tuple[Term, ...]) -> Context:
    return Context().assume(*givens)
