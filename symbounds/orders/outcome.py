"""What became of a question about an order of growth, and the evidence."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from symbounds.kernel.terms import Claim, Term, apply, variable
from symbounds.notation import to_text
from symbounds.notation.text import relations_to_text
from symbounds.prover.outcome import Decided
from symbounds.reductions.orders import Question


def _listed(names: tuple[str, ...] | list[str], role: str) -> list[str]:
    return [f"{role} {', '.join(names)}"] if names else []


def _texts(terms: Mapping[str, Term]) -> dict[str, str]:
    return {name: to_text(term) for name, term in terms.items()}


@dataclass(frozen=True, repr=False)
class OrderOutcome(Decided):
    """The verdict on f = O(g). In an `if` or an `assert`, only a proved order counts as true."""

    verdict: str  # "proved", "refuted", "ill-defined" or "unknown"
    question: Question  # as it was read
    constant: Term | None = None  # K
    # The least value of each large name and the greatest of each small one, for which K serves.
    thresholds: Mapping[str, Term] = field(default_factory=dict)
    path: Mapping[str, Term] | None = None  # on which the order fails or a term is undefined
    start: Term | None = None  # the path's parameter is whole, and at least this
    shown: tuple[Term, ...] = ()  # what holds along the path
    undefined: Term | None = None
    trusts: tuple[str, ...] = ()  # what a replay needs besides the kernel
    seconds: float = 0.0
    evidence: dict[str, Any] | None = None
    notes: tuple[str, ...] = ()

    @property
    def reading(self) -> str:
        """The question as it was read."""
        asked = self.question
        roles = [
            *_listed(asked.large, "large"),
            *_listed(asked.small, "small"),
            *_listed(asked.free, "any"),
            *_listed(sorted(asked.fixed), "fixed"),
            *_listed(relations_to_text(asked.givens), "given"),
        ]
        return f"{to_text(asked.f)} = O({to_text(asked.g)}) for {'; '.join(roles)}"

    @property
    def claim(self) -> Claim | None:
        """The inequality that was shown: f <= K*g beyond the thresholds, or one along the path."""
        asked, t = self.question, self.question.parameter
        if self.constant is not None:
            positive = (variable(name) > 0 for name in asked.small)
            givens = (*asked.givens, *positive, *self._limits())
            return Claim((asked.f <= self.constant * asked.g,), givens)
        if self.path is None or self.start is None:
            return None
        relations = (term.substitute(self.path) for term in (*self.shown, *asked.givens))
        return Claim(tuple(relations), (apply("integer", t), t >= self.start))

    def _limits(self) -> list[Term]:
        return [
            variable(name) <= value if name in self.question.small else variable(name) >= value
            for name, value in self.thresholds.items()
        ]

    def details(self) -> list[str]:
        """What a reader needs besides the verdict and the question, one sentence a line."""
        lines, t = [], self.question.parameter
        if self.constant is not None:
            lines.append(f"constant: {to_text(self.constant)}")
        elif self.verdict == "ill-defined" and self.path is None:
            lines.append(
                "the givens cannot be met" + " beyond the thresholds" * bool(self.thresholds)
            )
        if self.thresholds:
            lines.append(f"thresholds: {', '.join(map(to_text, self._limits()))}")
        if self.path is not None and self.start is not None:
            values = ", ".join(f"{name} = {text}" for name, text in _texts(self.path).items())
            lines.append(f"path: {values}, for whole {to_text(t >= self.start)}")
            if self.undefined is not None:
                lines.append(f"{to_text(self.undefined)} is undefined along it")
            else:
                holds = " and ".join(map(to_text, self.shown))
                lines.append(f"along it {holds}, so no constant serves")
        return [*lines, *self._closing_lines()]

    def to_json(self) -> dict[str, Any]:
        """What `symbounds order --json` prints. Keys that do not apply are left out."""
        terms = {"constant": self.constant, "start": self.start, "undefined": self.undefined}
        evidence = {
            "thresholds": _texts(self.thresholds) or None,
            "path": self.path and _texts(self.path),
            "parameter": self.path and self.question.parameter.name,
            **{key: term and to_text(term) for key, term in terms.items()},
        }
        return self._json_with(evidence)
