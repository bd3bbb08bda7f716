"""Evidence for a finding that no failing step shows, written with the steps of a derivation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.declarations.places import blamed
from symbounds.calculus.formulas.rewriting import negation
from symbounds.calculus.formulas.wording import with_values, worded
from symbounds.calculus.inference.instances import instantiate
from symbounds.calculus.inference.proof import Proof
from symbounds.calculus.inference.scope import Reasons, Record
from symbounds.calculus.inference.steps import Step
from symbounds.errors import InputError


class Evidence(Proof):
    """A proof with no hypotheses and no end. Its `statement` is the one without the patch."""

    def __init__(self, record: Record) -> None:
        super().__init__(record, ())
        self._to_refute: list[Step] = []
        self._contradicts = False

    def refute(
        self,
        claim: sympy.Rel,
        given: Sequence[Boolean] = (),
        by: Reasons = (),
        *,
        action: str = "refute",
    ) -> None:
        """Show that a claim fails, or is undefined, at some point that meets `given`."""
        work = self.suppose(*given)._start(by)
        work.require("the claim", claim)
        self._log(action, work)
        self._to_refute.append(self._record.steps[-1])

    def contradict(self, *, by: Reasons = (), **values: Any) -> None:
        """Show that at `values` the result's hypotheses hold and its statement does not.

        What `by` says of opaque quantities comes from named assumptions, never from a supposition.
        """
        entry, work = self._record.entry, self._start(by, self._record.entry.given)
        if self.hypotheses or work.condition is not None:
            raise InputError("a counterexample cannot rest on a case or a condition")
        substitution, fitting = instantiate(entry, values, entry)
        formulas = work.rewrite(substitution, *entry.formulas)
        promise = formulas.pop(0 if entry.guarantees is None else 1)
        work.require(f"a hypothesis of {entry.name}", *fitting, *formulas)
        work.require("the negation of the statement", negation(promise))
        action = worded("contradict the statement", with_values("at", values))
        self._finish(action, work, negation(promise))
        self._contradicts = True


def gather(
    evidence: Callable[..., None], entry: Entry, as_stated: Callable[[Entry], Entry]
) -> tuple[Record, list[Step], bool]:
    """Run evidence on an entry: its steps, those that must fail, and if it is a counterexample."""
    record = Record(entry, as_stated)
    proof = Evidence(record)
    with blamed(entry.place, f"in the evidence on {entry.name}"):
        evidence(proof)
    return record, proof._to_refute, proof._contradicts
