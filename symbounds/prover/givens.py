"""Which givens a proved claim can do without."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim
from symbounds.notation import to_text
from symbounds.prover.deciding import decide
from symbounds.prover.outcome import Outcome


@dataclass(frozen=True, repr=False)
class Givens(Displayed):
    """The givens of a proved claim, sorted by need. Those that are unneeded can go together."""

    unneeded: tuple[str, ...]
    needed: dict[str, Outcome]  # the counterexample to the claim without each
    undecided: tuple[str, ...]
    proof: Outcome  # of the claim without the unneeded ones

    def details(self) -> list[str]:
        lines = [f"not needed: {', '.join(self.unneeded) or 'none'}"]
        lines += [f"needed:     {g}, or {o.details()[0]}" for g, o in self.needed.items()]
        return lines + [f"undecided:  whether {given} is needed" for given in self.undecided]

    def to_json(self) -> dict[str, Any]:
        return {
            "unneeded": list(self.unneeded),
            "needed": {given: outcome.witness for given, outcome in self.needed.items()},
            "undecided": list(self.undecided),
        }

    def __repr__(self) -> str:
        return "\n".join(self.details())


def sort_givens(proved: Outcome, timeout: float) -> Givens:
    """Drop each given in turn, for good if the claim is still proved."""
    if not proved:
        raise InputError(f"only a proved claim has unneeded givens, and this is {proved.verdict}")
    unneeded, needed, undecided = [], {}, []
    for given in proved.claim.givens:
        claim = Claim(
            proved.claim.relations, tuple(g for g in proved.claim.givens if g is not given)
        )
        outcome = decide(claim, timeout, _offered_for(claim, proved.certificate or {}))
        if outcome:
            proved = outcome
            unneeded.append(to_text(given))
        elif outcome.culprit:
            needed[to_text(given)] = outcome
        else:
            undecided.append(to_text(given))
    return Givens(tuple(unneeded), needed, tuple(undecided), proved)


def _offered_for(claim: Claim, certificate: dict[str, Any]) -> dict[str, Any]:
    """The same proof, which spares a search if it never used the given that is gone."""
    point = {name: certificate["point"][name] for name in claim.variables}
    return {**certificate, "given": [given.code for given in claim.givens], "point": point}
