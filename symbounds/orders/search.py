"""Searches for evidence on an order, taking turns between bounding and refuting. Untrusted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from time import monotonic
from typing import Any

from symbounds.kernel.rules import FALSE
from symbounds.kernel.terms import Rejected, variable
from symbounds.orders import bounding
from symbounds.orders.facts import Fact, Oracle, OutOfTime, Stuck, Writer
from symbounds.orders.paths import Found, Path, Paths
from symbounds.orders.sizes import Sizes
from symbounds.reductions.orders import FORMAT, VERSION, Question

Evidence = dict[str, Any]
_FIRST_PATHS = 150


def search(question: Question, deadline: float) -> tuple[Evidence | None, list[str]]:
    """Untrusted evidence, or None and what was tried. `deadline` is on time.monotonic()."""
    attempt = _Search(question, Oracle(deadline))
    ending = "ideas"
    try:
        for evidence in attempt.offers():
            if evidence:
                return evidence, []
    except OutOfTime:
        ending = "time"
    if attempt.bound and not attempt.paths:
        return None, [
            "The bound follows from the givens, but no path was found that meets them beyond "
            "every threshold, nor a contradiction in them."
        ]
    return None, [
        f"The search ran out of {ending}.",
        *(f"No constant was found: {reason}." for reason in attempt.reasons[:1]),
        f"None of {len(attempt.paths)} paths was shown to break the bound.",
    ]


class _Search:
    def __init__(self, question: Question, oracle: Oracle) -> None:
        self.oracle, self.finder = oracle, Paths(question, oracle)
        self.sizes = Sizes(question.inverted(), oracle)
        self.candidates = self.finder.candidates()
        self.bound: Fact | None = None
        self.paths: list[Path] = []
        self.reasons: list[str] = []

    def offers(self) -> Iterator[Evidence | None]:
        sizes = self.sizes
        if absurd := sizes.ask(FALSE, *sizes.givens, seconds=0):
            yield self._proved(absurd)
        if absurd := bounding.contradiction(sizes, sizes.givens):
            yield self._proved(absurd)
        yield self._by_sizes(sizes)
        yield from self._faults(islice(self.candidates, _FIRST_PATHS))
        if loose := self._coefficients_of_any_sign():
            # A constant that does not depend on them does all the more.
            question = replace(sizes.question, free=sizes.question.free + loose)
            yield self._by_sizes(Sizes(question, self.oracle))
        if not self.paths and (absurd := self._absurd()):
            yield self._proved(absurd)
        for place, guess in enumerate(bounding.GUESSES):
            if found := bounding.guessed(sizes, *guess, self._share()):
                yield self._proved(found)
            yield from self._faults(self.paths[place : place + 1], self._share())
        yield from self._faults(self.candidates)

    def _by_sizes(self, sizes: Sizes) -> Evidence | None:
        try:
            found = bounding.bound(sizes)
            return self._proved(bounding.contradiction(sizes, []) or found, sizes)
        except (Stuck, Rejected) as reason:
            self.reasons.append(str(reason))
            return None

    def _coefficients_of_any_sign(self) -> tuple[str, ...]:
        """The fixed names that may be 0, apart from those in exponents."""
        sizes, question = self.sizes, self.sizes.question
        names = set(question.fixed & question.g.variables)
        for term in (*question.f.subterms(), *question.g.subterms()):
            if term.op in ("^", "exp"):
                names -= term.args[-1].variables
        return tuple(name for name in sorted(names) if sizes.size(variable(name)).sign == "?")

    def _share(self) -> float:
        return max(self.oracle.deadline - monotonic(), 0.01) / 5

    def _absurd(self) -> Fact | None:
        sizes = self.sizes
        near = sizes.around(*sizes.question.givens)
        return bounding.contradiction(sizes, []) or sizes.ask(FALSE, *near, seconds=self._share())

    def _faults(self, paths: Iterable[Path], seconds: float = 0) -> Iterator[Evidence | None]:
        for path in paths:
            if not seconds:
                self.paths.append(path)
            if found := self.finder.fault(path, seconds):
                yield self._written(found.verdict, [], found)

    def _proved(self, bound: Fact, sizes: Sizes | None = None) -> Evidence | None:
        if bound.relation is FALSE:
            return self._written("ill-defined", [bound], None)
        self.bound = bound
        self.paths = self.paths or list(islice(self.candidates, 1))
        if not self.paths:
            return None
        facts = [bound, (sizes or self.sizes).need(bound.constant > 0)]
        evidence = self._written("proved", facts, self.finder.meeting(self.paths[0], "proved"))
        return evidence and evidence | {"constant": bound.constant.code}

    def _written(self, verdict: str, facts: list[Fact], path: Found | None) -> Evidence | None:
        writer = Writer(self.oracle)
        evidence: Evidence = {"format": FORMAT, "version": VERSION, "verdict": verdict}
        try:
            evidence["steps"] = writer.steps(facts)
            if path:
                evidence["path"] = {name: path.path[name].code for name in sorted(path.path)}
                evidence["path_steps"] = writer.steps(path.facts)
        except Stuck as reason:
            self.reasons.append(str(reason))
            return None
        return evidence | {"lemmas": writer.lemmas}
