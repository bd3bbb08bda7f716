"""Runs derivations on the bounds that their lemmas derive, in place of those that they state."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sympy

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.editions import Edition, Result, derived_bound
from symbounds.calculus.formulas.orders import Order
from symbounds.calculus.inference.proof import derive
from symbounds.calculus.inference.scope import Record
from symbounds.calculus.tightening.sampling import agree
from symbounds.calculus.tightening.tidying import collected
from symbounds.errors import InputError
from symbounds.reductions.opaque import relation

# How a result is to state what it derives. With None it keeps its statement.
Restate = Callable[[Result, "Run"], sympy.Expr | None]


@dataclass(eq=False)
class Run:
    """One run of a derivation, and the statements that it read."""

    record: Record
    read: dict[Result, Entry] = field(default_factory=dict)
    error: str = ""  # why it did not reach its end

    @cached_property
    def bound(self) -> sympy.Expr | None:
        """The derived bound, if it differs from the stated one and can stand in its place."""
        entry, derived = self.record.entry, None if self.error else derived_bound(self.record)
        stated = entry.states.rhs
        if derived is None or entry.states.rel_op == "==" or stated.has(Order):
            return None
        if any(option.kind == "keep" for option in entry.options):
            return None
        if agree(derived, stated, entry.given):
            return None
        plain = collected(derived, entry.formulas.free_symbols)
        return plain if agree(plain, derived, entry.given) else derived

    def stating(self, bound: sympy.Expr) -> Entry:
        """The entry with this bound, and a sign that needs no room between it and the derived."""
        entry = self.record.entry
        sign, steps = entry.states.rel_op, (step for step in self.record.steps if step.comparison)
        if any(len(o.goals[0].rel_op) == 1 for step in steps for o in step.obligations):
            sign = sign[0] + "=" * (entry.guarantees is None)
        return entry.changed({"states": relation(entry.states.lhs, sign, bound)})


@dataclass
class Carried:
    """The runs of some results and of all that they read, and the entries that these leave."""

    runs: dict[Result, Run] = field(default_factory=dict)  # a lemma comes before its users
    entries: dict[Result, Entry] = field(default_factory=dict)

    def restated(self, results: Iterable[Result]) -> list[Result]:
        """Those of some results that no longer say what their edition does."""
        return [r for r in results if self.entries[r].formulas != r.entry.formulas]


class Carrier:
    """Carries bounds through one edition. A derivation runs again only if its input changes."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self._known: dict[Result, list[tuple[Mapping[str, Any], Run]]] = defaultdict(list)

    def carry(
        self,
        targets: Iterable[Result],
        changes: Mapping[Result, Mapping[str, Any]],
        restate: Restate,
    ) -> Carried:
        carried, waiting = Carried(), set()

        def entry_of(result: Result) -> Entry:
            if result in waiting:  # The checker reports a circle, if it is one of uses.
                return result.entry
            if result not in carried.entries:
                waiting.add(result)
                run = self._run(result, changes.get(result, {}), entry_of)
                waiting.remove(result)
                bound = restate(result, run)
                carried.runs[result] = run
                carried.entries[result] = run.record.entry if bound is None else run.stating(bound)
            return carried.entries[result]

        for target in targets:
            entry_of(target)
        return carried

    def as_stated(self, targets: Iterable[Result]) -> Carried:
        """The derivations as the edition has them. A mistake in one is the author's to mend."""
        carried = self.carry(targets, {}, lambda *_: None)
        for run in (run for run in carried.runs.values() if run.error):
            raise InputError(run.error)
        return carried

    def uses(self, run: Run) -> list[Result]:
        return list(map(self.edition.result_of, run.record.uses))

    def _run(
        self, result: Result, changes: Mapping[str, Any], entry_of: Callable[[Result], Entry]
    ) -> Run:
        for made, run in self._known[result]:
            same = (entry_of(lemma).formulas == read.formulas for lemma, read in run.read.items())
            if made == changes and all(same):
                return run
        entry, read = result.entry.changed(changes), {}

        def as_stated(declared: Entry) -> Entry:
            lemma = self.edition.result_of(declared)
            read[lemma] = entry_of(lemma)
            return read[lemma]

        try:
            run = Run(derive(entry, as_stated), read)
        except InputError as error:
            run = Run(Record(entry, as_stated), read, str(error))
        self._known[result].append((changes, run))
        return run
