"""Chooses the fewest candidates that seem to imply a relation, and has the kernel confirm it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from time import monotonic

from symbounds.kernel.terms import Claim, Term, apply, number, variable
from symbounds.papers.reasoning import screening
from symbounds.papers.reasoning.candidates import Candidate, Rank
from symbounds.prover import settling
from symbounds.prover.outcome import Outcome

_FEW = 5  # hypotheses
_SECONDS = 1.5  # for one call of the prover


class Selector:
    def __init__(self, seconds: float) -> None:
        self.deadline = monotonic() + seconds
        self.gave_up = False  # The prover left something open that looks true.

    @property
    def is_late(self) -> bool:
        return monotonic() > self.deadline

    def decide(self, goal: Term, givens: Sequence[Term], seconds: float = _SECONDS) -> Outcome:
        claim = Claim((goal,), tuple(dict.fromkeys(givens)))
        return settling.settle(claim, None, seconds)

    def proof(self, goal: Term, candidates: Sequence[Candidate]) -> list[Candidate] | None:
        """Candidates from which the kernel has proved `goal`, with none that is not needed."""
        if _has_loose_end(goal, candidates):
            return None
        for tier in _tiers(goal, candidates):
            if self.is_late or self._breaks(goal, tier):
                continue
            needed = self._fewest(goal, tier)
            if self.is_late:
                return None
            looks_true = screening.verdict(goal, _terms(needed)) == "plausible"
            if len(needed) > _FEW and not looks_true:
                continue  # The screening found no point at all, so it says nothing.
            needed += _strict_signs(needed, tier)
            verdict = self.decide(goal, _terms(needed)).verdict
            if verdict == "proved":
                return needed
            # The screening missed a point, or dropped what gives a defined name its value.
            defined = looks_true and [c.rank for c in needed] == [Rank.DEFINITION]
            if (verdict != "unknown" or defined) and not self.is_late:
                needed = [c for c in tier if c in needed or self._completes(c, goal, needed)]
                verdict = self.decide(goal, _terms(needed), _SECONDS / 2).verdict
                if verdict == "proved":
                    return self._confirmed(goal, needed)
            if verdict == "unknown":
                self.gave_up |= looks_true and len(needed) <= _FEW
                return None
        return None

    def _breaks(self, goal: Term, chosen: Sequence[Candidate]) -> bool:
        return screening.verdict(goal, _terms(chosen)) == "broken"

    def _fewest(self, goal: Term, tier: list[Candidate]) -> list[Candidate]:
        kept = sorted(tier, key=lambda candidate: candidate.rank)

        def drop(block: list[Candidate]) -> None:
            nonlocal kept
            rest = [candidate for candidate in kept if candidate not in block]
            if self.is_late:
                return
            if not self._breaks(goal, rest):
                kept = rest
            elif len(block) > 1:
                drop(block[len(block) // 2 :])
                drop(block[: len(block) // 2])

        if kept:
            drop(kept)
        # Rounding may have made something look needed; with fewer variables there is less of it.
        for candidate in kept[::-1] if len(kept) > 2 else ():
            drop([candidate])
        return kept

    def _completes(self, candidate: Candidate, goal: Term, needed: list[Candidate]) -> bool:
        names = goal.variables.union(*(other.term.variables for other in needed))
        return candidate.term.variables <= names and candidate.rank <= Rank.SUGGESTION

    def _confirmed(self, goal: Term, needed: list[Candidate]) -> list[Candidate]:
        for candidate in sorted(needed, key=lambda candidate: -candidate.rank):
            rest = [other for other in needed if other is not candidate]
            if candidate.rank <= Rank.FACT or self.is_late or self._breaks(goal, rest):
                continue
            if self.decide(goal, _terms(rest), _SECONDS / 3):
                needed = rest
        return needed


def hopeful(step: Term, changed: Sequence[Term], candidates: Sequence[Candidate]) -> list[Term]:
    """Of some changes to a step, all in the same variables, those that may only just follow.

    Any inequality follows once it is loosened enough, so a loose one shows nothing.
    """
    goals = [goal for goal in changed if not _has_loose_end(goal, candidates)]
    tiers = list(_tiers(goals[0], candidates)) if goals else []
    del tiers[2:-1]  # Those between add little, and this is asked of every step without a proof.
    found = {goal for tier in tiers for goal in screening.just_enough(step, goals, _terms(tier))}
    return [goal for goal in goals if goal in found]


def _strict_signs(needed: list[Candidate], tier: list[Candidate]) -> list[Candidate]:
    """Given x >= 0, the prover is slow to see that a bound on log(x/y) makes both positive."""
    found = []
    offered = {c.term: c for c in tier if c not in needed}
    logs = (part for c in needed for part in c.term.subterms() if part.op == "log")
    names = list(map(variable, sorted({name for log in logs for name in log.variables})))
    for x in names if any((x >= 0) in _terms(needed) for x in names) else ():
        forms = (x > 0, apply("<", number(0), x), x >= 1)
        found += [offered[form] for form in forms if form in offered][:1]
    return found


def _terms(candidates: Sequence[Candidate]) -> list[Term]:
    return [candidate.term for candidate in candidates]


def _has_loose_end(goal: Term, candidates: Sequence[Candidate]) -> bool:
    """Whether a variable that occurs once in the goal is tied to nothing that could help."""
    free = goal.variables.difference(
        *(c.term.variables for c in candidates if goal.op != "=" or not c.is_bound)
    )
    occurrences = [term.name for term in _linear_parts(goal)]
    every = [term.name for term in goal.subterms()]
    return any(every.count(name) == 1 and name in occurrences for name in free)


def _linear_parts(term: Term) -> Iterator[Term]:
    if term.op in ("+", "neg") or term.is_relation:
        for arg in term.args:
            yield from _linear_parts(arg)
    else:
        yield term


def _tiers(goal: Term, candidates: Sequence[Candidate]) -> Iterator[list[Candidate]]:
    """Ever larger sets. A small one is screened more reliably."""
    bounds = [candidate for candidate in candidates if candidate.is_bound]
    others = [candidate for candidate in candidates if not candidate.is_bound]
    inside = [c for c in others if c.term.variables <= goal.variables]
    modest = [c for c in inside if c.rank <= Rank.SUGGESTION]
    last = None
    for tier in (modest, inside, others[: len(inside) + 4], others[: len(inside) + 10], others):
        names = goal.variables.union(*(candidate.term.variables for candidate in tier))
        if tier != last:
            yield [bound for bound in bounds if bound.term.variables <= names] + tier
        last = tier
