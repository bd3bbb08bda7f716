"""The moves of the proof search, in the order in which they are tried."""

from symbounds.prover.goals import Tactic
from symbounds.prover.tactics import (
    bounding,
    boxes,
    combining,
    contradicting,
    factorials,
    generalising,
    hypotheses,
    integers,
    inverting,
    polynomial,
    preparing,
    projecting,
    renaming,
    slopes,
    waves,
)

BEFORE_PREPARATION: list[tuple[float, Tactic]] = [(-1, generalising.repeated_subterms)]

PREPARATIONS: list[Tactic] = [
    preparing.equations,
    preparing.definedness,
    preparing.integer_gaps,
    hypotheses.plain_forms,
    preparing.orientation,
    preparing.both_ways,
    preparing.piecewise,
    preparing.equality,
    contradicting.emptiness,
    preparing.factors,
    projecting.exactly,
]

# Each tactic is consulted once the search is ready to pay this much for an attempt.
TACTICS: list[tuple[float, Tactic]] = [
    (0.0, combining.linear),
    (0.0, bounding.tangents),
    (0.01, projecting.loosely),
    (0.02, inverting.logarithms),
    (0.02, inverting.exponentials),
    (0.02, inverting.powers),
    (0.05, factorials.stirling),
    (0.1, hypotheses.other_forms),
    (0.1, bounding.by_hypotheses),
    (0.1, integers.first_values),
    (0.15, renaming.substitutions),
    (0.15, bounding.of_others),
    (0.2, slopes.monotone),
    (0.25, contradicting.contrapositive),
    (0.3, waves.identities),
    (0.3, integers.induction),
    (0.35, boxes.coarsely),
    (0.4, combining.products),
    (0.45, bounding.of_logs),
    (0.5, bounding.of_exponentials),
    (1.3, boxes.finely),
    (3.0, polynomial.patiently),
]

# Held back at first, so that a proof trusts Z3 only if no other comes quickly.
RESERVE: list[tuple[float, Tactic]] = [(-0.4, polynomial.briefly)]
