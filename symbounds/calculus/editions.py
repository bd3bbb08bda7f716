"""An edition of a source, and its results: the entries with that edition's patches applied."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import sympy

from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.declarations import sources
from symbounds.calculus.declarations.entries import EDITIONS, Entry
from symbounds.calculus.declarations.patches import Patch
from symbounds.calculus.declarations.sources import Source
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.quantities import Cover, Probability, SupCover, m
from symbounds.calculus.formulas.statements import statement_in
from symbounds.calculus.inference.proof import derive, safe_sign
from symbounds.calculus.inference.scope import Record
from symbounds.calculus.inference.steps import Step
from symbounds.calculus.values import evaluation
from symbounds.displayed import Displayed, Typeset
from symbounds.errors import InputError
from symbounds.prover.second_opinion import second_opinion

DEFAULT_EDITION = EDITIONS[-1]
REVISED = "tightened"  # the folder, among a source's certificates, of those that `tighten` needs
Changes = Mapping[str, Mapping[str, Any]]  # by the key of a result


class Edition(Displayed, Mapping[str, "Result"]):
    """The results of a source by key. An id or a name such as "Corollary 3.10(3)" works too."""

    def __init__(
        self,
        source: Source,
        name: str = DEFAULT_EDITION,
        changes: Changes | None = None,
    ) -> None:
        if name not in EDITIONS and not isinstance(self, Revision):
            raise InputError(f"there is no edition {name!r}; there are {', '.join(EDITIONS)}")
        self.source, self.name, self._changes = source, name, dict(changes or {})
        self._others: dict[Source, Edition] = {source: self}  # shared with those that it uses
        self._family: dict[str, Edition] = {} if changes else {name: self}
        self._results = {
            key: Result(self, entry, self._patched(entry).changed(self._changes.get(key, {})))
            for key, entry in source.entries.items()
        }

    def _patched(self, declared: Entry) -> Entry:
        return declared.in_edition(self.name)

    def _like(self, source: Source, changes: Changes | None = None) -> Edition:
        return Edition(source, self.name, changes)

    def __getitem__(self, name: str) -> Result:
        keys = self.source.keys_for(name) if isinstance(name, str) else []
        if not keys:
            raise _NoResult(str(sources.unknown(str(name), [self.source])))
        if len(keys) > 1:
            ids = ", ".join(self._results[key].id for key in keys)
            raise _NoResult(f"{name!r} has several items; choose one of {ids}")
        return self._results[keys[0]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        return (
            f"<{self.source.id}, {self.name} edition: {len(self)} result{'s' * (len(self) != 1)}>"
        )

    @property
    def certificates(self) -> tuple[Path, ...]:
        """The folders in which a check looks for certificates."""
        return () if self.source.certificates is None else (self.source.certificates,)

    def changed(self, result: str, /, **changes: Any) -> Edition:
        """A copy in which one result is changed as by a patch. Its dependants follow."""
        key = self[result].entry.key
        merged = {**self._changes, key: {**self._changes.get(key, {}), **changes}}
        copy = self._like(self.source, merged)
        copy._family = self._family
        return copy

    def named(self, name: str) -> Edition:
        """An edition of the same source, without the changes of `changed`."""
        if name not in self._family:
            self._family[name] = Edition(self.source, name)
            self._family[name]._family = self._family
        return self._family[name]

    def result_of(self, entry: Entry) -> Result:
        """The result of a declared entry, which may belong to another installed source."""
        if self.source.entries.get(entry.key) is entry:
            return self._results[entry.key]
        listing = (source for source in self._others if source.entries.get(entry.key) is entry)
        if source := next(listing, None) or sources.owner(entry):
            if source not in self._others:
                self._others[source] = self._like(source)
                self._others[source]._others = self._others
            return self._others[source].result_of(entry)
        raise InputError(f"{entry.name} is in neither {self.source.id} nor an installed source")


class Revision(Edition):
    """An edition under another name, with some declared entries of any source replaced."""

    def __init__(
        self,
        base: Edition,
        name: str,
        revised: Mapping[Entry, Entry],
        source: Source | None = None,
        changes: Changes | None = None,
    ) -> None:
        self._base, self._revised = base, revised
        super().__init__(source or base.source, name, changes)

    @property
    def certificates(self) -> tuple[Path, ...]:
        return tuple(path for folder in super().certificates for path in (folder, folder / REVISED))

    def _patched(self, declared: Entry) -> Entry:
        entry = self._revised.get(declared) or self._base.result_of(declared).entry
        # The findings that a repair mends are about the source's editions, and not about this one.
        standing = [patch for patch in entry.patches if patch.edition is None]
        return entry if len(standing) == len(entry.patches) else replace(entry, patches=standing)

    def _like(self, source: Source, changes: Changes | None = None) -> Edition:
        return Revision(self._base, self.name, self._revised, source, changes)


class _NoResult(InputError, KeyError):
    """A KeyError too, so that `in` and `get` work on an edition."""

    __str__ = InputError.__str__


def derived_bound(record: Record) -> sympy.Expr | None:
    entry = record.entry
    bounds = list(dict.fromkeys(s.comparison.derived for s in record.steps if s.comparison))
    if not bounds or statement_in(entry.states) is not None:
        return None
    if len(bounds) == 1:
        return bounds[0]
    sign = safe_sign(entry.states, is_condition=entry.guarantees is not None)
    return (sympy.Max if sign == ">=" else sympy.Min)(*bounds, evaluate=False)


class Result(Typeset):
    """One result in one edition. Its derivation runs on first use; only `check` proves it."""

    def __init__(self, edition: Edition, printed: Entry, entry: Entry) -> None:
        self.edition, self.declared, self.entry = edition, printed, entry
        self.id, self.name, self.title = f"{edition.source.id}:{entry.key}", entry.name, entry.title
        self.statement: sympy.Rel = entry.states
        self.guarantee: sympy.Rel | None = entry.guarantees  # what the statement suffices for
        self.stated: sympy.Expr = entry.states.rhs
        self.printed: sympy.Expr = printed.states.rhs
        self.assumptions = tuple(given for given in entry.given if isinstance(given, sympy.Rel))
        # The other hypotheses: which numbers are integers, and what the classes are like.
        self.conditions = tuple(given for given in entry.given if given not in self.assumptions)

    def patched(self, patches: Sequence[Patch]) -> Result:
        """This result with only these of its patches. What it uses stays as it is."""
        return Result(self.edition, self.declared, self.declared.patched(patches))

    @property
    def citation(self) -> str:
        credit = f", after {self.entry.cites}" if self.entry.cites else ""
        return f"{self.name} in {self.edition.source.citation}{credit}"

    @property
    def has_bound(self) -> bool:
        """False for a statement in words, an implication, or several conclusions."""
        return statement_in(self.statement) is None

    @property
    def kind(self) -> str:
        if not self.has_bound:
            return "statement"
        left, sign = self.statement.lhs, self.statement.rel_op
        if self.guarantee is not None:
            return "sufficient sample size" if left == m else f"sufficient {left}"
        if sign[0] != "<":
            return "identity" if sign == "==" else "lower bound"
        if isinstance(left, Cover | SupCover):
            return "cover bound"
        return "probability bound" if isinstance(left, Probability) else "upper bound"

    @cached_property
    def _record(self) -> Record:
        return derive(self.entry, lambda entry: self.edition.result_of(entry).entry)

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._record.steps)

    @property
    def uses(self) -> tuple[Result, ...]:
        return tuple(map(self.edition.result_of, self._record.uses))

    def place_of_use(self, used: Result) -> str:
        return self._record.uses[used.declared]

    @property
    def derived(self) -> sympy.Expr | None:
        """The bound that the derivation gives, if any; the weakest where its cases differ."""
        return derived_bound(self._record)

    def simplified(self) -> sympy.Expr:
        """A tidier form of the derived bound if that is proved equal to it, or else the bound."""
        if self.derived is None:
            raise InputError(f"{self.name} has no derived bound")
        return Checker().simplified(self)

    def evaluate(
        self, values: Mapping[Any, Any] | None = None, /, *, digits: int = 15, **more: Any
    ) -> Any:
        """The stated bound at some values, as an mpmath number with `digits` correct digits."""
        return evaluation.Bound(self.entry, evaluation.as_values(values) | more).value(digits)

    def check(self, *, fresh: bool = False, timeout: float = 10) -> ResultCheck:
        """Prove the steps, by replaying the source's certificates unless `fresh`."""
        return Checker(fresh=fresh, timeout=timeout).check(self)

    def verify_numerically(self, *, digits: int = 50) -> bool:
        """Whether mpmath, which trusts no certificate, finds no step failing at sampled points.

        A counterexample that the check found, and mpmath confirmed, is among those points.
        """
        evaluation.check_digits(digits)
        steps = self.check().steps
        settled = [outcome for step in steps for _, outcome in step.outcomes]
        if any(step.failed for step in steps):
            return False
        return not any(second_opinion(outcome.claim, digits) for outcome in settled)

    def __repr__(self) -> str:
        return f"{self.name} ({self.id}, {self.edition.name} edition): {text(self.statement)}"
