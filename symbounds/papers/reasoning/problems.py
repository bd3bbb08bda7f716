"""What a worker is asked about one step, and what it answers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reading.shapes import Shapes
from symbounds.papers.verdicts import Hypothesis


@dataclass(frozen=True)
class Given:
    relation: Expr
    hypothesis: Hypothesis
    is_definition: bool = False
    parameters: frozenset[str] = frozenset()  # of a definition: the letters that may be replaced
    general: frozenset[str] = frozenset()  # the letters that it is stated "for all" values of
    by_chance: bool = False  # It holds only with some probability, so not under a mean.
    required: bool = False  # It is a directive of the step's own display, or its range.
    of_some: bool = False  # Its index may be one that is only said to exist.
    is_instance: bool = False  # Values of the step were put into what the paper says.
    is_reason: bool = False  # The words give it as one, as in "since η <= 1/L".
    within: tuple[Expr, ...] = ()  # of a definition: the range that it is stated for

    @property
    def origin(self) -> str:
        return self.hypothesis.origin


@dataclass(frozen=True)
class Fact:
    relation: Expr
    title: str = ""  # for the reader of a proof that uses it
    proviso: str = ""
    needs: tuple[Expr, ...] = ()  # the provisos that are relations


@dataclass(frozen=True)
class Problem:
    goal: Expr
    givens: tuple[Given, ...]  # the nearest first
    shapes: Shapes
    random: frozenset[str] = frozenset()  # stems of random variables
    any_sign: frozenset[str] = frozenset()  # letters that the paper lets be negative
    may_warn: bool = False  # Whether nothing that was left unread could be the step's reason.
    seconds: float = 10.0
    follows: tuple[Expr, ...] = ()  # what the words present the step as a consequence of
    rearranged: bool = False  # Whether they say that nothing else is needed.
    asserted: bool = True  # Whether the words say that it holds, and as it is written.
    words: str = ""  # the sentences around it
    restricted: frozenset[str] = frozenset()  # letters of which something unread is said
    meant: tuple[Given, ...] = ()  # No proof rests on these, but a counterexample must meet them.
    doubt: str = ""  # why no counterexample counts, in the words of a note


@dataclass(frozen=True)
class Answer:
    verdict: str
    hypotheses: tuple[Hypothesis, ...] = ()
    witness: Mapping[str, str] | None = None
    reason: str | None = None
    notes: tuple[str, ...] = ()
    is_claim: bool = True
