"""The last row of Table 3.1, which comes from Theorem 4.4."""

from sympy import Rel, log

from symbounds.calculus import Proof, assumption, cell

from ..chapter3.tables import BY_COVERS
from ..definitions import F, delta, epsilon
from .fat_shattering import SampleComplexity
from .non_convex import SMALL_ENOUGH, ProperComplexity, non_convex_lower_bound

proper = ProperComplexity(F, epsilon, delta)


@assumption("proper learners are learners")
def proper_learners() -> Rel:
    """Confining the hypotheses to the class cannot lower the sample complexity."""
    return proper >= SampleComplexity(F, epsilon, delta)


@cell(
    "3.1",
    BY_COVERS,
    part="proper",
    row="Proper Agnostic learning (F not closure-convex)",
    column="Sample complexity",
    given=non_convex_lower_bound.given,
    states=proper >= non_convex_lower_bound.states.rhs.at(log(1 / delta) / epsilon**2),
    notes=[SMALL_ENOUGH],
)
def proper_lower_bound(proof: Proof) -> None:
    least = proof.use(non_convex_lower_bound)
    if least.relation.lhs != proper:
        least = proof.have(proper >= least.bound, by=[least, proof.assume(proper_learners())])
    proof.conclude(least)
